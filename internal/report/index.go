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
// Every write ends with a trailer: the version of the page's assets and the
// size at which to rebuild. A page without one is torn or foreign, and is rebuilt.
const trailerFormat = "<!-- prettyplay %08x rebuild at %016x -->\n"

// fewTests is the size up to which a page is always rebuilt, and so is in order
// even where a server forbids its script.
const fewTests = 20

func trailer(rebuildAt int64) []byte {
	return fmt.Appendf(nil, trailerFormat, page().version, rebuildAt)
}

// extend adds record to the page. The caller holds the lock of dir.
func extend(dir string, record Record) error {
	f, err := os.OpenFile(Index(dir), os.O_RDWR|os.O_APPEND, 0)
	if err != nil {
		return rebuild(dir)
	}
	size, rebuildAt := measure(f)
	if size >= rebuildAt {
		_ = f.Close()
		return rebuild(dir)
	}
	var section bytes.Buffer
	if err = page().writeTest(&section, fit(record, size)); err == nil {
		_, err = f.Write(append(section.Bytes(), trailer(rebuildAt)...))
	}
	return errors.Join(err, f.Close())
}

// measure returns the page's size, and the size in its trailer or else 0.
func measure(f *os.File) (size, rebuildAt int64) {
	info, err := f.Stat()
	if err != nil {
		return 0, 0
	}
	end := trailer(0)
	if _, err := f.ReadAt(end, info.Size()-int64(len(end))); err != nil {
		return 0, 0
	}
	var version uint32
	if _, err := fmt.Sscanf(string(end), trailerFormat, &version, &rebuildAt); err != nil || version != page().version {
		return 0, 0
	}
	return info.Size(), rebuildAt
}

// rebuild writes the page afresh. The caller holds the lock of dir.
func rebuild(dir string) error {
	for _, folder := range []string{dir, recordsDir(dir)} {
		files, _ := os.ReadDir(folder)
		for _, file := range files {
			if safefile.IsTemp(file.Name()) {
				_ = os.Remove(filepath.Join(folder, file.Name()))
			}
		}
	}
	// One unreadable record must not cost the others their page.
	records, _ := Records(dir)
	slices.SortFunc(records, func(a, b Record) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.Package, b.Package), cmp.Compare(a.Key, b.Key), cmp.Compare(a.Instance, b.Instance))
	})
	out := bytes.NewBuffer(slices.Clone(page().head))
	for _, record := range records {
		if err := page().writeTest(out, fit(record, int64(out.Len()))); err != nil {
			return err
		}
	}
	var rebuildAt int64
	if len(records) > fewTests {
		rebuildAt = 2 * int64(out.Len())
	}
	return safefile.Write(Index(dir), append(out.Bytes(), trailer(rebuildAt)...))
}

// The ranks of tests, by how much they need a reader.
const (
	failing = iota
	healed
	uneventful
)

func rank(r Record) int {
	switch {
	case r.Status == Failed:
		return failing
	case countSteps(r, "healed") > 0:
		return healed
	}
	return uneventful
}
