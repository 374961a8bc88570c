package builtin

import (
	"fmt"

	"github.com/prettyplay/prettyplay/internal/sentence"
)

func (l *look) resize(r reading) (answer, error) {
	width, height, _ := sentence.SizeOf(r.Slot("size"))
	return answer{code: call("await page.setViewportSize", fmt.Sprintf("{ width: %d, height: %d }", width, height))}, nil
}
