package engine

// This file looks for the likeliest cause of a failure.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/internal/activity"
	"github.com/prettyplay/prettyplay/internal/builtin"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
)

// explain adds the likeliest cause to a failure on the page.
func (s *Step) explain(ctx context.Context, failed *failure.StepError) {
	first := cmp.Or(s.FirstFailure(), failed.Cause)
	_, thrown := errors.AsType[*script.Thrown](first)
	onPage := op.CauseOf(first) != "" && !isCodeError(first) && op.CauseOf(first) != op.Unreachable && op.CauseOf(first) != op.Unanswered || thrown || errors.Is(first, builtin.ErrNoMatch)
	if !onPage || ctx.Err() != nil || errors.Is(failed, failure.ErrBrowser) {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, evidenceTime)
	defer cancel()
	if texts := s.textsInTheWay(ctx, failed.Cause); texts != "" {
		failed.Cause = s.hidden(fmt.Errorf("%w\nthe page has: %s", failed.Cause, texts))
	}
	action := s.lastAction()
	for _, sign := range []struct{ likely, next string }{
		{s.sentToLogin(action), "Sign in before this step. If the test does, the app has lost the session."},
		{likely: cmp.Or(s.failedRequest(action), s.trouble(action))},
		{s.downloaded(action), `Check the download instead, as in: click Invoice and wait for the download.`},
		{s.overlay(ctx, first), "If it belongs there, add a step before this one that closes it."},
		{s.slowRequest(action), "Find out why. If it may take so long, raise expect_timeout and action_timeout."},
		{likely: s.earlierTrouble()},
		{disabled(first), "Add the step that enables it. If it should be enabled already, fix the product."},
		{likely: s.guess(first)},
	} {
		if sign.likely == "" {
			continue
		}
		failed.Likely = sign.likely
		if !errors.Is(failed.Kind, failure.ErrLLMUnavailable) && !s.entry.ByHand(s.use) {
			failed.Next = cmp.Or(sign.next, failed.Next)
		}
		break
	}
}

// textsInTheWay returns the texts of the elements that a failed count or absence found.
func (s *Step) textsInTheWay(ctx context.Context, cause error) string {
	calls := s.run.Trace
	if s.old != nil {
		calls = s.old.Run.Trace
	}
	for i, c := range calls {
		if op.CauseOf(c.Err) == op.Mismatch && len(c.Op.Locator) > 0 && errors.Is(cause, c.Err) && needsSettledPage(calls[i:i+1]) && !saysWhatItSaw(c.Op) {
			found, _ := op.Do(ctx, s.env().Driver, op.Op{Method: "inspectReadings", Class: op.Read, Tab: c.Op.Tab, Locator: c.Op.Locator})
			if texts, _ := found.([]any); len(texts) > 0 {
				return shorten(s.cfg.Hide.Scrub(strings.Trim(op.Source(texts), "[]")), 55)
			}
		}
	}
	return ""
}

// saysWhatItSaw reports whether the failure of o has the texts in it already.
func saysWhatItSaw(o op.Op) bool { return o.Meaning().Seen && o.Meaning().Topic != op.Presence }

// lastAction returns the last step that worked this page, which may be s.
func (s *Step) lastAction() *Step {
	if len(s.halfRun) > 0 {
		return s
	}
	for _, earlier := range slices.Backward(s.engine.done) {
		if earlier.page == s.page && !earlier.judges() {
			return earlier
		}
	}
	return s
}

func (s *Step) after(action *Step) string {
	if action == s {
		return ""
	}
	return ", after: " + shorten(action.Sentence(), 40)
}

var login = regexp.MustCompile(`(?i)(log|sign)[-_ ]?(in|on|out|off)|\b(auth|oauth2?|sso|sessions?)\b`)

// sentToLogin notices that an action ended on a login page that neither it nor the step speaks of.
func (s *Step) sentToLogin(action *Step) string {
	now, err := url.Parse(s.cfg.Hide.Redact(s.page.live().URL()))
	if err != nil || !login.MatchString(now.Host+now.Path+"#"+now.Fragment) || login.MatchString(action.startURL+" "+action.Sentence()+" "+s.Sentence()) {
		return ""
	}
	return fmt.Sprintf("nobody is signed in: the app went to %s%s", shorten(now.Path, 40), s.after(action))
}

func (s *Step) failedRequest(action *Step) string {
	failed := s.page.live().FailedRequests()
	for _, c := range action.run.Trace {
		if response, ok := c.Value.(map[string]any); ok && c.Op.Class == op.Navigation && response["ok"] == false {
			return fmt.Sprintf("the page itself was answered with status %v%s", response["status"], s.after(action))
		}
	}
	switch len(failed) {
	case 0:
		return ""
	case 1:
		return "a request failed: " + shorten(s.cfg.Hide.Scrub(failed[0]), 80) + s.after(action)
	}
	return fmt.Sprintf("%d requests failed, first %s%s", len(failed), shorten(s.cfg.Hide.Scrub(failed[0]), 80), s.after(action))
}

