package report

import (
	"bytes"
	"image"
	"image/draw"
	"image/jpeg"
	"image/png"
	"slices"
)

// previewWidth is about the width of the picture of a step that went well.
const previewWidth = 640

// dropDetail drops the detail that nobody needs of a test that did not fail, so
// that a thousand tests fit one page.
func dropDetail(steps []Step, failed bool) {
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
			s.Screenshot = preview(shot)
		}
		if before = shot; s.Change != nil { // the page shows those pictures in place of this one
			before = nil
		}
	}
}

// pictureBudget is the size of page, in bytes, up to which every step shows its picture.
const pictureBudget = 16 << 20

// fit returns r as a page that already has size bytes shows it. Past the budget,
// a test that neither failed nor healed shows only its last picture.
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
	src := image.NewRGBA(picture.Bounds())
	draw.Draw(src, src.Rect, picture, src.Rect.Min, draw.Src)
	dst := image.NewRGBA(image.Rect(0, 0, src.Rect.Dx()/n, src.Rect.Dy()/n))
	sums := make([]int, dst.Stride)
	for y := range dst.Rect.Dy() {
		clear(sums)
		for dy := range n {
			row := src.Pix[(y*n+dy)*src.Stride:]
			for x := 0; x < len(sums); x += 4 {
				for i := range 4 * n {
					sums[x+i%4] += int(row[x*n+i])
				}
			}
		}
		for i, sum := range sums {
			dst.Pix[y*dst.Stride+i] = uint8(sum / (n * n))
		}
	}
	return dst
}
