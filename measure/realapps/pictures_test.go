//go:build soak && unix

package main

import (
	"context"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay"
)

// TestUnchangedPagesPass takes each baseline, and then checks it 50 times beside a busy loop.
func TestUnchangedPagesPass(t *testing.T) {
	for name, test := range map[string]func(*prettyplay.Play){
		"pocketbase": func(play *prettyplay.Play) { // a focused field, a secret, web fonts
			play.Step("open /_/")
			play.Step(`type "admin@example.test" into Email`)
			play.Step("type {{ secrets.password }} into Password")
			play.Expect("the page looks unchanged")
		},
		"pocketbase panes": func(play *prettyplay.Play) { // its page does not scroll, and the pointer lies over a pane that does
			play.Step("resize the window to 900x500")
			play.Step("open /_/")
			play.Step(`log in as "admin@example.test" with password {{ secrets.password }}`)
			play.Expect(`the page shows "New record"`)
			play.Step("open /_/#/settings")
			play.Step(`hover over "Application name"`)
			play.Expect("the page looks unchanged")
		},
		"datasette": func(play *prettyplay.Play) { // longer than the screen, and the footer tells how long the queries took
			play.Step("open /bookshop/orders")
			play.Expect("the page looks unchanged apart from the first footer")
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir, err := filepath.Abs(filepath.Join("apps", strings.Fields(name)[0]))
			require.NoError(t, err)
			url, stop, err := scripted(dir).start(t.Context())
			require.NoError(t, err)
			defer stop()
			root := t.TempDir()
			run := func(strict bool) {
				play := prettyplay.New(t, prettyplay.WithAppURL(url), prettyplay.WithCacheRoot(root), prettyplay.WithStrict(strict),
					prettyplay.WithSecrets(map[string]string{"password": "test-password-1"}))
				defer play.Close()
				test(play)
			}
			run(false)
			busy, rest := context.WithCancel(t.Context())
			defer rest()
			go func() {
				for busy.Err() == nil { //nolint:revive // it is there to take a core
				}
			}()
			for range 50 {
				run(true)
			}
		})
	}
}
