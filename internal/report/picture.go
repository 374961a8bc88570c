package report

import (
	"bytes"
	"crypto/sha256"
	"image"
	"image/draw"
	"image/jpeg"
	"image/png"
	"slices"
	"sync"
)

// previewWidth is about the width of the picture of a step that went well.
const previewWidth = 640

// dropDetail drops the detail that nobody needs of a test that did not fail, so
// that a thousand tests fit one page.
func dropDetail(steps []Step, failed bool, reduced previews) {
	var before []byte
	for i := range steps {
		s := &steps[i]
		shot := s.Screenshot
		if !failed {
			s.dropTrace()
		}
		switch {
		case len(shot) == 0 || s.Status != Passed || len(s.Heals) > 0:
		case bytes.Equal(shot, before):
			s.Screenshot, s.SamePicture = nil, true
		case !failed:
			s.Screenshot = reduced.begin(shot)()
		}
		if before = shot; s.Change != nil { // the page shows those pictures in place of this one
			before = nil
		}
	}
}

// pictureBudget is the size of page, in bytes, up to which every step shows its picture.
const pictureBudget = 16 << 20

// fit trims r for a page that already has size bytes. Past the budget, a test that neither failed nor healed keeps only its last
// picture.
func fit(r Record, size int64) Record {
	if size < pictureBudget || rank(r) < uneventful {
		return r
	}
	r.Steps = slices.Clone(r.Steps)
	kept := false
	for i := len(r.Steps) - 1; i >= 0; i-- {
		s := &r.Steps[i]
		if kept {
			s.Screenshot, s.SamePicture = nil, false
		}
		kept = kept || len(s.Screenshot) > 0
	}
	return r
}

// previews holds the [preview] of each picture by its hash. They are made while the test goes on.
type previews map[[sha256.Size]byte]func() []byte

// begin starts on the preview of a PNG, unless that has been done, and returns a function that waits for it.
func (p previews) begin(shot []byte) func() []byte {
	hash := sha256.Sum256(shot)
	if p[hash] == nil {
		p[hash] = sync.OnceValue(func() []byte { return preview(shot) })
		go p[hash]()
	}
	return p[hash]
}

// preview returns a reduced JPEG of a PNG, or the PNG if that is no larger.
func preview(shot []byte) []byte {
	full, err := png.Decode(bytes.NewReader(shot))
	if err != nil {
		return shot
	}
	var out bytes.Buffer
	small := reduce(full, (full.Bounds().Dx()+previewWidth-1)/previewWidth)
	if err := jpeg.Encode(&out, small, &jpeg.Options{Quality: 60}); err != nil || out.Len() >= len(shot) {
		return shot
	}
	return out.Bytes()
}

// reduce averages each square of n by n pixels.
func reduce(picture image.Image, n int) image.Image {
	src, ok := picture.(*image.RGBA) // which is what a PNG with no alpha gives
	if !ok {
		src = image.NewRGBA(picture.Bounds())
		draw.Draw(src, src.Rect, picture, src.Rect.Min, draw.Src)
	}
	dst := image.NewRGBA(image.Rect(0, 0, src.Rect.Dx()/n, src.Rect.Dy()/n))
	area := uint32(n * n)
	for y := range dst.Rect.Dy() {
		for x := range dst.Rect.Dx() {
			var r, g, b uint32
			for dy := range n {
				for row := src.Pix[(y*n+dy)*src.Stride+4*n*x:][:4*n]; len(row) >= 4; row = row[4:] {
					r, g, b = r+uint32(row[0]), g+uint32(row[1]), b+uint32(row[2])
				}
			}
			out := dst.Pix[y*dst.Stride+4*x:][:4]
			out[0], out[1], out[2], out[3] = uint8(r/area), uint8(g/area), uint8(b/area), 0xff
		}
	}
	return dst
}
