package report

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/prettyplay/prettyplay/internal/safefile"
)

// Writing the whole page after every test would take quadratic time. So a test
// appends its section, and the page's script sorts the sections, drops those
// that a later one replaces, and adds up the totals. The page is rebuilt from
// the records whenever it has doubled, which keeps the work per test constant
// on average.
//
// The outlines of open scenarios come last, and are written anew each time.
//
// Every write ends with a trailer: the version of the page's assets, where the outlines
// begin, and the size at which to rebuild. A page without one is torn or foreign, and is rebuilt.
const trailerFormat = "<!-- prettyplay %08x outlines at %016x rebuild at %016x -->\n"

// fewTests is the size up to which a page is always rebuilt, and so is in order
// even where a server forbids its script.
const fewTests = 20

type trailer struct{ outlinesAt, rebuildAt int64 }

func (t trailer) bytes() []byte {
	return fmt.Appendf(nil, trailerFormat, page().version, t.outlinesAt, t.rebuildAt)
}

func readTrailer(f *os.File) (t trailer, ok bool) {
	info, err := f.Stat()
	if err != nil {
		return t, false
	}
	end := t.bytes()
	if _, err := f.ReadAt(end, info.Size()-int64(len(end))); err != nil {
		return t, false
	}
	var version uint32
	_, err = fmt.Sscanf(string(end), trailerFormat, &version, &t.outlinesAt, &t.rebuildAt)
	return t, err == nil && version == page().version && t.outlinesAt < info.Size()
}

// extend adds records to the page, and brings its outlines up to date. The caller holds the lock of dir.
func extend(dir string, records ...Record) error {
	f, err := os.OpenFile(Index(dir), os.O_RDWR, 0)
	if err != nil {
		return rebuild(dir)
	}
	old, ok := readTrailer(f)
	if !ok || len(records) > 0 && old.outlinesAt >= old.rebuildAt {
		_ = f.Close()
		return rebuild(dir)
	}
	open := outlines(dir)
	if len(open) > 0 { // go test may have said how one ended
		open = slices.DeleteFunc(withGoResults(open, goRuns(dir)), func(r Record) bool { return r.Status != Running })
	}
	var out bytes.Buffer
	if err = writeTests(&out, old.outlinesAt, records); err == nil {
		err = writeEnd(&out, trailer{old.outlinesAt + int64(out.Len()), old.rebuildAt}, open)
	}
	if err == nil {
		_, err = f.WriteAt(out.Bytes(), old.outlinesAt)
	}
	if err == nil {
		err = f.Truncate(old.outlinesAt + int64(out.Len()))
	}
	return errors.Join(err, f.Close())
}

// writeTests writes the sections of a page that has size bytes before out.
func writeTests(out *bytes.Buffer, size int64, records []Record) error {
	for _, record := range records {
		if err := page().writeTest(out, fit(record, size+int64(out.Len()))); err != nil {
			return err
		}
	}
	return nil
}

func writeEnd(out *bytes.Buffer, t trailer, open []Record) error {
	err := writeTests(out, t.outlinesAt, open)
	out.Write(t.bytes())
	return err
}

// rebuild writes the page afresh. The caller holds the lock of dir.
func rebuild(dir string) error {
	for _, folder := range []string{dir, recordsDir(dir), runningDir(dir), goDir(dir)} {
		files, _ := os.ReadDir(folder)
		for _, file := range files {
			if safefile.IsTemp(file.Name()) {
				_ = os.Remove(filepath.Join(folder, file.Name()))
			}
		}
	}
	all := withGoResults(latest(dir), goRuns(dir))
	slices.SortFunc(all, func(a, b Record) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.Package, b.Package), cmp.Compare(a.Key, b.Key), cmp.Compare(a.Instance, b.Instance))
	})
	ended := slices.DeleteFunc(slices.Clone(all), func(r Record) bool { return r.Status == Running })
	out := bytes.NewBuffer(slices.Clone(page().head))
	if err := writeTests(out, 0, ended); err != nil {
		return err
	}
	end := trailer{outlinesAt: int64(out.Len())}
	if len(all) > fewTests {
		end.rebuildAt = 2 * end.outlinesAt
	}
	if err := writeEnd(out, end, slices.DeleteFunc(all, func(r Record) bool { return r.Status != Running })); err != nil {
		return err
	}
	return safefile.Write(Index(dir), out.Bytes())
}

// latest returns the outline of each scenario that has one, and the record of each other.
func latest(dir string) []Record {
	records, _ := Records(dir) // one unreadable record must not cost the others their page
	open, replaced := outlines(dir), map[string]bool{}
	for _, outline := range open {
		replaced[outline.ID()] = true
	}
	return append(slices.DeleteFunc(records, func(r Record) bool { return replaced[r.ID()] }), open...)
}

// The ranks of tests, by how much they need a reader.
const (
	failing = iota
	healed
	uneventful
)

func rank(r Record) int {
	switch result := r.result(); {
	case result == Failed || result == Running:
		return failing
	case r.Status == Failed || countSteps(r, "healed") > 0:
		return healed
	}
	return uneventful
}
