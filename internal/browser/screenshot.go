package browser

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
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
	// longestStrip is the most pixels of a side that a browser is asked for at once. Beyond
	// what its graphics can hold, Chromium repeats the top of the page, and Firefox fails.
	longestStrip = 16000
	// mostPixels keeps the picture of an endless page from taking all memory.
	mostPixels = 100_000_000
)

// box is a rectangle in CSS pixels, from the corner of the tab's viewport.
type box struct {
	Left   float64 `json:"left"`
	Top    float64 `json:"top"`
	Right  float64 `json:"right"`
	Bottom float64 `json:"bottom"`
}

func (b box) width() float64  { return b.Right - b.Left }
func (b box) height() float64 { return b.Bottom - b.Top }
func (b box) empty() bool     { return b.width() < 1 || b.height() < 1 }

func (b box) overlap(other box) box {
	return box{max(b.Left, other.Left), max(b.Top, other.Top), min(b.Right, other.Right), min(b.Bottom, other.Bottom)}
}

// holds reports whether inner lies inside b, give or take a pixel for the rounding of a document's size.
func (b box) holds(inner box) bool {
	return inner.Left > b.Left-1 && inner.Top > b.Top-1 && inner.Right < b.Right+1 && inner.Bottom < b.Bottom+1
}

// areas are the parts of a page that a picture may be of.
type areas struct{ Viewport, Document box }

func viewportOf(a areas) box { return a.Viewport }
func documentOf(a areas) box { return a.Document }

// Screenshot returns the current tab's viewport as a PNG. Secrets are painted
// over in the image, and the page is not touched.
func (s *Session) Screenshot(ctx context.Context) ([]byte, error) {
	s.FindCredentials(ctx)
	return s.retaking(ctx, viewportOf)
}

// FullPageScreenshot is [Session.Screenshot] of all that the page could be scrolled to.
func (s *Session) FullPageScreenshot(ctx context.Context) ([]byte, error) {
	s.FindCredentials(ctx)
	return s.retaking(ctx, documentOf)
}

// retaking takes a screenshot, and tries again after a passing failure. It paints over only the credentials found so far.
func (s *Session) retaking(ctx context.Context, part func(areas) box) ([]byte, error) {
	// For a moment the page may be between two documents, or a secret may be moving.
	for tries, start := 1, time.Now(); ; tries++ {
		picture, err := s.screenshot(ctx, part)
		if err == nil {
			return picture, nil
		}
		passing := errors.Is(err, protocol.ErrGone) || errors.Is(err, errSecretMoves)
		if !passing || tries > 3 && time.Since(start) > retakeLimit || sleep(ctx, pollEvery) != nil {
			return nil, fmt.Errorf("cannot take a screenshot: %w", err)
		}
	}
}

func (s *Session) screenshot(ctx context.Context, part func(areas) box) ([]byte, error) {
	top, err := s.mainFrame(ctx)
	if err != nil {
		return nil, err
	}
	restore, err := top.makeRoom(ctx, part)
	defer restore()
	if err != nil {
		return nil, err
	}
	taken, err := shoot(ctx, top, part)
	if err != nil {
		return nil, err
	}
	return taken.png()
}

// shot is a picture as the browser gave it, whose secrets are not yet painted over.
type shot struct {
	strips [][]byte // PNGs, from the top down
	shows  box
	wanted box // the part of shows to keep
	covers []cover
}

func (f *frame) areas(ctx context.Context) (a areas, err error) {
	err = f.call(ctx, &a, "screenAreas", f.tab.s.screen.Mobile, !f.tab.s.browser.cutsLeftOverflow)
	return a, err
}

// makeRoom prepares the page for the picture of a part that its viewport does not hold. The caller must call restore.
func (f *frame) makeRoom(ctx context.Context, part func(areas) box) (restore func(), err error) {
	if page, err := f.areas(ctx); err != nil || page.Viewport.holds(part(page)) {
		return func() {}, err
	}
	token := f.tab.s.newToken()
	if err = f.call(ctx, nil, "screenRewind", token); err == nil {
		err = f.awaitDrawn(ctx)
	}
	return func() {
		_ = f.awaitDrawn(ctx) // the next operation will run into the same fault, and report it
		f.start("screenRestore", token)
	}, err
}

// shoot takes a part of the page whose main frame is top.
func shoot(ctx context.Context, top *frame, part func(areas) box) (shot, error) {
	s := top.tab.s
	before, err := top.areas(ctx)
	if err != nil {
		return shot{}, err
	}
	wanted := part(before)
	declared := s.secrets.JSON() != ""
	if !declared && s.secrets.FoundJSON() == "" {
		return top.tab.capture(ctx, before, wanted)
	}
	secrets, err := watchSecrets(ctx, top, nil, !before.Viewport.holds(wanted))
	if err != nil {
		return shot{}, err
	}
	taken, captureErr := top.tab.capture(ctx, before, wanted)
	covers, err := secrets.end(ctx)
	if !declared && !secrets.sawAny() { // an unseen session cookie is no reason to fail on a busy page
		return taken, captureErr
	}
	if err = cmp.Or(captureErr, err); err != nil || len(covers) == 0 {
		return taken, err
	}
	// A secret that is fixed to the viewport moves through the document when that is scrolled.
	after, err := top.areas(ctx)
	if err == nil && (after.Viewport != before.Viewport || taken.shows != before.Viewport && after != before) {
		err = errSecretMoves
	}
	taken.covers = covers
	return taken, err
}

