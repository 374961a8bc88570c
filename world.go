package prettyplay

// This file lets Go code set a person's mocks and clock, and read their requests and downloads.

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/prettyplay/prettyplay/internal/activity"
	"github.com/prettyplay/prettyplay/internal/browser"
	"github.com/prettyplay/prettyplay/internal/failure"
)

// Mock answers the requests that match pattern with handler, in place of the
// server, in every tab, frame and worker of this person.
//
// The pattern is [http.ServeMux]'s, such as "POST /api/orders/{id}". With no
// host it means the app's. Naming a pattern again replaces its mock, and a nil
// handler removes it. panic([http.ErrAbortHandler]) is a network failure; any
// other panic fails the test. A mock that was never hit is a warning at Close.
func (p *Play) Mock(pattern string, handler http.Handler) {
	p.t.Helper()
	p.must(p.scenario.Mock(pattern, handler))
}

// Mock answers the requests that match pattern with handler. See [Play.Mock].
func (s *Scenario) Mock(pattern string, handler http.Handler) error {
	return s.inBrowser("Mock "+pattern, func(ctx context.Context, b *browser.Session) error { return b.Mock(ctx, pattern, handler) })
}

// SetClock sets the date and time that this person's pages see. It runs on from there.
func (p *Play) SetClock(now time.Time) {
	p.t.Helper()
	p.must(p.scenario.SetClock(now))
}

// SetClock sets the date and time that pages see. See [Play.SetClock].
func (s *Scenario) SetClock(now time.Time) error {
	return s.inBrowser("SetClock", func(ctx context.Context, b *browser.Session) error { return b.SetClock(ctx, now) })
}

// AdvanceClock makes the clock of this person's pages jump ahead. Each timer that
// fell due fires once, as on a laptop that wakes.
func (p *Play) AdvanceClock(d time.Duration) {
	p.t.Helper()
	p.must(p.scenario.AdvanceClock(d))
}

// AdvanceClock makes the pages' clock jump ahead. See [Play.AdvanceClock].
func (s *Scenario) AdvanceClock(d time.Duration) error {
	if d < 0 {
		return fmt.Errorf("%w: AdvanceClock(%v) cannot go back; use SetClock", ErrAuthoring, d)
	}
	return s.inBrowser("AdvanceClock", func(ctx context.Context, b *browser.Session) error { return b.AdvanceClock(ctx, d) })
}

// Request is a request of a page, as it was sent: secrets are not masked in it.
// Each hop of a redirect is a request of its own.
type Request struct {
	Method, URL string
	// Status is 0 if there was no answer, or none yet.
	Status int
	// Header has the headers that the page set, and some of the browser's. Cookies are not among them. It is nil once it has been
	// dropped to save memory, which happens first to an old GET that succeeded.
	Header http.Header
	// Body holds at most 4 MB, and the files of a plain form only while there is a mock.
	// BodyCut reports that there was more.
	Body    []byte
	BodyCut bool
	// Failure is the browser's name for a network error, such as "net::ERR_FAILED".
	Failure string
	// Person is the name given to As.
	Person string

	started time.Time
}

// Requests returns the test's requests, oldest first, once the app has answered
// the last step. On the result of As, it returns only that person's. It fails
// the test if some have been dropped, as they are beyond 20,000 for a person.
func (p *Play) Requests() []Request {
	p.t.Helper()
	requests, err := p.scenario.requests()
	p.must(err)
	return requests
}

// Requests returns the scenario's requests. See [Play.Requests]. If some have
// been dropped, it returns the rest, and Close returns the error.
func (s *Scenario) Requests() []Request {
	requests, err := s.requests()
	if err != nil {
		s.browsers.cutShort.Store(&err)
	}
	return requests
}

func (s *Scenario) requests() (requests []Request, err error) {
	s.notify.report.GoCall("Requests")
	for _, b := range s.browsers.all() {
		if s.person != "" && s.person != b.person {
			continue
		}
		if !s.browsers.closed.Load() {
			b.session.CatchUp(context.Background())
		}
		recorded := b.log.Raw(0)
		if slices.ContainsFunc(recorded.Gaps, func(g activity.Gap) bool { return g.Record == activity.Requests }) {
			err = fmt.Errorf("%w: Requests() is cut short: the pages made more requests than are kept; call it sooner, or split the test", ErrIncurable)
		}
		for _, r := range recorded.Requests {
			requests = append(requests, Request{r.Method, r.URL, r.Status, headerOf(r), slices.Clone(r.Body), r.BodyCut, r.Failure, b.person, r.Started})
		}
	}
	slices.SortStableFunc(requests, func(a, b Request) int { return a.started.Compare(b.started) })
	return requests, err
}

func headerOf(r activity.Request) http.Header {
	if r.HeadersCut {
		return nil
	}
	header := http.Header{}
	for name, value := range r.Headers {
		header.Set(name, value)
	}
	return header
}

// Download is a file that a page downloaded.
type Download struct {
	// Name is the one that the page or the server suggested.
	Name    string
	Content []byte
	URL     string
}

// Downloads returns this person's finished downloads, oldest first, after
// waiting for those under way. Canceled and broken ones are left out. It
// fails for a file over 100 MB, and on a remote browser.
func (p *Play) Downloads() []Download {
	p.t.Helper()
	downloads, err := p.scenario.Downloads()
	p.must(err)
	return downloads
}

// Downloads returns the finished downloads. See [Play.Downloads].
func (s *Scenario) Downloads() (downloads []Download, err error) {
	err = s.inBrowser("Downloads", func(ctx context.Context, b *browser.Session) error {
		files, err := b.Downloads(ctx)
		for _, f := range files {
			downloads = append(downloads, Download(f))
		}
		return err
	})
	return downloads, err
}

// inBrowser carries out a Go call, which the report notes by name, in the person's browser.
func (s *Scenario) inBrowser(name string, do func(context.Context, *browser.Session) error) error {
	ctx, cancel := context.WithTimeoutCause(context.Background(), s.settings.StepTimeout, fmt.Errorf("%s took longer than step_timeout", name))
	defer cancel()
	s.notify.report.GoCall(s.notify.hide.Redact(name))
	session, err := s.engine.Session(ctx, s.person)
	if err != nil {
		return err
	}
	return s.masked(do(ctx, session))
}

// masked returns err with no secret in its text.
func (r *run) masked(err error) error {
	if err == nil {
		return nil
	}
	return failure.Reword(err, r.notify.hide.Scrub(err.Error()))
}
