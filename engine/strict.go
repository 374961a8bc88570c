package engine

// This file holds the failures of strict mode, which writes no code.

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/nearest"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// failStrictly ends a step whose cached code failed. A model may be asked to
// explain, but changes nothing.
func (s *Step) failStrictly(ctx context.Context) error {
	var asking error
	if s.cfg.Settings.StrictClassify && s.cfg.Model != nil && !isCodeError(s.run.Err) {
		asking = s.adviser().classify(ctx)
	}
	failed := s.Fail(failure.ErrIncurable, "the cached code failed, and strict mode does not heal", s.run.Err)
	if s.req.Assertion && !isCodeError(s.run.Err) {
		failed.Kind, failed.Reason = failure.ErrProductDefect, notAsSaid
	}
	if asking != nil {
		failed.Then = errors.New(s.cfg.Hide.Redact(asking.Error()))
	}
	return advise(failed, "Fix the product. If it changed on purpose, run without strict mode and commit the healed step file.")
}

func (s *Step) strictMiss(err error) error {
	if !errors.Is(err, cache.ErrMiss) {
		failed := s.Fail(failure.ErrCacheMiss, "the step's file cannot be used", err)
		failed.Next = "Repair the file, or run the test without strict mode and commit the file that it writes."
		return failed
	}
	var texts []string
	for _, entry := range s.shelf.store.Entries() {
		if entry.Type == s.typ() {
			texts = append(texts, strings.TrimSpace(entry.Text))
		}
	}
	failed := s.Fail(failure.ErrCacheMiss, "the step has no file, and strict mode generates none", nil)
	failed.File = config.ShortPath(s.file)
	failed.Next = "Run the test without strict mode, and commit the step files."
	if similar := slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return !sentence.SameButValues(s.prepared, text) }); len(similar) > 0 {
		texts = similar
		failed.Next += "\nThe two differ only in a value. If it changes from run to run, write it as {{ params.name }}."
	}
	if near := nearest.Of(s.Sentence(), texts, 1); len(near) > 0 {
		failed.Cause = fmt.Errorf("the nearest cached sentence is: %s", near[0])
		if strings.EqualFold(near[0], s.Sentence()) {
			failed.Next += "\nThe two differ only in upper and lower case, which counts."
		}
	}
	return failed
}
