package builtin

import (
	"errors"
	"slices"

	"github.com/prettyplay/prettyplay/internal/match"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

func (l *look) drag(r reading) (answer, error) {
	other, kind := sentence.Scoped(r.Slot("other"), r.Slot("scope")), match.Point
	if l.has(other, match.Place) && !r.Has("above") && !r.Has("below") { // a drop belongs on the list, not on its heading
		kind = match.Place
	}
	destination, err := l.find(other, kind)
	if err != nil {
		return answer{}, err
	}
	if r.Has("above") || r.Has("below") {
		return l.dragPast(r, destination)
	}
	a, err := l.on(r.Target(), match.Point, "dragTo", "destination")
	a.code = append(declare("destination", destination.loc), a.code...)
	return a, err
}

// dragPast reads `drag "A" below "B"`: it lets go at that edge of B, and checks where A ends up.
func (l *look) dragPast(r reading, destination thing) (answer, error) {
	h, err := l.find(r.Target(), match.Point)
	if err != nil {
		return answer{}, err
	}
	edge, matcher := "box.height - 1", "toBeGreaterThan"
	if r.Has("above") {
		edge, matcher = "1", "toBeLessThan"
	}
	if a, b := h.Node.Box, destination.Node.Box; a.Top < b.Top+b.Height && b.Top < a.Top+a.Height {
		return answer{}, errors.New(`they stand side by side; write "drag … to …"`)
	}
	return answer{code: slices.Concat(declare("source", h.loc), declare("destination", destination.loc), code{
		"const box = await destination.boundingBox();",
		"await source.dragTo(destination, { targetPosition: { x: box.width / 2, y: " + edge + " } });",
		"const gap = async () => (await source.boundingBox()).y - (await destination.boundingBox()).y;",
		"await expect.poll(gap)." + matcher + "(0);",
	})}, nil
}
