package browser

// Finds what a screenshot must paint over. inpage/cover.js does it for one
// document, and this file puts the frames of a tab together.

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"
)

var errSecretMoves = errors.New("a secret keeps moving, or the page changes too fast to tell, so it cannot be painted over")

// redrawLimit bounds the wait for a frame in another process to be drawn.
const redrawLimit = time.Second

// cover is an area to paint over.
type cover struct {
	box
	// frame names a frame that is painted over entirely, because we could not find out where it shows a secret.
	frame string
}

// secretWatch is where a document showed secrets when its watch began.
type secretWatch struct {
	frame  *frame
	Watch  int
	Boxes  []box
	Frames []watchedFrame
}

type watchedFrame struct {
	Element int
	View    json.RawMessage
	Name    string
	// Box is the part of the frame that the scrolling panes around it do not clip. Drawn says that this
	// part is rendered, and Visible that it is also in the viewport.
	Box            box
	Drawn, Visible bool
	inside         *secretWatch // nil if it could not be examined
}

// watchSecrets begins to watch a document and the frames inside it. The caller must call end.
// Beyond says that the picture will show more than the viewport.
func watchSecrets(ctx context.Context, f *frame, view json.RawMessage, beyond bool) (*secretWatch, error) {
	w := &secretWatch{frame: f}
	begun := f.start("coverBegin", view, f.tab.s.secrets.FoundJSON())
	if err := f.result(ctx, begun, time.Now().Add(stuckAfter), w); err != nil {
		go func() { // a page that answers late would be watched for ever
			answer, _ := begun.Result()
			if late, err := decode[secretWatch]([]byte(answer)); err == nil && late.Watch != 0 {
				f.start("coverEnd", late.Watch)
			}
		}()
		return nil, err
	}
	for i := range w.Frames {
		inner := &w.Frames[i]
		child, err := f.child(ctx, inner.Element)
		if err != nil || child == nil {
			continue
		}
		inner.inside, err = watchSecrets(ctx, child, inner.View, beyond)
		if err == nil && (inner.Visible || beyond && inner.Drawn) && child.doc.Remote() && !inner.inside.awaitRedraw(ctx) {
			_, _ = inner.inside.end(ctx)
			inner.inside = nil
		}
	}
	return w, nil
}

// sawAny reports whether the document or a frame in it showed a secret when the watch began.
func (w *secretWatch) sawAny() bool {
	return w != nil && (len(w.Boxes) > 0 || slices.ContainsFunc(w.Frames, func(f watchedFrame) bool { return f.inside.sawAny() }))
}

// awaitRedraw reports whether the document has been drawn since its watch began. A screenshot
// does not wait for other processes, and could show a secret that their page has just removed.
func (w *secretWatch) awaitRedraw(ctx context.Context) bool {
	for deadline := time.Now().Add(redrawLimit); time.Now().Before(deadline); {
		var drawn int
		if sleep(ctx, pollEvery) != nil || w.frame.call(ctx, &drawn, "coverFramesDrawn", w.Watch) != nil {
			return false
		}
		if drawn >= 2 { // the second frame begins only once the first has been handed over
			return true
		}
	}
	return false
}

// end returns the areas that may have shown a secret at any moment of the watch, or errSecretMoves.
func (w *secretWatch) end(ctx context.Context) ([]cover, error) {
	var changes struct {
		SecretMoved bool
		MovedFrames map[int]bool
	}
	err := w.frame.call(ctx, &changes, "coverEnd", w.Watch)
	var covers []cover
	for _, b := range w.Boxes {
		covers = append(covers, cover{box: b})
	}
	moved := changes.SecretMoved
	for _, inner := range w.Frames {
		within := inner.end(ctx)
		covers = append(covers, within...)
		moved = moved || len(within) > 0 && changes.MovedFrames[inner.Element]
		delete(changes.MovedFrames, inner.Element)
	}
	if moved || len(changes.MovedFrames) > 0 { // the frames still in the map are new, and were not examined
		return nil, cmp.Or(err, errSecretMoves)
	}
	return covers, err
}

// end covers the whole frame if there is any doubt about what it showed.
func (f watchedFrame) end(ctx context.Context) []cover {
	if f.inside != nil {
		if covers, err := f.inside.end(ctx); err == nil {
			return covers
		}
	}
	if !f.Drawn {
		return []cover{{}} // paints nothing, but makes the caller fail if the frame moves or appears
	}
	return []cover{{f.Box, f.Name}}
}
