package browser

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

const (
	// snapshotTries bounds the attempts on a page that keeps navigating.
	snapshotTries = 5
	// snapshotNesting is how many frames deep a snapshot goes.
	snapshotNesting = 4
	// snapshotFrames is how many frames of one document it reads.
	snapshotFrames = 20
	// frameTimeout is how long a stuck frame, such as an advertisement, may hold up the rest.
	// It ends before the whole tab would be taken for stuck.
	frameTimeout = stuckAfter - time.Second
)

// Snapshot returns the accessibility tree of the current tab, through frames
// and open shadow roots, in at most snapshot_size bytes. When it has to fold,
// it spares what mention speaks of. docs/internals/snapshot.md describes the format.
func (s *Session) Snapshot(ctx context.Context, mention string) (string, error) {
	size := cmp.Or(s.settings.SnapshotSize, config.Defaults().SnapshotSize)
	request := outlineRequest{Mention: mention, Size: size, Origin: config.Origin(cmp.Or(s.settings.AppURL, s.URL()))}
	request.Terms, request.Positions = sentence.Mentions(mention)
	var lines []string
	err := s.onSteadyPage(ctx, func(f *frame) (err error) {
		lines, err = f.outlineWithFrames(ctx, request, snapshotNesting)
		return err
	})
	if err != nil {
		return "", err
	}
	if len(lines) == 0 {
		lines = []string{"(the page is empty)"}
	}
	// The page has masked secrets in each text. This catches those that only a whole line spells. It may
	// add length, so cut after.
	return cutToLines(s.secrets.Redact(strings.Join(lines, "\n")), size), nil
}

// onSteadyPage calls read on the top document of the current tab, and again on the next document if the page navigates meanwhile.
func (s *Session) onSteadyPage(ctx context.Context, read func(*frame) error) error {
	for try := 1; ; try++ {
		f, err := s.mainFrame(ctx)
		if err == nil {
			err = read(f)
		}
		if errors.Is(err, protocol.ErrGone) && try < snapshotTries {
			if err = sleep(ctx, time.Duration(try)*50*time.Millisecond); err == nil {
				continue
			}
		}
		return s.redact(err)
	}
}

// outlineRequest is the argument of the in-page takeSnapshot.
type outlineRequest struct {
	Mention   string   `json:"mention"`
	Terms     []string `json:"terms,omitempty"`
	Positions []int    `json:"positions,omitempty"`
	Size      int      `json:"size"`
	Depth     int      `json:"depth"`
	Origin    string   `json:"origin"`
}

// outline is the snapshot of one document, without the content of its frames.
type outline struct {
	Lines  []string
	Frames []frameLine
	// Unprinted are locators that Go must print and send back. The page needs their length to decide which lines fit.
	Unprinted []op.Locator
}

// frameLine is where a frame stands in an outline.
type frameLine struct {
	Line, Depth, Element int
	Indent               string // of its content
}

// outlineWithFrames returns the lines of f, with each frame's lines inserted after that frame. If not
// all fit, f gets at least half of the room, and so do its frames together.
func (f *frame) outlineWithFrames(ctx context.Context, request outlineRequest, nesting int) ([]string, error) {
	if err := f.noteListeners(ctx, clickEvents); err != nil {
		return nil, err
	}
	own, err := f.outline(ctx, request)
	if err != nil {
		return nil, err
	}
	inner := request
	inner.Size = max(request.Size-sizeOfLines(own.Lines), request.Size/2)
	contents, used := f.outlineFrames(ctx, own.Frames, inner, nesting)
	if sizeOfLines(own.Lines)+used > request.Size {
		request.Size -= used
		if own, err = f.outline(ctx, request); err != nil {
			return nil, err
		}
	}
	for _, at := range slices.Backward(own.Frames) {
		own.Lines = slices.Insert(own.Lines, at.Line+1, contents[at.Element]...)
	}
	return own.Lines, context.Cause(ctx)
}

