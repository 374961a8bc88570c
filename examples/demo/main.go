// Demo runs the example shop's tests four times from an empty cache, with no
// key: it generates their steps, replays them, heals one, and catches a defect.
// Run it from the repository's root, with make demo.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http/httptest"
	"os"
	"strings"
	"time"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/examples/shop"
	"github.com/prettyplay/prettyplay/examples/shop/flows"
)

func main() {
	log.SetFlags(0)
	cache, err := os.MkdirTemp("", "prettyplay-demo-")
	if err == nil {
		err = errors.Join(demo(cache), prettyplay.Shutdown(), os.RemoveAll(cache))
	}
	if err != nil {
		log.Fatal(err)
	}
}

func demo(cache string) error {
	checkout := flows.All[len(flows.All)-1:]

	fmt.Println("1. First run: every sentence becomes code, in an empty cache.")
	if _, err := run(cache, flows.All, nil); err != nil {
		return err
	}

	fmt.Println("\n2. Replay, as in CI: strict = true, cleanup = false.")
	replay, err := run(cache, flows.All, nil, prettyplay.WithStrict(true), prettyplay.WithCleanup(false))
	if err != nil {
		return err
	}
	if replay.calls > 0 {
		return errors.New("the replay called the provider")
	}

	const change, defect = shop.Change("checkout-button"), shop.Change("heading-changed")
	fmt.Printf("\n3. The page changes: %s.\n", change.Description())
	heal, err := run(cache, checkout, []shop.Change{change})
	if err != nil {
		return err
	}
	if heal.heals == 0 {
		return errors.New("nothing was healed")
	}

	fmt.Printf("\n4. The product breaks: %s.\n", defect.Description())
	_, err = run(cache, checkout, []shop.Change{change, defect})
	if !errors.Is(err, prettyplay.ErrProductDefect) {
		return errors.Join(errors.New("the defect was not caught"), err)
	}
	fmt.Println(indent(err.Error()))
	return nil
}

type tally struct{ steps, calls, heals int }

func (t *tally) observe(e prettyplay.Event) {
	if e.Kind == prettyplay.StepPassed {
		t.steps++
	}
	if e.Kind == prettyplay.Healed {
		t.heals++
		fmt.Println(indent("healed: " + e.Sentence + "\n" + strings.TrimSpace(e.Diff)))
	}
}

func run(cache string, tests []flows.Flow, changes []shop.Change, opts ...prettyplay.Option) (tally, error) {
	var t tally
	started := time.Now()
	for _, flow := range tests {
		app := httptest.NewServer(shop.New(changes...))
		s, err := prettyplay.Open(flow.Name, append([]prettyplay.Option{
			prettyplay.WithAppURL(app.URL), prettyplay.WithCacheRoot(cache), prettyplay.WithSecrets(flows.Secrets),
			prettyplay.WithHooks(t.observe), prettyplay.WithLogger(nil), prettyplay.WithStrict(false),
			prettyplay.WithSetting("provider", "builtin"), prettyplay.WithSetting("upload_root", "examples/shop/testdata"),
		}, opts...)...)
		if err == nil {
			err = errors.Join(flow.Try(context.Background(), s), s.Close())
			t.calls += s.Usage().Calls
		}
		app.Close()
		if err != nil {
			return t, err
		}
	}
	fmt.Printf("   %d steps passed in %.1f s; provider calls: %d\n", t.steps, time.Since(started).Seconds(), t.calls)
	return t, nil
}

func indent(text string) string { return "   " + strings.ReplaceAll(text, "\n", "\n   ") }
