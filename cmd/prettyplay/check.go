package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/internal/script"
)

var checkCommand = command{
	name: "check", arguments: "[DIR]", most: 1,
	summary: "find damaged, misaddressed and unconfirmed step files",
	help: `Reads every step file under DIR, with no browser, and exits with 1 if any is
damaged, misaddressed, unwritten, unconfirmed or of a newer format, or holds code that
could run on no page. It also lists the pinned and edited files whose sentence their test
no longer spells. Without DIR, it looks under the working folder and its cache_root.`,
	bind: func(*flag.FlagSet) action { return check },
}

type checked struct {
	Checked  int       `json:"checked"`
	Problems []problem `json:"problems"`
	// Unused are a person's files that no test seems to use. They are no problem,
	// since a test may compute its sentences.
	Unused []stepFile `json:"unused"`
}

type problem struct {
	File    string `json:"file"`
	Kind    string `json:"kind"`
	Message string `json:"message"`
}

func check(args []string) (result, error) {
	files, err := findStepFiles(optional(args))
	c := checked{len(files), []problem{}, []stepFile{}}
	sources := newSourceOrder(optional(args))
	for _, f := range files {
		if kind, message := fault(f); kind != "" {
			c.Problems = append(c.Problems, problem{f.File, kind, message})
		} else if f.entry.Edited() && sources.lacks(f) {
			f.Code = ""
			c.Unused = append(c.Unused, f)
		}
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

func (c checked) ok() bool { return len(c.Problems) == 0 }

func (c checked) print(w io.Writer) {
	printUnused(w, c.Unused)
	for _, p := range c.Problems {
		fmt.Fprintf(w, "%s\n  %s: %s\n", p.File, p.Kind, strings.ReplaceAll(p.Message, "\n", "\n  "))
	}
	fmt.Fprintf(w, "%s, %s\n", counted(c.Checked, "step file"), counted(len(c.Problems), "problem"))
}
