package llmtest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/prettyplay/prettyplay/llm"
)

// entry is one line of a transcript.
type entry struct {
	Task     llm.Task `json:"task"`
	Model    string   `json:"model,omitempty"`
	Sentence string   `json:"sentence,omitempty"`
	Prompt   string   `json:"prompt"`
	Reply    string   `json:"reply"`
	// BadReply is the error for a reply that was truncated or refused.
	BadReply     string `json:"bad_reply,omitempty"`
	InputTokens  int    `json:"input_tokens,omitempty"`
	OutputTokens int    `json:"output_tokens,omitempty"`
	Estimated    bool   `json:"estimated,omitempty"`

	line int
}

// Record returns a provider that asks p and writes each exchange to the JSONL
// file at path, for [Replay]. An older file stays until the first answer comes.
// Outages, system prompts and screenshots are not recorded.
//
// Ports of loopback addresses, dates, times and durations in prompts are
// normalised. So is whatever matches volatile, such as an order number.
func Record(t testing.TB, path string, p llm.Provider, volatile ...*regexp.Regexp) llm.Provider {
	var mu sync.Mutex
	mode := os.O_TRUNC
	write := func(e entry) error {
		mu.Lock()
		defer mu.Unlock()
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|mode, 0o666)
		if err != nil {
			return err
		}
		mode = os.O_APPEND
		encoder := json.NewEncoder(file)
		encoder.SetEscapeHTML(false)
		return errors.Join(encoder.Encode(e), file.Close())
	}
	failures := reportAtEnd(t)

	return llm.ProviderFunc(func(ctx context.Context, req llm.Request) (llm.Response, error) {
		resp, err := p.Complete(ctx, req)
		if ctx.Err() != nil || (err != nil && !errors.Is(err, llm.ErrBadReply)) {
			return resp, err
		}
		n := normaliser{volatile: volatile}
		e := entry{
			Task: req.Task, Model: req.Model, Prompt: n.prompt(req.Prompt), Sentence: n.prompt(req.Sentence), Reply: n.numberPorts(resp.Text, false),
			InputTokens: resp.Usage.InputTokens, OutputTokens: resp.Usage.OutputTokens, Estimated: resp.Usage.Estimated,
		}
		if err != nil {
			e.BadReply = strings.TrimPrefix(err.Error(), llm.ErrBadReply.Error()+": ")
		}
		if err := write(e); err != nil {
			failures(fmt.Errorf("llmtest: cannot record to %s: %w", path, err))
		}
		return resp, err
	})
}

// Replay returns a provider that answers from a file written by [Record] with the
// same volatile patterns. Each entry answers one request that has its task and
// prompt, in any order. A request with no entry fails t, and so does an entry
// that is unused when t ends. The file is never written.
func Replay(t testing.TB, path string, volatile ...*regexp.Regexp) llm.Provider {
	t.Helper()
	unused, err := readTranscript(path)
	if err != nil {
		t.Fatalf("llmtest: %v", err)
	}
	var mu sync.Mutex
	t.Cleanup(func() {
		t.Helper()
		mu.Lock()
		defer mu.Unlock()
		if len(unused) > 0 && !t.Skipped() {
			first := unused[0]
			t.Errorf("llmtest: %s has unused entries (%d), the first on line %d (%s %q); replay into an empty cache, or record it again",
				path, len(unused), first.line, first.Task, first.Sentence)
		}
	})
	failures := reportAtEnd(t)

	return llm.ProviderFunc(func(_ context.Context, req llm.Request) (llm.Response, error) {
		n := normaliser{volatile: volatile}
		prompt := n.prompt(req.Prompt)
		mu.Lock()
		defer mu.Unlock()
		i := slices.IndexFunc(unused, func(e entry) bool { return e.Task == req.Task && e.Prompt == prompt })
		if i < 0 {
			err := fmt.Errorf("llmtest: %s has no entry for this %s request about %q%s; record it again",
				path, req.Task, req.Sentence, difference(unused, req.Task, n.prompt(req.Sentence), prompt))
			failures(err)
			return llm.Response{}, err
		}
		e := unused[i]
		unused = slices.Delete(unused, i, i+1)
		resp := llm.Response{Text: n.restorePorts(e.Reply), Usage: llm.Usage{InputTokens: e.InputTokens, OutputTokens: e.OutputTokens, Estimated: e.Estimated}}
		if e.BadReply != "" {
			return resp, fmt.Errorf("%w: %s", llm.ErrBadReply, e.BadReply)
		}
		return resp, nil
	})
}

// reportAtEnd collects failures for t's cleanup, since an abandoned request may
// outlive the test, and t would then panic.
func reportAtEnd(t testing.TB) func(error) {
	var mu sync.Mutex
	var all error
	t.Cleanup(func() {
		mu.Lock()
		defer mu.Unlock()
		if all != nil {
			t.Errorf("%v", all)
		}
	})
	return func(err error) {
		mu.Lock()
		defer mu.Unlock()
		all = errors.Join(all, err)
	}
}

func readTranscript(path string) ([]entry, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("%w; write the transcript with Record first", err)
	}
	var entries []entry
	for i, line := range bytes.Split(bytes.TrimPrefix(data, []byte("\ufeff")), []byte("\n")) {
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		if bytes.HasPrefix(line, []byte("<<<<<<<")) {
			return nil, fmt.Errorf("%s:%d: an unresolved merge conflict; resolve it or record again", path, i+1)
		}
		e := entry{line: i + 1}
		if err := json.Unmarshal(line, &e); err != nil {
			return nil, fmt.Errorf("%s:%d: %w; a transcript has one JSON object on each line", path, e.line, err)
		}
		if e.Task == "" {
			return nil, fmt.Errorf("%s:%d: the entry has no task", path, e.line)
		}
		entries = append(entries, e)
	}
	return entries, nil
}

// difference shows where prompt leaves the one recorded for the same step.
func difference(entries []entry, task llm.Task, sentence, prompt string) string {
	for _, e := range entries {
		if e.Task != task || e.Sentence != sentence {
			continue
		}
		const end = "\n(the end)"
		was, now := strings.Split(e.Prompt+end, "\n"), strings.Split(prompt+end, "\n")
		for i := range min(len(was), len(now)) {
			if was[i] != now[i] {
				return fmt.Sprintf(" (the prompt on line %d has %.200q where today's has %.200q)", e.line, was[i], now[i])
			}
		}
	}
	return ""
}
