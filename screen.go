package prettyplay

// This file lets Go code resize the viewport and take screenshots of the whole page.

import (
	"context"
	"fmt"
	"os"

	"github.com/prettyplay/prettyplay/internal/browser"
)

// SetViewportSize gives this person's current tab a viewport of that size in CSS
// pixels, for the rest of the test. It stays the same kind of device, and a new
// tab has the size of the setting browser.screen.
func (p *Play) SetViewportSize(width, height int) {
	p.t.Helper()
	p.must(p.scenario.SetViewportSize(width, height))
}

// SetViewportSize changes the size of the current tab. See [Play.SetViewportSize].
func (s *Scenario) SetViewportSize(width, height int) error {
	if err := browser.CheckSize(width, height); err != nil {
		return fmt.Errorf("%w: SetViewportSize(%d, %d): %w", ErrAuthoring, width, height, err)
	}
	return s.inBrowser(fmt.Sprintf("SetViewportSize %dx%d", width, height), func(ctx context.Context, b *browser.Session) error {
		return b.Resize(ctx, width, height)
	})
}

// FullPageScreenshot is [Play.Screenshot] of all that the page could be scrolled to.
func (p *Play) FullPageScreenshot() []byte {
	p.t.Helper()
	png, err := p.scenario.FullPageScreenshot()
	p.must(err)
	return png
}

// FullPageScreenshot is [Scenario.Screenshot] of all that the page could be scrolled to.
func (s *Scenario) FullPageScreenshot() ([]byte, error) {
	return s.take((*browser.Session).FullPageScreenshot)
}

// SaveFullPageScreenshot writes [Play.FullPageScreenshot] to path, and makes its folder.
func (p *Play) SaveFullPageScreenshot(path string) {
	p.t.Helper()
	p.must(p.scenario.SaveFullPageScreenshot(path))
}

// SaveFullPageScreenshot writes [Scenario.FullPageScreenshot] to path, and makes its folder.
func (s *Scenario) SaveFullPageScreenshot(path string) error {
	return s.save(path, writePicture, (*browser.Session).FullPageScreenshot)
}

func writePicture(path string, png []byte) error { return os.WriteFile(path, png, 0o644) }
