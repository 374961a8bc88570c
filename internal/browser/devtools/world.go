package devtools

import (
	"cmp"
	"encoding/base64"
	"errors"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/go-rod/rod/lib/proto"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
)

// world is what a test has arranged in a context, and the targets that it applies to.
type world struct {
	mu           sync.Mutex
	targets      map[*session]*target
	emulation    protocol.Emulation
	interception protocol.Interception
	script       string
	bodies       bool
	hadWorkers   bool
}

// target is the session of a tab, a frame in another process, or a worker.
type target struct {
	*session
	kind   targetKind
	script protocol.Reply[proto.PageAddScriptToEvaluateOnNewDocumentResult]
}

type targetKind int

const (
	documents targetKind = iota
	// ownWorker is a dedicated worker. Its requests are intercepted by its document's session.
	ownWorker
	// sharedWorker is a shared worker or a service worker. It belongs to no tab.
	sharedWorker
)

// enter applies all that is arranged to a new target, before it runs.
func (c *browserContext) enter(s *session, kind targetKind) (calls []*protocol.Call) {
	w := &c.world
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.targets == nil {
		w.targets = map[*session]*target{}
	}
	maps.DeleteFunc(w.targets, func(s *session, _ *target) bool { return s.ended() })
	t := &target{session: s, kind: kind}
	w.targets[s], w.hadWorkers = t, w.hadWorkers || kind != documents
	calls = append(calls, t.watchNetwork(w.bodies))
	calls = append(calls, t.emulate(w.emulation, c.options.Screen.UserAgent)...)
	if w.interception.Handle != nil {
		calls = append(calls, t.intercept(w.interception)...)
	}
	return append(calls, t.setScript(w.script)...)
}

// arrange changes the world, and tells each target.
func (w *world) arrange(change func(), tell func(*target) []*protocol.Call) *protocol.Call {
	w.mu.Lock()
	defer w.mu.Unlock()
	change()
	var calls []*protocol.Call
	for _, t := range w.targets {
		// A worker may be asleep or in a loop, so it is told but not waited for.
		if told := tell(t); t.kind == documents {
			calls = append(calls, told...)
		}
	}
	return protocol.AsyncCall(func() error {
		for _, call := range calls {
			if err := call.Err(); err != nil && !errors.Is(err, protocol.ErrClosed) {
				return err
			}
		}
		return nil
	})
}

func (s *session) ended() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.err != nil
}

// permissions has the protocol's names for Playwright's, where they differ.
var permissions = map[string][]proto.BrowserPermissionType{
	"accelerometer": {"sensors"}, "ambient-light-sensor": {"sensors"}, "gyroscope": {"sensors"}, "magnetometer": {"sensors"},
	"background-sync": {"backgroundSync"}, "camera": {"videoCapture"}, "microphone": {"audioCapture"},
	"clipboard-read": {"clipboardReadWrite"}, "clipboard-write": {"clipboardSanitizedWrite"}, "local-fonts": {"localFonts"},
	"midi-sysex": {"midiSysex"}, "payment-handler": {"paymentHandler"}, "screen-wake-lock": {"wakeLockScreen"}, "storage-access": {"storageAccess"},
}

func (c *browserContext) Emulate(e protocol.Emulation) *protocol.Call {
	told := c.world.arrange(func() { c.world.emulation = e }, func(t *target) []*protocol.Call { return t.emulate(e, c.options.Screen.UserAgent) })
	if len(e.Permissions) == 0 {
		return protocol.All(told, c.allowCopy())
	}
	grant := proto.BrowserGrantPermissions{BrowserContextID: c.id}
	for _, name := range e.Permissions {
		if permissions[name] == nil {
			grant.Permissions = append(grant.Permissions, proto.BrowserPermissionType(name))
		}
		grant.Permissions = append(grant.Permissions, permissions[name]...)
	}
	return protocol.All(told, c.browser.root.send(grant), c.allowCopy())
}

