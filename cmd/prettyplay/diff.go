package main

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/prettyplay/prettyplay/cache"
)

var diffCommand = command{
	name: "diff", arguments: "[GIT_REF]", most: 1,
	summary: "print what a change did to the steps, as Markdown",
	help: `Compares the repository's step files, committed or not, with those at the commit
where this branch left GIT_REF, which defaults to HEAD. It prints the steps that
were added, changed, reworded and removed, by test, as Markdown for a pull request.
The baselines of pictures are listed after them.`,
	bind: func(*flag.FlagSet) action {
		return func(args []string) (result, error) { return diff(cmp.Or(optional(args), "HEAD")) }
	},
}

type differences struct {
	// Base is the commit that was compared with.
	Base     string          `json:"base"`
	Changes  []change        `json:"changes"`
	Pictures []pictureChange `json:"pictures"`
}

type change struct {
	Kind   string    `json:"kind"`
	Before *stepFile `json:"before,omitempty"`
	After  *stepFile `json:"after,omitempty"`
	// Diff is a unified diff of the code, or what is wrong with a damaged file.
	Diff string `json:"diff,omitempty"`
}

var changeKinds = []string{"damaged", "changed", "reworded", "moved", "added", "removed"}

// file returns the step as it is, or last was.
func (c change) file() stepFile { return *cmp.Or(c.After, c.Before) }

func git(dir string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.Command("git", args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %s", args[0], cmp.Or(strings.TrimSpace(stderr.String()), err.Error()))
	}
	return string(out), nil
}

func diff(ref string) (result, error) {
	top, err := git("", "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, err
	}
	top = strings.TrimSuffix(top, "\n")
	base, err := git(top, "merge-base", "--end-of-options", ref, "HEAD")
	if err != nil {
		return nil, fmt.Errorf("found no commit that %s and HEAD share (%w); a shallow clone needs git fetch --unshallow", ref, err)
	}
	d := differences{Base: strings.TrimSpace(base), Changes: []change{}, Pictures: []pictureChange{}}
	tracked, err := git(top, "diff", "--name-only", "-z", "--no-renames", d.Base, "--", "*.js", "*.png")
	if err != nil {
		return nil, err
	}
	untracked, err := git(top, "ls-files", "-z", "--others", "--exclude-standard", "--", "*.js", "*.png")
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "prettyplay-diff-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	for _, name := range slices.Compact(slices.Sorted(strings.SplitSeq(tracked+untracked, "\x00"))) {
		_, _, isPicture := cache.StepOf(name)
		if !isPicture && !entryName.MatchString(filepath.Base(name)) || slices.ContainsFunc(strings.Split(name, "/"), isForeign) {
			continue
		}
		if isPicture {
			p, err := comparePicture(top, d.Base, name, scratch)
			if err != nil {
				return nil, err
			}
			d.Pictures = append(d.Pictures, p)
			continue
		}
		c, err := compare(top, d.Base, name, scratch)
		if err != nil {
			return nil, err
		}
		if c.Kind != "" {
			d.Changes = append(d.Changes, c)
		}
	}
	d.pair("reworded", func(a, b *stepFile) bool { return a.Key == b.Key && filepath.Dir(a.path) == filepath.Dir(b.path) })
	d.pair("moved", func(a, b *stepFile) bool { return a.Text == b.Text })
	d.sort()
	return d, nil
}

// compare returns what became of the file name since the commit base. Its kind is
// empty if nothing that a reviewer cares for has changed, such as only a date.
func compare(top, base, name, scratch string) (c change, err error) {
	path := filepath.Join(top, name)
	if old, err := git(top, "cat-file", "blob", base+":"+name); err == nil {
		copied := filepath.Join(scratch, filepath.Base(name))
		if err := os.WriteFile(copied, []byte(old), 0o600); err != nil {
			return c, err
		}
		if f := readStepFile(copied); f.err == nil {
			f.File, f.path = name, path
			c.Before = &f
		}
	}
	if _, err := os.Lstat(path); err == nil {
		f := readStepFile(path)
		f.File = name
		c.After = &f
	}
	switch before, after := c.Before, c.After; {
	case after == nil && before == nil:
	case after == nil:
		c.Kind = "removed"
	case after.err != nil:
		c.Kind, c.Diff = "damaged", cmp.Or(reason(*after), after.err.Error())
		if before != nil {
			after.Key, after.Type, after.Text = before.Key, before.Type, before.Text
		}
	case before == nil:
		c.Kind = "added"
	case before.Code != after.Code || before.marks() != after.marks():
		c.Kind, c.Diff = "changed", udiff.Unified("before", "after", before.Code, after.Code)
	}
	return c, nil
}

