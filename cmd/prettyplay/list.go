package main

import (
	"flag"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
)

var listCommand = command{
	name: "list", arguments: "[DIR]", most: 1,
	summary: "list the cached steps by test",
	help: `Lists the sentences in the step files under DIR, by test, each with the start of
its address. Without DIR, it looks under the working folder and its cache_root.`,
	bind: func(*flag.FlagSet) action { return list },
}

type listing struct {
	Entries []stepFile `json:"entries"`
	// Unreadable counts the files that check would explain.
	Unreadable int `json:"unreadable"`
}

func list(args []string) (result, error) {
	files, err := findStepFiles(optional(args))
	l := listing{Entries: []stepFile{}}
	for _, f := range files {
		if f.err != nil {
			l.Unreadable++
			continue
		}
		f.Code = ""
		l.Entries = append(l.Entries, f)
	}
	newStepOrder(optional(args), "").sort(l.Entries)
	return l, err
}

func (l listing) print(w io.Writer) {
	printByTest(w, l.Entries)
	fmt.Fprintln(w, counted(len(l.Entries), "step file"))
	if old := len(slices.DeleteFunc(slices.Clone(l.Entries), func(f stepFile) bool { return !f.entry.V1 })); old > 0 {
		fmt.Fprintf(w, "%d of format v1\n", old)
	}
	if l.Unreadable > 0 {
		fmt.Fprintf(w, "%d more cannot be read; 'prettyplay check' says why\n", l.Unreadable)
	}
}

var showCommand = command{
	name: "show", arguments: "TEST [WORDS]", least: 1, most: -1,
	summary: "print the code of cached steps",
	help: `Prints the cached steps of TEST and its subtests in the order that they run, or only
those whose sentence holds WORDS. In place of TEST, give a step file or the start
of its address.`,
	bind: func(flags *flag.FlagSet) action {
		dir := flags.String("dir", "", "look under `DIR`, not the working folder and its cache_root")
		records := flags.String("report", "", "take the order from the records in `DIR`, not in report_dir")
		return func(args []string) (result, error) { return show(*dir, *records, args[0], strings.Join(args[1:], " ")) }
	},
}

type shown struct {
	Entries []stepFile `json:"entries"`
}

func show(dir, records, test, words string) (result, error) {
	if path, err := filepath.Abs(test); err == nil && filepath.Ext(path) == ".js" && isStepFile(path) {
		f := readStepFile(path)
		return shown{[]stepFile{f}}, f.err
	}
	files, err := findStepFiles(dir)
	if err != nil {
		return nil, err
	}
	var keys, sentences []string
	var found []stepFile
	for _, f := range files {
		keys = append(keys, f.Key)
		byAddress := len(test) >= 6 && strings.HasPrefix(filepath.Base(f.File), test)
		if byAddress && f.err != nil {
			return nil, f.err
		}
		if f.err == nil && (byAddress || strings.HasPrefix(f.Key+"/", test+"/")) {
			found, sentences = append(found, f), append(sentences, f.Text)
		}
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("no cached test is called %q%s", test, suggest(test, keys))
	}
	found = slices.DeleteFunc(found, func(f stepFile) bool { return !strings.Contains(strings.ToLower(f.Text), strings.ToLower(words)) })
	if len(found) == 0 {
		return nil, fmt.Errorf("no cached sentence of %s holds %q%s", test, words, suggest(words, sentences))
	}
	newStepOrder(dir, records).sort(found)
	return shown{found}, nil
}

func (s shown) print(w io.Writer) {
	for i, f := range s.Entries {
		if i > 0 {
			fmt.Fprintln(w)
		}
		fmt.Fprintf(w, "// %s, %s: %s\n// %s\n", oneLine(f.Key), f.Type, oneLine(f.Text), f.File)
		if f.By != "" {
			fmt.Fprintf(w, "// by %s, %s\n", oneLine(f.By), oneLine(f.Created))
		}
		if f.marks() != "" {
			fmt.Fprintln(w, "//", f.marks())
		}
		fmt.Fprint(w, f.Code)
	}
}
