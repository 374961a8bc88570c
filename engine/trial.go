package engine

// This file runs sentences that are no part of a test yet.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/engine/internal/stepfile"
	"github.com/prettyplay/prettyplay/internal/browser"
	"github.com/prettyplay/prettyplay/internal/builtin"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/event"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/gate"
	"github.com/prettyplay/prettyplay/internal/model"
	"github.com/prettyplay/prettyplay/internal/secret"
	"github.com/prettyplay/prettyplay/internal/sentence"
	"github.com/prettyplay/prettyplay/renderer"
)

// Trial runs sentences on a scenario's page, through the same resolver, model and gate as a test's.
// They reach no hook and no report, a failure is no failure of the scenario, and only [Trial.Save] writes a file.
type Trial struct {
	// Lines are those that have passed, in order.
	Lines []Line

	host   *Engine
	cfg    Config
	person string
	shelf  *Shelf // of the test that is paused
	start  *browser.Saved
	memory map[string]string
	done   []*step
	// secretsMu lets a prompt mask what is typed while a recorder declares a secret.
	secretsMu sync.Mutex
}

// Line is a sentence of a [Trial].
type Line struct {
	Sentence  string
	Assertion bool
	// Code, if it is given, runs in place of any that the resolver or a model would write.
	Code string

	// These are set once it has passed.
	entry cache.Entry
	step  *step
}

// Outcome is what came of a [Line].
type Outcome struct {
	// Code is what ran, if anything did.
	Code string
	Err  *failure.StepError
	// Offers are sentences that would work in place of one that was declined.
	Offers   []string
	Warnings []string
	// HalfDone says that the line failed after it had sent input to the page.
	HalfDone bool
}

// Trial begins a trial on a person's page. A nil shelf means the scenario's own.
func (e *Engine) Trial(person string, shelf *Shelf) *Trial {
	t := &Trial{host: e, cfg: e.cfg, person: person, shelf: cmp.Or(shelf, e.cfg.Shelf), memory: e.Memory(), done: slices.Clone(e.done)}
	t.cfg.Settings.Strict, t.cfg.Steer, t.cfg.Report, t.cfg.Emit = false, nil, nil, func(event.Event) {}
	t.cfg.Publish = func(failed *failure.StepError) error { return failed }
	t.cfg.Secrets = Secrets{}
	maps.Copy(t.cfg.Secrets, e.cfg.Secrets)
	return t
}

// NewTrial begins a trial that belongs to no test. It may borrow code from the tests in the working folder. waiting is called with
// a message while a model is slow. The caller must call [Trial.Close].
func NewTrial(settings config.Settings, waiting func(text string)) (*Trial, error) {
	const key = "prettyplay try"
	here, _ := os.Getwd() // the settings came from it
	store, err := cache.Open(settings.CacheRoot, config.DefaultCachePath(here, settings.CacheRoot), key)
	if err != nil {
		return nil, err
	}
	cfg := Config{Shelf: NewShelf(key, store), Settings: settings, Hide: Secrets{}.Hidden("", settings)}
	cfg.OpenBrowser = func(ctx context.Context, _ string) (*browser.Session, error) {
		return browser.Open(ctx, browser.Options{Settings: settings, Secrets: cfg.Hide})
	}
	if settings.Provider != "builtin" {
		cfg.Model = model.New(settings, nil, new(secret.Set), waiting)
	}
	t := New(cfg).Trial("", nil)
	thrown := &PageErrors{Mode: settings.PageErrors, Hide: cfg.Hide, Warn: func(text string) { t.cfg.Warn(text) }}
	t.cfg.CheckPage = func(ctx context.Context, session *browser.Session) error {
		return thrown.Check(ctx, session, session.Activity(), "", true)
	}
	return t, nil
}

// Close ends a trial that [NewTrial] began.
func (t *Trial) Close() {
	_ = t.host.Close(false, false) // nothing is left to save, and the browser context is going anyway
}

// Settings returns the scenario's settings.
func (t *Trial) Settings() config.Settings { return t.cfg.Settings }

// Hide returns what must not be shown.
func (t *Trial) Hide() *secret.Set { return t.cfg.Hide }

// Session returns the browser session, and starts it if no line has.
func (t *Trial) Session(ctx context.Context) (*browser.Session, error) {
	return t.host.Session(ctx, t.person)
}

// Survey looks at the page as the resolver does.
func (t *Trial) Survey(ctx context.Context) (*builtin.Survey, error) {
	session, err := t.Session(ctx)
	if err != nil {
		return nil, err
	}
	session.FindCredentials(ctx)
	return builtin.NewSurvey(ctx, session, t.cfg.Settings)
}

// Prepare renders a sentence with the trial's captures and secrets.
func (t *Trial) Prepare(text string) (renderer.Prepared, error) {
	return renderer.Render(text, renderer.Input{Memory: t.memory, HasSecret: func(name string) bool { _, ok := t.cfg.Secrets.value(name); return ok }})
}

// IsCheck tells a sentence for Expect from one for Step.
func (t *Trial) IsCheck(text string) bool {
	prepared, err := t.Prepare(text)
	return err == nil && len(prepared.Captures) == 0 && sentence.IsCheck(sentence.Tokens(prepared))
}

// Secrets returns the secrets that were given to the scenario, or declared since.
func (t *Trial) Secrets() Secrets { return t.cfg.Secrets }

