package engine

// This file writes anew what the built-in resolver once wrote in format v1, so that old
// files stop carrying old faults. docs/internals/cache.md has the rules.

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/internal/builtin"
	"github.com/prettyplay/prettyplay/internal/effect"
	"github.com/prettyplay/prettyplay/internal/event"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/gate"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
)

// Why old code is kept, as its file then says. None holds text of the page.
const (
	keptUnresolved = "the built-in resolver no longer finds one way to write this step"
	keptOtherInput = "new code would not make the same inputs on the same elements"
	keptRefused    = "new code was not accepted"
	keptMayBeYours = "the code may not be the built-in resolver's alone"
)

// renewal is what came of writing one use of a v1 file anew: a step with new code, or why the old is kept.
type renewal struct {
	step *Step
	from cache.Entry
	kept string
}

// renewable reports whether a file is the resolver's own, of format v1, and has not been tried before.
func renewable(entry cache.Entry) bool {
	return entry.V1 && entry.By == byBuiltin && !entry.Unconfirmed && entry.Notes(1).Kept == "" && !entry.Edited()
}

// renews reports whether this run should write the step anew. A file names only its
// last author, so beside a model one of several functions may be that model's.
func (s *Step) renews() bool {
	return !s.cfg.Settings.Strict && renewable(s.entry) && (s.cfg.Model == nil || len(script.Uses(s.entry.Code)) == 1)
}

// renewer writes a step anew. It works on a copy, which leaves the step free to run its old code.
type renewer struct {
	*Writer
	original *Step
	oldCode  string // without its effects
	inputs   *sameInputs
}

func newRenewer(ctx context.Context, s *Step) *renewer {
	twin := *s
	twin.outcome = outcome{notes: notesOf(s.entry, s.use)}
	r := &renewer{Writer: twin.Writer(), original: s, oldCode: effect.Plain(script.Function(s.entry.Code, s.use))}
	r.inputs = &sameInputs{methods: script.OutlineOf(r.oldCode).Methods}
	if !s.req.Assertion {
		r.inputs.left = rehearse(ctx, r.oldCode, s.env())
	}
	r.within = r.inputs.over
	return r
}

// renewAction runs new code in place of the old, since an input must not be made twice.
// Done says that the step has passed, or has ended with err. Otherwise the page is untouched.
func (s *Step) renewAction(ctx context.Context) (done bool, err error) {
	if s.req.Assertion || !s.renews() || s.page.live().AwaitAnswer(ctx) != nil {
		return false, nil
	}
	r := newRenewer(ctx, s)
	if len(r.inputs.left) == 0 || !r.inputs.awaitFirst(ctx, r.env()) {
		return false, nil
	}
	known := r.notes.Answer
	r.Gate().KeepTo(r.notes.Targets)
	a, kept, err := r.attempt(ctx)
	switch {
	case err != nil:
		return true, err
	case a.Err != nil && !r.inputs.spoilt && len(r.inputs.made) == 0:
		r.keepOld(kept)
		return false, nil
	case r.inputs.spoilt, r.run.Err != nil && len(r.inputs.left) == 0 && op.CauseOf(r.run.Err) != op.Refused:
		return true, r.failTruer(failure.ErrIncurable, "the step's input did not have its effect, which its old code did not check", a.Err)
	}
	oldActed, err := r.finishOld(ctx)
	switch {
	case err != nil:
		return true, err
	case a.Err != nil:
		r.keepOld(kept)
	case oldActed:
		r.keepOld(keptOtherInput)
	default:
		if known != "" {
			r.notes.Answer = known // one run does not overrule it
		}
		r.keepNew()
	}
	// The step is now one that has replayed the code that it will have.
	s.outcome, s.tie, s.page.answerIsNew = r.outcome, r.tie, known == ""
	s.halfRun, s.entry = nil, rewritten(s.entry, s.use, s.code, s.notes)
	s.retire()
	s.accept(event.FromCache)
	return true, nil
}

// finishOld lets the old code make the inputs that the new one has not, and reports whether there were any.
func (r *renewer) finishOld(ctx context.Context) (acted bool, err error) {
	if len(r.inputs.left) == 0 && r.run.Err == nil {
		return false, nil
	}
	renewed, env := r.outcome, r.env()
	env.Driver = r.inputs.skipping(effect.Watch(r.page.live(), env))
	r.watchAnswer()
	if r.execute(ctx, r.oldCode, env); r.run.Err == nil {
		_, r.run.Err = r.noteAnswer(ctx)
	}
	if r.code = r.oldCode; r.run.Err != nil {
		if err = r.fault(ctx, r.run.Err); err == nil {
			err = r.failTruer(failure.ErrIncurable, "the step failed half way, while it was being written anew", r.run.Err)
		}
		return true, err
	}
	if acted = r.inputs.resumed; !acted && renewed.run.Err == nil {
		r.outcome = renewed
	}
	return acted, nil
}