// pair joins each added step with a removed one that has the same code and is alike.
func (d *differences) pair(kind string, alike func(before, after *stepFile) bool) {
	for i, c := range d.Changes {
		j := slices.IndexFunc(d.Changes, func(old change) bool {
			return c.Kind == "added" && old.Kind == "removed" && old.Before.Type == c.After.Type && old.Before.Code == c.After.Code && alike(old.Before, c.After)
		})
		if j >= 0 {
			d.Changes[i].Kind, d.Changes[i].Before, d.Changes[j].Kind = kind, d.Changes[j].Before, ""
		}
	}
	d.Changes = slices.DeleteFunc(d.Changes, func(c change) bool { return c.Kind == "" })
}

func (d *differences) sort() {
	var files []stepFile
	for _, c := range d.Changes {
		files = append(files, c.file())
	}
	slices.SortFunc(files, byTestAndSentence)
	newStepOrder(".", "").sort(files)
	place := map[string]int{}
	for i, f := range files {
		place[f.path] = i
	}
	slices.SortFunc(d.Changes, func(a, b change) int { return place[a.file().path] - place[b.file().path] })
}

// totals counts some changes by their kind.
func totals[T any](changes []T, kindOf func(T) string) string {
	counts := map[string]int{}
	for _, c := range changes {
		counts[kindOf(c)]++
	}
	var all []string
	for _, kind := range changeKinds {
		if counts[kind] > 0 {
			all = append(all, fmt.Sprint(counts[kind], " ", kind))
		}
	}
	return strings.Join(all, ", ")
}

func (d differences) print(w io.Writer) {
	switch {
	case len(d.Changes) == 0 && len(d.Pictures) == 0:
		fmt.Fprintf(w, "No test steps have changed since %.8s.\n", d.Base)
	case len(d.Pictures) == 0:
		d.printSteps(w)
	case len(d.Changes) == 0:
		printPictures(w, d.Pictures)
	default:
		d.printSteps(w)
		fmt.Fprintln(w)
		printPictures(w, d.Pictures)
	}
}

func (d differences) printSteps(w io.Writer) {
	fmt.Fprintf(w, "## Test steps: %s\n", totals(d.Changes, func(c change) string { return c.Kind }))
	last := ""
	for _, c := range d.Changes {
		f := c.file()
		if heading := fmt.Sprintf("\n### %s\n\nIn %s\n", codeSpan(cmp.Or(f.Key, "?")), codeSpan(filepath.ToSlash(filepath.Dir(f.File)))); heading != last {
			fmt.Fprint(w, heading)
			last = heading
		}
		c.print(w)
	}
}

func (c change) print(w io.Writer) {
	f, noun := c.file(), "step"
	if f.Type == "assertion" {
		noun = "check"
	}
	fmt.Fprintf(w, "\n**%s%s %s** %s", strings.ToUpper(c.Kind[:1]), c.Kind[1:], noun, codeSpan(cmp.Or(f.Text, filepath.Base(f.File))))
	switch c.Kind {
	case "removed":
		fmt.Fprintln(w)
	case "damaged":
		fmt.Fprintf(w, ": %s\n", codeSpan(c.Diff))
	case "reworded":
		fmt.Fprintf(w, ", which was %s. The code is the same.%s\n", codeSpan(c.Before.Text), c.marks())
	case "moved":
		fmt.Fprintf(w, " from %s. The code is the same.%s\n", codeSpan(c.Before.Key), c.marks())
	case "added":
		fmt.Fprintf(w, ", by %s.%s\n%s", codeSpan(cmp.Or(f.By, "hand")), c.marks(), codeBlock("js", f.Code))
	case "changed":
		_, hunks, _ := strings.Cut(c.Diff, "+++ after\n")
		fmt.Fprintf(w, ".%s\n%s", c.marks(), codeBlock("diff", hunks))
	}
}

func (c change) marks() string {
	before, after := "", c.After.marks()
	if c.Before != nil {
		before = c.Before.marks()
	}
	switch after {
	case before:
		return ""
	case "":
		return " It is no longer " + before + "."
	}
	return " It is now " + after + "."
}

var backticks = regexp.MustCompile("`+")

// fence returns at least least backticks, and more than stand together anywhere in text.
func fence(text string, least int) string {
	for _, run := range backticks.FindAllString(text, -1) {
		least = max(least, len(run)+1)
	}
	return strings.Repeat("`", least)
}

// codeSpan keeps text from being read as Markdown, HTML or a mention.
func codeSpan(text string) string {
	text = oneLine(strings.TrimSpace(text))
	ticks := fence(text, 1)
	if len(ticks) > 1 {
		text = " " + text + " "
	}
	return ticks + text + ticks
}

func codeBlock(language, code string) string {
	if code == "" {
		return ""
	}
	ticks := fence(code, 3)
	return "\n" + ticks + language + "\n" + code + ticks + "\n"
}
