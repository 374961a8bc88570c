package report

// This file passes a test's secrets, encrypted, to the process that reads its output and has to mask them.

import (
	"crypto/ecdh"
	"crypto/hpke"
	"crypto/rand"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/prettyplay/prettyplay/internal/safefile"
	"github.com/prettyplay/prettyplay/internal/secret"
)

// Reader adds the output of go test to a report. Its public key lies in the report's
// folder while the tests run, and its private key never leaves its memory.
type Reader struct {
	dir, name string
	key       hpke.PrivateKey
}

func keysDir(dir string) string { return filepath.Join(notesDir(dir), "keys") }

// NewReader announces a reader to the tests that write the report in dir. It must be closed.
func NewReader(dir string) (*Reader, error) {
	key, err := hpke.DHKEM(ecdh.X25519()).GenerateKey()
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(keysDir(dir), 0o777); err != nil {
		return nil, err
	}
	r := &Reader{dir, rand.Text(), key}
	return r, safefile.Write(filepath.Join(keysDir(dir), r.name), key.PublicKey().Bytes())
}

// Close takes the public key away. One that stays does no harm.
func (r *Reader) Close() { _ = os.Remove(filepath.Join(keysDir(r.dir), r.name)) }

// sealFor encrypts the secrets for each reader. It skips a reader that has gone, or whose key is damaged.
func sealFor(dir string, readers []string, known secret.Known) map[string][]byte {
	plain, _ := json.Marshal(known) // strings always encode
	sealed := map[string][]byte{}
	for _, name := range readers {
		public, _ := os.ReadFile(filepath.Join(keysDir(dir), name))
		if key, err := hpke.DHKEM(ecdh.X25519()).NewPublicKey(public); err == nil {
			sealed[name], _ = hpke.Seal(key, hpke.HKDFSHA256(), hpke.AES256GCM(), nil, plain)
		}
	}
	return sealed
}

func (r *Reader) open(note secretNote) (known secret.Known, ok bool) {
	plain, err := hpke.Open(r.key, hpke.HKDFSHA256(), hpke.AES256GCM(), nil, note.Sealed[r.name])
	return known, err == nil && json.Unmarshal(plain, &known) == nil
}

// masks is what a reader knows of the secrets of one package's run.
type masks struct {
	// scrub hides the secrets of all the package's tests, since a value may pass from one test to another.
	scrub func(string) string
	// unknown has the tests with a secret that scrub lacks. "" stands for any test.
	unknown []string
	// beside has the tests that ended after the start of a scenario that was never closed, including that scenario's own.
	beside []string
}

func (r *Reader) masksOf(run GoRun, notes []secretNote, neverClosed []Record) (m masks) {
	whole, known := run.Tests[""], []secret.Known{environmentSecrets()}
	timed := !whole.Until.IsZero() // test2json gives times only if asked
	if timed && time.Since(whole.From) > noteLife {
		m.unknown = []string{""}
	}
	inRun := func(importPath string, started time.Time) bool {
		return importPath == run.ImportPath && (!timed || !started.Before(whole.From) && !started.After(whole.Until))
	}
	// Close is the last to collect secrets from the browser, so the note of a scenario that was never closed may lack some.
	for _, open := range neverClosed {
		for name, result := range run.Tests {
			if inRun(open.ImportPath, open.Started) && (result.Status == Running || result.Ended >= run.Tests[open.Test].Began) {
				m.beside = append(m.beside, name)
			}
		}
	}
	for _, note := range notes {
		if !inRun(note.ImportPath, note.Started) {
			continue
		}
		if opened, ok := r.open(note); ok {
			known = append(known, opened)
		} else if !note.inEnvironment() {
			m.unknown = append(m.unknown, note.Test)
		}
	}
	m.scrub = secret.Scrubber(known...)
	return m
}

// lack reports whether a test's messages may hold a secret that scrub would leave.
func (m masks) lack(test string) bool {
	return slices.Contains(m.beside, test) || slices.ContainsFunc(m.unknown, func(other string) bool { return holds(other, test) || holds(test, other) })
}
