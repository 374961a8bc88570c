package main

import (
	"fmt"
	"reflect"
	"sync"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"
)

const (
	settleLimit = 8 * time.Second
	longPoll    = 3 * time.Second // a request that is older is not waited for
)

// watcher follows a page's requests, and what happens that no screenshot shows.
type watcher struct {
	mu       sync.Mutex
	requests map[proto.NetworkRequestID]time.Time
	unseen   []string
}

func watch(page *rod.Page) *watcher {
	w := &watcher{requests: map[proto.NetworkRequestID]time.Time{}}
	locked := func(change func()) {
		w.mu.Lock()
		defer w.mu.Unlock()
		change()
	}
	tell := func(text string) { locked(func() { w.unseen = append(w.unseen, text) }) }
	go page.EachEvent(
		func(e *proto.NetworkRequestWillBeSent) {
			if e.Type != proto.NetworkResourceTypeEventSource {
				locked(func() { w.requests[e.RequestID] = time.Now() })
			}
		},
		func(e *proto.NetworkLoadingFinished) { locked(func() { delete(w.requests, e.RequestID) }) },
		func(e *proto.NetworkLoadingFailed) { locked(func() { delete(w.requests, e.RequestID) }) },
		func(e *proto.PageJavascriptDialogOpening) {
			if e.Type != proto.PageDialogTypeBeforeunload {
				tell(fmt.Sprintf("The browser's own %s box said %q, and was dismissed. To accept it, put accept before that line.", e.Type, e.Message))
			}
		},
		func(*proto.PageWindowOpen) { tell("A new tab opened. It cannot be driven, so leave it out of tests.") },
	)()
	return w
}

func (w *watcher) loading() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, sent := range w.requests {
		if time.Since(sent) < longPoll {
			return true
		}
	}
	return false
}

func (w *watcher) takeUnseen() (unseen []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	unseen, w.unseen = w.unseen, nil
	return unseen
}

// settle waits until the page has been the same, with no request under way, for so long.
func (v *visit) settle(quiet time.Duration) {
	var last note
	for started, since := time.Now(), time.Now(); time.Since(since) < quiet && time.Since(started) < settleLimit; {
		time.Sleep(100 * time.Millisecond)
		if now := v.note(); now.Busy || v.watcher.loading() || !reflect.DeepEqual(now, last) {
			last, since = now, time.Now()
		}
	}
}

func pause(page *rod.Page, ms float64) error {
	select {
	case <-time.After(time.Duration(ms) * time.Millisecond):
		return nil
	case <-page.GetContext().Done():
		return page.GetContext().Err()
	}
}