// capture asks for more than the viewport only if it must, since a page may notice that.
func (t *tab) capture(ctx context.Context, page areas, wanted box) (shot, error) {
	if page.Viewport.holds(wanted) {
		whole, err := t.captureStrip(ctx, image.Rectangle{})
		return shot{strips: [][]byte{whole}, shows: page.Viewport, wanted: wanted}, err
	}
	doc, round := page.Document, func(css float64) int { return int(math.Round(css)) }
	part := image.Rect(0, 0, round(wanted.width()), round(wanted.height())).Add(image.Pt(round(wanted.Left-doc.Left), round(wanted.Top-doc.Top)))
	part = part.Intersect(image.Rect(0, 0, round(doc.width()), round(doc.height())))
	scale := cmp.Or(t.s.screen.Scale, 2) // that of a real display is not known
	switch width, height := float64(part.Dx())*scale, float64(part.Dy())*scale; {
	case part.Empty():
		return shot{}, misuse("it lies outside the page")
	case width > longestStrip || width*height > mostPixels:
		return shot{}, misuse(fmt.Sprintf("%.0fx%.0f pixels are too many for one picture", width, height))
	}
	taken := shot{shows: box{doc.Left + float64(part.Min.X), doc.Top + float64(part.Min.Y), doc.Left + float64(part.Max.X), doc.Top + float64(part.Max.Y)}}
	taken.wanted = taken.shows
	// A multiple of 8 CSS pixels is a whole number of pixels on every device.
	for y, step := part.Min.Y, int(longestStrip/scale)/8*8; y < part.Max.Y; y += step {
		strip, err := t.captureStrip(ctx, part.Intersect(image.Rect(part.Min.X, y, part.Max.X, y+step)))
		if err != nil {
			return shot{}, err
		}
		taken.strips = append(taken.strips, strip)
	}
	return taken, nil
}

func (t *tab) captureStrip(ctx context.Context, part image.Rectangle) ([]byte, error) {
	t.s.mu.Lock()
	excuse := t.excuse()
	t.s.mu.Unlock()
	limit := screenshotLimit
	if excuse != "" {
		limit = overtime
	}
	// A stuck page draws nothing. A ping finds that out sooner than the screenshot's own timeout would.
	if err := t.await(ctx, t.page.Ping(), time.Now().Add(overtime)); err != nil {
		return nil, err
	}
	return awaitReply(ctx, t, t.page.Screenshot(part), time.Now().Add(limit))
}

func (s shot) png() ([]byte, error) {
	if len(s.strips) == 1 && len(s.covers) == 0 && s.wanted.holds(s.shows) {
		return s.strips[0], nil
	}
	canvas, err := s.painted(color.NRGBA{A: 255})
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, canvas)
	return out.Bytes(), err
}

// painted returns the wanted part, with paint over its secrets and over some more boxes.
func (s shot) painted(paint color.NRGBA, more ...box) (*image.NRGBA, error) {
	var strips []image.Image
	var size image.Point
	for _, data := range s.strips {
		strip, err := png.Decode(bytes.NewReader(data))
		if err != nil {
			return nil, err
		}
		strips, size = append(strips, strip), image.Pt(strip.Bounds().Dx(), size.Y+strip.Bounds().Dy())
	}
	pixel := func(css float64) int { return int(math.Round(css * float64(size.X) / s.shows.width())) }
	corner := func(b box) image.Point { return image.Pt(pixel(b.Left-s.shows.Left), pixel(b.Top-s.shows.Top)) }
	part := image.Rectangle{Max: size}
	if !s.wanted.holds(s.shows) { // round the size and the position separately, so that the size does not depend on the position
		part = part.Intersect(image.Rect(0, 0, pixel(s.wanted.width()), pixel(s.wanted.height())).Add(corner(s.wanted)))
	}
	// With no transparency, RGBA and NRGBA have the same bytes, and package draw is fast only with RGBA.
	opaque, top := image.NewRGBA(image.Rectangle{Max: part.Size()}), 0
	draw.Draw(opaque, opaque.Rect, image.White, image.Point{}, draw.Src)
	for _, strip := range strips {
		draw.Draw(opaque, strip.Bounds().Add(image.Pt(0, top)).Sub(part.Min), strip, image.Point{}, draw.Over)
		top += strip.Bounds().Dy()
	}
	canvas := (*image.NRGBA)(opaque)
	const margin = 2 // glyphs overhang their boxes
	for _, c := range s.covers {
		if c.box != (box{}) {
			more = append(more, c.box)
		}
	}
	for _, b := range more {
		area := image.Rectangle{corner(box{Left: b.Left - margin, Top: b.Top - margin}), corner(box{Left: b.Right + margin, Top: b.Bottom + margin})}
		area = area.Sub(part.Min).Intersect(canvas.Rect)
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				canvas.SetNRGBA(x, y, paint) // package draw would round a paint that is not opaque
			}
		}
	}
	return canvas, nil
}