// SecretFor returns the name of the secret that has a value. If none has, it declares one, called name if that is free.
func (t *Trial) SecretFor(value, name string) string {
	t.secretsMu.Lock()
	defer t.secretsMu.Unlock()
	all := t.cfg.Secrets.all()
	for _, known := range slices.Sorted(maps.Keys(all)) {
		if all[known] == value {
			return known
		}
	}
	free := name
	for n := 2; all[free] != ""; n++ {
		free = name + strconv.Itoa(n)
	}
	t.cfg.Secrets[free] = value
	t.cfg.Hide.Add(secret.Mask, value)
	return free
}

// Masked replaces each secret's value in line with {{ secrets.name }}, where the value is quoted or stands between spaces.
func (t *Trial) Masked(line string) string {
	t.secretsMu.Lock()
	defer t.secretsMu.Unlock()
	all := t.cfg.Secrets.all()
	line = " " + line + " "
	for _, name := range slices.Sorted(maps.Keys(all)) {
		for _, spelling := range []string{`"` + all[name] + `"`, "'" + all[name] + "'", all[name]} {
			line = strings.ReplaceAll(line, " "+spelling+" ", " {{ secrets."+name+" }} ")
		}
	}
	return line[1 : len(line)-1]
}

// Run runs a line, and keeps it if it passes.
func (t *Trial) Run(ctx context.Context, line Line) (out Outcome) {
	if t.start == nil {
		if session, err := t.Session(ctx); err == nil {
			t.start, _ = session.Save(ctx) // without it, only Replay fails
		}
	}
	t.cfg.Warn = func(text string) { out.Warnings = append(out.Warnings, strings.TrimPrefix(text, line.Sentence+": ")) }
	cfg := t.cfg
	cfg.Shelf = NewShelf(t.shelf.Key, t.shelf.Store)
	cfg.Shelf.Scratch = true
	e := New(cfg)
	e.pages, e.memory, e.done = t.host.pages, t.memory, t.done
	s := newStep(e, Request{Sentence: line.Sentence, Assertion: line.Assertion, Person: t.person, code: line.Code})
	if line.step != nil {
		e.files.Written[line.step.file.Path] = line.entry
	}
	err := e.run(ctx, s)
	out.Code, out.Offers = s.shown(s.out.Code), s.writer.offered
	if out.Err, _ = errors.AsType[*failure.StepError](err); err != nil {
		out.HalfDone = len(s.out.HalfRun)+len(gate.Sent(s.out.Run.Trace)) > 0 // its code may have passed, and the page thrown
		t.clearAfter(ctx, s.page.live(), err)
		return out
	}
	line.entry, line.step = e.files.Written[s.file.Path], s
	t.Lines, t.done = append(t.Lines, line), e.done
	return out
}

// clearAfter keeps what a line that failed has left behind from failing the next one.
func (t *Trial) clearAfter(ctx context.Context, session *browser.Session, failed error) {
	if session == nil || errors.Is(failed, failure.ErrBrowser) {
		return
	}
	if ctx.Err() != nil {
		session.GiveUp(ctx)
	}
	if t.cfg.CheckPage != nil {
		if thrown := t.cfg.CheckPage(ctx, session); thrown != nil {
			t.cfg.Warn(t.cfg.Hide.Scrub(thrown.Error()))
		}
	}
}

// Forget drops the last line, and leaves the page as it is.
func (t *Trial) Forget() { t.Lines, t.done = t.Lines[:len(t.Lines)-1], t.done[:len(t.done)-1] }

// Replay takes the browser back to where the trial began, and runs its lines again. It does not take
// the app's data back, so a line may fail. That line and those after it stay in Lines all the same.
func (t *Trial) Replay(ctx context.Context) error {
	session, err := t.Session(ctx)
	if err == nil && t.start == nil {
		err = errors.New("the page that the prompt began on could not be remembered")
	}
	if err == nil {
		err = session.Restore(ctx, t.start)
	}
	if err != nil {
		return redact(t.cfg.Hide.Scrub, err)
	}
	lines, done := t.Lines, t.done
	t.Lines, t.memory, t.done = nil, t.host.Memory(), slices.Clone(t.host.done)
	for _, line := range lines {
		if out := t.Run(ctx, line); out.Err != nil {
			t.Lines, t.done = lines, done
			return fmt.Errorf("this line did not pass again, so the page is as it was before it: %s\n%w", line.Sentence, cmp.Or(out.Err.Cause, error(out.Err)))
		}
	}
	return nil
}

// Save writes the step files of the lines, as those of a new test, or with a nil store as those of the test that is paused.
// It leaves alone code that a person wrote.
func (t *Trial) Save(store *cache.Store) error {
	uses := map[string]int{}
	if store == nil {
		store, uses = t.shelf.Store, maps.Clone(t.shelf.Uses)
	}
	for _, line := range t.Lines {
		file := line.step.file
		path := store.Path(file.Type, file.Text)
		uses[path]++
		_, err := store.Update(file.Type, file.Text, func(entry cache.Entry, found bool) cache.Entry {
			return stepfile.WithNewUse(entry, found, uses[path], line.entry, len(line.step.out.HalfRun) > 0)
		})
		if err != nil {
			return err
		}
	}
	return nil
}
