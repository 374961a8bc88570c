package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/internal/config"
)

// A stepFile is a file of the cache, as the commands print it.
type stepFile struct {
	File        string     `json:"file"`
	Key         string     `json:"key"`
	Type        cache.Type `json:"type"`
	Text        string     `json:"text"`
	Created     string     `json:"created,omitempty"`
	By          string     `json:"by,omitempty"`
	Format      string     `json:"format"`
	Unconfirmed bool       `json:"unconfirmed"`
	Pinned      bool       `json:"pinned,omitempty"`
	Code        string     `json:"code,omitempty"`

	path  string // absolute
	entry cache.Entry
	err   error // from reading it
}

func readStepFile(path string) stepFile {
	e, err := cache.Read(path)
	return stepFile{config.ShortPath(path), e.Key, e.Type, e.Text, e.Created, e.By, e.Format(), e.Unconfirmed, e.Pinned, e.Code, path, e, err}
}

// marks names what the header says of the code, if anything.
func (f stepFile) marks() string {
	var marks []string
	if f.Pinned {
		marks = append(marks, "pinned")
	}
	if f.Unconfirmed {
		marks = append(marks, "unconfirmed")
	}
	return strings.Join(marks, " and ")
}

// findStepFiles returns the step files under dir, by folder and sentence. With
// no dir, it looks under the working folder and its cache_root.
func findStepFiles(dir string) ([]stepFile, error) {
	roots := []string{dir}
	if dir == "" {
		// Only the cache's place matters here; other settings are doctor's business.
		settings, _, _ := config.Explain(".", "")
		if _, err := os.Stat(settings.CacheRoot); err == nil {
			roots = append(roots, settings.CacheRoot)
		}
	}
	var paths []string
	for _, root := range roots {
		found, err := filesUnder(root, isStepFile)
		if err != nil {
			return nil, err
		}
		paths = append(paths, found...)
	}
	slices.Sort(paths)
	var files []stepFile
	for _, path := range slices.Compact(paths) {
		files = append(files, readStepFile(path))
	}
	slices.SortFunc(files, byTestAndSentence)
	return files, nil
}

func byTestAndSentence(a, b stepFile) int {
	return cmp.Or(cmp.Compare(filepath.Dir(a.File), filepath.Dir(b.File)), cmp.Compare(a.Key, b.Key), cmp.Compare(a.Text, b.Text), cmp.Compare(a.File, b.File))
}

// isForeign reports whether a folder of this name holds none of the project's own files.
func isForeign(name string) bool { return name == ".git" || name == "node_modules" || name == "vendor" }

// filesUnder returns the absolute paths of the wanted files under root that are the project's own.
func filesUnder(root string, wanted func(path string) bool) (paths []string, err error) {
	if root, err = filepath.Abs(root); err != nil {
		return nil, err
	}
	info, err := os.Stat(root)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s does not exist", config.ShortPath(root))
	}
	if err == nil && info.IsDir() {
		root += string(filepath.Separator) // follows a root that is a link
	}
	err = filepath.WalkDir(root, func(path string, d fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case d.IsDir() && path != root && isForeign(d.Name()):
			return filepath.SkipDir
		case !d.IsDir() && wanted(path):
			paths = append(paths, path)
		}
		return nil
	})
	return paths, err
}

var (
	entryName   = regexp.MustCompile(`^[0-9a-f]{64}\.js$`)
	entryHeader = regexp.MustCompile(`(?m)^\x{feff}?\s*//\s*prettyplay step v`)
)

// isStepFile goes by the name or by the header, since either may be what is damaged.
func isStepFile(path string) bool {
	if entryName.MatchString(filepath.Base(path)) {
		return true
	}
	if filepath.Ext(path) != ".js" {
		return false
	}
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	start, _ := io.ReadAll(io.LimitReader(f, 8<<10)) // room for a licence before the header
	return entryHeader.Match(start)
}

// printUnused lists files that nothing deletes, since a person wrote in them.
func printUnused(w io.Writer, files []stepFile) {
	if len(files) > 0 {
		fmt.Fprintln(w, "These files are pinned or edited, and seem unused. Move their code, or delete them yourself:")
		printByTest(w, files)
		fmt.Fprintln(w)
	}
}

// printByTest lists files under a heading for each test.
func printByTest(w io.Writer, files []stepFile) {
	last := ""
	for _, f := range files {
		if heading := fmt.Sprintf("%s  (%s)", oneLine(f.Key), filepath.Dir(f.File)); heading != last {
			fmt.Fprintln(w, heading)
			last = heading
		}
		mark := ""
		if f.marks() != "" {
			mark = "  (" + f.marks() + ")"
		}
		fmt.Fprintf(w, "  %.8s  %-9s  %s%s\n", filepath.Base(f.File), f.Type, oneLine(strings.TrimSpace(f.Text)), mark)
	}
}
