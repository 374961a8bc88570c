package browser

import (
	"context"

	"github.com/prettyplay/prettyplay/internal/page"
)

// Model returns all that the current tab shows: the nodes of the snapshot, with none folded.
func (s *Session) Model(ctx context.Context) (m page.Model, err error) {
	err = s.onSteadyPage(ctx, func(f *frame) (err error) {
		m, err = f.model(ctx, 0, snapshotNesting)
		return err
	})
	m.Reword(s.secrets.Redact)
	return m, err
}

// model returns the nodes of f, with each frame's nodes inserted after that frame. A frame that cannot be read stays empty.
func (f *frame) model(ctx context.Context, depth, nesting int) (m page.Model, err error) {
	var own struct {
		Document string
		Nodes    page.Model
	}
	if err = f.noteListeners(ctx, clickEvents); err == nil {
		err = f.callSnapshot(ctx, &own, "listNodes")
	}
	frames := 0
	for _, n := range own.Nodes {
		n.Document, n.Depth = f.id+" "+own.Document, n.Depth+depth
		m = append(m, n)
		if n.Role == "iframe" && nesting > 0 && frames < snapshotFrames {
			frames++
			m = append(m, f.modelOfFrame(ctx, n, nesting-1)...)
		}
	}
	return m, err
}

func (f *frame) modelOfFrame(ctx context.Context, at page.Node, nesting int) page.Model {
	ctx, cancel := context.WithTimeout(ctx, frameTimeout)
	defer cancel()
	child, err := f.child(ctx, int(at.Key))
	if err != nil || child == nil {
		return nil
	}
	m, _ := child.model(ctx, at.Depth+1, nesting)
	return m
}