// renewCheck follows the passing replay of a step that makes no input: a check, a capture, or scrolling to an element.
func (s *Step) renewCheck(ctx context.Context) error {
	if !s.renews() || len(gate.Sent(s.run.Trace)) > 0 || s.engine.files.renewals[s.file][s.use].step != nil {
		return nil
	}
	r := newRenewer(ctx, s)
	if len(r.inputs.left) > 0 {
		return nil
	}
	defer s.page.showLive()
	a, kept, err := r.attempt(ctx)
	switch {
	case err != nil:
		return err
	case a.checkFailed && !r.Gate().Misread(ctx, r.run):
		// What has only gone since the old code saw it is left for another run.
		if s.page.showLive(); s.holds(ctx, s.code, false) {
			return r.failTruer(failure.ErrProductDefect, "the check passes with its old code, but not as a person sees the page", a.Err)
		}
	case a.Err != nil:
		r.keepOld(kept)
	default:
		r.notes.Answer = s.notes.Answer // it was the old code that brought it about
		r.keepNew()
		if !maps.Equal(s.captured, r.captured) {
			s.warn("its old code captures %v, and its new code %v, which is used", s.cfg.Hide.ScrubValues(s.captured), s.cfg.Hide.ScrubValues(r.captured))
			s.captured = r.captured
			s.engine.Remember(s.captured)
		}
	}
	return nil
}

// attempt resolves the sentence and runs the code through the gate. If a.Err is set, kept is the reason to note.
func (r *renewer) attempt(ctx context.Context) (a attempt, kept string, err error) {
	var ask func() (attempt, error)
	ask = func() (attempt, error) {
		// The page is known to be ready, apart from what an earlier part of the step brings up.
		wait := min(r.cfg.Settings.ActionTimeout, lenderTimeout)
		if len(r.parts.plain) > 0 {
			wait = r.cfg.Settings.ActionTimeout
		}
		resolved, err := r.resolve(ctx, r.prepared, "", wait)
		return attempt{Code: strings.TrimSpace(resolved.Code) + "\n", Err: err, by: byBuiltin, exactOnly: resolved.ExactOnly, next: ask}, nil
	}
	if a, _ = ask(); a.Err == nil && r.mayBeEdited(a.Code) {
		a.Err = errors.New(keptMayBeYours)
		return a, keptMayBeYours, nil
	}
	if a.Err == nil {
		err = r.pass(ctx, &a)
	}
	r.notes.ExactOnly = r.notes.ExactOnly || a.exactOnly
	switch {
	case errors.Is(a.Err, builtin.ErrUnreadable), errors.Is(a.Err, builtin.ErrNoMatch):
		return a, keptUnresolved, err
	case op.CauseOf(a.Err) == op.Refused:
		return a, keptOtherInput, err
	}
	return a, keptRefused, err
}

// mayBeEdited reports whether the old code could hold somebody else's work, which no digest rules out.
func (r *renewer) mayBeEdited(code string) bool {
	vouched := r.entry.Notes(1).Digest != "" && len(script.Uses(r.entry.Code)) == 1
	return !vouched && saysMore(r.oldCode, r.prepared.Instruction+" "+r.Sentence(), code)
}

func (r *renewer) keepNew() {
	step := *r.Step
	step.source = event.FromCache
	r.engine.files.noteRenewal(renewal{step: &step, from: r.entry})
}

func (r *renewer) keepOld(why string) {
	r.engine.files.noteRenewal(renewal{step: r.original, from: r.entry, kept: why})
}

// failTruer ends a step that its old code would have passed.
func (r *renewer) failTruer(kind error, reason string, cause error) error {
	r.original.stopped, r.original.code, r.original.run = true, r.code, r.run
	return advise(r.Fail(kind, reason, cause),
		"Look at the page. The step's file is of format v1 and was not changed. To keep its code as it is, add to its header: // pinned: \"true\"")
}

func (f *files) noteRenewal(r renewal) {
	if f.renewals[r.step.file] == nil {
		f.renewals[r.step.file] = map[int]renewal{}
	}
	f.renewals[r.step.file][r.step.use] = r
}

// saveRenewals rewrites one file. Its uses share a format, and may share code, so it is all or none.
func (f *files) saveRenewals(byUse map[int]renewal) {
	uses := slices.Sorted(maps.Keys(byUse))
	first := byUse[uses[0]]
	s, kept := first.step, ""
	hasNewCode := func(use int) bool {
		return byUse[use].step != nil || slices.ContainsFunc(f.postponed, func(c change) bool { return c.step.file == s.file && c.step.use == use })
	}
	s.update(func(entry cache.Entry, found bool) cache.Entry {
		if !found {
			return first.from
		}
		if entry.Code != first.from.Code || !renewable(entry) { // it has changed while the test ran
			return entry
		}
		if i := slices.IndexFunc(uses, func(use int) bool { return byUse[use].kept != "" }); i >= 0 {
			notes := entry.Notes(1)
			kept = byUse[uses[i]].kept
			notes.Kept = kept
			return entry.WithNotes(1, notes)
		}
		for use := range max(slices.Max(script.Uses(entry.Code)), entry.Notes(1).Uses, s.shelf.uses[s.file]) {
			if !hasNewCode(use + 1) {
				return entry
			}
		}
		for _, use := range uses {
			step := byUse[use].step
			if shares(entry, use) && script.Digest(step.code, 1) == script.Digest(entry.Code, 1) {
				entry = withFindingsOf(entry, step.use, step.notes)
			} else {
				entry = rewritten(entry, use, step.code, step.notes)
			}
		}
		return entry
	})
	if kept != "" {
		s.warn("its file stays in format v1, since %s. To have it written anew, delete the file.", kept)
	}
}
