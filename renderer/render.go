// Package renderer turns a sentence into the texts that a step works from.
package renderer

import (
	"fmt"
	"strings"

	"github.com/prettyplay/prettyplay/internal/failure"
)

// Render evaluates a sentence once. Its errors wrap the authoring error.
func Render(sentence string, _ Input) (Prepared, error) {
	if isBlank(sentence) {
		return Prepared{}, fmt.Errorf("%w: the sentence is empty", failure.ErrAuthoring)
	}
	if strings.Contains(sentence, "{{") || strings.Contains(sentence, "{%") || strings.Contains(sentence, "{#") {
		return Prepared{}, fmt.Errorf("%w: templates are not supported yet", failure.ErrAuthoring)
	}
	return Prepared{Instruction: sentence, AddressingText: sentence, Parts: []Part{{Text, sentence}}}, nil
}
