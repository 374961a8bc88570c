package browser

// A compared picture must also show what a person would scroll to. This file scrolls through each pane (a box that scrolls), takes a
// screenshot of each piece, and lays the pieces out below the main picture. inpage/panes.js does the scrolling.

import (
	"encoding/json"
	"fmt"
	"image"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
	"github.com/prettyplay/prettyplay/internal/op"
)

const (
	// mostPieces bounds the screenshots that one picture is made of, since a list may have no end.
	mostPieces = 60
	// sheetGap is the clear space above each sheet, in pixels.
	sheetGap = 16
)

// roll is a pane, a frame or an element that does not show all at once, so it is "unrolled": scrolled and taken piece by piece.
type roll struct {
	name string
	// path leads from the top document to it, through the elements of frames.
	path []rollPart
	// within is the element that the picture is of, or 0 for the whole document. view is that document's place in the tab.
	within int
	view   json.RawMessage
	// onlyNew says that the main picture already shows all of it, so only content that appears on scrolling is added.
	onlyNew bool
}

func (what roll) last() rollPart { return what.path[len(what.path)-1] }

// piecePart is the place of a piece in the document of its roll.
type piecePart struct {
	rollPart
	Piece box `json:"piece"`
}

// rollPart is one step of a roll's path: a PaneSubject of inpage/panes.js, with its frame.
type rollPart struct {
	frame   *frame
	Element int    `json:"element"`
	Kind    string `json:"kind"`
}

// wholeOf returns the subject of a picture as a roll.
func (r *run) wholeOf(s subject) (whole roll, err error) {
	whole = roll{name: s.Name, within: s.Element, view: s.at.view, onlyNew: !s.Cut}
	for _, door := range s.at.above {
		whole.path = append(whole.path, rollPart{door.frame, door.element, "frame"})
	}
	part := rollPart{s.at.frame, s.Element, "box"}
	if s.Element == 0 {
		whole.name, part.Kind = "the page", "content"
		err = r.call(part.frame, &part.Element, "paneOfPage")
	}
	whole.path = append(whole.path, part)
	return whole, err
}

// rollsOf is [run.rollsIn] for a picture's subject. The subject is a roll too if it is cut off, or draws more when scrolled.
func (r *run) rollsOf(s subject, top *frame) (rolls []roll, undrawn []box, err error) {
	page, err := top.areas(r.ctx)
	if err != nil {
		return nil, nil, err
	}
	whole, err := r.wholeOf(s)
	if err != nil {
		return nil, nil, err
	}
	rolls, undrawn, err = r.rollsIn(whole.path[:len(whole.path)-1], s.at.frame, s.Element, s.at.view, page.Viewport, nil)
	if err != nil || s.Cut {
		return slices.Insert(rolls, 0, whole), undrawn, err
	}
	var drawsMore bool
	if err = r.call(s.at.frame, &drawsMore, "listNoteDrawn", r.token, whole.last()); drawsMore && s.at.frame == top {
		rolls = append(rolls, whole)
	}
	return rolls, undrawn, err
}

// rollsIn lists the panes inside the element within, or the whole document for 0, in the frame that path leads to. It lists no pane
// twice. If after is set, it lists only the next pane that appeared with that piece.
//
// A browser draws a frame of another origin or process only while it is in the viewport. So such a frame outside the viewport
// becomes a roll, and undrawn has its area, to be masked in the main picture.
func (r *run) rollsIn(path []rollPart, f *frame, within int, view json.RawMessage, viewport box, after *piecePart) (rolls []roll, undrawn []box, err error) {
	var found []struct {
		Element int
		Name    string
		Area    box
		View    json.RawMessage // of the document in a frame
		Foreign bool            // that has another origin
	}
	if err := r.call(f, &found, "panesIn", r.token, within, view, after); err != nil {
		return nil, nil, err
	}
	for _, each := range found {
		as := func(kind string) roll {
			return roll{name: each.Name, path: append(slices.Clip(path), rollPart{f, each.Element, kind}), within: within, view: view}
		}
		if each.View == nil {
			rolls = append(rolls, as("content"))
			continue
		}
		child, err := f.child(r.ctx, each.Element)
		if err != nil {
			return nil, nil, err
		} else if child == nil {
			continue
		}
		if (each.Foreign || child.doc.Remote()) && !each.Area.empty() && !viewport.holds(each.Area) {
			rolls, undrawn = append(rolls, as("box")), append(undrawn, each.Area)
		}
		inner, innerUndrawn, err := r.rollsIn(as("frame").path, child, 0, each.View, viewport, nil)
		if err != nil {
			return nil, nil, err
		}
		rolls, undrawn = append(rolls, inner...), append(undrawn, innerUndrawn...)
	}
	return rolls, undrawn, nil
}

// sheets is the picture being put together. The first sheet is the main screenshot, and each roll adds one below it.
type sheets struct {
	pieces []placedPiece
	size   image.Point
}

