package devtools

import (
	"errors"
	"image"
	"net/http"
	"sync"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
)

const worldName = "prettyplay"

// tab is a [protocol.Tab].
type tab struct {
	context *browserContext
	id      proto.TargetTargetID
	main    *session
	emit    protocol.Handler // never called with mu held
	setUp   []*protocol.Call

	// Used only by the handlers of events.
	frames         map[proto.PageFrameID]*frame
	remoteRequests map[string]*session // the open requests of remotes

	mu       sync.Mutex
	remotes  []*session // of frames in other processes
	blank    bool       // its requests are answered with an empty page
	choosing bool       // file choosers are intercepted
	dragged  *proto.InputDragData
}

// prepare sets up a tab, or a frame that runs in another process, in one round trip.
func (t *tab) prepare(s *session) []*protocol.Call {
	o := t.context.options
	calls := []*protocol.Call{
		s.send(proto.PageEnable{}),
		request(s, proto.PageGetFrameTree{}, func(r proto.PageGetFrameTreeResult, err error) (nothing, error) {
			if err == nil {
				t.onFrameTree(r.FrameTree.Frame)
			}
			return nothing{}, err
		}).Call,
		s.send(proto.RuntimeEnable{}),
		s.send(proto.RuntimeAddBinding{Name: protocol.NotifyFunction, ExecutionContextName: worldName}),
		s.send(proto.PageAddScriptToEvaluateOnNewDocument{Source: o.IsolatedScript, WorldName: worldName, RunImmediately: true}),
		s.send(proto.PageAddScriptToEvaluateOnNewDocument{Source: o.MainScript, RunImmediately: true}),
		s.send(proto.LogEnable{}),
		s.send(proto.EmulationSetFocusEmulationEnabled{Enabled: true}),
		s.send(proto.PerformanceEnable{}), // now, since a page that is stuck would not take it
	}
	calls = append(calls, t.context.enter(s, documents)...)
	t.mu.Lock()
	if t.choosing {
		calls = append(calls, s.send(proto.PageSetInterceptFileChooserDialog{Enabled: true}))
	}
	t.mu.Unlock()
	return append(calls, s.send(autoAttach("iframe", "worker")), s.send(proto.RuntimeRunIfWaitingForDebugger{}))
}

// sessions returns those of all the tab's processes.
func (t *tab) sessions() []*session {
	t.mu.Lock()
	defer t.mu.Unlock()
	return append([]*session{t.main}, t.remotes...)
}

func (t *tab) ID() string { return string(t.id) }

func (t *tab) Ping() *protocol.Call { return ping(t.main) }

func ping(s *session) *protocol.Call {
	return askDocument[nothing](s, proto.RuntimeEvaluate{Expression: "0"}).Call
}

// ProcessorTime rests on Performance.getMetrics being one of the few commands that interrupt a script.
func (t *tab) ProcessorTime() protocol.Reply[map[string]time.Duration] {
	asked := map[string]protocol.Reply[proto.PerformanceGetMetricsResult]{}
	for _, s := range t.sessions() {
		asked[string(s.id)] = askDocument[proto.PerformanceGetMetricsResult](s, proto.PerformanceGetMetrics{})
	}
	return protocol.Async(func() (map[string]time.Duration, error) {
		times := map[string]time.Duration{}
		for thread, reply := range asked {
			r, err := reply.Result()
			if err != nil && !errors.Is(err, protocol.ErrGone) {
				return nil, err
			}
			for _, metric := range r.Metrics {
				if metric.Name == "ThreadTime" {
					times[thread] = time.Duration(metric.Value * float64(time.Second))
				}
			}
		}
		return times, nil
	})
}

func (t *tab) Navigate(url, referer string) protocol.Reply[protocol.Navigation] {
	navigate := proto.PageNavigate{URL: url, Referrer: referer}
	if referer != "" {
		navigate.ReferrerPolicy = proto.PageReferrerPolicyUnsafeURL
	}
	type result struct {
		proto.PageNavigateResult
		IsDownload bool // newer than rod's types
	}
	return request(t.main, navigate, func(r result, err error) (protocol.Navigation, error) {
		n := protocol.Navigation{Document: string(r.LoaderID)}
		refusal, isRefusal := errors.AsType[refused](err)
		switch {
		case isRefusal && refusal.Reason == "Cannot navigate to invalid URL":
			n.Invalid, err = refusal.Reason, nil
		case r.IsDownload:
			n.Download = true
		case r.ErrorText == "net::ERR_ABORTED":
			n.Canceled = true
		default:
			n.NetError = r.ErrorText
		}
		return n, err
	})
}

func (t *tab) Reload() *protocol.Call { return t.main.send(proto.PageReload{}) }

func (t *tab) Travel(step int) protocol.Reply[bool] {
	asked := ask[proto.PageGetNavigationHistoryResult](t.main, proto.PageGetNavigationHistory{})
	return protocol.Async(func() (bool, error) {
		history, err := asked.Result()
		to := history.CurrentIndex + step
		if err != nil || to < 0 || to >= len(history.Entries) {
			return false, err
		}
		return true, t.main.send(proto.PageNavigateToHistoryEntry{EntryID: history.Entries[to].ID}).Err()
	})
}

func (t *tab) StopLoading() { t.main.send(proto.PageStopLoading{}) }

func (t *tab) ServeBlank() *protocol.Call {
	t.mu.Lock()
	t.blank = true
	t.mu.Unlock()
	return protocol.All(t.main.send(proto.NetworkSetBypassServiceWorker{Bypass: true}), t.main.send(proto.FetchEnable{}))
}

func (t *tab) onRequestPaused(s *session, e requestPaused) {
	t.mu.Lock()
	blank := t.blank
	t.mu.Unlock()
	if blank {
		paused(s, e).Fulfill(http.StatusOK, http.Header{"Content-Type": {"text/html"}}, []byte("<!doctype html>"))
	} else {
		t.context.onRequestPaused(s, e)
	}
}

func (t *tab) CatchFileChoosers() {
	t.mu.Lock()
	already := t.choosing
	t.choosing = true
	t.mu.Unlock()
	if already {
		return
	}
	for _, s := range t.sessions() {
		s.send(proto.PageSetInterceptFileChooserDialog{Enabled: true})
	}
}

func (t *tab) Screenshot(part image.Rectangle) protocol.Reply[[]byte] {
	capture := proto.PageCaptureScreenshot{Format: proto.PageCaptureScreenshotFormatPng, OptimizeForSpeed: true}
	if !part.Empty() {
		capture.CaptureBeyondViewport = true
		capture.Clip = &proto.PageViewport{X: float64(part.Min.X), Y: float64(part.Min.Y), Width: float64(part.Dx()), Height: float64(part.Dy()), Scale: 1}
	}
	return request(t.main, capture, func(r proto.PageCaptureScreenshotResult, err error) ([]byte, error) { return r.Data, goneIfLost(err) })
}

func (t *tab) BringToFront() *protocol.Call { return t.main.send(proto.PageBringToFront{}) }

func (t *tab) Close(runBeforeUnload bool) {
	if runBeforeUnload {
		t.main.send(proto.PageClose{})
	} else {
		t.context.browser.root.send(proto.TargetCloseTarget{TargetID: t.id})
	}
}
