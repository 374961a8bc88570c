package sentence

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestIsCheck(t *testing.T) {
	for _, text := range []string{`the page shows "x"`, "Save is disabled", "Delete is not shown", `Sort order is "Name"`, "Open tickets shows 4", "check that Total is 5",
		"verify the cart is empty", `"Saved" appears`, "there are 3 rows", "I see a Pay button", "the console prints 775", "search is visible"} {
		assert.True(t, IsCheck(Words(text)), text)
	}
	for _, text := range []string{"click Save", "check Remember me", `click the row that shows "Bob"`, `type "it is" into Note`, "click OK if it is visible", "save",
		"settle the bill", "wait for the spinner to disappear", "open /login", "click Delete and confirm that it is gone"} {
		assert.False(t, IsCheck(Words(text)), text)
	}
}
