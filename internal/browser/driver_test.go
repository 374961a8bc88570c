package browser

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/prettyplay/prettyplay/internal/op"
)

// The matchers and the words that act are carried out in JavaScript. measure/conformance requires a case for each.
func TestTheDriverHasTheMethodsOfTheStepLanguage(t *testing.T) {
	wanted := slices.DeleteFunc(op.Methods(), func(name string) bool {
		return strings.HasPrefix(name, "to") || op.Op{Method: name}.Acts()
	})
	events := []string{"once", "waitForEvent", "waitForResponse"}
	assert.Subset(t, slices.AppendSeq(events, maps.Keys(methods)), wanted, "a row of package script needs its entry in methods")
}
