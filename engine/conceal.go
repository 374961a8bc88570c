package engine

// This file keeps secrets, and credentials that nobody declared, out of a step's prompts, events and failure.

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/engine/internal/camera"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/internal/secret"
)

// noSecretInVars refuses a var that has put a declared secret into the text that the step's file would hold.
func noSecretInVars(hide *secret.Set, vars map[string]string, rendered string) error {
	for _, name := range slices.Sorted(maps.Keys(vars)) {
		if hide.GivenAwayBy(vars[name]) && hide.Redact(rendered) != rendered {
			return fmt.Errorf("%w: vars.%s holds a secret, and a var is written into the step's file: "+
				"write {{ secrets.NAME }} in its place, with the name that the secret was declared under. "+
				"If it only happens to equal a secret, pass it in Params", failure.ErrAuthoring, name)
		}
	}
	return nil
}

// announceValues tells the secret set which texts are public, being in the step's file, and which may turn out to be a password.
func announceValues(t *task) {
	t.cfg.Hide.Say(t.prepared.AddressingText)
	t.cfg.Hide.Say(filepath.Dir(t.file.Path))
	t.cfg.Hide.BeginStep(t.prepared.Params)
}

// withholdParams hides, until an action has passed, the params that it may be going to type into a
// password field. One that the page shows is no password, and the code may need it to find its way.
func withholdParams(t *task, snapshot string) {
	if t.req.Assertion || !strings.Contains(snapshot, "[type=password]") && !secret.SpeaksOfPassword(t.sentence()) {
		return
	}
	for _, value := range t.prepared.Params {
		if !secret.HasWord(snapshot, value) {
			t.cfg.Hide.Withhold(value)
		}
	}
}

func (t *task) shownParams() map[string]string { return t.cfg.Hide.ScrubValues(t.prepared.Params) }

// shownInstruction is the instruction for a model, whose examples give nothing away.
func (t *task) shownInstruction() string {
	return strings.TrimSpace(t.prepared.InstructionWith(t.shownParams()))
}

// shown returns code fit to be shown. Code may spell out a secret's value only
// where someone edited it in, or the author wrote it in the sentence.
func (t *task) shown(code string) string {
	holds := func(text string) bool { return t.cfg.Hide.Scrub(text) != text }
	if !holds(code) || holds(t.sentence()) {
		return code
	}
	literals := script.OutlineOf(code).Literals
	if len(literals) > 0 && !slices.ContainsFunc(literals, func(l script.Literal) bool { return holds(l.Text) }) {
		return code // a short secret, such as "test", inside a method's name
	}
	return t.cfg.Hide.Scrub(code)
}

// findCredentials learns what a failed step must not show.
func findCredentials(ctx context.Context, t *task) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), camera.Timeout)
	defer cancel()
	snapshot := ""
	if session := t.page.live(); session != nil {
		if session.FindCredentials(ctx); len(t.prepared.Params) > 0 {
			snapshot, _ = session.Snapshot(ctx, t.prepared.Instruction) // without one, the sentence decides
		}
	}
	withholdParams(t, snapshot)
}

// concealed returns a copy of a failure with its secrets masked. That is done last, since healing needs the original errors.
func concealed(t *task, failed *failure.StepError) *failure.StepError {
	scrub, shown := t.cfg.Hide.Scrub, *failed
	shown.Cause, shown.Then, shown.Code = scrubbed(t, failed.Cause), scrubbed(t, failed.Then), t.shown(failed.Code)
	for _, text := range []*string{&shown.Likely, &shown.Next, &shown.URL, &shown.Verdict.Explanation, &shown.Verdict.Recommendation} {
		*text = scrub(*text)
	}
	return &shown
}

func scrubbed(t *task, err error) error {
	if failed, ok := errors.AsType[*failure.StepError](err); ok && error(failed) == err { //nolint:errorlint // only one that is not wrapped
		return concealed(t, failed)
	}
	return redact(t.cfg.Hide.Scrub, err)
}

// redacted is an error with its secrets masked. It supports errors.Is, but cannot be unwrapped to reach the original text.
type redacted struct {
	text string
	is   func(error) bool
}

func (r redacted) Error() string        { return r.text }
func (r redacted) Is(target error) bool { return r.is(target) }

func redact(mask func(string) string, err error) error {
	if err == nil || mask(err.Error()) == err.Error() {
		return err
	}
	return redacted{mask(err.Error()), func(target error) bool { return errors.Is(err, target) }}
}
