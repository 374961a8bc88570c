package browser

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/op"
)

const benchPage = `<button onclick="o.textContent = 'ok'">x</button><input><p id=o>ok</p>`

// BenchmarkOperations compares each operation with an empty round trip to the page.
func BenchmarkOperations(b *testing.B) {
	s := open(b, benchPage)
	b.Run("round trip", func(b *testing.B) {
		for b.Loop() {
			require.NoError(b, s.currentTab().page.Ping().Wait(b.Context()))
		}
	})
	for _, o := range []op.Op{
		expect(css("#o"), "toHaveText", "ok"), act(css("button"), "click"), act(css("input"), "fill", "ada"),
		act(css("input"), "press", "Home"), visit(s.URL()),
	} {
		b.Run(o.Method, func(b *testing.B) {
			for b.Loop() {
				must(b, s, o)
			}
		})
	}
}

func BenchmarkSession(b *testing.B) {
	url := site(b, map[string]string{"/": benchPage})
	openWith(b, config.Defaults())
	for b.Loop() {
		s, err := Open(b.Context(), Options{Settings: config.Defaults()})
		require.NoError(b, err)
		must(b, s, visit(url), act(css("button"), "click"))
		require.NoError(b, s.Close())
	}
}
