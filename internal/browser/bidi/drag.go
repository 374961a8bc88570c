package bidi

import (
	"github.com/prettyplay/prettyplay/internal/browser/protocol"
	"github.com/prettyplay/prettyplay/internal/browser/wire"
)

// drag is a native drag and drop. Firefox begins it but has no desktop to carry it on, so
// inpage/input.js sends the rest of its events.
type drag struct {
	source *frame
	data   string // JSON, which only the page reads
	over   *frame
}

// CatchDrags has nothing to do: the page always reports them.
func (t *tab) CatchDrags(bool) {}

func (t *tab) carryDrag(e protocol.Drag) error {
	t.browser.mu.Lock()
	d := t.input.drag
	t.browser.mu.Unlock()
	if d == nil {
		return nil
	}
	effect := "none"
	if e.Action != protocol.DragCancel {
		f, at, err := t.frameAt(e.At)
		if err != nil {
			return err
		}
		if d.over != nil && d.over != f {
			d.over.dragStage("leave", nil)
		}
		d.over = f
		stage := map[bool]string{false: "over", true: "drop"}[e.Action == protocol.Drop]
		if effect, err = f.dragStage(stage, []any{d.data, at, e.Modifiers}).Result(); err != nil || e.Action != protocol.Drop {
			return err
		}
	} else if d.over != nil {
		d.over.dragStage("leave", nil)
	}
	// Firefox needs the button released, but a real drag sends the page no mouseup. inpage/input.js swallows it until "end".
	release := &batch{tab: t}
	err := release.add(t.id, "pointer", mouseAction(protocol.Mouse{Action: protocol.Release, Button: "left"}))
	if err == nil {
		err = release.flush()
	}
	if err != nil {
		return err
	}
	return d.source.dragStage("end", []any{effect, e.At}).Err()
}

func (f *frame) dragStage(stage string, args []any) protocol.Reply[string] {
	return value[string](f, "(stage, args) => prettyplayInput[stage](...(JSON.parse(args) ?? []))", text(stage), asJSON(args))
}

// frameAt returns the innermost document at a point, and where the point lies in it.
func (t *tab) frameAt(at protocol.Point) (*frame, protocol.Point, error) {
	for f := t.frameOf(t.id); f != nil; {
		found, err := value[[]remoteValue](f, "at => prettyplayInput.frameAt(JSON.parse(at))", asJSON(at)).Result()
		if err != nil || len(found) == 0 {
			return f, at, err
		}
		window, err := wire.Decode[in]("frame at a point", found[0].Value)
		if err == nil {
			at.X, err = wire.Decode[float64]("frame at a point", found[1].Value)
		}
		if err == nil {
			at.Y, err = wire.Decode[float64]("frame at a point", found[2].Value)
		}
		if err != nil {
			return nil, at, err
		}
		f = t.frameOf(window.Context)
	}
	return nil, at, protocol.ErrGone
}
