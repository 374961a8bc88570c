package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/script"
)

var checkCommand = command{
	name: "check", arguments: "[DIR]", most: 1,
	summary: "find faulty step files and unreadable sentences",
	help: `Reads every step file under DIR, with no browser, and exits with 1 if any is
damaged, misaddressed, unwritten, unconfirmed or of a newer format, or holds code that
could run on no page. It also lists the pinned and edited files whose sentence their test
no longer spells, and the sentences in Go files that have no step file and that the built-in
resolver cannot read. Those are a problem unless a model is set up. Without DIR, it looks
under the working folder and its cache_root.`,
	bind: func(*flag.FlagSet) action { return check },
}

type checked struct {
	Checked  int       `json:"checked"`
	Problems []problem `json:"problems"`
	// Unused are hand-written or edited files that no test seems to use. They do not count as problems, since a test may compute its
	// sentences.
	Unused []stepFile `json:"unused"`
	// Unreadable are a problem unless a model is set up.
	Unreadable []unreadable `json:"unreadable"`
	hasModel   bool
}

type problem struct {
	File    string `json:"file"`
	Kind    string `json:"kind"`
	Message string `json:"message"`
}

func check(args []string) (result, error) {
	files, err := findStepFiles(optional(args))
	c := checked{Checked: len(files), Problems: []problem{}, Unused: []stepFile{}}
	sources := newSourceOrder(optional(args))
	for _, f := range files {
		if kind, message := fault(f); kind != "" {
			c.Problems = append(c.Problems, problem{f.File, kind, message})
		} else if f.entry.Edited() && sources.lacks(f) {
			f.Code = ""
			c.Unused = append(c.Unused, f)
		}
	}
	if err != nil {
		return c, err
	}
	dir := cmp.Or(optional(args), ".")
	settings, _, _ := config.Explain(dir, "") // other settings are doctor's business
	c.hasModel = settings.Provider != "builtin"
	if c.Unreadable, err = findUnreadable(dir, files); len(c.Unreadable) > 0 && optional(args) != "" {
		elsewhere, _ := findStepFiles(settings.CacheRoot) // the package's step files may lie outside it
		c.Unreadable, err = findUnreadable(dir, append(files, elsewhere...))
	}
	return c, err
}

// fault returns the worst thing that is wrong with f, if any.
func fault(f stepFile) (kind, message string) {
	name, folder := cache.Address(f.Key, f.Type, f.Text)+".js", cache.Folder(f.Key)
	switch {
	case f.Key != "" && filepath.Base(f.path) != name:
		return "misaddressed", fmt.Sprintf("its key, type and text hash to %s; undo the edit of its header, or rename or delete it", name)
	case errors.Is(f.err, cache.ErrDamaged):
		return "damaged", reason(f) + "; mend it, or delete it to have the step generated again"
	case errors.Is(f.err, cache.ErrNewerFormat):
		return "newer", reason(f)
	case f.err != nil:
		return "unreadable", f.err.Error()
	// Keys that differ only in case share a folder where the file system ignores case.
	case !strings.EqualFold(filepath.Base(filepath.Dir(f.path)), folder):
		return "misaddressed", fmt.Sprintf("no test will find it here; its key %q belongs in a folder called %s", f.Key, folder)
	}
	// Blank lines stand in for the header, so that an error names the line of the file.
	if _, err := script.Compile(strings.Repeat("\n", f.entry.Line-1) + f.Code); err != nil {
		return "damaged", err.Error()
	}
	if strings.Contains(f.Code, unwritten) {
		return "unwritten", fmt.Sprintf("%q is still as 'prettyplay new' made it; write its code", f.Text)
	}
	if f.Unconfirmed {
		return "unconfirmed", fmt.Sprintf("%q has passed only on a page that a failed attempt had changed; run %s again outside strict mode", f.Text, oneLine(f.Key))
	}
	return "", ""
}

// reason returns f's error without the path that starts it.
func reason(f stepFile) string {
	_, after, _ := strings.Cut(f.err.Error(), f.path+": ")
	return after
}

func (c checked) ok() bool { return len(c.Problems) == 0 && (c.hasModel || len(c.Unreadable) == 0) }

func (c checked) print(w io.Writer) {
	printUnused(w, c.Unused)
	for _, p := range c.Problems {
		fmt.Fprintf(w, "%s\n  %s: %s\n", p.File, p.Kind, strings.ReplaceAll(p.Message, "\n", "\n  "))
	}
	for _, u := range c.Unreadable {
		fmt.Fprintf(w, "%s:%d: %s\n  %s: %s\n", u.File, u.Line, oneLine(u.Sentence), map[bool]string{false: "unreadable", true: "needs the model"}[c.hasModel], u.Message)
	}
	fmt.Fprintf(w, "%s, %s", counted(c.Checked, "step file"), counted(len(c.Problems), "problem"))
	if len(c.Unreadable) > 0 {
		fmt.Fprintf(w, ", %s that the built-in resolver cannot read", counted(len(c.Unreadable), "sentence"))
	}
	fmt.Fprintln(w)
}
