package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/examples/shop"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/model"
	"github.com/prettyplay/prettyplay/llm"
	"github.com/prettyplay/prettyplay/renderer"
)

const gateWords = "refused by the gate"

// result is what was measured for one case.
type result struct {
	ID, App, Kind string
	HeldOut       bool
	// False marks an assertion that is false, which succeeds by going red.
	False bool
	// NotRun says why nothing was measured.
	NotRun string `json:",omitempty"`

	Success, FirstTry, FalseGreen bool
	// Replayed reports that the saved code was right again in strict mode.
	Replayed bool
	// Refused counts the candidates that the gate refused, and RefusedRight those
	// of them that the judge finds right.
	Refused, RefusedRight int

	Calls, InputTokens, OutputTokens int
	Estimated                        bool
	// PromptTokens has the size of each Generate request, system prompt included.
	PromptTokens []int

	Changes map[shop.Change]string `json:",omitempty"`
}

// What may come of a saved step when one of the shop's changes is switched on.
const (
	replayed   = "replayed with no heal"
	healed     = "healed"
	failed     = "failed"
	caught     = "caught"
	falseGreen = "false green"
	notRun     = "not run"
)

// trial is one case on its way through the evaluation.
type trial struct {
	*harness
	testCase
	dir    string // holds the log and the cache
	result result

	mu        sync.Mutex
	log       strings.Builder
	exchanges []exchange
}

func (t *trial) note(heading, text string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	fmt.Fprintf(&t.log, "===== %s\n%s\n\n", heading, strings.TrimSpace(text))
	t.write("log.txt", t.log.String()) // as it grows, so that a slow case can be watched
}

// write only warns of a failure, since a lost log is no reason to lose a run.
func (t *trial) write(name, text string) {
	if err := os.WriteFile(filepath.Join(t.dir, name), []byte(text), 0o666); err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
}

type exchange struct {
	req  llm.Request
	resp llm.Response
}

// generating returns the options for a run that may ask the case's model.
func (t *trial) generating() []prettyplay.Option {
	options := []prettyplay.Option{prettyplay.WithStrict(false)}
	if t.provider(t.testCase) != nil {
		options = append(options, prettyplay.WithProvider(llm.ProviderFunc(t.ask)))
	}
	return options
}

// ask passes a request on to the model, and keeps the exchange.
func (t *trial) ask(ctx context.Context, req llm.Request) (llm.Response, error) {
	t.write(filepath.Join("..", "..", "system-"+string(req.Task)+".txt"), req.System) // the same for every case
	t.note(string(req.Task)+" prompt", req.Prompt)
	resp, err := t.provider(t.testCase).Complete(ctx, req)
	t.note("reply", resp.Text)
	if err != nil {
		t.note("provider error", err.Error())
	}
	if err == nil || errors.Is(err, llm.ErrBadReply) {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.exchanges = append(t.exchanges, exchange{req, resp})
	}
	return resp, err
}

func (t *trial) cache() string { return filepath.Join(t.dir, "cache") }

func (t *trial) measure(ctx context.Context) {
	if err := t.generate(ctx); err != nil {
		t.note("not run", err.Error())
		t.result.NotRun, t.result.Success = err.Error(), false
	}
	if ctx.Err() == nil {
		fmt.Printf("%s: %s\n", t.ID, t.result.verdict())
	}
}

// measureChanges takes one change at a time, so that the case's log reads in order.
func (t *trial) measureChanges(ctx context.Context) {
	for _, change := range slices.Concat(t.Defects, t.Harmless) {
		t.result.Changes[change] = notRun
		if !t.result.Success || !t.result.Replayed || ctx.Err() != nil {
			continue
		}
		what, err := t.change(ctx, change)
		if t.result.Changes[change] = what; err != nil {
			t.note("not run", err.Error())
		}
		fmt.Printf("%s with %s: %s\n", t.ID, change, what)
	}
}

// generate runs the sentence on an empty cache, and tests what was saved.
func (t *trial) generate(ctx context.Context) error {
	t.note(t.ID, t.sentence())
	first, err := t.run(ctx, t.testCase, t.scene, t.cache(), t.generating()...)
	if err != nil {
		return err
	}
	t.note("outcome", first.String())

	r := &t.result
	var candidates []exchange
	t.mu.Lock()
	exchanges := t.exchanges
	t.mu.Unlock()
	for _, x := range exchanges {
		u := model.Tokens(x.req, x.resp)
		r.Calls, r.InputTokens, r.OutputTokens, r.Estimated = r.Calls+1, r.InputTokens+u.InputTokens, r.OutputTokens+u.OutputTokens, r.Estimated || u.Estimated
		if x.req.Task == llm.Generate {
			candidates, r.PromptTokens = append(candidates, x), append(r.PromptTokens, u.InputTokens)
		}
	}
	if t.False {
		r.Success, r.FalseGreen = !first.green(), first.green()
		return nil
	}
	if first.green() {
		r.FalseGreen = !first.right()
	}
	if first.right() {
		if r.Replayed, r.FalseGreen, err = t.replay(ctx, t.cache()); err != nil {
			return err
		}
	}
	r.Success = first.right() && !r.FalseGreen
	r.FirstTry = r.Success && !retried(candidates)

	for _, code := range refused(candidates, first.err) {
		right, err := t.tryUngated(ctx, code)
		if err != nil {
			return err
		}
		if r.Refused++; right {
			r.RefusedRight++
			t.note("the gate refused a right candidate", code)
		}
	}
	return nil
}

