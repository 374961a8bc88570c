package main

// This file measures prettyplay record. An action's sentence is run once to learn where a person
// would click and what they would type. That is then given to the recorder as real input.

import (
	"context"
	_ "embed"
	"os"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/record/desk"
	"github.com/prettyplay/prettyplay/measure/internal/flowtest"
)

//go:embed gestures.js
var noteGestures string

// tallScreen shows the whole of any page, so that a point means the same in each run.
const tallScreen = "1280x2000"

func (m measurement) recordBlock(site *flowtest.Site, lines []flowtest.Line, name string) error {
	setup, trials, err := split(lines)
	if err != nil || len(setup) > 1 { // a person cannot run the script that prepares it
		return err
	}
	for _, t := range trials {
		if t.sentence.Verb != "do" || !m.sentences.MatchString(t.sentence.Text) {
			continue
		}
		gestures, err := m.gesturesOf(site, t)
		if err != nil {
			return err
		} else if len(gestures) == 0 {
			continue
		}
		outcome, err := m.record(site, t, gestures)
		if err != nil {
			return err
		}
		m.recorded.Add(name+": "+t.sentence.Text, outcome, m.verbose)
	}
	return nil
}

// gesturesOf returns none for an action that fails, scrolls a list, or takes no input of the pointer or the keys.
func (m measurement) gesturesOf(site *flowtest.Site, t trial) (gestures []string, err error) {
	cache, err := os.MkdirTemp("", "gallery")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(cache)
	s, err := flowtest.Open(site, cache, m.timeout, prettyplay.WithSetting("browser.screen", tallScreen))
	if err != nil {
		return nil, err
	}
	defer s.Close()
	guide := &tab{site: site, scenario: s}
	if guide.holds([]flowtest.Line{drawn, {Verb: "js", Text: "(() => {" + noteGestures + "; return true })()"}, t.sentence}) != nil {
		return nil, nil //nolint:nilerr // the resolver's misses are counted elsewhere
	}
	page, err := s.Page()
	if err != nil {
		return nil, err
	}
	noted, err := page.Eval("() => window.gestures")
	if err != nil {
		return nil, err
	}
	err = noted.Value.Unmarshal(&gestures)
	return gestures, err
}

func (m measurement) record(site *flowtest.Site, t trial, gestures []string) (outcome desk.Outcome, err error) {
	ctx := context.Background()
	cache, err := os.MkdirTemp("", "gallery")
	if err != nil {
		return outcome, err
	}
	defer os.RemoveAll(cache)
	take, err := desk.Begin(ctx, site.URL, "/", config.Override{Name: "browser.screen", Value: tallScreen})
	if err != nil {
		return outcome, err
	}
	defer take.Close()
	for _, gesture := range append([]string{"wait 500"}, gestures...) {
		if err := take.Do(ctx, gesture); err != nil {
			return outcome, err
		}
	}
	if outcome.Lines, err = take.Finish(cache, "flow"); err != nil {
		return outcome, err
	}
	outcome.Missed = take.Missed
	// The replay has the default screen, as a user's would, and has opened the page already.
	s, err := flowtest.Open(site, cache, m.timeout, prettyplay.WithStrict(true), prettyplay.WithSecrets(take.Secrets()))
	if err != nil {
		return outcome, err
	}
	defer s.Close()
	if outcome.Replay = desk.Replay(ctx, s, outcome.Lines[1:]); outcome.Replay == nil {
		outcome.Differs = (&tab{site: site, scenario: s}).holds(append([]flowtest.Line{moveOn}, t.truths...))
	}
	return outcome, nil
}
