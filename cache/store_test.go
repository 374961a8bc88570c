package cache

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/failure"
)

func open(t testing.TB, root, key string) *Store {
	t.Helper()
	s, err := Open(root, "", key)
	require.NoError(t, err)
	t.Cleanup(func() { _, _ = s.Close(false) })
	return s
}

func with(e Entry) func(Entry, bool) Entry { return func(Entry, bool) Entry { return e } }

// fill saves an action for each text, as an earlier run would have.
func fill(t testing.TB, root, key string, texts ...string) {
	t.Helper()
	s := open(t, root, key)
	for _, text := range texts {
		_, err := s.Update(Action, text, with(Entry{Code: payCode, By: "builtin"}))
		require.NoError(t, err)
	}
	_, err := s.Close(false)
	require.NoError(t, err)
}

func plant(t testing.TB, path, content string) {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o777))
	require.NoError(t, os.WriteFile(path, []byte(content), 0o666))
}

func content(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func filesUnder(t *testing.T, root string) (files []string) {
	t.Helper()
	require.NoError(t, filepath.WalkDir(root, func(path string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			files = append(files, path)
		}
		return err
	}))
	return files
}

func texts(entries []Entry) (texts []string) {
	for _, e := range entries {
		texts = append(texts, e.Text)
	}
	return texts
}

func TestSaveAndLoad(t *testing.T) {
	root := filepath.Join(t.TempDir(), "cache")
	s := open(t, root, "TestCheckout")
	_, err := s.Load(Action, "click Pay")
	require.ErrorIs(t, err, ErrMiss)
	require.NoDirExists(t, root, "reading creates nothing")

	written, err := s.Update(Action, "click Pay", with(Entry{Code: payCode, By: "builtin"}))
	require.NoError(t, err)
	assert.True(t, written)
	got, err := s.Load(Action, " click Pay ")
	require.NoError(t, err)
	_, err = time.Parse(time.DateOnly, got.Created)
	require.NoError(t, err)
	assert.Equal(t, strings.Replace(payFile, "2026-12-25", got.Created, 1), content(t, got.Path))
	assert.Equal(t, []string{filepath.Join(root, "TestCheckout", Address("TestCheckout", Action, "click Pay")+".js")}, filesUnder(t, root))
}

func TestOnlyAChangeIsWritten(t *testing.T) {
	s := open(t, t.TempDir(), "TestCheckout")
	path := s.Path(Action, "click Pay")
	clean := strings.Replace(strings.Replace(payFile, "2026-12-25", "2020-01-01", 1), "\n\n", "\n// owner: \"payments\"\n\n", 1)
	saved := strings.ReplaceAll(clean, "\n", "\r\n")
	plant(t, path, saved)

	written, err := s.Update(Action, "click Pay", with(Entry{Code: "\n" + strings.TrimSpace(payCode), By: "other"}))
	require.NoError(t, err)
	assert.False(t, written)
	assert.Equal(t, saved, content(t, path))

	for _, mark := range []bool{true, false} {
		written, err = s.Update(Action, "click Pay", with(Entry{Code: payCode, Unconfirmed: mark}))
		require.NoError(t, err)
		assert.True(t, written)
		assert.Equal(t, mark, strings.Contains(content(t, path), "\n// unconfirmed: \"true\"\n"))
	}
	assert.Equal(t, clean, content(t, path), "the mark comes and goes without a trace")
}

func TestNewerFormatIsLeftAlone(t *testing.T) {
	s := open(t, t.TempDir(), "TestCheckout")
	path, newer := s.Path(Action, "click Pay"), strings.Replace(payFile, "v2", "v12", 1)
	plant(t, path, newer)
	_, err := s.Load(Action, "click Pay")
	assert.ErrorIs(t, err, ErrNewerFormat)
	assert.ErrorContains(t, err, path)
	_, err = s.Update(Action, "click Pay", with(Entry{Code: "other"}))
	assert.ErrorIs(t, err, ErrNewerFormat)
	assert.Empty(t, sweep(t, s))
	assert.Equal(t, newer, content(t, path))
}

func TestWhatCouldNotBeReadIsNotWritten(t *testing.T) {
	root := t.TempDir()
	fill(t, root, "T", "a")
	s := open(t, root, "T")
	for want, code := range map[string]string{"no code": " ", "1 MiB": strings.Repeat("x", maxSize), "merge-conflict": "<<<<<<< HEAD"} {
		_, err := s.Update(Action, "a", with(Entry{Code: code}))
		assert.ErrorContains(t, err, want)
	}
	got, err := s.Load(Action, "a")
	require.NoError(t, err)
	assert.Equal(t, payCode, got.Code)
}

func TestNothingEscapesTheRoot(t *testing.T) {
	root := filepath.Join(t.TempDir(), "root")
	for _, path := range []string{"..", "../x", "a/../../x", `..\x`, "/etc", `\x`, `C:\x`, "a\x00"} {
		_, err := Open(root, path, "T")
		assert.ErrorIs(t, err, failure.ErrConfig, path)
	}
	_, err := Open(root, "", " ")
	assert.ErrorIs(t, err, failure.ErrConfig)

	keys := []string{"..", "../../x", "/etc/passwd", "TestA", "testa", "NUL", "Тест", "試験", "a\xffb", "a\nb", strings.Repeat("long/", 2000)}
	for _, key := range keys {
		fill(t, root, key, key)
	}
	for _, key := range keys {
		s := open(t, root, key)
		assert.Equal(t, root, filepath.Dir(filepath.Dir(s.Path(Action, key))))
		assert.Equal(t, []string{validText(key)}, texts(s.Entries()))
		assert.Len(t, sweep(t, s), 1)
	}
	assert.Empty(t, filesUnder(t, filepath.Dir(root)))
}

func TestWrongKindOfFile(t *testing.T) {
	root := filepath.Join(t.TempDir(), "root")
	plant(t, root, "a file")
	s := open(t, root, "T")
	_, err := s.Load(Action, "a")
	assert.ErrorIs(t, err, ErrMiss)
	_, err = s.Update(Action, "a", with(Entry{Code: payCode}))
	assert.ErrorContains(t, err, "cannot write")
	assert.Empty(t, sweep(t, s))

	s = open(t, t.TempDir(), "T")
	require.NoError(t, os.MkdirAll(s.Path(Action, "a"), 0o777))
	_, err = s.Load(Action, "a")
	assert.ErrorContains(t, err, "not a regular file")
}

// The two sizes should cost the same.
func BenchmarkReplayBesideOtherKeys(b *testing.B) {
	for _, others := range []int{0, 10_000} {
		root := b.TempDir()
		fill(b, root, "T", "a")
		for i := range others {
			key := fmt.Sprint("Other", i/10)
			plant(b, filepath.Join(root, key, Address(key, Action, fmt.Sprint(i))+".js"), format(Entry{Key: key, Type: Action, Text: fmt.Sprint(i), Code: payCode}))
		}
		b.Run(fmt.Sprint(others), func(b *testing.B) {
			for b.Loop() {
				s, err := Open(root, "", "T")
				require.NoError(b, err)
				_, err = s.Load(Action, "a")
				require.NoError(b, err)
				require.Empty(b, sweep(b, s))
			}
		})
	}
}
