package browser

import (
	"encoding/json"

	"github.com/prettyplay/prettyplay/internal/op"
)

// hints are the lines that the page adds to a failure. It sends each as a list of texts and locators.
type hints []string

func (h *hints) UnmarshalJSON(data []byte) error {
	var lines [][]struct {
		Text    string
		Locator op.Locator
	}
	err := json.Unmarshal(data, &lines)
	*h = make(hints, len(lines))
	for i, line := range lines {
		for _, piece := range line {
			(*h)[i] += piece.Text + piece.Locator.Chain()
		}
	}
	return err
}
