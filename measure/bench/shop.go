package main

import (
	"errors"
	"maps"
	"os"
	"path/filepath"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/examples/shop"
	"github.com/prettyplay/prettyplay/examples/shop/flows"
	"github.com/prettyplay/prettyplay/renderer"
)

// shopSuite replays the example shop's committed step files. Its first flow
// runs twice, once to launch the browser.
var shopSuite = &workload{"shop", suitePeers, func(f *fixtures) (job, error) {
	data, err := filepath.Abs("examples/shop/testdata")
	if err != nil {
		return job{}, err
	}
	// A copy, so that no sweep can touch the committed files.
	root, err := os.MkdirTemp(f.dir, "shop")
	if err != nil {
		return job{}, err
	}
	if err := os.CopyFS(root, os.DirFS(filepath.Join(data, "prettyplay"))); err != nil {
		return job{}, err
	}
	j := job{CacheRoot: root, UploadRoot: data, Secrets: flows.Secrets, UsesWords: true}
	for _, flow := range append([]flows.Flow{flows.All[0]}, flows.All...) {
		l := &lister{root: root, key: "TestShop/" + flow.Name, memory: map[string]string{}, uses: map[string]int{}}
		flow.Run(l)
		if l.err != nil {
			return job{}, l.err
		}
		j.Tests = append(j.Tests, test{Key: l.key, URL: f.serve(shop.New()), Steps: l.steps})
	}
	return j, nil
}}

// A lister is a [flows.Player] that notes each step and its file instead of taking it.
type lister struct {
	root, key string
	memory    map[string]string
	uses      map[string]int
	steps     []step
	err       error
}

func (l *lister) Step(sentence string, opts ...prettyplay.StepOption) {
	l.add(cache.Action, sentence, opts)
}

func (l *lister) Expect(sentence string, opts ...prettyplay.StepOption) {
	l.add(cache.Assertion, sentence, opts)
}

// Group adds nothing to a strict replay but its steps.
func (l *lister) Group(_ string, body func(flows.Player)) { body(l) }

func (l *lister) add(typ cache.Type, sentence string, opts []prettyplay.StepOption) {
	s := step{Sentence: sentence, Assertion: typ == cache.Assertion, Vars: map[string]string{}, Params: map[string]string{}}
	for _, opt := range opts {
		switch opt := opt.(type) {
		case prettyplay.Vars:
			maps.Copy(s.Vars, opt)
		case prettyplay.Params:
			maps.Copy(s.Params, opt)
		}
	}
	prepared, err := renderer.Render(sentence, renderer.Input{
		Assertion: s.Assertion, Memory: l.memory, Vars: s.Vars, Params: s.Params, HasSecret: func(string) bool { return true },
	})
	l.err = errors.Join(l.err, err)
	for _, name := range prepared.Captures {
		l.memory[name] = "known only at run time"
	}
	s.File = stepFile(l.root, l.key, typ, prepared.AddressingText)
	l.uses[s.File]++
	s.Use = l.uses[s.File]
	l.steps = append(l.steps, s)
}
