package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/internal/config"
)

var newCommand = command{
	name: "new", arguments: "TEST SENTENCE", least: 2, most: 2,
	summary: "create a step file to be written by hand",
	help: `Creates the step file of SENTENCE in the test TEST, for you to fill in. The file is
pinned, so it is never healed or rewritten. Give the sentence with the values of
its vars filled in, and with its params, secrets and captures as tags. Run this in
the test's package, or name the cache.`,
	bind: func(flags *flag.FlagSet) action {
		expect := flags.Bool("expect", false, "the sentence is an Expect, not a Step")
		dir := flags.String("cache", "", "put the test's folder in `DIR`, not in this package's cache")
		return func(args []string) (result, error) {
			if *expect {
				return create(*dir, args[0], cache.Assertion, args[1])
			}
			return create(*dir, args[0], cache.Action, args[1])
		}
	},
}

type created struct {
	File string `json:"file"`
}

// unwritten keeps a new file from passing before it has code.
const unwritten = "throw new Error('this step has no code yet: write it in its file');"

var (
	varsTag    = regexp.MustCompile(`\{\{-?\s*vars[.\[]`)
	boundTag   = regexp.MustCompile(`\{\{\s*((?:params|secrets)\.\w+)\s*\}\}`)
	captureTag = regexp.MustCompile(`\{%-?\s*var\s+(\S+?)\s*-?%\}`)
)

func create(dir, key string, typ cache.Type, sentence string) (result, error) {
	switch {
	case strings.TrimSpace(sentence) == "":
		return nil, errors.New("the sentence is empty")
	case varsTag.MatchString(sentence):
		return nil, errors.New("each value of a var has a step file of its own: write the value in place of the vars tag")
	}
	sentence = boundTag.ReplaceAllString(sentence, "{{ $1 }}")
	path := ""
	if dir == "" {
		here, err := os.Getwd()
		if err != nil {
			return nil, err
		}
		settings, _, err := config.Explain(here, key)
		if err != nil {
			return nil, err
		}
		dir, path = settings.CacheRoot, config.DefaultCachePath(here, settings.CacheRoot)
	}
	store, err := cache.Open(dir, path, key)
	if err != nil {
		return nil, err
	}
	defer store.Close(false)
	file := config.ShortPath(store.Path(typ, sentence))
	if _, err := store.Load(typ, sentence); !errors.Is(err, cache.ErrMiss) {
		return nil, fmt.Errorf("%s exists already; edit it, or delete it first", file)
	}
	_, err = store.Update(typ, sentence, func(old cache.Entry, found bool) cache.Entry {
		if found {
			return old // a test has just written it
		}
		return cache.Entry{By: "hand", Pinned: true, Code: skeleton(typ, sentence)}
	})
	return created{file}, err
}

func skeleton(typ cache.Type, sentence string) string {
	example := "await page.getByRole('button', { name: 'Save' }).click();"
	if typ == cache.Assertion {
		example = "await expect(page.getByRole('status')).toShow('Saved');"
	}
	var fields []string
	for _, capture := range captureTag.FindAllStringSubmatch(sentence, -1) {
		fields = append(fields, fmt.Sprintf("%s: await ui.read(page.getByTestId('%[1]s'))", capture[1]))
	}
	if len(fields) > 0 {
		example = "return { " + strings.Join(fields, ", ") + " };"
	}
	return "async function step({ page, expect, ui, params, secrets }) {\n" +
		"  // Playwright's API and the ui words, as in: " + example + "\n  " + unwritten + "\n}\n"
}

func (c created) print(w io.Writer) { fmt.Fprintln(w, c.File) }