type placedPiece struct {
	image *image.NRGBA
	at    image.Point
}

func (s *sheets) add(piece *image.NRGBA, at image.Point) {
	s.pieces = append(s.pieces, placedPiece{piece, at})
	s.size = image.Pt(max(s.size.X, at.X+piece.Rect.Dx()), max(s.size.Y, at.Y+piece.Rect.Dy()))
}

// joined leaves transparent what no piece covers.
func (s *sheets) joined() *image.NRGBA {
	if len(s.pieces) == 1 {
		return s.pieces[0].image
	}
	all := image.NewNRGBA(image.Rectangle{Max: s.size})
	for _, p := range s.pieces {
		for y := range p.image.Rect.Dy() { // package draw would round the colour of the masks, which is not opaque
			copy(all.Pix[all.PixOffset(p.at.X, p.at.Y+y):], p.image.Pix[y*p.image.Stride:][:4*p.image.Rect.Dx()])
		}
	}
	return all
}

// unroll adds the sheet of a roll. It is measured anew for each row, since a list may grow as it is scrolled.
func (r *run) unroll(what roll, onto *sheets) (outcome, error) {
	if _, o, err := r.loadRows(what); err != nil || !o.ok() {
		return o, err
	}
	gap, reached := sheetGap, false
	for y, end := 0.0, math.Inf(1); ; {
		across, down, err := r.measureRoll(what)
		if err != nil || y > min(down.Length, end)-1 {
			return outcome{}, err
		}
		if what.onlyNew { // a masked list may grow for ever without adding a piece, so fix the end now
			end = min(end, down.Length)
		}
		at, rowShows := image.Pt(0, onto.size.Y+gap), false
		for x := 0.0; x <= across.Length-1; x += across.step() {
			part := box{x, y, min(x+across.step(), across.Length), min(y+down.step(), down.Length)}
			shown, o, err := r.reveal(what, part)
			if err != nil || !o.ok() {
				return o, err
			} else if shown.empty() { // no scrolling shows it, as in a drawer that is closed
				continue
			}
			rowShows, reached = true, true
			if wanted, o, err := r.isWanted(what, shown); err != nil || !o.ok() {
				return o, err
			} else if !wanted {
				continue
			}
			left := math.Ceil((down.Length-y)/down.step())*math.Ceil(across.Length/across.step()) - math.Round(x/across.step())
			if float64(len(onto.pieces)-1)+left > mostPieces || onto.size.X*onto.size.Y > mostPixels {
				return tooFar(what), nil
			}
			piece, o, err := r.shootCompared(what.path[0].frame, func(areas) box { return shown }, nil)
			if err != nil || !o.ok() {
				return o, err
			}
			onto.add(piece, at)
			at.X, gap = at.X+piece.Rect.Dx(), 0
			if o, err := r.unrollAppeared(what, part, onto); err != nil || !o.ok() {
				return o, err
			}
		}
		if y = min(y+down.step(), down.Length); !rowShows && (reached || y > down.Window) {
			return outcome{}, nil
		}
	}
}

func tooFar(what roll) outcome {
	reason := fmt.Sprintf(`%s scrolls too far to be compared: that would take over %d screenshots; leave it out with "apart from", or check a smaller part`, what.name, mostPieces)
	return outcome{Cause: op.Changed, Reason: reason, Final: true}
}

// isWanted reports whether a piece that shows adds to the picture.
func (r *run) isWanted(what roll, shown box) (wanted bool, o outcome, err error) {
	var why string
	if err := r.call(what.last().frame, &why, "paneOutOfReach", what.last()); err != nil {
		return false, o, err
	} else if why != "" {
		return false, outcome{Cause: op.Changed, Reason: what.name + " cannot be compared: " + why + `, or leave it out with "apart from"`, Final: true}, nil
	}
	if !what.onlyNew {
		return true, o, nil
	}
	if _, o, err := r.findMasks(); err != nil || !o.ok() {
		return false, o, err
	}
	err = r.call(what.last().frame, &wanted, "listDrewMore", r.token, what.last(), shown)
	return wanted, o, err
}

// unrollAppeared adds the panes that appeared when a piece of a roll was scrolled into view.
func (r *run) unrollAppeared(what roll, part box, onto *sheets) (outcome, error) {
	for last := what.last(); ; {
		now := piecePart{rollPart: last}
		if err := r.call(last.frame, &now.Piece, "paneReveal", last, part); err != nil {
			return outcome{}, err
		}
		page, err := what.path[0].frame.areas(r.ctx)
		if err != nil {
			return outcome{}, err
		}
		rolls, _, err := r.rollsIn(what.path[:len(what.path)-1], last.frame, what.within, what.view, page.Viewport, &now)
		if err != nil || len(rolls) == 0 {
			return outcome{}, err
		}
		for _, each := range rolls {
			if o, err := r.unroll(each, onto); err != nil || !o.ok() {
				return o, err
			}
			if err := r.call(each.last().frame, nil, "paneScrollBack", r.token, each.last()); err != nil { // the next piece may show it too
				return outcome{}, err
			}
		}
		if _, o, err := r.reveal(what, part); err != nil || !o.ok() {
			return o, err
		}
	}
}