// allowCopy lets pages write to the clipboard, as a person's browser does. It does not use
// Browser.grantPermissions, which denies every permission that it does not list.
func (c *browserContext) allowCopy() *protocol.Call {
	return c.browser.root.send(proto.BrowserSetPermission{
		Permission: &proto.BrowserPermissionDescriptor{Name: "clipboard-write"}, Setting: proto.BrowserPermissionSettingGranted, BrowserContextID: c.id,
	})
}

func (t *target) emulate(e protocol.Emulation, userAgent string) (calls []*protocol.Call) {
	send := func(wanted bool, command proto.Request) {
		if wanted {
			// Some of these hold for a whole process, which a popup may share with its opener.
			calls = append(calls, request(t.session, command, func(r nothing, err error) (nothing, error) {
				if err != nil && strings.Contains(err.Error(), "already in effect") {
					return r, nil
				}
				return r, err
			}).Call)
		}
	}
	send(e.Locale != "" || userAgent != "", proto.NetworkSetUserAgentOverride{UserAgent: userAgent, AcceptLanguage: e.Locale})
	if t.kind != documents {
		return calls
	}
	send(e.Locale != "", proto.EmulationSetLocaleOverride{Locale: e.Locale})
	send(e.Timezone != "", proto.EmulationSetTimezoneOverride{TimezoneID: e.Timezone})
	send(e.ColorScheme != "", proto.EmulationSetEmulatedMedia{Features: []*proto.EmulationMediaFeature{{Name: "prefers-color-scheme", Value: e.ColorScheme}}})
	send(e.IgnoreHTTPSErrors, proto.SecuritySetIgnoreCertificateErrors{Ignore: true})
	if at := e.Geolocation; len(at) == 3 {
		send(true, proto.EmulationSetGeolocationOverride{Latitude: &at[0], Longitude: &at[1], Accuracy: &at[2]})
	}
	return calls
}

func (c *browserContext) SetStartScript(source string) *protocol.Call {
	return c.world.arrange(func() { c.world.script = source }, func(t *target) []*protocol.Call { return t.setScript(source) })
}

func (t *target) setScript(source string) (calls []*protocol.Call) {
	if old := t.script; old.Call != nil {
		calls = append(calls, protocol.AsyncCall(func() error {
			added, err := old.Result()
			if err != nil {
				return err
			}
			return t.send(proto.PageRemoveScriptToEvaluateOnNewDocument(added)).Err()
		}))
		t.script.Call = nil
	}
	if source != "" && t.kind == documents {
		t.script = ask[proto.PageAddScriptToEvaluateOnNewDocumentResult](t.session, proto.PageAddScriptToEvaluateOnNewDocument{Source: source})
		calls = append(calls, t.script.Call)
	}
	return calls
}

// The largest body that the browser buffers for us, normally and after KeepBodies. The whole buffer is four times that.
// It is never zero, since there is no other way to get a request body that is a blob or a file.
const (
	usualRoom = 4<<20 + 1
	keptRoom  = 16 << 20
)

func (t *target) watchNetwork(bodies bool) *protocol.Call {
	room := usualRoom
	if bodies {
		room = keptRoom
	}
	return t.send(proto.NetworkEnable{MaxTotalBufferSize: new(4 * room), MaxResourceBufferSize: &room, MaxPostDataSize: new(usualRoom)})
}

func (c *browserContext) KeepBodies() {
	w := &c.world
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.bodies {
		w.bodies = true
		for _, t := range w.targets {
			t.watchNetwork(true)
		}
	}
}

