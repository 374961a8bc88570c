package gate

import (
	"context"
	"errors"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/op"
)

// brokenPage fails one method, as a fault of the protocol would, or has no blank page to give.
type brokenPage struct {
	Page
	method string
	err    error
}

func (p brokenPage) Driver() op.Driver {
	return op.DriverFunc(func(ctx context.Context, o op.Op) func() (any, error) {
		if o.Method == p.method {
			return answer(nil, p.err)
		}
		return p.Page.Driver().Start(ctx, o)
	})
}

func (p brokenPage) Blank(ctx context.Context) (op.Driver, func(), error) {
	if p.method == "blank" {
		return nil, nil, p.err
	}
	return p.Page.Blank(ctx)
}

func TestAProbeThatFailsPassesNothing(t *testing.T) {
	t.Parallel()
	b := newBench(t, `the page shows "Paid"`, true)
	b.open("")
	late := &op.Error{Cause: op.Timeout, Message: "no answer"}
	for method, err := range map[string]error{"blank": errors.New("no tab"), "count": late, "toBeShown": late, "inspectTarget": late} {
		g := New(brokenPage{b.session, method, err}, b.step, b.env)
		require.ErrorIs(t, b.try(g, `await expect(page.locator('#status')).toHaveText('Paid');`), failure.ErrBrowser, method)
	}
}

func TestAnInputThatCannotBeSeenIsNotSent(t *testing.T) {
	t.Parallel()
	b := newBench(t, `click Save`, false)
	b.open(`<button data-wrong>Save</button>`)
	blind := brokenPage{b.session, "inspectTarget", failure.ErrBrowser}.Driver()
	// A group's recovery also has to see what the step's first run was aimed at.
	redone := New(brokenPage{b.session, "inspectTarget", failure.ErrBrowser}, b.step, b.env)
	redone.Follows(b.fail(`await page.locator('#gone').click();`).Trace)
	for _, d := range []op.Driver{b.gate().Guard(t.Context(), blind), redone.Guard(t.Context(), b.session.Driver())} {
		require.ErrorIs(t, b.run(press("Save"), b.env, d).Err, failure.ErrBrowser)
	}
	require.NoError(t, b.run(`await expect(page).toHaveTitle('');`, b.env, b.session.Driver()).Err)
}

func TestAMisreadFieldIsNoDefect(t *testing.T) {
	t.Parallel()
	b := newBench(t, `Plan is "Team"`, true)
	for chosen, misread := range map[string]bool{"Team": true, "Free": false} {
		b.open(`<div><span>` + chosen + `</span><input aria-label=Plan role=combobox></div>`)
		run := b.fail(`await expect(page.getByLabel('Plan')).toHaveValue('Team');`)
		require.Equal(t, misread, b.gate().Misread(t.Context(), run))
		require.Equal(t, misread, b.gate().Contradicts(t.Context(), run) == nil)
	}
}

func TestAnInputWithNoMeaningIsNotSent(t *testing.T) {
	page := op.DriverFunc(func(context.Context, op.Op) func() (any, error) { panic("it reached the page") })
	for _, class := range []op.Class{op.Input, op.Navigation, op.Scroll} {
		for _, method := range []string{"tap", "ui.tap", "innerText"} {
			_, err := op.Do(t.Context(), new(Gate).Guard(t.Context(), page), op.Op{Method: method, Class: class})
			require.ErrorContains(t, err, "does not know what "+method+" means")
		}
	}
}
