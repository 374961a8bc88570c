package gate

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestRenamed(t *testing.T) {
	const pay, form = `<button>Pay</button>`, `<form><input aria-label=Card>`
	for _, c := range []struct {
		reason, was, page, code string
		want                    renaming
	}{
		{"other words", pay, `<button>Print</button>`, press("Print"), renaming{"Pay", "Print", false}},
		{"other words and the same id", `<button id=go>Pay</button>`, `<button id=go>Buy</button>`, press("Buy"), renaming{"Pay", "Buy", true}},
		{"no words", pay, `<button></button>`, `await page.getByRole('button').click();`, renaming{"Pay", "", false}},
		{"by way of Enter", form + pay, form + `<button>Print</button>`, `await page.getByLabel('Card').press('Enter');`, renaming{"Pay", "Print", false}},
		{"a word more", pay, `<button>Pay now</button>`, press("Pay now"), renaming{}},
		{"another role", pay, `<a href=#>Pay</a>`, click("link", "Pay"), renaming{}},
	} {
		t.Run(c.reason, func(t *testing.T) {
			t.Parallel()
			b := newBench(t, "click Pay", false)
			b.open(c.was)
			first, g := b.gate(), b.gate()
			require.NoError(t, b.try(first, press("Pay")))
			b.open(c.page)
			require.NoError(t, g.Heal(t.Context(), Old{Code: fn(press("Pay")), Step: b.step, Targets: first.Targets(), Run: b.fail(press("Pay"))}))
			require.NoError(t, b.try(g, c.code))
			was, now, sameHandle := g.Renamed()
			require.Equal(t, c.want, renaming{was, now, sameHandle})
		})
	}
}
