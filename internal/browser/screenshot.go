package browser

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"math"
	"time"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
)

const (
	// screenshotLimit bounds the wait for a frame to be drawn.
	screenshotLimit = 30 * time.Second
	// retakeLimit outlasts the animation of a dialog or a drawer that holds a secret.
	retakeLimit = time.Second
)

// Screenshot returns the current tab's viewport as a PNG. Secrets are painted
// over in the image; the page is not touched.
func (s *Session) Screenshot(ctx context.Context) ([]byte, error) {
	s.FindCredentials(ctx)
	// For a moment a page may be between two documents, or a secret on its way.
	for tries, start := 1, time.Now(); ; tries++ {
		shot, err := s.screenshot(ctx)
		if err == nil {
			return shot, nil
		}
		passing := errors.Is(err, protocol.ErrGone) || errors.Is(err, errSecretMoves)
		if !passing || tries > 3 && time.Since(start) > retakeLimit || sleep(ctx, pollEvery) != nil {
			return nil, fmt.Errorf("cannot take a screenshot: %w", err)
		}
	}
}

func (s *Session) screenshot(ctx context.Context) ([]byte, error) {
	top, err := s.mainFrame(ctx)
	if err != nil {
		return nil, err
	}
	declared := s.secrets.JSON() != ""
	if !declared && s.secrets.FoundJSON() == "" {
		return top.tab.capture(ctx)
	}
	secrets, err := watchSecrets(ctx, top, nil)
	if err != nil {
		return nil, err
	}
	shot, captureErr := top.tab.capture(ctx)
	boxes, err := secrets.end(ctx)
	if !declared && !secrets.sawAny() { // a session cookie alone must not cost a busy page its picture
		return shot, captureErr
	}
	if err = cmp.Or(captureErr, err); err != nil {
		return nil, err
	}
	if len(boxes) == 0 {
		return shot, nil
	}
	return paintOver(shot, boxes, secrets.Width)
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
