package baseline

// This file keeps a picture that differed until a person has looked at it.

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/prettyplay/prettyplay/internal/safefile"
)

// Change is a picture that is not like its baseline. All are PNGs.
type Change struct {
	// File is the baseline's, and Before its content, which is empty if there was none.
	File       string `json:"file"`
	Before     []byte `json:"before,omitempty"`
	After      []byte `json:"after"`
	Difference []byte `json:"difference,omitempty"`
	// Unfit marks a picture that cannot become a baseline, being blank or of a page in motion.
	Unfit bool `json:"unfit,omitempty"`
}

// ErrOvertaken says that a baseline is no longer the one that a picture was compared with.
var ErrOvertaken = errors.New("the baseline has changed since that run")

// Apply makes the new picture the baseline at file, which may be c.File in another checkout.
func (c Change) Apply(file string) error {
	if _, err := decode(c.After); err != nil {
		return fmt.Errorf("the new picture is damaged: %w", err)
	}
	unlock, err := safefile.LockDir(filepath.Dir(file))
	if err != nil {
		return err
	}
	defer unlock()
	if old, err := os.ReadFile(file); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	} else if !bytes.Equal(old, c.Before) {
		return ErrOvertaken
	}
	if err := safefile.Write(file, c.After); err != nil {
		return err
	}
	withdraw(file)
	return nil
}

// Proposal is a change that waits for approval on this machine.
type Proposal struct {
	Change
	Key      string `json:"key"`
	Sentence string `json:"sentence"`
	// Dir is the folder of the test's package.
	Dir string `json:"dir"`
	// Evidence is the folder in which a person can look at the pictures.
	Evidence string `json:"evidence,omitempty"`
}

// proposalLife is as long as the evidence of a failure is kept.
const proposalLife = 24 * time.Hour

// Proposals lie outside the cache, which a failed or strict run leaves as it is.
func proposalsDir() string { return safefile.Scratch("proposals", "pictures") }

func proposalFile(baseline string) string {
	return filepath.Join(proposalsDir(), fmt.Sprintf("%x.json", sha256.Sum256([]byte(baseline))))
}

// Propose keeps p until it is applied, its step runs again, or a day has passed.
func Propose(p Proposal) error {
	p.Difference = nil
	data, err := json.Marshal(p)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(proposalsDir(), 0o700); err != nil {
		return err
	}
	current()
	return safefile.WritePrivate(proposalFile(p.File), data)
}

func withdraw(baseline string) { _ = os.Remove(proposalFile(baseline)) } // there is mostly none

// current removes the files of proposals that are too old, and returns the others.
func current() (paths []string) {
	files, _ := os.ReadDir(proposalsDir())
	for _, file := range files {
		path := filepath.Join(proposalsDir(), file.Name())
		if info, err := file.Info(); err == nil && time.Since(info.ModTime()) > proposalLife {
			_ = os.Remove(path)
		} else if filepath.Ext(path) == ".json" {
			paths = append(paths, path)
		}
	}
	return paths
}

// Proposals returns those of all this user's checkouts.
func Proposals() (all []Proposal) {
	for _, path := range current() {
		var p Proposal
		if data, err := os.ReadFile(path); err == nil && json.Unmarshal(data, &p) == nil {
			all = append(all, p)
		}
	}
	return all
}
