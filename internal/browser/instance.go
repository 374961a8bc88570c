package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/go-rod/rod/lib/cdp"

	"github.com/prettyplay/prettyplay/internal/browser/chromium"
	"github.com/prettyplay/prettyplay/internal/browser/devtools"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/failure"
)

// startLimit bounds starting a browser and opening a context in it.
const startLimit = time.Minute

type params = devtools.Params

// instance is one browser, shared by all sessions with the same launch settings.
type instance struct {
	stop    context.CancelFunc
	started chan struct{} // closed once the fields below it are set
	err     error
	conn    *devtools.Conn
	process *chromium.Process // nil for a remote browser
	mac     bool

	ended   chan struct{} // closed once nothing of it is left
	stopErr error

	mu       sync.Mutex
	sessions map[string]*Session // by browser context
	spare    *spare
}

// spare is a session that is opened while the test before it runs.
type spare struct {
	screen  screen
	ready   chan struct{}
	session *Session // nil if it could not be opened
}

// running maps each browser to its launch settings.
var running = struct {
	sync.Mutex
	instances map[*instance]string
}{instances: map[*instance]string{}}

// Find returns the executable that the settings ask for.
func Find(b config.Browser) (path string, err error) { return chromium.Find(b) }

// Executable returns the path of the session's browser, or "" for a remote one.
func (s *Session) Executable() string {
	if s.browser.process == nil {
		return ""
	}
	return s.browser.process.Path()
}

// Shutdown ends every browser and every goroutine of this package. A later [Open] starts anew.
func Shutdown() error {
	running.Lock()
	instances := slices.Collect(maps.Keys(running.instances))
	running.Unlock()
	var errs []error
	for _, b := range instances {
		b.stop()
		<-b.ended
		errs = append(errs, b.stopErr)
	}
	return errors.Join(errs...)
}

// instanceFor returns the live browser for these settings, starting one if need be.
func instanceFor(ctx context.Context, settings config.Browser) (*instance, error) {
	key := settings.Endpoint
	if key == "" {
		path, err := Find(settings)
		if err != nil {
			return nil, err
		}
		key = fmt.Sprintf("%q %t %q", path, settings.Headless, settings.Args)
	}
	var b *instance
	running.Lock()
	for other, otherKey := range running.instances {
		if otherKey == key && !other.dead() {
			b = other
		}
	}
	if b == nil {
		life, stop := context.WithCancel(context.Background())
		b = &instance{stop: stop, started: make(chan struct{}), ended: make(chan struct{}), sessions: map[string]*Session{}}
		running.instances[b] = key
		go b.live(life, settings)
	}
	running.Unlock()
	select {
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	case <-b.started:
		return b, b.err
	}
}

func (b *instance) dead() bool {
	select {
	case <-b.started:
		return b.err != nil || b.conn.Err() != nil
	default:
		return false
	}
}

// live is the whole life of a browser: it starts it, waits for its end, and clears up.
func (b *instance) live(ctx context.Context, settings config.Browser) {
	b.err = b.start(ctx, settings)
	close(b.started)
	if b.err == nil {
		select {
		case <-ctx.Done():
		case <-b.conn.Done():
		}
	}
	b.stop()
	if b.conn != nil {
		b.conn.Close("the browser was shut down")
	}
	if b.process != nil {
		b.stopErr = b.process.Stop()
	}
	running.Lock()
	delete(running.instances, b)
	running.Unlock()
	close(b.ended)
}

