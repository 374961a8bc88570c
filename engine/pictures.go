package engine

// This file has the engine's side of package baseline.

import (
	"os"
	"strings"

	"github.com/prettyplay/prettyplay/internal/baseline"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/op"
)

// comparesPictures reports whether code has a toHaveScreenshot. Such code is never healed, and never runs on a still, which has no styles.
func comparesPictures(code string) bool { return strings.Contains(code, ".toHaveScreenshot(") }

func (s *Step) withBaselines(d op.Driver) op.Driver {
	return s.pictures.Driver(d, baseline.Place{StepFile: s.file, Use: s.use, Strict: s.cfg.Settings.Strict})
}

// saveBaselines writes the first pictures of a step that has passed. A check that could not keep its own would never fail.
func (s *Step) saveBaselines() error {
	for _, call := range s.run.Trace {
		if call.Op.Meaning().Topic != op.Looks || call.Retried {
			continue
		}
		if s.shelf.scratch {
			s.warn("no picture is kept here; the test's first run outside strict mode saves the baseline")
		} else if file, err := s.pictures.Save(call.Op); err != nil {
			return advise(s.Fail(failure.ErrCacheMiss, "the step has no baseline, and cannot save one", err), "Run the test where the cache can be written, and commit the picture.")
		} else if file != "" {
			s.warn("there was nothing to compare with, so this picture is now the baseline. Look at it, and commit it: %s", config.ShortPath(file))
		}
	}
	return nil
}

// failOnPicture returns the error of a step whose picture was not like a baseline, if that is what err says.
func (s *Step) failOnPicture(err error) error {
	var failed *failure.StepError
	switch change, cause := s.pictures.Changed(), op.CauseOf(err); {
	case cause == op.NoBaseline:
		failed = advise(s.Fail(failure.ErrCacheMiss, "the picture has nothing to be compared with", err), "Look at the picture. If it is right, run `prettyplay approve` and commit it.")
	case cause != op.Changed:
		return nil
	case change == nil || change.Unfit:
		failed = advise(s.Fail(failure.ErrProductDefect, notAsSaid, err), `Fix the product, or leave out what never rests, as in: the page looks unchanged apart from the clock.`)
	default:
		failed = advise(s.Fail(failure.ErrProductDefect, notAsSaid, err), "Look at the pictures. If the change is on purpose, run `prettyplay approve` and commit the baseline.")
	}
	s.stopped = true
	return failed
}

// failBeforePicture ends a step whose cached code failed on something else than its picture.
func (s *Step) failBeforePicture() error {
	s.stopped = true
	kind := failure.ErrIncurable
	if s.req.Assertion && !isCodeError(s.run.Err) {
		kind = failure.ErrProductDefect
	}
	return advise(s.Fail(kind, "the cached code failed, and a step that compares pictures is not healed", s.run.Err),
		"Fix the product. If it changed on purpose, delete the step's file: the new code is held to the same baseline.")
}

// propose keeps the picture that a step failed on for prettyplay approve.
func (s *Step) propose(evidence string) {
	if change := s.pictures.Changed(); change != nil && !change.Unfit {
		dir, _ := os.Getwd() // the scenario could not have begun without one
		if err := baseline.Propose(baseline.Proposal{Change: *change, Key: s.cfg.Shelf.key, Sentence: s.Sentence(), Dir: dir, Evidence: evidence}); err != nil {
			s.warn("the new picture was not kept for prettyplay approve: %v", err)
		}
	}
}
