package prettyplay_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http/httptest"
	"os"
	"testing"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/examples/shop"
	"github.com/prettyplay/prettyplay/llm"
	"github.com/prettyplay/prettyplay/llm/llmtest"
)

// newShop returns the options for a new example shop with an empty cache.
func newShop() (opts []prettyplay.Option, remove func()) {
	server := httptest.NewServer(shop.New())
	root, err := os.MkdirTemp("", "steps")
	if err != nil {
		log.Fatal(err)
	}
	opts = []prettyplay.Option{prettyplay.WithAppURL(server.URL), prettyplay.WithCacheRoot(root), prettyplay.WithLogger(nil)}
	return opts, func() { server.Close(); os.RemoveAll(root) }
}

// The first run generates each step, and the second replays it.
func ExampleOpen() {
	opts, remove := newShop()
	defer remove()
	opts = append(opts, prettyplay.WithHooks(func(e prettyplay.Event) {
		if e.Kind == prettyplay.StepPassed {
			fmt.Printf("%s: %s\n", e.Source, e.Sentence)
		}
	}))

	ctx := context.Background()
	for _, query := range []string{"sencha", "teapot"} {
		s, err := prettyplay.Open("search", opts...)
		if err != nil {
			panic(err)
		}
		params := prettyplay.Params{"query": query}
		fmt.Println(errors.Join(
			s.Step(ctx, "open /"),
			s.Step(ctx, "search for {{ params.query }}", params),
			s.Expect(ctx, "the first row shows {{ params.query }}", params),
			s.Close(),
		))
	}
	// Output:
	// generated: open /
	// generated: search for {{ params.query }}
	// generated: the first row shows {{ params.query }}
	// <nil>
	// cache: open /
	// cache: search for {{ params.query }}
	// cache: the first row shows {{ params.query }}
	// <nil>
}

func ExampleScenario_Captured() {
	opts, remove := newShop()
	defer remove()
	s, err := prettyplay.Open("price", opts...)
	if err != nil {
		panic(err)
	}
	defer s.Close()

	ctx := context.Background()
	if err := errors.Join(s.Step(ctx, "open /"), s.Step(ctx, `read the Price in the row with "Teapot" into {% var price %}`)); err != nil {
		panic(err)
	}
	fmt.Println(s.Captured("price"))
	// Output: $24.00 true
}

// A model's code is kept only if it can fail. This scripted one offers a check that cannot.
func ExampleWithProvider() {
	opts, remove := newShop()
	defer remove()
	model := llmtest.New().Always(llm.Generate, `async function step({ page, expect }) {
		await expect(page.getByText('Error')).toBeHidden();
	}`)
	s, err := prettyplay.Open("cheat", append(opts, prettyplay.WithProvider(model))...)
	if err != nil {
		panic(err)
	}
	defer s.Close()

	err = s.Expect(context.Background(), "the shop works")
	if failed, ok := errors.AsType[*prettyplay.StepError](err); ok {
		fmt.Printf("%v\n%.58s\n", failed.Kind, failed.Cause)
	}
	// Output:
	// incurable step
	// refused by the gate: the check also passes on a blank page
}

// A group tells the model what its steps are for, and is reported as one.
func ExampleScenario_Group() {
	opts, remove := newShop()
	defer remove()
	s, err := prettyplay.Open("cart", opts...)
	if err != nil {
		panic(err)
	}
	defer s.Close()

	ctx := context.Background()
	fmt.Println(s.Group(ctx, "buy a teapot", func(g *prettyplay.Scenario) error {
		return errors.Join(
			g.Step(ctx, "open /"),
			g.Step(ctx, `click "Add to cart" in the row with "{{ vars.item }}"`, prettyplay.Vars{"item": "Teapot"}),
			g.Expect(ctx, `the page shows "Added Teapot"`),
		)
	}))
	// Output: <nil>
}

// Strict mode writes no code, so a step that has no file fails.
func ExampleStepError() {
	opts, remove := newShop()
	defer remove()
	s, err := prettyplay.Open("ci", append(opts, prettyplay.WithStrict(true))...)
	if err != nil {
		panic(err)
	}
	defer s.Close()

	err = s.Step(context.Background(), "open /")
	if failed, ok := errors.AsType[*prettyplay.StepError](err); ok {
		fmt.Println(errors.Is(err, prettyplay.ErrCacheMiss), failed.Type, failed.Sentence)
	}
	// Output: true action open /
}

// In go test, a failed step ends the test at its own line.
func ExampleNew() {
	_ = func(t *testing.T) { // func TestSearch(t *testing.T)
		server := httptest.NewServer(shop.New())
		t.Cleanup(server.Close)

		play := prettyplay.New(t, prettyplay.WithAppURL(server.URL))
		play.Step("open /")
		play.Step(`search for "teapot"`)
		play.Expect(`the first row shows "Teapot"`)
	}
}
