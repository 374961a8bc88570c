package engine

// This file keeps credentials that nobody declared out of a step's prompts, events and failure.

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/secret"
)

// noSecretInVars refuses a var that has put a declared secret into the text that the step's file would hold.
func (s *Step) noSecretInVars(rendered string) error {
	for _, name := range slices.Sorted(maps.Keys(s.req.Vars)) {
		if s.cfg.Hide.GivenAwayBy(s.req.Vars[name]) && s.cfg.Hide.Redact(rendered) != rendered {
			return fmt.Errorf("%w: vars.%s holds a secret, and a var is written into the step's file: "+
				"write {{ secrets.NAME }} in its place, with the name that the secret was declared under. "+
				"If it only happens to equal a secret, pass it in Params", failure.ErrAuthoring, name)
		}
	}
	return nil
}

// announceValues tells what is public in the step, being in its file, and what may turn out to be a password.
func (s *Step) announceValues() {
	s.cfg.Hide.Say(s.prepared.AddressingText)
	s.cfg.Hide.Say(filepath.Dir(s.file))
	s.cfg.Hide.BeginStep(s.prepared.Params)
}

// withholdParams hides, until an action has passed, the params that it may be going to type into a
// password field. One that the page shows is no password, and the code may need it to find its way.
func (s *Step) withholdParams(snapshot string) {
	if s.req.Assertion || !strings.Contains(snapshot, "[type=password]") && !secret.SpeaksOfPassword(s.Sentence()) {
		return
	}
	for _, value := range s.prepared.Params {
		if !secret.HasWord(snapshot, value) {
			s.cfg.Hide.Withhold(value)
		}
	}
}

func (s *Step) releaseParams() {
	for _, value := range s.prepared.Params {
		s.cfg.Hide.Release(value)
	}
}

func (s *Step) shownParams() map[string]string { return s.cfg.Hide.ScrubValues(s.prepared.Params) }

// shownInstruction is the instruction for a model, whose examples give nothing away.
func (s *Step) shownInstruction() string {
	return strings.TrimSpace(s.prepared.InstructionWith(s.shownParams()))
}

// findCredentials learns what a failed step must not show.
func (s *Step) findCredentials(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), evidenceTime)
	defer cancel()
	snapshot := ""
	if session := s.page.live(); session != nil {
		if session.FindCredentials(ctx); len(s.prepared.Params) > 0 {
			snapshot, _ = session.Snapshot(ctx, s.prepared.Instruction) // without one, the sentence decides
		}
	}
	s.withholdParams(snapshot)
}

// concealed returns a failure fit to be shown. Until then its errors stay whole, since healing decides by them.
func (s *Step) concealed(failed *failure.StepError) *failure.StepError {
	scrub, shown := s.cfg.Hide.Scrub, *failed
	shown.Cause, shown.Then, shown.Code = s.scrubbed(failed.Cause), s.scrubbed(failed.Then), s.shown(failed.Code)
	for _, text := range []*string{&shown.Likely, &shown.Next, &shown.URL, &shown.Verdict.Explanation, &shown.Verdict.Recommendation} {
		*text = scrub(*text)
	}
	return &shown
}

func (s *Step) scrubbed(err error) error {
	if failed, ok := errors.AsType[*failure.StepError](err); ok && error(failed) == err { //nolint:errorlint // only one that is not wrapped
		return s.concealed(failed)
	}
	return redact(s.cfg.Hide.Scrub, err)
}
