package script_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/prettyplay/prettyplay/internal/gate"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/renderer"
)

// Whatever the gate would have made of the whole row, it refuses all code that calls a partial one.
func TestTheGateRefusesARowWithAColumnLeftOut(t *testing.T) {
	page := op.DriverFunc(func(_ context.Context, o op.Op) func() (any, error) { panic(o.Method + " reached the page") })
	columns := map[string]bool{}
	script.LeavingOutEachColumn(func(column string, o op.Op) {
		columns[column] = true
		const refusal = "the gate does not know what"
		for _, assertion := range []bool{false, true} {
			g := gate.New(nil, renderer.Prepared{}, script.Env{Assertion: assertion})
			assert.ErrorContains(t, g.Judge(t.Context(), "", script.Result{Trace: []script.Call{{Op: o}}}), refusal, "%s without %s", o.Method, column)
			if !assertion && o.Class != op.Read { // the guard is for actions, and a read does no harm
				_, err := op.Do(t.Context(), g.Guard(t.Context(), page), o)
				assert.ErrorContains(t, err, refusal, "%s without %s", o.Method, column)
			}
		}
	})
	assert.Subset(t, columns, map[string]bool{"class": true, "undoes": true, "sight": true, "standsFor": true})
}
