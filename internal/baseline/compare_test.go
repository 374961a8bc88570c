package baseline

import (
	"image"
	"image/color"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/op"
)

// drawn returns a picture with a pixel for each character. A digit is a grey, from black to white, and x is left out.
func drawn(t *testing.T, rows ...string) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, len(rows[0]), len(rows)))
	for y, row := range rows {
		for x, c := range row {
			grey := uint8((c - '0') * 28)
			picture.SetNRGBA(x, y, map[bool]color.NRGBA{true: op.LeftOut, false: {grey, grey, grey, 255}}[c == 'x'])
		}
	}
	saved, err := decode(encode(picture))
	require.NoError(t, err)
	return saved
}

func TestCompare(t *testing.T) {
	for _, c := range []struct{ reason, before, after, want string }{
		{"an edge is smoothed a little otherwise", "0004999", "0005999", ""},
		{"an edge has moved", "0001999", "0008999", "5 pixels differ, within 1x5 at x 3, y 0"},
		{"a surface has another shade", "9999999", "9988899", "15 pixels differ, within 3x5 at x 2, y 0"},
		{"what is left out has grown", "9xx9999", "9xxxx99", ""},
		{"what is left out has shrunk and moved", "xxx9999", "99xx999", ""},
		{"something else is left out too", "xx99999", "xx99x99", "5 pixels differ, within 1x5 at x 4, y 0"},
		{"what was left out is gone", "9xx9999", "9999999", "10 pixels differ, within 2x5 at x 1, y 0"},
		{"it is wider", "9999999", "99999999", "it is 8x5 pixels, and was 7x5"},
	} {
		five := func(row string) *image.NRGBA { return drawn(t, row, row, row, row, row) }
		d, got := compare(five(c.before), five(c.after), defaultThreshold), ""
		if !d.allowedBy(op.Op{}) {
			got = d.String()
			assert.NotEmpty(t, encode(d.marked), c.reason)
		}
		assert.Equal(t, c.want, got, c.reason)
	}
}