// Body asks every target, since only one of them knows the request.
func (c *browserContext) Body(id string) protocol.Reply[[]byte] {
	c.world.mu.Lock()
	targets := slices.Collect(maps.Values(c.world.targets))
	c.world.mu.Unlock()
	slices.SortFunc(targets, func(a, b *target) int { return int(a.kind - b.kind) })
	return protocol.Async(func() (body []byte, err error) {
		for _, t := range targets {
			var r proto.NetworkGetResponseBodyResult
			if r, err = ask[proto.NetworkGetResponseBodyResult](t.session, proto.NetworkGetResponseBody{RequestID: proto.NetworkRequestID(id)}).Result(); err == nil {
				return bytesOf(r.Body, r.Base64Encoded)
			}
		}
		return nil, err
	})
}

func bytesOf(text string, encoded bool) ([]byte, error) {
	if encoded {
		return base64.StdEncoding.DecodeString(text)
	}
	return []byte(text), nil
}

func (c *browserContext) Intercept(i protocol.Interception) *protocol.Call {
	return c.world.arrange(func() { c.world.interception = i }, func(t *target) []*protocol.Call { return t.intercept(i) })
}

func (t *target) intercept(i protocol.Interception) []*protocol.Call {
	calls := []*protocol.Call{t.send(proto.NetworkSetCacheDisabled{CacheDisabled: i.Handle != nil && len(i.Origins) == 0})}
	switch {
	case t.kind == ownWorker:
		return calls
	case i.Handle == nil:
		return append(calls, t.send(proto.FetchDisable{}))
	}
	var enable proto.FetchEnable
	for _, origin := range i.Origins {
		// The second is for an address with a user and password in it.
		enable.Patterns = append(enable.Patterns,
			&proto.FetchRequestPattern{URLPattern: origin + "/*"}, &proto.FetchRequestPattern{URLPattern: strings.Replace(origin, "://", "://*@", 1) + "/*"})
	}
	return append(calls, t.send(enable))
}

// requestPaused is proto.FetchRequestPaused without the copy of the body as text.
type requestPaused struct {
	RequestID proto.FetchRequestID
	NetworkID string
	Request   sentRequest
}

func (requestPaused) ProtoEvent() string { return proto.FetchRequestPaused{}.ProtoEvent() }

func (c *browserContext) onRequestPaused(s *session, e requestPaused) {
	c.world.mu.Lock()
	handle := c.world.interception.Handle
	c.world.mu.Unlock()
	r := paused(s, e)
	if handle == nil {
		r.Continue(nil)
	} else {
		handle(r)
	}
}

func paused(s *session, e requestPaused) protocol.PausedRequest {
	body, whole := e.Request.body()
	header := http.Header{}
	for name, value := range e.Request.Headers {
		header.Set(name, value)
	}
	return protocol.PausedRequest{
		ID: e.NetworkID, Method: e.Request.Method, URL: e.Request.URL, Header: header, Body: body, BodyCut: !whole,
		Continue: func(header http.Header) {
			s.send(proto.FetchContinueRequest{RequestID: e.RequestID, Headers: headerEntries(header)})
		},
		Fulfill: func(status int, header http.Header, body []byte) {
			fulfilled := s.send(proto.FetchFulfillRequest{
				RequestID: e.RequestID, ResponseCode: status, ResponsePhrase: cmp.Or(http.StatusText(status), "Unknown"),
				ResponseHeaders: headerEntries(header), Body: append([]byte{}, body...),
			})
			go func() { // a refused answer, such as one with a bad header, would leave the request waiting
				if fulfilled.Err() != nil {
					s.send(proto.FetchFailRequest{RequestID: e.RequestID, ErrorReason: proto.NetworkErrorReasonFailed})
				}
			}()
		},
		Fail: func() {
			s.send(proto.FetchFailRequest{RequestID: e.RequestID, ErrorReason: proto.NetworkErrorReasonFailed})
		},
	}
}

func headerEntries(header http.Header) (entries []*proto.FetchHeaderEntry) {
	for _, name := range slices.Sorted(maps.Keys(header)) {
		for _, value := range header[name] {
			entries = append(entries, &proto.FetchHeaderEntry{Name: name, Value: value})
		}
	}
	return entries
}
