package main

import (
	"bytes"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/internal/baseline"
	"github.com/prettyplay/prettyplay/internal/config"
)

var approveCommand = command{
	name: "approve", arguments: "[TEST [WORDS]]", most: -1,
	summary: "accept the new pictures of checks that failed",
	help: `Makes the picture on which a "looks unchanged" step has failed its baseline. It
takes those of the tests under the working folder, or of TEST and its subtests, or
of its sentences that hold WORDS. Look at the pictures first: --list says where
they are. With --report it takes them from a run elsewhere, such as in CI.`,
	bind: func(flags *flag.FlagSet) action {
		records := flags.String("report", "", "take the pictures from the records in `DIR`, not from the last runs here")
		list := flags.Bool("list", false, "only list the pictures")
		return func(args []string) (result, error) {
			return approve(*records, optional(args), strings.Join(args[min(len(args), 1):], " "), *list)
		}
	},
}

type approval struct {
	Pictures []newPicture `json:"pictures"`
	Approved bool         `json:"approved"`
	Problems []string     `json:"problems"`
}

type newPicture struct {
	Key      string `json:"key"`
	Text     string `json:"text"`
	File     string `json:"file"`
	Evidence string `json:"evidence,omitempty"`
}

func approve(records, test, words string, onlyList bool) (result, error) {
	here, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	a := &approval{Pictures: []newPicture{}, Approved: !onlyList, Problems: []string{}}
	var all []baseline.Proposal
	if records == "" {
		all = slices.DeleteFunc(baseline.Proposals(), func(p baseline.Proposal) bool { return !isUnder(here, p.Dir) })
	} else if all, err = recordedProposals(records, here); err != nil {
		return nil, err
	}
	slices.SortFunc(all, func(a, b baseline.Proposal) int {
		return cmp.Or(cmp.Compare(a.Key, b.Key), cmp.Compare(a.Sentence, b.Sentence), cmp.Compare(a.File, b.File))
	})
	var keys []string
	for _, p := range all {
		if old, _ := os.ReadFile(p.File); bytes.Equal(old, p.After) { // it has been approved already
			continue
		}
		keys = append(keys, p.Key)
		if (test == "" || strings.HasPrefix(p.Key+"/", test+"/")) && strings.Contains(strings.ToLower(p.Sentence), strings.ToLower(words)) {
			a.add(p)
		}
	}
	if test != "" && len(a.Pictures)+len(a.Problems) == 0 {
		return nil, fmt.Errorf("no new picture waits for %q%s", strings.TrimSpace(test+" "+words), suggest(test, slices.DeleteFunc(keys, func(key string) bool { return key == test })))
	}
	return a, nil
}

func (a *approval) add(p baseline.Proposal) {
	var err error
	if _, _, ok := cache.StepOf(p.File); !ok {
		err = errors.New("its baseline does not lie in this module or its cache_root")
	} else if a.Approved {
		err = p.Apply(p.File)
	}
	if err != nil {
		a.Problems = append(a.Problems, fmt.Sprintf("%s: %s was left alone: %v", oneLine(p.Key), oneLine(p.Sentence), err))
		return
	}
	a.Pictures = append(a.Pictures, newPicture{p.Key, p.Sentence, config.ShortPath(p.File), p.Evidence})
}

// recordedProposals returns the new pictures in a report, with their files in this checkout. One that would lie outside it has no file.
func recordedProposals(dir, here string) (all []baseline.Proposal, err error) {
	records, err := readRecords(dir)
	if err != nil {
		return nil, err
	}
	root := cmp.Or(config.ModuleRoot(here), here)
	settings, _, _ := config.Explain(".", "") // only the cache's place matters here
	slashed := strings.NewReplacer(`\`, "/")  // the run may have been on Windows
	for _, r := range records {
		for _, s := range r.Steps {
			if s.Change == nil || s.Change.Unfit {
				continue
			}
			p := baseline.Proposal{Change: *s.Change, Key: r.Key, Sentence: s.Sentence}
			p.File = filepath.Join(root, r.Package, config.RelativePath(slashed.Replace(r.Dir), slashed.Replace(p.File)))
			if !isUnder(root, p.File) && !isUnder(settings.CacheRoot, p.File) {
				p.File = ""
			}
			all = append(all, p)
		}
	}
	return all, nil
}

// isUnder reports whether path is dir or lies in it, by whatever links the two were reached.
func isUnder(dir, path string) bool {
	inside := func(dir, path string) bool {
		rel, err := filepath.Rel(dir, path)
		return err == nil && filepath.IsLocal(rel)
	}
	realDir, dirErr := filepath.EvalSymlinks(dir)
	realPath, pathErr := filepath.EvalSymlinks(path)
	return inside(dir, path) || dirErr == nil && pathErr == nil && inside(realDir, realPath)
}

func (a *approval) ok() bool { return len(a.Problems) == 0 }

func (a *approval) print(w io.Writer) {
	for _, p := range a.Pictures {
		fmt.Fprintf(w, "%s: %s\n  baseline: %s\n", oneLine(p.Key), oneLine(p.Text), p.File)
		if p.Evidence != "" {
			fmt.Fprintf(w, "  pictures: %s\n", p.Evidence)
		}
	}
	for _, problem := range a.Problems {
		fmt.Fprintln(w, problem)
	}
	switch pictures := counted(len(a.Pictures), "picture"); {
	case len(a.Pictures) > 0 && a.Approved:
		fmt.Fprintf(w, "Approved %s. Commit the baselines.\n", pictures)
	case len(a.Pictures) > 0:
		fmt.Fprintf(w, "Nothing was changed. Without --list, %s would be approved.\n", pictures)
	case a.ok():
		fmt.Fprintln(w, "No new picture waits for approval.")
	}
}
