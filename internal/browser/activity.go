package browser

// This file fills the session's log of requests and messages, and lets step code read it.

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dlclark/regexp2/v2"

	"github.com/prettyplay/prettyplay/internal/activity"
	"github.com/prettyplay/prettyplay/internal/browser/protocol"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/op"
)

// Activity returns what the session's pages have done. It stays readable after Close.
func (s *Session) Activity() *activity.Log { return s.log }

// CatchUp waits until the app has answered the last input, and the log has the bodies of the requests that were sent.
func (s *Session) CatchUp(ctx context.Context) {
	if s.URL() != "about:blank" {
		s.Settle(ctx, min(s.settings.ActionTimeout, s.settings.ExpectTimeout))
		s.currentTab().awaitBodies(ctx)
	}
}

// awaitBodies waits for request bodies that are still on their way to the log. A response may be reported before them.
func (t *tab) awaitBodies(ctx context.Context) {
	if err := t.until(ctx, time.Now().Add(stuckAfter), func() bool { return t.bodiesDue == 0 }); errors.Is(err, errLate) {
		t.s.update(func() { t.bodiesDue = 0 }) // they stay marked as cut
	}
}

// record notes an event in the log. The caller holds mu.
func (t *tab) record(e protocol.Event) {
	log := t.s.log
	if t.private {
		return
	}
	t.noteCredentials(e)
	switch e := e.(type) {
	case protocol.InWorker:
		t.record(e.Event)
	case protocol.RequestStarted:
		if e.BodyFollows {
			t.bodiesDue++
		}
		if r := e.Redirect; r != nil {
			t.record(*r)
			log.Ended(e.ID, "", false)
		}
		// Neither a data: or blob: address nor what the browser asks for by itself is the app's request.
		preflight := e.Headers["access-control-request-method"] != "" // a header that no page can set
		if config.Origin(e.URL) != "" && !preflight && (e.Type != "Other" || !strings.HasSuffix(e.URL, "/favicon.ico")) {
			log.Started(activity.Request{
				ID: e.ID, Tab: t.id, Method: e.Method, URL: e.URL, Type: strings.ToLower(string(e.Type)),
				Headers: e.Headers, Body: e.Body, BodyCut: e.BodyCut,
			})
		}
	case protocol.RequestBody:
		if t.bodiesDue = max(t.bodiesDue-1, 0); e.Body != nil {
			log.SentBody(e.ID, e.Body)
		}
	case protocol.ResponseStarted:
		log.Answered(e.ID, responseOf(e))
	case protocol.RequestEnded:
		log.Ended(e.ID, e.Error, e.Canceled)
	case protocol.ConsoleMessage:
		if !strings.HasSuffix(e.URL, "/favicon.ico") {
			log.Logged(activity.Message{Tab: t.id, Type: e.Type, Text: e.Text, URL: e.URL, Line: e.Line, Column: e.Column})
		}
	case protocol.ExceptionThrown:
		log.Threw(activity.Exception{Tab: t.id, Name: e.Name, Message: e.Message, Stack: e.Stack})
	case protocol.Navigated:
		if e.Frame == t.id {
			log.Navigated(t.id)
		}
	}
}

type fields = map[string]any

// readActivity makes a method that waits for the app's answer, and then has rows turn the log into a list for step code.
func readActivity(rows func(r *run, a activity.Activity, since activity.Mark) []any) method {
	return func(r *run) (any, error) {
		if err := r.calm(allWork); err != nil {
			return nil, err
		}
		r.tab.awaitBodies(r.ctx)
		var since activity.Mark
		if option(r, "filter", "") != "all" {
			since = r.s.log.LastNavigation(r.tab.id)
		}
		return append([]any{}, rows(r, r.s.log.Raw(0), since)...), nil
	}
}

