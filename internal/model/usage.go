package model

import (
	"bytes"
	"image/png"
	"unicode/utf8"

	"github.com/prettyplay/prettyplay/internal/event"
	"github.com/prettyplay/prettyplay/llm"
)

// Usage returns the totals of the requests that were answered, well or badly.
func (c *Client) Usage() event.Usage {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.usage
}

func (c *Client) count(req llm.Request, resp llm.Response) {
	u := Tokens(req, resp)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.usage.Calls++
	c.usage.InputTokens += u.InputTokens
	c.usage.OutputTokens += u.OutputTokens
	c.usage.Estimated = c.usage.Estimated || u.Estimated
}

// Tokens returns the provider's counts for one exchange, with an estimate in
// place of any that it left out.
func Tokens(req llm.Request, resp llm.Response) llm.Usage {
	u := resp.Usage
	if u.InputTokens <= 0 {
		u.InputTokens, u.Estimated = estimate(req.System)+estimate(req.Prompt), true
		if size, err := png.DecodeConfig(bytes.NewReader(req.Screenshot)); err == nil {
			u.InputTokens += size.Width * size.Height / 750 // Anthropic's rule of thumb
		}
	}
	if u.OutputTokens <= 0 {
		u.OutputTokens = estimate(resp.Text)
		u.Estimated = u.Estimated || u.OutputTokens > 0
	}
	return u
}

// estimate takes four ASCII characters, or one of any other, for a token.
func estimate(text string) int {
	quarters := 0
	for _, r := range text {
		if r < utf8.RuneSelf {
			quarters++
		} else {
			quarters += 4
		}
	}
	return (quarters + 3) / 4
}
