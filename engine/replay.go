package engine

import (
	"context"

	"github.com/prettyplay/prettyplay/engine/internal/judge"
	"github.com/prettyplay/prettyplay/engine/internal/stepfile"
	"github.com/prettyplay/prettyplay/internal/answer"
	"github.com/prettyplay/prettyplay/internal/effect"
	"github.com/prettyplay/prettyplay/internal/event"
	"github.com/prettyplay/prettyplay/internal/gate"
	"github.com/prettyplay/prettyplay/internal/report"
	"github.com/prettyplay/prettyplay/internal/script"
)

// replay runs the code of the step's file, and returns out with that run. learned says that the run passed and found out something
// that the file lacks, such as the app's answer. redone marks a step in a group's recovery.
func replay(ctx context.Context, t *task, out outcome, redone bool) (_ outcome, learned bool) {
	env, noted := t.env(), t.file.Notes()
	env.Use = t.file.Use
	out.source, out.Code, out.Notes, out.before = event.FromCache, t.file.Function(), noted, nil
	if t.cfg.Report != nil {
		env.Driver = cameraOf(t).BeforeInput(env.Driver, func(view report.View) { out.before = &view })
	}
	watched := !t.req.Assertion && !out.expectAnswer(t)
	if watched {
		out.watchAnswer(t)
		t.page.AnswerIsNew = true
	}
	if !t.req.Assertion && len(noted.Targets) > 0 { // input goes only to the elements in the fingerprints
		saved := gate.Saved{Code: effect.Plain(out.Code), HasWays: effect.HasWays(out.Code), Targets: noted.Targets, Edited: t.file.ByHand}
		env.Driver = gate.New(t.page, t.prepared, env).Replay(saved, env.Driver)
	}
	env, fingerprints := takeFingerprints(ctx, t, out.Code, env)
	out.Result = judge.Run(ctx, t.forJudge(&out.waits), judge.Program{Source: t.file.Source(), Env: env, New: redone}, out.Result)
	if watched && out.Run.Err == nil {
		_, out.Run.Err = out.noteAnswer(ctx, t)
	} else if out.Run.Err == nil {
		out.Run.Err = gate.Unsent(t.prepared, out.Run)
	}
	if out.Run.Err != nil {
		out.Notes = noted
		return out, false
	}
	if !t.req.Assertion && out.skipped(t) { // so its answer is not to come
		t.page.live().Expect(answer.Answer{})
		t.page.AnswerIsNew = false
	}
	if fingerprints != nil {
		out.Notes.Targets = fingerprints(out.Run)
	}
	return out, !stepfile.SameFindings(noted, out.Notes) || t.file.Entry.Notes(1).Digest == ""
}

// takeFingerprints prepares env to take the fingerprints that the file lacks. After a run
// that has passed, taken returns them. It is nil if none are wanted.
func takeFingerprints(ctx context.Context, t *task, code string, env script.Env) (_ script.Env, taken func(script.Result) []string) {
	switch {
	case t.cfg.Settings.Strict || !t.file.IsNewUse() && !t.file.LacksFingerprints() || t.file.ByHand():
		return env, nil
	case effect.HasWays(code): // its inputs are not the ones that were proposed
		return env, func(script.Result) []string { return t.file.Entry.Notes(1).Targets }
	}
	g := gate.New(t.page, t.prepared, env)
	_ = g.Admit(code) // the guard follows the code that was admitted last
	env.Driver = g.Guard(ctx, env.Driver)
	return env, func(run script.Result) []string { return g.Fingerprints(ctx, code, run) }
}
