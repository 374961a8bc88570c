package adviser

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func usersSnapshot(rows int) string {
	var b strings.Builder
	b.WriteString("title: \"Users\"\nnavigation\n  link \"Home\"\n  button [icon=cog] → locator('#settings')\n  button [icon=bell] → locator('#news')\nmain\n  table\n    row [columnheader]: \"Name\" | \"\"\n")
	for i := range rows {
		fmt.Fprintf(&b, "    row: \"N%03d\" | button \"Edit\"\n", i)
	}
	return b.String() + "  button \"Add\""
}

func TestAReviewGetsTheSurroundings(t *testing.T) {
	assert.Equal(t, `title: "Users"
…
main
  table
    row [columnheader]: "Name" | ""
    …
    row: "N046" | button "Edit"
    row: "N047" | button "Edit"
    row: "N048" | button "Edit"
    row: "N049" | button "Edit"
    row: "N050" | button "Edit"
    row: "N051" | button "Edit"
    row: "N052" | button "Edit"
    row: "N053" | button "Edit"
    row: "N054" | button "Edit"
    …`, surroundings(usersSnapshot(99), "change N050", "ui.row('N050').getByRole('button').click()"))

	wrong := surroundings(usersSnapshot(99), "change N050", "page.locator('#news').click()")
	assert.Contains(t, wrong, `"N050"`, "what the sentence means")
	assert.Contains(t, wrong, "[icon=bell]", "and what the code took for it")

	assert.Equal(t, usersSnapshot(3), surroundings(usersSnapshot(3), "change N001", ""), "a small page stays whole")
	assert.Equal(t, usersSnapshot(99), surroundings(usersSnapshot(99), "weiter", "page.keyboard.press('Enter')"), "and so does one with no clue")
}

func TestOnlyWhatHasGoneIsListedFromAStill(t *testing.T) {
	now := "clickable: \"Menu\"\nbutton [at=1,2] [icon=x] → locator('#a')\nbutton \"Save\""
	then := "text: \"Menu\"\nbutton [icon=x] → locator('.b')\nbutton \"Save\" [disabled]\nprogressbar\n  text: \"Saving\""
	assert.Equal(t, []string{`+ button "Save" [disabled]`, "+ progressbar", `+ text: "Saving"`}, GoneLines(now, then))
}

func TestACheckOfALargePageGetsFewerLocators(t *testing.T) {
	assert.Contains(t, withFewerLocators(usersSnapshot(200), "the bell is disabled"), "  button [icon=cog]\n  button [icon=bell] → locator('#news')\n")
	assert.Equal(t, usersSnapshot(9), withFewerLocators(usersSnapshot(9), "the bell is disabled"))
}
