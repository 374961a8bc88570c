package openai

import (
	"context"
	"fmt"
	"math/bits"
	"regexp"

	"github.com/prettyplay/prettyplay/llm"
	"github.com/prettyplay/prettyplay/llm/internal/wire"
)

// wasCut reports whether Ollama read only part of req, for which it counted this many input tokens. Ollama does
// not say so, and its Chat Completions API cannot forbid a cut. But it cuts every long prompt to the same length,
// so wasCut sends a longer prompt and sees whether the count stays the same.
func wasCut(ctx context.Context, api wire.API, req llm.Request, tokens int) bool {
	if !mayBeCut(req, tokens) {
		return false
	}
	req.Prompt += "\n\nEnd of the prompt." // at the end, so that its cache serves the rest
	longer, _ := chat(ctx, api, req, 1)    // a reply of one token is truncated, and still has the count
	return longer.Usage.InputTokens == tokens
}

// roughToken matches about one token, in prose, markup, figures or Chinese.
var roughToken = regexp.MustCompile(`[A-Za-z]{1,8}|\S`)

// mayBeCut is a cheap guess that saves most prompts the second request. Ollama usually cuts a prompt to half its context, which
// leaves far fewer tokens than expected. Some versions cut to the whole context, which is usually a power of two.
func mayBeCut(req llm.Request, tokens int) bool {
	expected := len(roughToken.FindAllStringIndex(req.System+" "+req.Prompt, -1))
	return tokens > 0 && (4*expected > 5*tokens || bits.OnesCount(uint(tokens)) == 1 && 2*expected > tokens)
}

func cutError(tokens int) error {
	return fmt.Errorf("the prompt is too long for the model (Ollama cut it to %d tokens); "+
		"start the Ollama server with OLLAMA_CONTEXT_LENGTH=%d or more, or lower snapshot_size", tokens, max(16384, 2<<bits.Len(uint(tokens))))
}
