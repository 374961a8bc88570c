package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/internal/record/desk"
	"github.com/prettyplay/prettyplay/measure/internal/flowtest"
)

// Every page keeps in window.S what its library has reported to it.
var drawn = flowtest.Line{Verb: "js", Text: `window.S && document.querySelector("h1") && new Promise(r => setTimeout(r, 100, true))`}

// Some fields report their value only once the user has moved on.
var moveOn = flowtest.Line{Verb: "js", Text: `(document.activeElement?.blur(), true)`}

type measurement struct {
	sentences   *regexp.Regexp
	timeout     time.Duration
	screenshots string
	recorder    *flowtest.Recorder
	verbose     bool
	// recorded is set when it is prettyplay record that is measured.
	recorded *desk.Tally
}

// trial is a sentence with the js lines that must hold after it.
type trial struct {
	sentence flowtest.Line
	truths   []flowtest.Line
}

func (m measurement) file(path string) ([]result, error) {
	file, err := flowtest.Read(path)
	if err != nil {
		return nil, err
	}
	site := flowtest.NewSite(flowtest.NewPackages(file.Packages))
	defer site.Close()
	var results []result
	for _, flow := range file.Flows {
		for i, block := range flow.Blocks {
			if block.IsPage() {
				if err := site.Put(block); err != nil {
					return nil, err
				}
				continue
			}
			if m.recorded != nil {
				if err := m.recordBlock(site, block.Lines, filepath.Base(path)); err != nil {
					return nil, err
				}
				continue
			}
			more, err := m.block(site, block.Lines, fmt.Sprintf("%s-%d.png", filepath.Base(path), i))
			if err != nil {
				return nil, err
			}
			results = append(results, more...)
		}
	}
	return results, nil
}

// block generates each sentence, and replays in strict mode the true ones that worked.
func (m measurement) block(site *flowtest.Site, lines []flowtest.Line, picture string) ([]result, error) {
	setup, trials, err := split(lines)
	if err != nil {
		return nil, err
	}
	cache, err := os.MkdirTemp("", "gallery")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(cache)
	first := &tab{site: site, cache: cache, timeout: m.timeout, setup: setup}
	defer first.close()
	replay := &tab{site: site, cache: cache, timeout: m.timeout, setup: setup, strict: true}
	defer replay.close()
	if m.screenshots != "" {
		if err := first.open(); err != nil {
			return nil, err
		}
		if err := first.scenario.SaveScreenshot(filepath.Join(m.screenshots, picture)); err != nil {
			return nil, err
		}
	}
	var results []result
	for _, t := range trials {
		if !m.sentences.MatchString(t.sentence.Text) {
			continue
		}
		r, err := first.try(t)
		m.recorder.Keep(r.outcome == right && !t.sentence.MustFail())
		if err == nil && r.outcome == right && !t.sentence.MustFail() {
			if r, err = replay.try(t); r.err != nil {
				r.err = fmt.Errorf("on replay: %w", r.err)
			}
		}
		if err != nil {
			return nil, err
		}
		results = append(results, r)
	}
	return results, nil
}

func split(lines []flowtest.Line) (setup []flowtest.Line, trials []trial, err error) {
	setup = []flowtest.Line{drawn}
	for _, line := range lines {
		switch {
		case line.Verb != "js":
			trials = append(trials, trial{sentence: line})
		case len(trials) == 0:
			setup = append(setup, line)
		default:
			last := &trials[len(trials)-1]
			last.truths = append(last.truths, line)
		}
	}
	for _, t := range trials {
		if t.sentence.Verb == "do" && len(t.truths) == 0 {
			return nil, nil, fmt.Errorf("%q has no js line that says what it must do", t.sentence)
		}
	}
	return setup, trials, nil
}

// tab is a prepared page. It is kept between assertions, and opened anew after an action.
type tab struct {
	site     *flowtest.Site
	cache    string
	timeout  time.Duration
	strict   bool
	setup    []flowtest.Line
	scenario *prettyplay.Scenario
}

func (p *tab) open() (err error) {
	if p.scenario != nil {
		return nil
	}
	if p.scenario, err = flowtest.Open(p.site, p.cache, p.timeout, prettyplay.WithStrict(p.strict)); err != nil {
		return err
	}
	return p.holds(p.setup)
}

func (p *tab) close() {
	if p.scenario != nil {
		p.scenario.Close()
		p.scenario = nil
	}
}

func (p *tab) holds(lines []flowtest.Line) error {
	for _, line := range lines {
		if err := flowtest.Play(p.site, p.scenario, line); err != nil {
			return fmt.Errorf("%s: %w", line, err)
		}
	}
	return nil
}

// try returns an error only when the page could not be prepared.
func (p *tab) try(t trial) (result, error) {
	if err := p.open(); err != nil {
		return result{}, err
	}
	if t.sentence.Verb == "do" || t.sentence.Verb == "stop" {
		defer p.close()
	}
	r := result{sentence: t.sentence, outcome: right, err: flowtest.Play(p.site, p.scenario, t.sentence)}
	switch {
	case t.sentence.MustFail():
		if r.err == nil {
			r.outcome = wrongGreen
		}
	case errors.Is(r.err, prettyplay.ErrProductDefect):
		r.outcome = blamed
	case r.err != nil:
		r.outcome = missed
	case len(t.truths) > 0:
		if r.err = p.holds(append([]flowtest.Line{moveOn}, t.truths...)); r.err != nil {
			r.outcome = wrongGreen
		}
	}
	return r, nil
}
