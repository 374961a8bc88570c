package report

// A separate process adds the output of go test to the report, and must mask the same secrets as the tests do. So a scenario with
// secrets leaves a note file, with their values encrypted for each [Reader] that is running.

import (
	"crypto/rand"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/safefile"
	"github.com/prettyplay/prettyplay/internal/secret"
)

// secretNote says what a scenario hides. It outlives the record, which a later scenario of the same key replaces.
type secretNote struct {
	ImportPath string    `json:"import_path"`
	Test       string    `json:"test,omitempty"`
	Started    time.Time `json:"started"`
	// Variables are the names of the secret environment variables. Others says that the scenario has further secrets.
	Variables []string `json:"variables,omitempty"`
	Others    bool     `json:"others,omitempty"`
	// Sealed has the encrypted [secret.Known], by the name of the reader's key.
	Sealed map[string][]byte `json:"sealed,omitempty"`
}

// noteLife is how long the notes of a run are kept, and the key of a reader that was killed.
const noteLife = 24 * time.Hour

func notesDir(dir string) string { return filepath.Join(dir, "masks") }

// noteKeeper keeps the note of one scenario up to date.
type noteKeeper struct {
	file string
	last noted
}

// noted is the input of the last note written, kept to skip a write when nothing has changed.
type noted struct {
	test    string
	known   secret.Known
	readers []string
}

// tidied holds the report folders whose old notes this process has removed.
var tidied sync.Map

func (k *noteKeeper) update(dir string, r Record, hide *secret.Set) error {
	if _, done := tidied.LoadOrStore(dir, true); !done {
		removeOld(notesDir(dir))
		removeOld(keysDir(dir))
	}
	now := noted{test: r.Test, known: hide.Known()}
	values := now.known.Values()
	if len(values) == 0 {
		return nil
	}
	if now.readers = namesIn(keysDir(dir)); reflect.DeepEqual(now, k.last) {
		return nil
	}
	inEnvironment := environmentSecrets().Declared
	data, err := json.Marshal(secretNote{
		ImportPath: r.ImportPath, Test: r.Test, Started: r.Started, Variables: secretVariables(), Sealed: sealFor(dir, now.readers, now.known),
		Others: slices.ContainsFunc(values, func(value string) bool { return !slices.Contains(inEnvironment, value) }),
	})
	if k.file == "" {
		k.file = filepath.Join(notesDir(dir), rand.Text()+".json")
	}
	if err == nil {
		err = os.MkdirAll(notesDir(dir), 0o777)
	}
	if err == nil {
		err = safefile.Write(k.file, data)
	}
	if err == nil {
		k.last = now
	}
	return err
}

func namesIn(folder string) (names []string) {
	files, _ := os.ReadDir(folder) // there is mostly no such folder
	for _, file := range files {
		if !file.IsDir() && !safefile.IsTemp(file.Name()) {
			names = append(names, file.Name())
		}
	}
	return names
}

func removeOld(folder string) {
	for _, name := range namesIn(folder) {
		if info, err := os.Stat(filepath.Join(folder, name)); err == nil && time.Since(info.ModTime()) > noteLife {
			_ = os.Remove(filepath.Join(folder, name))
		}
	}
}

func secretNotes(dir string) (notes []secretNote) {
	for _, name := range namesIn(notesDir(dir)) {
		var note secretNote
		if data, err := os.ReadFile(filepath.Join(notesDir(dir), name)); err == nil && json.Unmarshal(data, &note) == nil {
			notes = append(notes, note)
		}
	}
	return notes
}

func secretVariables() (names []string) {
	for _, variable := range os.Environ() {
		if name, value, _ := strings.Cut(variable, "="); strings.HasPrefix(name, config.SecretVariable("")) && value != "" {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func environmentSecrets() (k secret.Known) {
	for _, name := range secretVariables() {
		k.Declared = append(k.Declared, strings.TrimSpace(os.Getenv(name)))
	}
	return k
}

// inEnvironment reports whether this process has all that the scenario hides.
func (n secretNote) inEnvironment() bool {
	return !n.Others && !slices.ContainsFunc(n.Variables, func(name string) bool { return os.Getenv(name) == "" })
}