// trouble names the first exception, or else failed request of the app's code, since a step began.
func (s *Step) trouble(since *Step) string {
	seen := s.page.live().Activity().Raw(since.start)
	if len(seen.Exceptions) > 0 {
		text, _, _ := strings.Cut(s.cfg.Hide.Scrub(seen.Exceptions[0].String()), "\n")
		return "the page threw " + shorten(text, 70) + s.after(since)
	}
	for _, r := range seen.Requests {
		if r.Failed() && drivesPage(r) {
			if r.Status >= 400 {
				r.Failure = "answered " + strconv.Itoa(r.Status)
			}
			return fmt.Sprintf("a request failed: %s %s%s", s.requestLine(r), r.Failure, s.after(since))
		}
	}
	return ""
}

// earlierTrouble looks back a few steps, since a script that failed on loading shows only when it is needed.
func (s *Step) earlierTrouble() string {
	const lookBack = 10
	for _, earlier := range slices.Backward(s.engine.done[max(0, len(s.engine.done)-lookBack):]) {
		if earlier.page != s.page {
			continue
		}
		if trouble := s.trouble(earlier); trouble != "" {
			return "perhaps an earlier fault: " + trouble
		}
	}
	return ""
}

func (s *Step) slowRequest(action *Step) string {
	for _, r := range s.page.live().Activity().Raw(action.start).Requests {
		if !r.Done && r.Status == 0 && drivesPage(r) {
			return "the server is slow: " + s.requestLine(r) + " has no answer yet" + s.after(action)
		}
	}
	return ""
}

func drivesPage(r activity.Request) bool {
	return slices.Contains([]string{"document", "script", "fetch", "xhr"}, r.Type)
}

func (s *Step) requestLine(r activity.Request) string {
	if u, err := url.Parse(r.URL); err == nil {
		r.URL = u.Path
	}
	return r.Method + " " + shorten(s.cfg.Hide.Scrub(r.URL), 50)
}

// overlay notices something that lies over the page.
func (s *Step) overlay(ctx context.Context, first error) string {
	if strings.Contains(first.Error(), " is covered by ") {
		return "a dialog, banner or overlay is in the way, and no earlier step closes it"
	}
	modal := op.Locator{{Kind: op.BySelector, Value: "dialog:modal, [aria-modal=true]:visible"}}
	texts, _ := op.Do(ctx, s.env().Driver, op.Op{Method: "allInnerTexts", Class: op.Read, Locator: modal})
	if open, _ := texts.([]any); len(open) > 0 && !s.req.Assertion && op.CauseOf(first) != op.Ambiguous {
		return fmt.Sprintf("a dialog is open, and keeps the page behind it out of reach: %q", shorten(strings.Join(strings.Fields(s.cfg.Hide.Scrub(fmt.Sprint(open[0]))), " "), 40))
	}
	return ""
}

func disabled(first error) string {
	if op.CauseOf(first) == op.Blocked && strings.Contains(first.Error(), " is disabled") {
		return "the app wants something more first, such as a required field"
	}
	return ""
}

// guess says what usually lies behind a kind of failure, when the page gave no other sign.
func (s *Step) guess(first error) string {
	switch cause := op.CauseOf(first); {
	case s.notes.Timing == cache.Meanwhile || s.notes.Timing == cache.Briefly:
		return "it is a state that shows only while the app is answering, and the answer came too soon or it is gone"
	case cause == op.Ambiguous:
		return "the page has gained a similar element, and the sentence does not say which is meant"
	case s.req.Assertion && (cause == op.NotFound || cause == op.Mismatch && strings.Contains(first.Error(), "received: "+op.NoSuchWords)):
		return "the app never showed it, or words it differently; the server reported no error"
	case cause == op.NotFound || cause == op.Hidden:
		return "it was renamed, hidden or removed, or this is the wrong page; the server reported no error"
	case s.old != nil && s.old.lost != nil:
		return "the control did not keep the input"
	case cause == op.Mismatch || cause == op.Timeout:
		return "the app's own logic or data, since the server reported no error"
	}
	return ""
}

// howToWriteByHand gives the command that creates the step's file.
func (s *Step) howToWriteByHand() string {
	quote := func(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
	command := "prettyplay new"
	if s.req.Assertion {
		command += " --expect"
	}
	if dir := config.ShortPath(filepath.Dir(filepath.Dir(s.file))); dir != filepath.Join("testdata", "prettyplay") {
		command += " --cache " + quote(dir)
	}
	return fmt.Sprintf("To write its code by hand, run in this package:\n%s %s %s", command, quote(s.shelf.key), quote(s.Sentence()))
}
