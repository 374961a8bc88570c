package gate

// This file holds the rules for toHaveScreenshot, which passes on its first run whatever the page shows.

import (
	"slices"

	"github.com/prettyplay/prettyplay/internal/op"
)

// picturesAsAsked requires toHaveScreenshot when the sentence is about how something looks, and forbids it otherwise.
func (t *trial) picturesAsAsked() error {
	pictures := t.calls.where(func(c *call) bool { return c.Topic == op.Looks })
	switch asked := t.sentence.AsksForPicture(); {
	case asked && len(pictures) == 0:
		return refuse("the sentence is about how something looks, which only toHaveScreenshot checks")
	case !asked && t.code.names("toHaveScreenshot"):
		return refuse(`toHaveScreenshot is only for a sentence that says "looks unchanged"; check what this one says`)
	}
	for _, c := range pictures {
		given := func(option string) bool { return c.Op.Options[option] != nil }
		switch {
		case slices.ContainsFunc([]string{"threshold", "maxDiffPixels", "maxDiffPixelRatio"}, given):
			return refuse("the check lets a change pass that a person would notice; leave out threshold, maxDiffPixels and maxDiffPixelRatio")
		case c.place == "" && c.Op.Options["fullPage"] != true:
			return refuse("the picture of the page ends at the fold; add fullPage: true")
		case len(c.Op.Masks()) > 0 && !t.sentence.LeavesOut():
			return refuse("the check masks something, and the sentence leaves nothing out")
		}
	}
	return nil
}
