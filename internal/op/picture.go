package op

import (
	"image"
	"image/color"
)

// Picture is the result of the operation "picture", which takes the screenshot that a toHaveScreenshot with the same locator and
// options would compare. Its option mask is a []any of [Locator].
type Picture struct {
	Image *image.NRGBA
	// Screen names what drew it, as a part of a file's name: "chromium-linux-1280x720".
	Screen string
}

// LeftOut is the paint over the secrets and the masks of a [Picture]. All that a page draws
// is opaque, so no page can have this colour.
var LeftOut = color.NRGBA{R: 128, G: 128, B: 160, A: 254}

// Masks returns the locators in the option mask.
func (o Op) Masks() (masks []Locator) {
	list, _ := o.Options["mask"].([]any)
	for _, item := range list {
		if mask, ok := item.(Locator); ok {
			masks = append(masks, mask)
		}
	}
	return masks
}
