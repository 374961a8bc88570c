package browser

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/prettyplay/prettyplay/internal/browser/process"
	"github.com/prettyplay/prettyplay/internal/browser/protocol"
	"github.com/prettyplay/prettyplay/internal/browser/wire"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/failure"
)

// startLimit bounds starting Chromium, and opening a context in a browser.
const startLimit = time.Minute

// instance is one browser, shared by all sessions with the same launch settings.
type instance struct {
	family
	holder context.Context // ends when the session that reserved it closes; guarded by running
	hidden [2]*Session     // see hiddenSession; one for each blankUse

	stop    context.CancelFunc
	started chan struct{} // closed once the fields below it are set
	err     error
	conn    protocol.Browser
	process *process.Process // nil for a remote browser

	ended   chan struct{} // closed once nothing of it is left
	stopErr error

	mu     sync.Mutex
	spares []*spare // oldest first
}

// running maps each browser to its launch settings.
var running = struct {
	sync.Mutex
	instances map[*instance]string
}{instances: map[*instance]string{}}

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
	if key != "" && settings.Name == "firefox" {
		return nil, protocol.Unsupported("browser.endpoint")
	}
	if key == "" {
		path, err := Find(settings)
		if err != nil {
			return nil, err
		}
		key = fmt.Sprintf("%q %t %q %s", path, settings.Headless, settings.Args, familyOf(settings).startedWith)
	}
	var b *instance
	running.Lock()
	for other, otherKey := range running.instances {
		if otherKey == key && !other.dead() && !other.held() {
			b = other
		}
	}
	if b == nil {
		life, stop := context.WithCancel(context.Background())
		b = &instance{family: familyOf(settings), stop: stop, started: make(chan struct{}), ended: make(chan struct{})}
		running.instances[b] = key
		go b.live(life, settings)
	}
	if b.oneFocus {
		b.holder = context.Background() // until its session is open
	}
	running.Unlock()
	select {
	case <-ctx.Done():
		b.holdFor(nil)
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
	b.err = b.launch(ctx, settings)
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

func (b *instance) launch(ctx context.Context, settings config.Browser) error {
	ctx, cancel := context.WithTimeoutCause(ctx, b.slowestStart, fmt.Errorf("no answer within %s", b.slowestStart))
	defer cancel()
	go coreScript() // joined while the browser starts
	var transport wire.Transport
	var err error
	if settings.Endpoint != "" {
		transport, err = wire.Dial(ctx, settings.Endpoint)
	} else if b.process, err = b.start(ctx, settings); err == nil {
		transport = b.process.Transport
	}
	if err != nil {
		return browserFault(err)
	}
	b.conn, err = b.connect(ctx, transport)
	if err != nil && b.process != nil {
		return fmt.Errorf("%w\nwhile starting %s%s", browserFault(err), b.process.Path(), b.process.LastWords())
	}
	return browserFault(err)
}

func browserFault(err error) error {
	if err == nil || errors.Is(err, failure.ErrBrowser) || errors.Is(err, errors.ErrUnsupported) {
		return err
	}
	return fmt.Errorf("%w: %w", failure.ErrBrowser, err)
}
