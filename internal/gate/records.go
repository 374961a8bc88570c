package gate

// This file proves that a check of the page's requests, console or exceptions can
// fail. A blank page cannot show that: "there are no errors" is true of it.

import (
	"cmp"
	"context"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
)

var records = []string{"requests", "consoleMessages", "pageErrors"}

func (t *trial) readsRecords() bool {
	return slices.ContainsFunc(t.calls, func(c script.Call) bool { return slices.Contains(records, c.Op.Method) })
}

// withRecords plays code back with each record as edit makes it.
func (t *trial) withRecords(code string, edit func(record string, entries []any) []any) script.Result {
	recorded := tape(t.calls, nil, looking(t.page.Driver()))
	return t.probe(code, driverFunc(func(ctx context.Context, o op.Op) func() (any, error) {
		wait := recorded.Start(ctx, o)
		return func() (any, error) {
			v, err := wait()
			if entries, ok := v.([]any); ok && slices.Contains(records, o.Method) {
				v = edit(o.Method, slices.Clone(entries))
			}
			return v, err
		}
	}))
}

func emptied(string, []any) []any { return []any{} }

// noticesRecords refuses a check that stays green where the page has sent or logged otherwise than the sentence says.
func (t *trial) noticesRecords() error {
	// What is there goes when the records are emptied, and what is not comes with the examples.
	wantsSome, wantsNone := red(t.withRecords(t.code.text, emptied)), red(t.withRecords(t.code.text, t.withExamples))
	switch {
	case t.sentence.DeniesAny() && !wantsNone, t.sentence.AsksForOne() && !wantsSome, !wantsSome && !wantsNone:
		return refuse("the check cannot fail as the sentence would: it passes whether or not the page has sent or logged what the sentence describes")
	case t.sentence.AsksForOne():
		for _, to := range address.FindAllString(t.sentence.Prose, -1) {
			v := value{Text: strings.Trim(to, "./")}
			if hasWords(to) && !digitRun.MatchString(to) && (len(t.code.sites(v)) == 0 || !t.matters(v)) {
				return refuse("the check does not depend on %s, which the sentence names", to)
			}
		}
	}
	return nil
}

// checksNoRecord reports whether the check passes because no entry has v.
func (t *trial) checksNoRecord(v value) bool {
	other := t.code.altered(t.code.replacing(v, others(v.Text)[0]))
	return red(t.withRecords(t.code.text, t.withExamples)) && (v.Param != "" || t.withRecords(other, t.withExamples).Err == nil)
}

var (
	address    = regexp.MustCompile(`(?:https?://|\B/)[^\s"'“”‘’,]*`)
	httpMethod = regexp.MustCompile(`\b(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)\b`)
)

// withExamples adds to a record entries such as the sentence describes. They are
// made from the sentence alone, so code that looks for something else misses them.
func (t *trial) withExamples(record string, entries []any) []any {
	prose := t.sentence.Prose
	if strings.Contains(prose, "console") && record != "consoleMessages" || strings.Contains(prose, "request") && record != "requests" {
		return entries
	}
	said, statuses := []string{t.step.Instruction}, []float64{}
	for _, v := range t.sentence.Values {
		said = append(said, v.Text)
		if n, ok := amount(v.Text); ok && n >= 100 && n < 600 {
			statuses = append(statuses, n)
		}
	}
	or := func(found []string, usual ...string) []string {
		if len(found) > 0 {
			return found
		}
		return usual
	}
	switch record {
	case "pageErrors":
		for _, text := range said {
			entries = append(entries, map[string]any{"name": "Error", "message": text, "stack": "Error: " + text})
		}
	case "consoleMessages":
		all := []string{"error", "warning", "log", "info"}
		for _, kind := range or(slices.DeleteFunc(slices.Clone(all[:2]), func(kind string) bool { return !strings.Contains(prose, kind) }), all...) {
			for _, text := range said {
				entries = append(entries, map[string]any{"type": kind, "text": text, "timestamp": 0.0, "location": map[string]any{"url": "", "lineNumber": 0.0, "columnNumber": 0.0}})
			}
		}
	default:
		if len(statuses) == 0 {
			statuses = []float64{200, 404, 500, 0}
			if strings.Contains(prose, "fail") {
				statuses = statuses[1:]
			}
		}
		text := t.step.AddressingText
		for name, today := range t.step.Params {
			text = strings.ReplaceAll(text, "{{ params."+name+" }}", today)
		}
		for _, to := range or(address.FindAllString(text, -1), "/"+url.PathEscape(strings.Join(said[1:], "/")), "https://example.com/") {
			for _, method := range or(httpMethod.FindAllString(text, -1), "GET", "POST") {
				for _, status := range statuses {
					entries = append(entries, t.exampleRequest(method, strings.TrimSuffix(to, "."), status, strings.Join(said[1:], " ")))
				}
			}
		}
	}
	return entries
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
