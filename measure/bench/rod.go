package main

import (
	"regexp"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/launcher"
)

// waitLimit bounds a wait under every runner. It is Playwright's default for actions.
const waitLimit = 30 * time.Second

// A gesture is a step as a user of rod would write it: with a CSS selector,
// since rod has no roles.
type gesture struct{ Verb, Target, Text string }

// runRod does a job with rod's own launcher and element actions.
func runRod(j job) (timings []timing, err error) {
	start := now()
	chromium := launcher.New().Bin(j.Browser).Leakless(false).NoSandbox(true) // Playwright has no sandbox either
	address, err := chromium.Launch()
	if err != nil {
		return nil, err
	}
	defer chromium.Cleanup()
	defer chromium.Kill()
	err = rod.Try(func() {
		browser := rod.New().ControlURL(address).MustConnect()
		for _, t := range j.Tests {
			context := browser.MustIncognito()
			page := context.MustPage()
			var steps []span
			for _, s := range t.Steps {
				began := now()
				for range max(s.Times, 1) {
					s.Gesture.make(page.Timeout(waitLimit), t.URL)
				}
				steps = append(steps, span{began, now()})
			}
			context.MustClose()
			timings = append(timings, timing{span{start, now()}, steps})
			start = now()
		}
	})
	return timings, err
}

func (g gesture) make(page *rod.Page, appURL string) {
	defer page.CancelTimeout()
	switch g.Verb {
	case "open":
		page.MustNavigate(appURL + g.Target).MustWaitLoad()
	case "click":
		page.MustElement(g.Target).MustClick()
	case "fill":
		page.MustElement(g.Target).MustSelectAllText().MustInput(g.Text)
	case "see":
		// Rod's click does not wait for the navigation that it starts, which may then cut this look short.
		text := "^" + regexp.QuoteMeta(g.Text) + "$"
		if _, err := page.ElementR(g.Target, text); err != nil {
			page.MustElementR(g.Target, text)
		}
	default:
		panic("rod has no gesture for this step")
	}
}