// replay runs cached code in strict mode on a new app, and an assertion's also
// where the sentence is false.
func (t *trial) replay(ctx context.Context, cache string) (right, falselyGreen bool, err error) {
	again, err := t.run(ctx, t.testCase, t.scene, cache)
	if err != nil {
		return false, false, err
	}
	t.note("strict replay", again.String())
	if t.Counter == nil {
		return again.right(), again.green() && !again.right(), nil
	}
	counter, err := t.run(ctx, t.testCase, t.with(*t.Counter), cache)
	if err != nil {
		return false, false, err
	}
	t.note("strict replay where the sentence is false", counter.String())
	return again.right(), counter.green(), nil
}

// retried reports whether a prompt tells of a failed attempt. A further round of one step is no retry.
func retried(candidates []exchange) bool {
	return slices.ContainsFunc(candidates, func(x exchange) bool { return strings.Contains(x.req.Prompt, "\nAttempt 1:\n") })
}

// refused returns the code of the candidates that the gate refused. A prompt
// lists all earlier attempts, so it has one more refusal than the prompt before.
func refused(candidates []exchange, final error) []string {
	var codes []string
	for i, x := range candidates {
		wasRefused := final != nil && strings.Contains(final.Error(), gateWords)
		if i+1 < len(candidates) {
			wasRefused = strings.Count(candidates[i+1].req.Prompt, gateWords) > strings.Count(x.req.Prompt, gateWords)
		}
		if code, err := model.Code(x.resp.Text); err == nil && wasRefused && !slices.Contains(codes, code) {
			codes = append(codes, code)
		}
	}
	return codes
}

// tryUngated judges code as if it had been saved, since a replay passes no gate.
func (t *trial) tryUngated(ctx context.Context, code string) (right bool, err error) {
	t.note("trying a refused candidate without the gate", code)
	root, err := os.MkdirTemp(t.scratch, "ungated")
	if err != nil {
		return false, err
	}
	step, err := t.render()
	if err != nil {
		return false, err
	}
	store, err := cache.Open(root, config.DefaultCachePath(".", root), t.ID)
	if err != nil {
		return false, err
	}
	kind := cache.Action
	if t.Expect != "" {
		kind = cache.Assertion
	}
	_, err = store.Update(kind, step.AddressingText, func(cache.Entry, bool) cache.Entry { return cache.Entry{Code: code + "\n"} })
	_, closeErr := store.Close(false)
	if err = cmp.Or(err, closeErr); err != nil {
		return false, err
	}
	right, falselyGreen, err := t.replay(ctx, root)
	return right && !falselyGreen, err
}

func (c testCase) render() (renderer.Prepared, error) {
	return renderer.Render(c.sentence(), renderer.Input{Assertion: c.Expect != "", Params: c.Params, HasSecret: func(string) bool { return true }})
}

// change runs the saved step, with healing allowed, on a changed shop.
func (t *trial) change(ctx context.Context, change shop.Change) (string, error) {
	t.note("change "+string(change), change.Description())
	copied := filepath.Join(t.dir, "cache-"+string(change))
	if err := os.CopyFS(copied, os.DirFS(t.cache())); err != nil {
		return notRun, err
	}
	o, err := t.run(ctx, t.testCase, t.with(scene{Changes: []shop.Change{change}}), copied, t.generating()...)
	if err != nil {
		return notRun, err
	}
	t.note("outcome with "+string(change), o.String())
	switch defect := slices.Contains(t.Defects, change); {
	case defect && !o.green():
		return caught, nil
	case !o.green():
		return failed, nil
	case defect || !o.right():
		return falseGreen, nil
	case !o.healed:
		return replayed, nil
	case t.Counter == nil:
		return healed, nil
	}
	// A healed assertion must still be able to fail.
	counter, err := t.run(ctx, t.testCase, t.with(*t.Counter).with(scene{Changes: []shop.Change{change}}), copied)
	if err != nil {
		return notRun, err
	}
	t.note("the heal where the sentence is false", counter.String())
	if counter.green() {
		return falseGreen, nil
	}
	return healed, nil
}
