package main

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/prettyplay/prettyplay/internal/safefile"
)

// reference returns, for each step, what the test's by lines alone make of the page.
func (m measurement) reference(ctx context.Context, a app, t test) ([]target, error) {
	key := fmt.Append(nil, a.version(), t.steps, noteScript, numbered, age, timeOrID)
	path := filepath.Join(m.references, fmt.Sprintf("%.12x.json", sha256.Sum256(key)))
	var notes []note
	if kept, err := os.ReadFile(path); err != nil || json.Unmarshal(kept, &notes) != nil {
		var v *visit
		if v, notes, err = walk(ctx, a, t.steps, m.timeout); err != nil {
			return nil, err
		}
		v.close()
		kept, err = json.Marshal(notes)
		if err := errors.Join(err, os.MkdirAll(m.references, 0o755), safefile.Write(path, kept)); err != nil {
			return nil, err
		}
	}
	targets := make([]target, len(notes))
	var before note
	for i, after := range notes {
		targets[i], before = target{before, after}, after
	}
	return targets, nil
}

// checkAll runs only the by lines, and so says nothing about the resolver.
func checkAll(ctx context.Context, files []file, screenshots string) error {
	var failures error
	for _, f := range files {
		for _, t := range f.tests {
			picture := filepath.Join(screenshots, f.picture(t, "end"))
			v, _, err := walk(ctx, f.app, t.steps, defaultTimeout)
			if err == nil {
				err = v.scenario.SaveScreenshot(picture)
				v.close()
			}
			switch {
			case ctx.Err() != nil:
				return ctx.Err()
			case err != nil:
				failures = errors.Join(failures, fmt.Errorf("%s: %s: %w", f.name, t.name, err))
			default:
				fmt.Printf("%s: %s: %s\n", f.name, t.name, picture)
			}
		}
	}
	return failures
}
