package baseline

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"slices"

	"github.com/orisano/pixelmatch"

	"github.com/prettyplay/prettyplay/internal/op"
)

const (
	// defaultThreshold lets a grey be off by 3 of 255. Playwright's 0.2 would take a white page for a grey one.
	defaultThreshold = 0.015
	// edgeThreshold lets an anti-aliased pixel be off by a fifth. More must count, since the tail of a comma is all such pixels.
	edgeThreshold = 0.2
)

var differs = color.RGBA{R: 255, A: 255}

// difference is how two pictures differ.
type difference struct {
	before, after image.Point // their sizes
	pixels        int
	// marked is a faint copy with those pixels in red, if there are any.
	marked image.Image
}

// compare counts the pixels that differ. It is more lenient at the edges of shapes, where anti-aliasing varies.
func compare(before, after *image.NRGBA, threshold float64) difference {
	d := difference{before: before.Rect.Size(), after: after.Rect.Size()}
	if d.before == d.after && bytes.Equal(before.Pix, after.Pix) {
		return d
	}
	both := before.Rect.Union(after.Rect)
	a, b := padded(before, both), padded(after, both)
	excuseLeftOut(a, b)
	count := func(options ...pixelmatch.MatchOption) {
		options = append(options, pixelmatch.Alpha(0.25), pixelmatch.DiffColor(differs), pixelmatch.AntiAliasedColor(color.White))
		var marked image.Image
		// The one error is for sizes that differ.
		if pixels, _ := pixelmatch.MatchPixel(a, b, append(options, pixelmatch.WriteTo(&marked))...); pixels > d.pixels {
			d.pixels, d.marked = pixels, marked
		}
	}
	count(pixelmatch.Threshold(threshold))
	count(pixelmatch.Threshold(max(threshold, edgeThreshold)), pixelmatch.IncludeAntiAlias)
	return d
}

// padded returns a copy of the picture at the given size, filled out with magenta, which pages hardly use.
func padded(picture *image.NRGBA, size image.Rectangle) *image.NRGBA {
	wider := &image.NRGBA{Pix: bytes.Repeat([]byte{255, 0, 255, 255}, size.Dx()*size.Dy()), Stride: 4 * size.Dx(), Rect: size}
	for y := range picture.Rect.Dy() {
		copy(wider.Pix[y*wider.Stride:], picture.Pix[y*picture.Stride:][:4*picture.Rect.Dx()])
	}
	return wider
}

// excuseLeftOut gives two overlapping masks the same shape in both pictures, since a masked clock may be wider today. A mask in only
// one picture still counts as a difference: a secret may have appeared there.
func excuseLeftOut(a, b *image.NRGBA) {
	painted := func(picture *image.NRGBA, p image.Point) bool { return picture.NRGBAAt(p.X, p.Y) == op.LeftOut }
	var edge []image.Point
	for i := 3; i < len(a.Pix); i += 4 {
		if a.Pix[i] != op.LeftOut.A || b.Pix[i] != op.LeftOut.A {
			continue
		}
		for edge = append(edge, image.Pt(i%a.Stride/4, i/a.Stride)); len(edge) > 0; {
			p := edge[len(edge)-1]
			edge = edge[:len(edge)-1]
			for _, next := range [...]image.Point{{p.X - 1, p.Y}, {p.X + 1, p.Y}, {p.X, p.Y - 1}, {p.X, p.Y + 1}} {
				if painted(a, next) != painted(b, next) {
					a.SetNRGBA(next.X, next.Y, op.LeftOut)
					b.SetNRGBA(next.X, next.Y, op.LeftOut)
					edge = append(edge, next)
				}
			}
		}
	}
}

// allowedBy reports whether the options of a toHaveScreenshot let the difference pass.
func (d difference) allowedBy(o op.Op) bool {
	most, counted := o.Options["maxDiffPixels"].(float64)
	if ratio, given := o.Options["maxDiffPixelRatio"].(float64); given {
		if share := ratio * float64(d.after.X*d.after.Y); !counted || share < most {
			most = share
		}
	}
	return d.before == d.after && float64(d.pixels) <= most
}

func (d difference) String() string {
	if d.before != d.after {
		return fmt.Sprintf("it is %dx%d pixels, and was %dx%d", d.after.X, d.after.Y, d.before.X, d.before.Y)
	}
	var area image.Rectangle
	for y := range d.after.Y {
		for x := range d.after.X {
			if d.marked.At(x, y) == differs {
				area = area.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	count := fmt.Sprintf("%d pixels differ", d.pixels)
	if d.pixels == 1 {
		count = "1 pixel differs"
	}
	return fmt.Sprintf("%s, within %dx%d at x %d, y %d", count, area.Dx(), area.Dy(), area.Min.X, area.Min.Y)
}

// isBlank reports whether a picture has at most one opaque colour. Masks and the gaps between sheets are not opaque.
func isBlank(picture *image.NRGBA) bool {
	var first []byte
	for pixel := range slices.Chunk(picture.Pix, 4) {
		switch {
		case pixel[3] != 255:
		case first == nil:
			first = pixel
		case !bytes.Equal(pixel, first):
			return false
		}
	}
	return true
}

func decode(data []byte) (*image.NRGBA, error) {
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if ready, ok := picture.(*image.NRGBA); ok {
		return ready, nil
	}
	if opaque, ok := picture.(*image.RGBA); ok { // which is what a PNG with no alpha gives
		return (*image.NRGBA)(opaque), nil
	}
	converted := image.NewNRGBA(picture.Bounds())
	draw.Draw(converted, converted.Rect, picture, image.Point{}, draw.Src)
	return converted, nil
}

func encode(picture image.Image) []byte {
	var out bytes.Buffer
	if picture != nil {
		_ = png.Encode(&out, picture) // only an empty picture fails, and gives no bytes
	}
	return out.Bytes()
}
