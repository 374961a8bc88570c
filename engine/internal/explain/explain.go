// Package explain finds the likeliest cause of a step that failed on the page.
// It is given the [Facts], only reads the page, and returns text.
package explain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/engine/internal/judge"
	"github.com/prettyplay/prettyplay/internal/activity"
	"github.com/prettyplay/prettyplay/internal/browser"
	"github.com/prettyplay/prettyplay/internal/builtin"
	"github.com/prettyplay/prettyplay/internal/clip"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/internal/secret"
)

// Step is a step that has run on the page.
type Step struct {
	Sentence, StartURL string
	Start              activity.Mark
	Trace              []script.Call
	// Failed marks the step that is being explained.
	Failed bool
}

// After returns the end of a message that blames this step, unless it is the one that failed.
func (s Step) After() string {
	if s.Failed {
		return ""
	}
	return ", after: " + clip.Bytes(s.Sentence, 40)
}

// Facts is what is known of a failure.
type Facts struct {
	Session *browser.Session
	Driver  op.Driver
	Hide    *secret.Set
	// Step has failed. Action is the last that worked the page, which may be the same.
	Step, Action Step
	// Recent are the last few steps that passed on the page, the latest first.
	Recent    []Step
	Assertion bool
	Timing    cache.Timing
	// Err is the step's first failure.
	Err error
	// InputLost says that a control did not keep what was put into it.
	InputLost bool
}

// OnPage reports whether the page can explain err, unlike invalid code or an app that is down.
func OnPage(err error) bool {
	_, thrown := errors.AsType[*script.Thrown](err)
	cause := op.CauseOf(err)
	return cause != "" && !judge.IsCodeError(err) && cause != op.Unreachable && cause != op.Unanswered || thrown || errors.Is(err, builtin.ErrNoMatch)
}

// Likely returns the likeliest cause, and what to do about it. Either may be empty.
func Likely(ctx context.Context, f Facts) (cause, next string) {
	for _, sign := range []struct{ cause, next string }{
		{f.sentToLogin(), "Sign in before this step. If the test does, the app has lost the session."},
		{cause: cmp.Or(f.failedRequest(), f.trouble(f.Action))},
		{f.downloaded(), `Check the download instead, as in: click Invoice and wait for the download.`},
		{f.ownDialog(ctx), `Click its button in a step of its own, as in: click Delete in the dialog.`},
		{f.overlay(ctx), "If it belongs there, add a step before this one that closes it."},
		{f.slowRequest(), "Find out why. If it may take so long, raise expect_timeout and action_timeout."},
		{cause: f.earlierTrouble()},
		{disabled(f.Err), "Add the step that enables it. If it should be enabled already, fix the product."},
		{cause: f.guess()},
	} {
		if sign.cause != "" {
			return sign.cause, sign.next
		}
	}
	return "", ""
}

// TextsInTheWay returns the texts of the elements that a failed check of a count or an absence found, if cause is its error.
func TextsInTheWay(ctx context.Context, f Facts, calls []script.Call, cause error) string {
	for i, c := range calls {
		if op.CauseOf(c.Err) == op.Mismatch && len(c.Op.Locator) > 0 && errors.Is(cause, c.Err) && judge.NeedsSettledPage(calls[i:i+1]) && !saysWhatItSaw(c.Op) {
			found, _ := op.Do(ctx, f.Driver, op.Op{Method: "inspectReadings", Class: op.Read, Tab: c.Op.Tab, Locator: c.Op.Locator})
			if texts, _ := found.([]any); len(texts) > 0 {
				return clip.Bytes(f.Hide.Scrub(strings.Trim(op.Source(texts), "[]")), 55)
			}
		}
	}
	return ""
}

// saysWhatItSaw reports whether the failure of o has the texts in it already.
func saysWhatItSaw(o op.Op) bool { return o.Meaning().Seen && o.Meaning().Topic != op.Presence }

var login = regexp.MustCompile(`(?i)(log|sign)[-_ ]?(in|on|out|off)|\b(auth|oauth2?|sso|sessions?)\b`)

// sentToLogin notices that an action ended on a login page that neither it nor the step speaks of.
func (f Facts) sentToLogin() string {
	now, err := url.Parse(f.Hide.Redact(f.Session.URL()))
	if err != nil || !login.MatchString(now.Host+now.Path+"#"+now.Fragment) || login.MatchString(f.Action.StartURL+" "+f.Action.Sentence+" "+f.Step.Sentence) {
		return ""
	}
	return fmt.Sprintf("nobody is signed in: the app went to %s%s", clip.Bytes(now.Path, 40), f.Action.After())
}

func (f Facts) failedRequest() string {
	failed := f.Session.FailedRequests()
	for _, c := range f.Action.Trace {
		if response, ok := c.Value.(map[string]any); ok && c.Op.Class == op.Navigation && response["ok"] == false {
			return fmt.Sprintf("the page itself was answered with status %v%s", response["status"], f.Action.After())
		}
	}
	switch len(failed) {
	case 0:
		return ""
	case 1:
		return "a request failed: " + clip.Bytes(f.Hide.Scrub(failed[0]), 80) + f.Action.After()
	}
	return fmt.Sprintf("%d requests failed, first %s%s", len(failed), clip.Bytes(f.Hide.Scrub(failed[0]), 80), f.Action.After())
}