// droppedRows returns a placeholder row for each kind of entry that the full log has dropped, with what is still known of it.
func (r *run) droppedRows(gaps []activity.Gap, record activity.Record, since activity.Mark) (rows []any) {
	for _, gap := range gaps {
		count := gap.Count
		if since > 0 {
			count = gap.SinceNavigation
		}
		if gap.Record != record || gap.Tab != r.tab.id || count == 0 {
			continue
		}
		lost := fmt.Sprintf("the page made more %s than are kept, and %d older ones were dropped; check sooner, or split the test", record, count)
		row := fields{"lost": lost, "count": float64(count)}
		if gap.Type != "" {
			row["type"] = gap.Type
		}
		if gap.Method != "" {
			row["method"], row["postData"] = gap.Method, nil
		}
		if gap.Status != 0 {
			row["failure"], row["response"] = nil, fields{"lost": lost, "status": float64(gap.Status), "ok": gap.Status/100 == 2}
		}
		rows = append(rows, row)
	}
	return rows
}

// lose removes the named fields from a row, because the log has cut or dropped their values, and notes why under "lost".
func lose(row fields, why string, names ...string) {
	for _, name := range names {
		delete(row, name)
	}
	if earlier, ok := row["lost"].(string); ok {
		why = earlier + ", and " + why
	}
	row["lost"] = why
}

const (
	textCut    = "the text is longer than the 256 KB that are kept"
	headersCut = "the headers of older requests were dropped to make room"
	bodyCut    = "a request's body is over 256 KB, holds a file, or was dropped to make room; pick the request by its method and URL first"
)

func requestRows(r *run, a activity.Activity, _ activity.Mark) []any {
	rows := r.droppedRows(a.Gaps, activity.Requests, 0)
	for _, q := range a.Requests {
		if q.Tab == r.tab.id {
			row := r.requestFields(q)
			if row["response"] = nil; q.Status != 0 {
				row["response"] = answerFields(q)
			}
			rows = append(rows, row)
		}
	}
	return rows
}

func messageRows(r *run, a activity.Activity, since activity.Mark) []any {
	rows := r.droppedRows(a.Gaps, activity.Messages, since)
	for _, m := range a.Messages {
		if line, column := float64(m.Line), float64(m.Column); m.Tab == r.tab.id && m.At > since {
			row := fields{
				"type": m.Type, "text": m.Text, "timestamp": float64(m.Time.UnixMilli()),
				"location": fields{"url": m.URL, "line": line, "column": column, "lineNumber": line, "columnNumber": column},
			}
			if rows = append(rows, row); m.Cut {
				lose(row, textCut, "text")
			}
		}
	}
	return rows
}

func errorRows(r *run, a activity.Activity, since activity.Mark) []any {
	rows := r.droppedRows(a.Gaps, activity.Exceptions, since)
	for _, e := range a.Exceptions {
		if e.Tab == r.tab.id && e.At > since {
			row := fields{"name": e.Name, "message": e.Message, "stack": e.Stack}
			if rows = append(rows, row); e.Cut {
				lose(row, textCut, "message", "stack")
			}
		}
	}
	return rows
}

// maxPostData is the longest body that step code gets, since all of it is searched for secrets at each look.
const maxPostData = 256 << 10

func (r *run) requestFields(q activity.Request) fields {
	row := fields{
		"id": float64(q.Sent), "method": q.Method, "url": q.URL, "resourceType": q.Type,
		"isNavigationRequest": q.Type == "document", "headers": headerFields(q.Headers), "postData": nil, "failure": nil,
	}
	if q.BodyCut || len(q.Body) > maxPostData {
		lose(row, bodyCut, "postData")
	} else if len(q.Body) > 0 {
		// Masked here, since bytes that are not UTF-8 would no longer be recognised.
		row["postData"] = strings.ToValidUTF8(r.s.secrets.Redact(string(q.Body)), "\ufffd")
	}
	if q.HeadersCut {
		lose(row, headersCut, "headers")
	}
	if q.Failure != "" {
		row["failure"] = fields{"errorText": q.Failure}
	}
	return row
}

func answerFields(q activity.Request) fields {
	row := responseFields(q.URL, q.Response)
	if q.HeadersCut {
		lose(row, headersCut, "headers")
	}
	return row
}

func responseFields(url string, r activity.Response) fields {
	return fields{"url": url, "status": float64(r.Status), "statusText": r.StatusText, "ok": r.Status/100 == 2, "headers": headerFields(r.ResponseHeaders)}
}

