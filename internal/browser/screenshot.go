package browser

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"math"
	"slices"
	"time"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
)

// box is a rectangle in the tab's viewport, in CSS pixels.
type box struct{ Left, Top, Right, Bottom float64 }

var errSecretMoves = errors.New("a secret keeps moving on a page that cannot be paused, so it cannot be painted over")

// screenshotLimit bounds the wait for a frame to be drawn.
const screenshotLimit = 30 * time.Second

// Screenshot returns the current tab's viewport as a PNG. Secrets are painted
// over in the image; the page is not touched.
func (s *Session) Screenshot(ctx context.Context) ([]byte, error) {
	// A page may be between two documents for a moment.
	for tries := 3; ; tries-- {
		shot, err := s.screenshot(ctx)
		if err == nil {
			return shot, nil
		}
		passing := errors.Is(err, protocol.ErrGone) || errors.Is(err, errSecretMoves)
		if !passing || tries == 0 || sleep(ctx, pollEvery) != nil {
			return nil, fmt.Errorf("cannot take a screenshot: %w", err)
		}
	}
}

func (s *Session) screenshot(ctx context.Context) ([]byte, error) {
	top, err := s.mainFrame(ctx)
	if err != nil {
		return nil, err
	}
	if s.secrets.JSON() == "" {
		return top.tab.capture(ctx)
	}
	boxes, width, err := secretBoxes(ctx, top, nil)
	if err != nil {
		return nil, err
	}
	shot, err := top.tab.capture(ctx)
	if err != nil {
		return nil, err
	}
	{ // the picture counts only if nothing has moved
		if after, _, err := secretBoxes(ctx, top, nil); err != nil || !slices.Equal(boxes, after) {
			return nil, cmp.Or(err, errSecretMoves)
		}
	}
	if len(boxes) == 0 {
		return shot, nil
	}
	return paintOver(shot, boxes, width)
}

func (t *tab) capture(ctx context.Context) ([]byte, error) {
	t.s.mu.Lock()
	excuse := t.excuse()
	t.s.mu.Unlock()
	limit := screenshotLimit
	if excuse != "" {
		limit = overtime
	}
	// A stuck page draws nothing, and is found out sooner by a question.
	if err := t.await(ctx, t.page.Ping(), time.Now().Add(overtime)); err != nil {
		return nil, err
	}
	return awaitReply(ctx, t, t.page.Screenshot(), time.Now().Add(limit))
}

// secretBoxes returns where a frame and those inside it show secrets, and the width of its viewport.
func secretBoxes(ctx context.Context, f *frame, view json.RawMessage) ([]box, float64, error) {
	var found struct {
		Width  float64
		Boxes  []box
		Frames []struct {
			Element int
			View    json.RawMessage
			Box     box
		}
	}
	if err := f.call(ctx, &found, "coverSecrets", view); err != nil {
		return nil, 0, err
	}
	for _, inner := range found.Frames {
		boxes := []box{inner.Box} // what cannot be examined is covered whole
		if child, err := f.child(ctx, inner.Element); err == nil && child != nil {
			if within, _, err := secretBoxes(ctx, child, inner.View); err == nil {
				boxes = within
			}
		}
		found.Boxes = append(found.Boxes, boxes...)
	}
	return found.Boxes, found.Width, nil
}

func paintOver(shot []byte, boxes []box, viewportWidth float64) ([]byte, error) {
	picture, err := png.Decode(bytes.NewReader(shot))
	if err != nil {
		return nil, err
	}
	canvas := image.NewRGBA(picture.Bounds())
	draw.Draw(canvas, canvas.Bounds(), picture, image.Point{}, draw.Src)
	scale := float64(canvas.Bounds().Dx()) / viewportWidth
	pixel := func(css float64) int { return int(math.Round(css * scale)) }
	const margin = 2 // glyphs overhang their boxes
	for _, b := range boxes {
		area := image.Rect(pixel(b.Left-margin), pixel(b.Top-margin), pixel(b.Right+margin), pixel(b.Bottom+margin))
		draw.Draw(canvas, area, image.Black, image.Point{}, draw.Src)
	}
	var out bytes.Buffer
	err = png.Encode(&out, canvas)
	return out.Bytes(), err
}