// extent measures a roll along one axis: its full length, how much shows at once, and how much of that no sticky bar covers.
type extent struct{ Length, Window, Clear float64 }

// step is the length of a piece. It keeps away from the edges of a pane, where shadows and buttons float.
// A multiple of 8 CSS pixels is a whole number of pixels on every device.
func (e extent) step() float64 {
	if e.Length <= e.Clear+1 {
		return e.Length
	}
	return max(8, math.Floor(e.Clear*3/4/8)*8)
}

// measureRoll returns a roll's extents, which are zero if it has left the page.
func (r *run) measureRoll(what roll) (across, down extent, err error) {
	all := [2]extent{{Window: math.Inf(1), Clear: math.Inf(1)}, {Window: math.Inf(1), Clear: math.Inf(1)}}
	for _, part := range what.path {
		var sides []extent
		if err := r.call(part.frame, &sides, "paneMeasure", part); err != nil || sides == nil {
			return extent{}, extent{}, err
		}
		for i, side := range sides {
			all[i] = extent{side.Length, min(all[i].Window, side.Window), min(all[i].Clear, side.Clear)}
		}
	}
	return all[0], all[1], nil
}

// reveal scrolls a piece of a roll into the viewport, waits until it is drawn there, and returns its place.
func (r *run) reveal(what roll, piece box) (shown box, o outcome, err error) {
	earlier, last := r.openRequests(), what.last()
	if err := r.call(last.frame, nil, "listNoteState", r.token); err != nil {
		return box{}, outcome{}, err
	}
	var timers []int // those pending just after the first scroll; later ones are not waited for
	heard := false
	for deadline, drawn := time.Now().Add(max(r.op.Timeout, stuckAfter)), false; ; {
		now := piece
		for _, part := range slices.Backward(what.path) {
			var above box
			if err := r.call(part.frame, &above, "paneReveal", part, now); err != nil || above.empty() {
				return box{}, outcome{}, err
			}
			now = above
		}
		loading, err := r.bringToRest()
		if err != nil {
			return box{}, outcome{}, err
		}
		for id, q := range r.openRequests() { // a list fetches its rows as it is scrolled
			if _, old := earlier[id]; !old && !r.s.inBackground(q) {
				loading = withoutQuery(q.url)
			}
		}
		var pending []int
		if err := r.call(last.frame, &pending, "listTimers", r.token, last); err != nil {
			return box{}, outcome{}, err
		}
		if !heard && !shown.empty() {
			timers, heard = pending, true
		}
		if slices.ContainsFunc(pending, func(id int) bool { return slices.Contains(timers, id) }) {
			loading = what.name
		}
		switch late := time.Now().After(deadline); {
		case drawn && loading == "" && now.holds(shown) && shown.holds(now):
			return now, outcome{}, nil
		case late && loading != "":
			return box{}, outcome{Cause: op.Changed, Reason: loading + " is still loading"}, nil
		case late && drawn:
			return box{}, outcome{Cause: op.Changed, Reason: what.name + " keeps moving"}, nil
		}
		if err := r.pointAgain(); err != nil {
			return box{}, outcome{}, err
		}
		for _, part := range what.path {
			if err := part.frame.awaitDrawn(r.ctx); err != nil {
				return box{}, outcome{}, err
			}
		}
		shown, drawn = now, loading == ""
	}
}

// pointAgain nudges the pointer, so that :hover moves at once to what was scrolled under it. A browser may otherwise delay that.
func (r *run) pointAgain() error {
	if err := r.take(); err != nil {
		return err
	}
	defer r.yield()
	in := r.tab.input
	if in.at == (point{}) || in.buttons != 0 { // it has not been used, or is dragging
		return nil
	}
	move := func(to point) protocol.Input {
		return protocol.Mouse{Action: protocol.Move, At: to, Button: "none", Modifiers: in.modifiers()}
	}
	// Firefox drops a move that goes nowhere.
	return r.tab.await(r.ctx, r.tab.send([]protocol.Input{move(point{X: math.Abs(in.at.X - 1), Y: in.at.Y}), move(in.at)}), time.Now().Add(stuckAfter))
}

func (r *run) openRequests() map[string]request {
	r.s.mu.Lock()
	defer r.s.mu.Unlock()
	return maps.Clone(r.tab.requests.open)
}

func (s *Session) inBackground(q request) bool {
	return s.backgroundRequests != nil && s.backgroundRequests.MatchString(q.method+" "+q.url)
}