func responseOf(e protocol.ResponseStarted) activity.Response {
	return activity.Response{Status: e.Status, StatusText: e.StatusText, ResponseHeaders: e.Headers}
}

func headerFields(headers map[string]string) fields {
	all := make(fields, len(headers))
	for name, value := range headers {
		all[name] = value
	}
	return all
}

func (r *run) responseWithRequest(q activity.Request) fields {
	response := answerFields(q)
	response["request"], response["order"] = r.requestFields(q), float64(q.Answered)
	return response
}

// awaitRequest waits for a request of the tab that fits. Of several, it returns the one whose response began first.
func (r *run) awaitRequest(fits func(activity.Request) bool) (found activity.Request, err error) {
	find := func() (ok bool) {
		found, ok = r.s.log.First(func(q activity.Request) bool { return q.Tab == r.tab.id && fits(q) })
		return ok
	}
	if err = r.tab.until(r.ctx, r.deadline, find); err == nil && found.BodyCut {
		r.tab.awaitBodies(r.ctx)
		err = r.tab.until(r.ctx, r.deadline, find)
	}
	return found, err
}

// waitForResponse notes the present position in the log, and returns the method that waits for a later response.
func (r *run) waitForResponse() method {
	after := activity.Mark(option(r, "after", float64(r.s.log.Mark())))
	r.s.context.KeepBodies()
	return func(r *run) (any, error) {
		pattern, options := arg[op.Pattern](r, 0), regexp2.ECMAScript
		if strings.Contains(pattern.Flags, "i") {
			options |= regexp2.IgnoreCase
		}
		address, err := regexp2.Compile(pattern.Text, options)
		if err != nil {
			return nil, r.fail(op.Invalid, "%v", err)
		}
		address.MatchTimeout = overtime
		for {
			q, err := r.awaitRequest(func(q activity.Request) bool { return q.Answered > after })
			if errors.Is(err, errLate) {
				return nil, r.noResponse()
			} else if err != nil {
				return nil, err
			}
			if matches, _ := address.MatchString(q.URL); matches {
				return r.responseWithRequest(q), nil
			}
			after = q.Answered
		}
	}
}

func (r *run) noResponse() error {
	e := r.fail(op.Timeout, "no such response came%s", r.waited())
	for _, q := range slices.Backward(r.s.log.Raw(0).Requests) {
		if len(e.Hints) < 5 && q.Tab == r.tab.id && slices.Contains([]string{"fetch", "xhr", "document"}, q.Type) {
			e.Hints = append(e.Hints, "a recent request: "+q.Method+" "+withoutQuery(q.URL))
		}
	}
	return e
}

// awaitOwnRequest waits until ready is true of the request whose id is the operation's first argument.
func (r *run) awaitOwnRequest(ready func(activity.Request) bool) (activity.Request, error) {
	named := func(q activity.Request) bool { return q.Sent == activity.Mark(arg[float64](r, 0)) }
	if _, kept := r.s.log.First(named); !kept {
		return activity.Request{}, r.fail(op.Invalid, "%s", bodyNotKept)
	}
	return r.awaitRequest(func(q activity.Request) bool { return named(q) && ready(q) })
}

const bodyNotKept = "the response is not kept; take it from a page.waitForResponse() that began before the request, and read it before the page navigates"

func (r *run) responseOfRequest() (any, error) {
	q, err := r.awaitOwnRequest(func(q activity.Request) bool { return q.Status != 0 || q.Done })
	if err != nil || q.Status == 0 {
		return nil, err
	}
	return r.responseWithRequest(q), nil
}

func (r *run) responseText() (any, error) {
	q, err := r.awaitOwnRequest(func(q activity.Request) bool { return q.Done })
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithDeadlineCause(r.ctx, r.answerBy(), errLate)
	defer cancel()
	body, err := r.s.context.Body(q.ID).Await(ctx)
	if _, refused := errors.AsType[*protocol.Refusal](err); refused || q.Status/100 == 3 && q.ResponseHeaders["location"] != "" {
		return nil, r.fail(op.Invalid, "%s", bodyNotKept)
	}
	return strings.ToValidUTF8(r.s.secrets.Redact(string(body)), "\ufffd"), err
}