// trouble names the first exception, or else failed request of the app's code, since a step began.
func (f Facts) trouble(since Step) string {
	seen := f.Session.Activity().Raw(since.Start)
	for _, thrown := range seen.Exceptions {
		// What an earlier document threw has gone with it, but the last action may have left that document half done.
		if since.Start >= f.Action.Start || thrown.At >= f.Session.Activity().LastNavigation(thrown.Tab) {
			text, _, _ := strings.Cut(f.Hide.Scrub(thrown.String()), "\n")
			return "the page threw " + clip.Bytes(text, 70) + since.After()
		}
	}
	for _, r := range seen.Requests {
		if r.Failed() && drivesPage(r) {
			if r.Status >= 400 {
				r.Failure = "answered " + strconv.Itoa(r.Status)
			}
			return fmt.Sprintf("a request failed: %s %s%s", f.requestLine(r), r.Failure, since.After())
		}
	}
	return ""
}

// earlierTrouble looks back a few steps, since a script that failed on loading shows only when it is needed.
func (f Facts) earlierTrouble() string {
	for _, earlier := range f.Recent {
		if trouble := f.trouble(earlier); trouble != "" {
			return "perhaps an earlier fault: " + trouble
		}
	}
	return ""
}

// downloaded notices that an action brought a file where the test looks for a page.
func (f Facts) downloaded() string {
	name := f.Session.JustDownloaded()
	calls := func(step Step, event string) bool {
		return slices.ContainsFunc(step.Trace, func(c script.Call) bool {
			return c.Op.Method == "waitForEvent" && op.Source(c.Op.Args) == op.Source([]any{event})
		})
	}
	// Nobody expects a spreadsheet to open, unless the step waits for a tab.
	if name == "" || calls(f.Action, "download") || !strings.EqualFold(path.Ext(name), ".pdf") && !calls(f.Step, "popup") {
		return ""
	}
	return fmt.Sprintf("%q was downloaded, not opened%s", clip.Bytes(f.Hide.Redact(name), 40), f.Action.After())
}

func (f Facts) slowRequest() string {
	for _, r := range f.Session.Activity().Raw(f.Action.Start).Requests {
		if !r.Done && r.Status == 0 && drivesPage(r) {
			return "the server is slow: " + f.requestLine(r) + " has no answer yet" + f.Action.After()
		}
	}
	return ""
}

func drivesPage(r activity.Request) bool {
	return slices.Contains([]string{"document", "script", "fetch", "xhr"}, r.Type)
}

func (f Facts) requestLine(r activity.Request) string {
	if u, err := url.Parse(r.URL); err == nil {
		r.URL = u.Path
	}
	return r.Method + " " + clip.Bytes(f.Hide.Scrub(r.URL), 50)
}

func disabled(first error) string {
	if op.CauseOf(first) == op.Blocked && strings.Contains(first.Error(), " is disabled") {
		return "the app wants something more first, such as a required field"
	}
	return ""
}

// ownDialog notices that a step has waited for the browser's dialog, while the page drew one of its own.
func (f Facts) ownDialog(ctx context.Context) string {
	if !strings.Contains(f.Err.Error(), builtin.NoDialog) {
		return ""
	}
	dialogs := op.Locator{{Kind: op.Word, Value: op.Any, Text: &op.Pattern{Text: "dialog"}}}
	if count, _ := op.Do(ctx, f.Driver, op.Op{Method: "count", Class: op.Read, Locator: dialogs}); count == nil || count == 0.0 {
		return ""
	}
	return "the page has drawn a dialog of its own"
}

// overlay notices something that lies over the page.
func (f Facts) overlay(ctx context.Context) string {
	if strings.Contains(f.Err.Error(), " is covered by ") {
		return "a dialog, banner or overlay is in the way, and no earlier step closes it"
	}
	modal := op.Locator{{Kind: op.BySelector, Value: "dialog:modal, [aria-modal=true]:visible"}}
	texts, _ := op.Do(ctx, f.Driver, op.Op{Method: "allInnerTexts", Class: op.Read, Locator: modal})
	if open, _ := texts.([]any); len(open) > 0 && !f.Assertion && op.CauseOf(f.Err) != op.Ambiguous {
		return fmt.Sprintf("a dialog is open, and keeps the page behind it out of reach: %q", clip.Bytes(strings.Join(strings.Fields(f.Hide.Scrub(fmt.Sprint(open[0]))), " "), 40))
	}
	return ""
}

// guess says what usually lies behind a kind of failure, when the page gave no other sign.
func (f Facts) guess() string {
	switch cause := op.CauseOf(f.Err); {
	case f.Timing == cache.Meanwhile || f.Timing == cache.Briefly:
		return "it is a state that shows only while the app is answering, and the answer came too soon or it is gone"
	case cause == op.Ambiguous:
		return "the page has gained a similar element, and the sentence does not say which is meant"
	case f.Assertion && (cause == op.NotFound || cause == op.Mismatch && strings.Contains(f.Err.Error(), "received: "+op.NoSuchWords)):
		return "the app never showed it, or words it differently; the server reported no error"
	case cause == op.NotFound || cause == op.Hidden:
		return "it was renamed, hidden or removed, or this is the wrong page; the server reported no error"
	case f.InputLost:
		return "the control did not keep the input"
	case cause == op.Mismatch || cause == op.Timeout:
		return "the app's own logic or data, since the server reported no error"
	}
	return ""
}