var clickEvents = []string{"click", "dblclick", "contextmenu", "mousedown", "pointerdown"}

// asksAboutListeners gives the events that a function of inpage/inspect needs the listeners of.
var asksAboutListeners = map[string][]string{
	"inspectThings":       clickEvents,
	"inspectBeforeTyping": {"keydown", "keypress", "keyup"},
	"inspectTypedField":   {"change", "blur", "focusout"},
}

// noteListeners tells the in-page code which elements the page listens to for
// some events. A bare div with a listener shows no other sign of being a control.
func (f *frame) noteListeners(ctx context.Context, events []string) error {
	var embeds []int
	if err := f.callSnapshot(ctx, &embeds, "keepFrameElements"); err != nil {
		return err
	}
	return f.tab.await(ctx, f.doc.NoteListeners(events, embeds), time.Now().Add(stuckAnyway))
}

// outline needs the in-page snapshot code, which noteListeners has loaded.
func (f *frame) outline(ctx context.Context, request outlineRequest) (o outline, err error) {
	err = f.result(ctx, f.start("takeSnapshot", request), time.Now().Add(stuckAnyway), &o)
	for err == nil && len(o.Unprinted) > 0 {
		sources := make([]string, len(o.Unprinted))
		for i, locator := range o.Unprinted {
			sources[i] = locator.Chain()
		}
		o = outline{}
		err = f.result(ctx, f.start("finishSnapshot", sources), time.Now().Add(stuckAnyway), &o)
	}
	return o, err
}

// outlineFrames returns the lines of each frame by its element, and their size.
// Small frames are shown whole, and the large ones share what that leaves.
func (f *frame) outlineFrames(ctx context.Context, frames []frameLine, request outlineRequest, nesting int) (contents map[int][]string, used int) {
	contents = map[int][]string{}
	for i, at := range frames {
		contents[at.Element] = []string{at.Indent + "… folded"}
		if nesting > 0 && i < snapshotFrames {
			contents[at.Element] = f.outlineFrame(ctx, at, request, nesting)
		}
	}
	bySize := slices.SortedStableFunc(slices.Values(frames), func(a, b frameLine) int {
		return sizeOfLines(contents[a.Element]) - sizeOfLines(contents[b.Element])
	})
	for i, at := range bySize {
		share := request
		share.Size = (request.Size - used) / (len(bySize) - i)
		if lines := contents[at.Element]; len(lines) > 1 && sizeOfLines(lines) > share.Size {
			contents[at.Element] = f.outlineFrame(ctx, at, share, nesting)
		}
		used += sizeOfLines(contents[at.Element])
	}
	return contents, used
}

// outlineFrame returns the lines of one frame of f. A frame that cannot be read does not fail the page.
func (f *frame) outlineFrame(ctx context.Context, at frameLine, request outlineRequest, nesting int) []string {
	ctx, cancel := context.WithTimeout(ctx, frameTimeout)
	defer cancel()
	child, err := f.child(ctx, at.Element)
	if err == nil && child != nil {
		request.Depth = at.Depth + 1
		var lines []string
		if lines, err = child.outlineWithFrames(ctx, request, nesting-1); err == nil {
			return lines
		}
	}
	if err == nil || errors.Is(err, protocol.ErrGone) {
		return []string{at.Indent + "… still loading"}
	}
	return []string{at.Indent + "… not responding"}
}

func sizeOfLines(lines []string) (size int) {
	for _, line := range lines {
		size += len(line) + 1
	}
	return size
}

// cutToLines drops whole lines from the end of text until it fits size, and marks the cut.
func cutToLines(text string, size int) string {
	const mark = "… the rest folded"
	if len(text) <= size {
		return text
	}
	head := text[:max(0, size-len(mark))]
	return head[:strings.LastIndexByte(head, '\n')+1] + mark
}
