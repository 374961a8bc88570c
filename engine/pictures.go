package engine

// This file saves the baselines of toHaveScreenshot, and fails a step whose picture differs from its baseline.

import (
	"os"

	"github.com/prettyplay/prettyplay/internal/baseline"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
)

// saveBaselines writes a passed step's missing baselines. A failed write fails the step, or its check would pass for ever.
func saveBaselines(t *task, run script.Result) error {
	for _, call := range run.Trace {
		if call.Op.Meaning().Topic != op.Looks || call.Retried {
			continue
		}
		if t.file.Shelf.Scratch {
			t.warn("no picture is kept here; the test's first run outside strict mode saves the baseline")
		} else if file, err := t.pictures.Save(call.Op); err != nil {
			return fail(failure.ErrCacheMiss, "the step has no baseline, and cannot save one", err).advise("Run the test where the cache can be written, and commit the picture.")
		} else if file != "" {
			t.warn("there was nothing to compare with, so this picture is now the baseline. Look at it, and commit it: %s", config.ShortPath(file))
		}
	}
	return nil
}

// failOnPicture returns the error of a step whose picture was not like a baseline, if that is what err says.
func failOnPicture(change *baseline.Change, err error) error {
	switch cause := op.CauseOf(err); {
	case cause == op.NoBaseline:
		return fail(failure.ErrCacheMiss, "the picture has nothing to be compared with", err).advise("Look at the picture. If it is right, run `go tool prettyplay approve` and commit it.").forGood()
	case cause != op.Changed:
		return nil
	case change == nil || change.Unfit:
		return fail(failure.ErrProductDefect, notAsSaid, err).advise(`Fix the product, or leave out what never rests, as in: the page looks unchanged apart from the clock.`).forGood()
	}
	return fail(failure.ErrProductDefect, notAsSaid, err).advise("Look at the pictures. If the change is on purpose, run `go tool prettyplay approve` and commit the baseline.").forGood()
}

// proposeBaseline keeps the picture that a step failed on for prettyplay approve.
func proposeBaseline(t *task, evidence string) {
	if change := t.pictures.Changed(); change != nil && !change.Unfit {
		dir, _ := os.Getwd() // the scenario could not have begun without one
		if err := baseline.Propose(baseline.Proposal{Change: *change, Key: t.cfg.Shelf.Key, Sentence: t.sentence(), Dir: dir, Evidence: evidence}); err != nil {
			t.warn("the new picture was not kept for prettyplay approve: %v", err)
		}
	}
}
