package desk

import (
	"fmt"

	"github.com/prettyplay/prettyplay/engine"
)

// Outcome is what came of recording one flow, and of replaying it in strict mode.
type Outcome struct {
	Lines  []engine.Line
	Missed []string
	// Replay is its failure. Differs says that it passed, and did not end as the person's own input does.
	Replay, Differs error
}

// Tally counts outcomes.
type Tally struct{ flows, replayed, whole int }

// Add counts one, and prints it if it is not whole or if verbose is set.
func (t *Tally) Add(name string, o Outcome, verbose bool) {
	t.flows++
	if o.Replay == nil {
		t.replayed++
	}
	if o.Replay == nil && o.Differs == nil && o.Missed == nil {
		if t.whole++; !verbose {
			return
		}
	}
	fmt.Println(name)
	for _, line := range o.Lines[1:] {
		fmt.Println("   ", line.Sentence)
	}
	for _, why := range o.Missed {
		fmt.Println("  NOT RECORDED:", why)
	}
	if o.Replay != nil {
		fmt.Println("  THE REPLAY FAILED:", o.Replay)
	} else if o.Differs != nil {
		fmt.Println("  IT ENDS OTHERWISE:", o.Differs)
	}
}

func (t Tally) String() string {
	return fmt.Sprintf("Of %d recorded flows, %d replayed in strict mode, and %d also had every gesture and ended as the person's own input does.", t.flows, t.replayed, t.whole)
}
