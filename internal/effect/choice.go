package effect

import (
	"slices"

	"github.com/prettyplay/prettyplay/internal/op"
)

// choose picks options.
func (a *action) choose() {
	switch before := a.stateBefore(); {
	case before.Tag != "select" && a.setDate(before):
	case !before.Disabled && (before.Tag != "select" || !before.Seen && !before.Reachable && before.Face != ""):
		a.pickFromList(before)
	default:
		a.callAsWritten()
		a.settle()
		a.verifySelect(before, a.stateAfter(before))
	}
}

// verifySelect finds the check that a <select> has kept the choice, or fails.
func (a *action) verifySelect(before, after control) {
	chosen, _ := a.result.([]any)
	if !after.Found || len(chosen) == 0 {
		return
	}
	// An option's value may be an id that is another on each run, so the label is checked where there is one.
	label, _ := a.value().(string)
	if _, byLabel := a.op.Args[0].(map[string]any); byLabel && slices.Equal(after.Chosen, []string{label}) && a.addCheck(piece("option chosen", nil), 0) {
		return
	}
	a.names = []string{"const chosen = " + op.Source(chosen) + ";"}
	// A list of commands goes back to its prompt once it has done its work.
	worked := after.Page.Dialogs > before.Page.Dialogs || label != "" && after.Page.gained(label, before.Page)
	isCommand := after.Document != before.Document && after.Value == "" || worked && after.Value == before.Value && after.First
	if a.addCheck(piece("values chosen", with{"Several": after.Type == "select-multiple"}), lateEffect) {
		a.way = []string{"const chosen = " + theCall}
	} else if !isCommand {
		a.fail(a.otherEffect("the list does not keep the choice", op.Source(a.value()), quoteAll(after.Chosen)))
	}
}

func quoteAll(texts []string) string {
	if len(texts) == 1 {
		return op.Quote(texts[0])
	}
	return op.Source(texts)
}
