package gate

// This file proves that a check of the page's requests, console or exceptions can
// fail. A blank page cannot show that: "there are no errors" is true of it.

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/internal/sentence"
	"github.com/prettyplay/prettyplay/renderer"
)

func (t *trial) readsRecords() bool {
	return t.calls.any(func(c *call) bool { return c.Topic == op.Record })
}

// records alters the page by passing each record (requests, console messages or errors) through edit.
func records(edit func(record string, entries []any) []any) alteration {
	return answers(func(o op.Op, v any) any {
		if entries, ok := v.([]any); ok && o.Meaning().Topic == op.Record {
			return edit(o.Method, slices.Clone(entries))
		}
		return v
	})
}

func emptied(string, []any) []any { return []any{} }

// noticesRecords refuses a check that stays green where the page has sent or logged otherwise than the sentence says.
func (t *trial) noticesRecords() error {
	// A check that wants an entry fails on empty records. A check that wants none fails once examples are added.
	wantsSome, wantsNone := red(t.playback(records(emptied))), red(t.playback(records(t.withExamples)))
	if t.sentence.DeniesAny() && !wantsNone || t.sentence.AsksForOne() && !wantsSome || !wantsSome && !wantsNone {
		return refuse("the check cannot fail as the sentence would: it passes whether or not the page has sent or logged what the sentence describes")
	}
	if t.sentence.PresumesRequest() && !red(t.playback(records(t.withoutNamed))) {
		return refuse("the sentence is about a request that was sent, so the check must fail when there is none; first expect(page).toHaveSent() it")
	}
	for _, to := range sentence.Addresses(t.sentence.Prose) {
		if t.sentence.AsksForOne() && hasWords(to) && !digitRun.MatchString(to) && !t.matters(value{Text: strings.Trim(to, "./")}) {
			return refuse("the check does not depend on %s, which the sentence names", to)
		}
	}
	return nil
}

// withoutNamed takes from a record the requests that the sentence is about.
func (g *Gate) withoutNamed(_ string, entries []any) []any {
	return slices.DeleteFunc(entries, g.namesRequest)
}

// namesRequest reports whether an entry of a record may be a request with the sentence's method and address.
func (g *Gate) namesRequest(entry any) bool {
	request, _ := entry.(map[string]any)
	method, _ := request["method"].(string)
	to, _ := request["url"].(string)
	to, _ = url.PathUnescape(to) // one that does not parse is taken for unknown
	sentTo := func(address string) bool {
		path, _, _ := strings.Cut(address, "?")
		path, _ = url.PathUnescape(path)
		return to == "" || strings.ContainsAny(path, "*{") || strings.Contains(to, path)
	}
	return slices.Contains(or(g.sentence.Activity().Methods, method), method) && slices.ContainsFunc(or(sentence.Addresses(g.today(g.step.AddressingText)), ""), sentTo)
}

// Unsent fails a green run of "the request did not fail" in which no such request was sent.
// New code sees to that itself, but a file that was edited or written long ago may not.
func Unsent(step renderer.Prepared, run script.Result) error {
	i := slices.IndexFunc(run.Trace, func(c script.Call) bool { return c.Op.Method == "requests" && !c.Retried })
	if i < 0 {
		return nil
	}
	g := New(nil, step, script.Env{})
	if entries, _ := run.Trace[i].Value.([]any); !g.sentence.PresumesRequest() || slices.ContainsFunc(entries, g.namesRequest) {
		return nil
	}
	return &op.Error{Cause: op.Mismatch, Message: "the sentence is about a request that was never sent"}
}

// withExamples adds to a record entries such as the sentence describes. They are
// made from the sentence alone, so code that looks for something else misses them.
func (t *trial) withExamples(record string, entries []any) []any {
	about := t.sentence.Activity()
	var said []string
	var statuses []float64
	for _, v := range t.sentence.Values {
		said = append(said, v.Text)
		if n, ok := amount(v.Text); ok && n >= 100 && n < 600 {
			statuses = append(statuses, n)
		}
	}
	switch {
	case about.Console && record != "consoleMessages", about.Requests && record != "requests":
	case record == "pageErrors":
		for _, text := range append(said, t.step.Instruction) {
			entries = append(entries, map[string]any{"name": "Error", "message": text, "stack": "Error: " + text})
		}
	case record == "consoleMessages":
		for _, level := range or(about.Levels, "error", "warning", "log", "info") {
			for _, text := range append(said, t.step.Instruction) {
				entries = append(entries, map[string]any{"type": level, "text": text, "timestamp": 0.0, "location": map[string]any{"url": "", "lineNumber": 0.0, "columnNumber": 0.0}})
			}
		}
	default:
		if about.Failed {
			statuses = or(statuses, 404, 500, 0)
		}
		for _, to := range or(sentence.Addresses(t.today(t.step.AddressingText)), "/"+url.PathEscape(strings.Join(said, "/")), "https://example.com/") {
			for _, method := range or(about.Methods, "GET", "POST") {
				for _, status := range or(statuses, 200, 404, 500, 0) {
					entries = append(entries, t.exampleRequest(method, to, status, strings.Join(said, " ")))
				}
			}
		}
	}
	return entries
}

func or[T any](said []T, usual ...T) []T {
	if len(said) > 0 {
		return said
	}
	return usual
}

// exampleRequest is a request as [op.Op] describes it. A status of 0 is a failure of the network.
func (t *trial) exampleRequest(method, to string, status float64, body string) map[string]any {
	if base, err := url.Parse(cmp.Or(t.env.Settings.AppURL, "http://localhost")); err == nil && strings.HasPrefix(to, "/") {
		to = base.Scheme + "://" + base.Host + to
	}
	request := map[string]any{
		"id": "example", "method": method, "url": to, "resourceType": "fetch", "isNavigationRequest": false,
		"headers": map[string]any{}, "postData": body, "failure": map[string]any{"errorText": "net::ERR_FAILED"}, "response": nil,
	}
	if status > 0 {
		request["failure"] = nil
		request["response"] = map[string]any{"url": to, "status": status, "statusText": "", "ok": status < 300, "headers": map[string]any{}}
	}
	return request
}
