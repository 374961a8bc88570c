package main

// This file has the workloads for what people wait for while they write tests: a red, a heal,
// a first run, a line at the prompt, the report, the command and the compiler.

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// onNotes is one test on the page of notes, where nothing happens by itself. Steps with no code get no file.
func onNotes(name, query string, strict bool, steps ...step) *workload {
	return &workload{name, nil, func(f *fixtures) (job, error) {
		root, err := os.MkdirTemp(f.dir, name)
		t := test{Key: "Test", URL: f.serve(f.app()), Steps: append([]step{open(query)}, steps...)}
		t.Steps[0].notes = "// step.answer: \"nothing\"\n"
		for i := range t.Steps {
			if s := &t.Steps[i]; s.code != "" {
				err = errors.Join(err, s.save(root, t.Key))
			}
		}
		return job{CacheRoot: root, UploadRoot: f.dir, FirstRun: !strict, UsualTimeouts: true, Tests: []test{t}}, err
	}}
}

const notesPage = "/app/notes.html?user=ada"

// Each starts with a step that passes, so that it has to find out by itself that the page is at rest.
var (
	counted    = click("Count", "")
	reds       = onNotes("reds", notesPage, true, counted, click("Pay", "").failing("button"), counted, see("heading", "", "Paid").failing("check"))
	firstReds  = onNotes("first-reds", notesPage, false, counted, step{Sentence: "click Pay"}.failing("decline"), counted, step{Sentence: `the page shows "Paid"`, Assertion: true}.failing("check"))
	generating = generation("generating", notesPage, `type "Buy tea" into Note`, "click Add", `? the page shows "Buy tea"`, "click Clear", `? the page shows "0 notes"`)
	onLarge    = generation("generating-large", "/app/large.html?elements=5000", `click "Edit item 700"`, `? the "Edit item 701" button is visible`, `click "Edit item 702"`)
)

func (s step) failing(tag string) step {
	s.Fails = true
	return s.tagged(tag)
}

// generation has sentences written for the first time. "? " marks a check.
func generation(name, page string, sentences ...string) *workload {
	var steps []step
	for _, sentence := range sentences {
		sentence, check := strings.CutPrefix(sentence, "? ")
		steps = append(steps, step{Sentence: sentence, Assertion: check, tag: "new"})
	}
	return onNotes(name, page, false, steps...)
}

// healing writes a step for a button, and times it once that has become a link.
var healing = &workload{"healing", nil, func(f *fixtures) (job, error) {
	root, err := os.MkdirTemp(f.dir, "healing")
	if err != nil {
		return job{}, err
	}
	serve := func(control string) []test {
		url := f.serve(htmlPage(`<h1>Basket</h1>` + control + `<p id=out></p><script>pay.onclick = () => out.textContent = 'Paid'</script>`))
		return []test{{Key: "Test", URL: url, Steps: []step{{Sentence: "open /"}, {Sentence: "click Pay", tag: "heal"}, {Sentence: `the page shows "Paid"`, Assertion: true}}}}
	}
	j := job{Browser: f.browser, CacheRoot: root, UploadRoot: f.dir, FirstRun: true, UsualTimeouts: true, Tests: serve(`<button id=pay>Pay</button>`)}
	_, err = underPrettyplay.run(j)
	j.Tests = serve(`<a id=pay href=#>Pay</a>`)
	return j, err
}}

// variant is a workload with one thing changed, and no peers.
func (w *workload) variant(name string, change func(*fixtures, *job)) *workload {
	return &workload{name, nil, func(f *fixtures) (job, error) {
		j, err := w.prepare(f)
		change(f, &j)
		return j, err
	}}
}

var (
	shopInFirefox = shopSuite.variant("shop-in-firefox", func(_ *fixtures, j *job) { j.Firefox = true })
	shopReported  = shopSuite.variant("shop-reported", func(_ *fixtures, j *job) { j.Report = j.CacheRoot + "-report" })
)

// timed is a workload that needs no worker. Prepare returns the things to time, one after another.
func timed(name string, prepare func(*fixtures) ([]func() error, error)) *workload {
	return &workload{name, nil, func(f *fixtures) (job, error) {
		parts, err := prepare(f)
		return job{do: func() (timings []timing, _ error) {
			for _, part := range parts {
				start := now()
				if err := part(); err != nil {
					return nil, err
				}
				timings = append(timings, timing{Whole: span{start, now()}})
			}
			return timings, nil
		}}, err
	}}
}

// trying gives lines to prettyplay try. The first includes the launch, and the last is its end.
var trying = timed("try", func(f *fixtures) (parts []func() error, err error) {
	command, err := f.command()
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(command, "try", "--json", f.serve(f.app())+notesPage)
	cmd.Dir, cmd.Stderr, cmd.Env = f.dir, os.Stderr, append(os.Environ(), "PRETTYPLAY_BROWSER_PATH="+f.browser)
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		return nil, err
	}
	replies := json.NewDecoder(bufio.NewReader(out))
	for _, line := range []string{"click Count", `type "Buy tea" into Note`, "click Add", `the page shows "Buy tea"`, "click Clear", `the page shows "0 notes"`} {
		parts = append(parts, func() error {
			var reply struct{ Sentence, Error string }
			_, err := fmt.Fprintln(in, line)
			for err == nil && reply.Sentence != line {
				err = replies.Decode(&reply)
			}
			if reply.Error != "" {
				return errors.New(reply.Error)
			}
			return err
		})
	}
	return append(parts, func() error { return errors.Join(in.Close(), cmd.Wait()) }), nil
})

// commands times prettyplay list and check on so many step files.
func commands(files int) *workload {
	name := fmt.Sprint("commands-", files)
	return timed(name, func(f *fixtures) (parts []func() error, err error) {
		command, err := f.command()
		dir := filepath.Join(f.dir, name)
		if _, missing := os.Stat(dir); missing != nil {
			for i := 0; i < files && err == nil; i++ {
				s := click(fmt.Sprint("Button ", i), "")
				err = s.save(filepath.Join(dir, "testdata", "prettyplay"), fmt.Sprint("Test", i/10))
			}
		}
		for _, verb := range []string{"list", "check"} {
			parts = append(parts, func() error {
				cmd := exec.Command(command, verb)
				cmd.Dir = dir
				return execute(cmd)
			})
		}
		return parts, err
	})
}

var fewFiles, manyFiles = commands(100), commands(10_000)

// rebuilding compiles the shop's tests, and again after an edit to one of their files.
var rebuilding = timed("rebuild", func(f *fixtures) ([]func() error, error) {
	path, err := filepath.Abs("examples/shop/shop_test.go")
	if err != nil {
		return nil, err
	}
	source, err := os.ReadFile(path)
	edited, overlay := filepath.Join(f.dir, "edited_test.go"), filepath.Join(f.dir, "overlay.json")
	replacing, _ := json.Marshal(map[string]any{"Replace": map[string]string{path: edited}}) // only of strings
	build := func() error {
		edit := fmt.Appendf(nil, "%s\nfunc TestEdit(t *testing.T) { t.Log(%f) }\n", source, now())
		return errors.Join(os.WriteFile(edited, edit, 0o644), os.WriteFile(overlay, replacing, 0o644),
			execute(exec.Command("go", "test", "-c", "-ldflags=-s -w", "-overlay", overlay, "-o", filepath.Join(f.dir, "shop.test"), "./examples/shop"))) // go test links so too
	}
	return []func() error{build, build}, err
})
