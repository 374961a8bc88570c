package builtin_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const report = `<title>Active Tickets</title><div id=top><div id=header><a href=#>Logo</a></div><div class=nav><ul style=display:flex><li><a href=#>Login</a><li><a href=#>Timeline</a></ul></div></div>
<h1>Active Tickets</h1><ul><li>Sorted by priority<li>Coloured by age</ul>
<table style=width:100%><tr><th><a href=# data-is=sort>Ticket</a><th>Summary<th>Owner<th>Default
<tr><td><a href=#>#1</a><td><a href=# data-is=docs>Update docs</a><td>ann<td><input type=radio><tr><td><a href=#>#2</a><td><a href=#>Add dark mode</a><td>ben<td><input type=radio></table>`

func TestADenialMustHoldOfAllThatItsWordsMayMean(t *testing.T) {
	testAssertions(t, []pageCase{{report, map[string]string{
		`the list does not show "Update docs"`: noMatch, `the last ticket does not show "Add dark mode"`: noMatch, `the last ticket does not show "Update docs"`: green,
		`there is no "Login" link in the top bar`: noMatch, `the header does not show "Timeline"`: noMatch, `the header does not show "Admin"`: green,
		`no row contains "Update docs"`: red, `no row contains "Old crash"`: green,
	}}, {`<div class=error><h1>Error: Invalid number</h1><p>Ticket 999 does not exist.</p></div>`, map[string]string{`the error does not mention "999"`: noMatch}}})
}

func TestADenialStillWatchesTheRivalOnALaterDay(t *testing.T) {
	s := newStage(t)
	s.show(t, report)
	code, err := s.resolve(t, `the header does not show "Admin"`, true, 0)
	require.NoError(t, err)
	s.show(t, report+`<script>document.querySelector('.nav li').append(' Admin')</script>`)
	assert.Error(t, s.run(t, code, true).Err, code)
}

func TestAFailureThatARivalWouldPassProvesNoDefect(t *testing.T) {
	s := newStage(t)
	s.show(t, report)
	for sentence, loose := range map[string]bool{`the last ticket shows "Add dark mode"`: true, `the last ticket shows "Old crash"`: false} {
		_, err := s.resolve(t, sentence, true, 0)
		require.NoError(t, err)
		assert.Equal(t, loose, s.last.Loose, sentence)
	}
}

func TestTheWordForAThingIsNotPassedOver(t *testing.T) {
	t.Run("actions", func(t *testing.T) {
		testActions(t, []pageCase{{report, map[string]string{`click the owner of "Update docs"`: noMatch, `select "Update docs" as the default`: noMatch, `click the first ticket`: noMatch}},
			{`<div id=add-comment><table><tr><th><label for=a>Your name</label><td><input id=a></table></div>`, map[string]string{`type "Hi" into the comment box`: noMatch}}})
	})
	testAssertions(t, []pageCase{{report, map[string]string{
		`the error "Sorted by priority" is shown`: noMatch, `the warning "Active Tickets" is shown`: noMatch, `the notification "Coloured by age" is shown`: noMatch,
	}}, {`<div class=warning>Could not save: the database is locked</div><div class=error>Try later</div>`, map[string]string{
		`the success message "Could not save" is shown`: noMatch, `an error message is shown`: green,
	}}, {`<h1>Ticket</h1><div class=warning>Could not save: the database is locked</div>`, map[string]string{`there is no error message`: red, `there is no alert`: red}}})
}

func TestHeadingsInATableGroupItsRows(t *testing.T) {
	const groups = `<table><caption><h2>Spring</h2></caption><tr><th>Name<th>Owner<tr><td>Login<td>ann<tr><td colspan=2><h2>Summer</h2><tr><td>Dark mode<td>ben</table>`
	testAssertions(t, []pageCase{{groups, map[string]string{
		`"Dark mode" is listed under "Summer"`: green, `"Dark mode" is listed under "Spring"`: red, `"Dark mode" is not under "Summer"`: red, `the "Spring" section shows "Login"`: green,
	}}})
}

func TestAFrameIsPartOfWhatHoldsIt(t *testing.T) {
	const dialog = `<div role=dialog><h2>Remove</h2><iframe src="/frame?html=Are+you+sure"></iframe></div><p>Later</p>`
	testAssertions(t, []pageCase{{dialog, map[string]string{`the dialog shows "Are you sure"`: green, `the dialog does not show "Are you sure"`: red, `the dialog shows "Later"`: red}}})
}

func TestATextThatIsDrawnTwiceReadsOnce(t *testing.T) {
	const bar = `<dl><dt>Progress<dd style=position:relative><div>50%</div><div style="position:absolute;top:0">50%</div></dl>`
	testAssertions(t, []pageCase{{bar, map[string]string{`Progress is "50%"`: green}}})
}

func TestAPlaceThatNoCodeCanFindIsNotLeftOutOfTheCheck(t *testing.T) {
	const deep = `<h1>Study</h1><div><div><div><div><div><div><div><span>Trial 5</span></div></div></div></div></div>
<div><div><div>Score</div><div>0.91</div></div></div></div><div><p>Other</div></div>`
	testAssertions(t, []pageCase{{deep, map[string]string{`the Score for the trial is 0.91`: noMatch, `the Score is 0.91`: green}}})
}

func TestAGuessAtThePlaceOfAHeadingProvesNoDefect(t *testing.T) {
	s := newStage(t)
	s.show(t, `<section><h2>Billing history of this year</h2><p>None yet</p></section><section><h2>Profile</h2><p>Ada</p></section>`)
	_, err := s.resolve(t, `the heading in the Billing section is "Invoices"`, true, 0)
	require.NoError(t, err)
	assert.True(t, s.last.Loose)
}
