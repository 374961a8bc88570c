package engine

// This file applies page_errors.

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/activity"
	"github.com/prettyplay/prettyplay/internal/browser"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/secret"
)

// PageErrors deals once with each exception that a page has not caught.
type PageErrors struct {
	// Mode is the setting page_errors.
	Mode string
	Hide *secret.Set
	Warn func(text string)

	seen   map[*activity.Log]activity.Mark
	warned []string
}

// maxWarnings bounds the warnings of one test about different exceptions.
const maxWarnings = 10

// Check warns of the exceptions that a person's pages have thrown since the last call, or in mode "fail" returns the first. An
// input may cause an exception a moment later, so if acted is set, that mode first waits for the page to catch up.
func (p *PageErrors) Check(ctx context.Context, session *browser.Session, log *activity.Log, person string, acted bool) error {
	if p.Mode == "fail" && acted {
		session.CatchUp(ctx)
	}
	thrown := log.Exceptions(p.seen[log])
	if len(thrown) == 0 || p.Mode == "off" {
		return nil
	}
	if p.seen == nil {
		p.seen = map[*activity.Log]activity.Mark{}
	}
	p.seen[log] = thrown[len(thrown)-1].At
	page := "the page"
	if person != "" {
		page = person + "'s page"
	}
	if p.Mode == "fail" {
		session.FindCredentials(ctx)
		return fmt.Errorf("%w: %s did not catch %s", failure.ErrProductDefect, page, withPlace(thrown[0]))
	}
	for _, e := range thrown {
		if len(p.warned) < maxWarnings && !slices.Contains(p.warned, e.String()) {
			p.warned = append(p.warned, e.String())
			session.FindCredentials(ctx)
			p.Warn(p.Hide.Scrub(fmt.Sprintf(`%s did not catch %s (page_errors = "fail" makes that a failure)`, page, withPlace(e))))
		}
	}
	return nil
}

// withPlace returns an exception and the innermost line of its stack.
func withPlace(e activity.Exception) string {
	_, stack, found := strings.Cut(e.Stack, "\n    at ")
	if place, _, _ := strings.Cut(stack, "\n"); found {
		return e.String() + ", at " + place
	}
	return e.String()
}
