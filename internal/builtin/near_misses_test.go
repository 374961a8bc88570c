package builtin_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAHyphenMakesOneWord(t *testing.T) {
	const limits = `<table><tr><th>Name<th>Limit<th>On<tr><td>db-replica<td>100<td><button data-is=stop>Stop</button><tr><td>SKU-12<td>Non-refundable<td></table>`
	t.Run("actions", func(t *testing.T) {
		testActions(t, []pageCase{{limits, map[string]string{`click Stop in the row with "db"`: noMatch, `click Stop in the row with "db-replica"`: "stop"}}})
	})
	testAssertions(t, []pageCase{{limits, map[string]string{
		`there is a row with "db"`: red, `the "Limit" of "replica" is "100"`: noMatch, `the page shows "Refundable"`: red, `the page shows "SKU"`: green,
	}}})
}

func TestACardIsMoreThanTheLineWithItsTitle(t *testing.T) {
	card := func(name, kind string) string {
		return `<div style="border:1px solid"><div><div class=tight><a href=#>` + name + `</a></div><button>Pause</button></div><div>` + kind + `</div></div>`
	}
	cases := map[string]string{`the "cpu" card shows "Process"`: green, `the "cpu" card does not show "Process"`: red, `the "cpu" card shows "Docker"`: red}
	testAssertions(t, []pageCase{{`<h1>Pools</h1><div>` + card("cpu", "Process") + card("gpu", "Docker") + `</div>`, cases}, {`<h1>Pools</h1>` + card("cpu", "Process") + `<p>Docker`, cases}})
}

func TestATabShowsWhatItsPanelDoes(t *testing.T) {
	const tabs = `<div role=tablist><button role=tab aria-selected=true>Runs</button><button role=tab aria-selected=false>Tasks 3</button></div><div role=tabpanel>red fox</div><p>Help`
	testAssertions(t, []pageCase{{tabs, map[string]string{
		`the "Runs" tab shows "red fox"`: green, `the "Runs" tab does not show "red fox"`: red, `the "Runs" tab does not show "Help"`: green, `the "Runs" tab shows "Help"`: red,
		`the Tasks tab shows 3`: green, `the Tasks tab does not show "blue owl"`: noMatch,
	}}})
}

func TestASectionIsNoFieldAndBeginsAtItsHeading(t *testing.T) {
	testAssertions(t, []pageCase{{`<div><table><tr><th>Who<th>Paid<tr><td>Ann<td>600</table><h2>By month</h2><table><tr><th>Month<th>Spent<tr><td>May<td>844</table></div>`, map[string]string{
		`the "By month" section shows "844"`: green, `the "By month" section shows "600"`: red,
	}}, {`<span>Limits</span><select class=item><option>10</select><p>mail`, map[string]string{`the "Limits" section does not show "mail"`: noMatch}}})
}

func TestAWordInTheNameOfAnIconIsNotShown(t *testing.T) {
	const dots = `<table><tr><td>Report<td><svg width=40 height=9><a href=# aria-label="Open the run red fox"><rect width=9 height=9 /></a></svg>
<td><svg width=9 height=9 aria-label="Build passed"><rect width=9 height=9 /></svg></table>`
	testAssertions(t, []pageCase{{dots, map[string]string{`the page shows "red fox"`: red, `the page does not show "red fox"`: red, `the page shows "Passed"`: green}}})
}

func TestAFailureOfWordsThatMayMeanSomethingElseProvesNoDefect(t *testing.T) {
	s := newStage(t)
	s.show(t, `<h1>Money</h1><a href=#>Bills</a><div><div>Sort on</div><div><p>activity</p><p>Descending</p></div></div>
<table><tr><td>Rent deposit<td>900</table><fieldset><legend>Edit this bill</legend><input aria-label=Email value=a@example.com></fieldset>`)
	for sentence, loose := range map[string]bool{
		`"Sort on" is "activity"`: true, `the heading is "Edit this bill"`: true, `there is no Bill link`: true, `the page shows "a@example.com"`: true,
		`there is no row with "Rent"`: true, `there is no row with "Rent deposit"`: false,
		`"Sort on" is "title"`: false, `the heading is "Settle"`: false, `there is no "Bills" link`: false, `the page shows "b@example.com"`: false,
	} {
		_, err := s.resolve(t, sentence, true, 0)
		require.NoError(t, err, sentence)
		assert.Equal(t, loose, s.last.Loose, sentence)
	}
}

func TestAFieldIsNotCalledByASynonymOfItsMarkup(t *testing.T) {
	testActions(t, []pageCase{{oldApp, map[string]string{`type "x" into "Title"`: noMatch, `type "x" into Title`: noMatch}}})
}

func TestAButtonWithAnotherRoleComesBeforeALink(t *testing.T) {
	const filter = `<a href=#>Datasets</a><button role=combobox aria-label="Datasets, none selected" disabled>Datasets</button>`
	testAssertions(t, []pageCase{{filter, map[string]string{`the "Datasets" button is disabled`: green, `the "Datasets" button is enabled`: red}}})
}

func TestANumberAfterAnEllipsisIsNoFraction(t *testing.T) {
	testAssertions(t, []pageCase{{`<p>1...5 out of 5<p>.7 left`, map[string]string{`the page shows "5 out of 5"`: green, `the page shows "7 left"`: red}}})
}

func TestAQuotedTextIsAwaitedThoughALinkHasIt(t *testing.T) {
	testActions(t, []pageCase{{`<a href=#>baseline</a> <a href=#>baseline-v2</a>`, map[string]string{`wait for "baseline"`: ""}}})
}
