package browser

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/op"
)

// downloads are those of a session. Their files stay in the browser's scratch folder until it closes.
type downloads struct {
	all    []*download
	asked  int  // how many were asked for by a link and have not begun
	gaveUp bool // Downloads stopped waiting for one of those
	// latest names the file that has come since the last input.
	latest string
}

type download struct {
	op.Download
	ended bool
	path  string // empty unless it was completed
}

func (ds *downloads) where(fits func(*download) bool) *download {
	if i := slices.IndexFunc(ds.all, fits); i >= 0 {
		return ds.all[i]
	}
	return nil
}

func (ds *downloads) byID(id string) *download {
	return ds.where(func(d *download) bool { return d.ID == id })
}

// leaveTraces reports whether a download may still bring a file or a cookie, or may have brought headers that the
// browser remembers. We are not told a download's headers, so every HTTP download counts.
func (ds *downloads) leaveTraces() bool {
	return ds.asked > 0 || ds.gaveUp || ds.where(func(d *download) bool { return !d.ended || strings.HasPrefix(d.URL, "http") }) != nil
}

func (s *Session) onDownloadEvent(event protocol.Event) {
	s.update(func() {
		switch e := event.(type) {
		case protocol.DownloadStarted:
			s.onDownload(e)
		case protocol.DownloadEnded:
			s.onDownloadEnded(e)
		}
	})
}

func (s *Session) onDownload(e protocol.DownloadStarted) {
	t := s.tabWhere(func(t *tab) bool { return t.urls[e.Frame] != "" || t.frames[e.Frame] != nil })
	if t == nil {
		return
	}
	if t.requests.download = ""; e.Frame == t.id {
		t.pending = nil
	}
	if t.opener != nil && !t.announced { // a tab that was opened only to download
		t.downloaded, t = true, t.opener
	}
	d := &download{Download: op.Download{ID: e.ID, URL: e.URL, SuggestedFilename: e.SuggestedFilename}}
	s.downloads.all, s.downloads.asked = append(s.downloads.all, d), max(s.downloads.asked-1, 0)
	s.downloads.latest = e.SuggestedFilename
	t.emit("download", d.Download)
}

func (r *run) forgetDownload() {
	r.s.mu.Lock()
	defer r.s.mu.Unlock()
	r.s.downloads.latest = ""
}

// JustDownloaded returns the name of the file that has been downloaded since the last input, if any.
func (s *Session) JustDownloaded() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.downloads.latest
}

func (s *Session) onDownloadEnded(e protocol.DownloadEnded) {
	if d := s.downloads.byID(e.ID); d != nil {
		d.ended, d.path = true, e.Path
	}
}

func (s *Session) removeDownloads() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, d := range s.downloads.all {
		if d.path != "" {
			_ = os.Remove(d.path) // or else it goes with the browser's profile
		}
	}
}

// Download is a file that a page has downloaded.
type Download struct {
	Name    string
	Content []byte
	URL     string
}

const maxDownload = 100 << 20

// Downloads returns the completed downloads, after waiting for those under way.
func (s *Session) Downloads(ctx context.Context) ([]Download, error) {
	if s.browser.process == nil {
		return nil, fmt.Errorf("%w: a remote browser (browser.endpoint) does not save downloads, so Downloads cannot read them; "+
			"check the file's name in a sentence, or use a local browser", failure.ErrConfig)
	}
	s.CatchUp(ctx)
	// Whether a link or a new tab leads to a download is known only when its answer begins.
	err := s.until(ctx, time.Now().Add(s.settings.ActionTimeout), func() bool {
		return s.downloads.asked == 0 && s.tabWhere(func(t *tab) bool {
			return !t.closed && (t.pending != nil || t.opener != nil && !t.announced && !t.downloaded)
		}) == nil
	})
	if err != nil && !errors.Is(err, errLate) {
		return nil, err
	}
	var open *download
	var all []*download
	err = s.until(ctx, forever(), func() bool {
		s.downloads.gaveUp = s.downloads.gaveUp || s.downloads.asked > 0
		s.downloads.asked, all = 0, s.downloads.all
		open = s.downloads.where(func(d *download) bool { return !d.ended })
		return open == nil
	})
	if err != nil {
		return nil, fmt.Errorf("the download of %q has not ended: %w", open.SuggestedFilename, err)
	}
	var files []Download
	for _, d := range all {
		if d.path == "" {
			continue
		}
		if info, err := os.Stat(d.path); err == nil && info.Size() > maxDownload {
			return nil, fmt.Errorf("%w: the download %q is over the limit of %d MB that Downloads reads", failure.ErrAuthoring, d.SuggestedFilename, maxDownload>>20)
		}
		content, err := os.ReadFile(d.path)
		if err != nil {
			return nil, browserFault(fmt.Errorf("cannot read the download %q: %w", d.SuggestedFilename, err))
		}
		files = append(files, Download{d.SuggestedFilename, content, d.URL})
	}
	return files, nil
}

func (r *run) downloadFailure() (any, error) {
	if r.s.browser.process == nil {
		return nil, r.fail(op.Refused, "a remote browser (browser.endpoint) reports a download but does not save it, so only its url() and suggestedFilename() can be checked")
	}
	id := arg[op.Download](r, 0).ID
	var d *download
	deadline := r.deadline
	if r.op.Timeout == 0 {
		deadline = forever()
	}
	err := r.s.until(r.ctx, deadline, func() bool {
		d = r.s.downloads.byID(id)
		return d == nil || d.ended
	})
	if err != nil || d != nil && d.path != "" {
		return nil, err
	}
	return "canceled", nil
}

func (r *run) cancelDownload() (any, error) {
	return nil, r.await(r.s.context.CancelDownload(arg[op.Download](r, 0).ID))
}