func (b *instance) start(ctx context.Context, settings config.Browser) error {
	ctx, cancel := context.WithTimeoutCause(ctx, startLimit, fmt.Errorf("no answer within %s", startLimit))
	defer cancel()
	go coreScript() // joined while the browser starts
	var transport devtools.Transport
	var err error
	if settings.Endpoint != "" {
		transport, err = devtools.Dial(ctx, settings.Endpoint)
	} else if b.process, err = chromium.Start(ctx, settings); err == nil {
		transport = b.process.Transport
	}
	if err != nil {
		return browserFault(err)
	}
	b.conn = devtools.New(transport)
	b.conn.Listen("", b.onEvent)
	asked := b.conn.Send("", "Browser.getVersion", nil)
	// New tabs wait for us, so that no dialog or script of a popup is missed.
	err = b.conn.Send("", "Target.setAutoAttach", autoAttach("page")).Wait(ctx, nil)
	var version struct{ UserAgent string }
	if err == nil {
		err = asked.Wait(ctx, &version)
	}
	if err != nil && b.process != nil {
		return fmt.Errorf("%w\nwhile starting %s%s", browserFault(err), b.process.Path(), b.process.LastWords())
	}
	b.mac = strings.Contains(version.UserAgent, "Macintosh")
	return browserFault(err)
}

func autoAttach(targetType string) params {
	return params{"autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true, "filter": []params{{"type": targetType}}}
}

func browserFault(err error) error {
	if err == nil || errors.Is(err, failure.ErrBrowser) {
		return err
	}
	return fmt.Errorf("%w: %w", failure.ErrBrowser, err)
}

// session returns a fresh session, the spare one if it fits, and begins the next spare.
func (b *instance) session(ctx context.Context, sc screen) (s *Session, err error) {
	b.mu.Lock()
	taken := b.spare
	b.spare = nil
	b.mu.Unlock()
	if taken != nil {
		s = taken.take(ctx, sc)
	}
	if s == nil {
		if s, err = b.newSession(ctx, sc); err != nil {
			return nil, err
		}
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	// A spare in a headed browser would be a second window in the way.
	if b.spare == nil && !sc.headed {
		next := &spare{screen: sc, ready: make(chan struct{})}
		b.spare = next
		go func() {
			defer close(next.ready)
			if next.session, _ = b.newSession(context.Background(), sc); next.session != nil {
				next.session.warm()
			}
		}()
	}
	return s, nil
}

// warm has the browser do now what it would otherwise put off until the first step.
func (s *Session) warm() {
	s.browser.conn.Send("", "Storage.getCookies", params{"browserContextId": s.id}) // sets up its network context
	for _, f := range s.currentTab().allFrames() {
		f.start("rehearse")
	}
}

func (sp *spare) take(ctx context.Context, sc screen) *Session {
	if sp.screen == sc {
		select {
		case <-ctx.Done():
		case <-sp.ready:
			if sp.session != nil && sp.session.currentTab().fault() == nil {
				return sp.session
			}
		}
	}
	go func() {
		if <-sp.ready; sp.session != nil {
			_ = sp.session.Close()
		}
	}()
	return nil
}

// attachment is the event Target.attachedToTarget.
type attachment struct {
	SessionID  string
	TargetInfo struct{ TargetID, Type, OpenerID, BrowserContextID, Subtype string }
}

func (b *instance) onEvent(e cdp.Event) {
	if e.SessionID != "" {
		return // of a target that is not ours
	}
	if e.Method == "Target.attachedToTarget" {
		b.onAttached(decode[attachment](e.Params))
		return
	}
	b.mu.Lock()
	sessions := slices.Collect(maps.Values(b.sessions))
	b.mu.Unlock()
	for _, s := range sessions {
		s.onBrowserEvent(e)
	}
}

func (b *instance) onAttached(a attachment) {
	if a.TargetInfo.Type != "page" {
		return
	}
	b.mu.Lock()
	s := b.sessions[a.TargetInfo.BrowserContextID]
	b.mu.Unlock()
	if s != nil && a.TargetInfo.Subtype == "" {
		s.adopt(a)
		return
	}
	// A tab of someone else who shares a remote browser, or a prerendered page.
	b.conn.Send(a.SessionID, "Runtime.runIfWaitingForDebugger", nil)
	b.conn.Send("", "Target.detachFromTarget", params{"sessionId": a.SessionID})
}

// decode reads the fields of T from an event. One that a browser words differently stays empty.
func decode[T any](data json.RawMessage) (v T) {
	_ = json.Unmarshal(data, &v)
	return v
}
