package flowtest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/builtin"
	"github.com/prettyplay/prettyplay/internal/match/saved"
	"github.com/prettyplay/prettyplay/internal/page"
)

// Recorder saves the pages on which sentences are resolved, for the tests of internal/match.
// Sentences must run one at a time. A nil Recorder does nothing.
type Recorder struct {
	dir   string
	last  saved.Page
	pages []saved.Page
}

// Record returns a recorder that saves into a folder, or nil if there is none.
func Record(dir string) *Recorder {
	if dir == "" {
		return nil
	}
	r := &Recorder{dir: dir}
	builtin.Observe = func(model page.Model, picks []builtin.Pick) {
		r.last = saved.Page{Model: model}
		for _, pick := range picks {
			r.last.Cases = append(r.last.Cases, saved.Case{Words: pick.Words.String(), Verb: string(pick.Verb), Node: pick.Node.Index()})
		}
	}
	return r
}

// Keep keeps the page of the last sentence. What its words were taken for is kept if the sentence is true and worked.
func (r *Recorder) Keep(worked bool) {
	if r == nil || r.last.Model == nil {
		return
	}
	last := r.last
	if r.last = (saved.Page{}); !worked {
		last.Cases = nil
	}
	isSame := func(a, b page.Node) bool {
		return a.Role == b.Role && a.Text == b.Text && a.Value == b.Value && a.States["hidden"] == b.States["hidden"]
	}
	if i := slices.IndexFunc(r.pages, func(p saved.Page) bool { return slices.EqualFunc(p.Model, last.Model, isSame) }); i < 0 {
		r.pages = append(r.pages, last)
	} else {
		r.pages[i].Cases = append(r.pages[i].Cases, slices.DeleteFunc(last.Cases, func(c saved.Case) bool { return slices.Contains(r.pages[i].Cases, c) })...)
	}
}

// Save writes the pages that were kept since the last time, under a name.
func (r *Recorder) Save(name string) error {
	if r == nil {
		return nil
	}
	defer func() { r.pages = nil }()
	if err := os.MkdirAll(r.dir, 0o750); err != nil {
		return err
	}
	return saved.Write(filepath.Join(r.dir, strings.ReplaceAll(name, "/", "-")+".json.gz"), r.pages)
}
