package main

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"hash/crc32"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/prettyplay/prettyplay/examples/shop"
)

//go:embed cases apps
var files embed.FS

// testCase is one sentence and the way to judge it. README.md describes
// the fields of its file.
type testCase struct {
	ID, App string `toml:"-"`
	HeldOut bool   `toml:"-"`

	Kind         string
	Step, Expect string
	Params       map[string]string
	scene

	Page           string
	Want, Captures facts
	False          bool
	Counter        *scene

	Harmless, Defects []shop.Change
	Reference         string
}

// scene is the state that a sentence starts from.
type scene struct {
	Changes []shop.Change
	API     []string
	Open    string
	Script  string
}

// with returns s, continued by other.
func (s scene) with(other scene) scene {
	return scene{slices.Concat(s.Changes, other.Changes), slices.Concat(s.API, other.API), cmp.Or(other.Open, s.Open), cmp.Or(other.Script, s.Script)}
}

func (c testCase) sentence() string { return cmp.Or(c.Step, c.Expect) }

func (c testCase) referenceCode() string {
	return "async function step({ page, expect, params, secrets }) {\n" + c.Reference + "\n}"
}

// loadCases returns every case in a fixed, mixed order, so that a run which
// stops early is still a fair sample.
func loadCases() ([]testCase, error) {
	names, err := fs.Glob(files, "cases/*.toml")
	if err != nil {
		return nil, err
	}
	var all []testCase
	for _, name := range names {
		data, err := files.ReadFile(name)
		if err != nil {
			return nil, err
		}
		var byName map[string]testCase
		if err := toml.NewDecoder(bytes.NewReader(data)).DisallowUnknownFields().Decode(&byName); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		app, heldOut := strings.CutSuffix(strings.TrimSuffix(path.Base(name), ".toml"), ".held-out")
		for id, c := range byName {
			c.ID, c.App, c.HeldOut = app+"/"+id, app, heldOut
			all = append(all, c)
		}
	}
	slices.SortFunc(all, func(a, b testCase) int {
		return cmp.Compare(crc32.ChecksumIEEE([]byte(a.ID)), crc32.ChecksumIEEE([]byte(b.ID)))
	})
	return all, nil
}

// facts are an app's real state. A fact that does not hold is empty.
type facts map[string]string

// judge returns what is wrong after an action: a wanted fact or capture that is
// missing, or any other fact that has changed.
func (c testCase) judge(before, after, captured facts) []string {
	var faults []string
	check := func(what, want, got string) {
		if !matches(want, got, after) {
			faults = append(faults, fmt.Sprintf("%s is %q, not %q", what, got, want))
		}
	}
	all := facts{}
	for _, f := range []facts{before, after, c.Want} {
		maps.Copy(all, f)
	}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if want, ok := c.Want[name]; ok {
			check(name, want, after[name])
		} else if before[name] != after[name] {
			faults = append(faults, fmt.Sprintf("%s changed from %q to %q", name, before[name], after[name]))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.Captures)) {
		check("the capture "+name, c.Captures[name], strings.TrimSpace(captured[name]))
	}
	return faults
}

// matches reads want as a pattern after ~, as the name of a fact after =, and
// otherwise as it stands.
func matches(want, got string, known facts) bool {
	if pattern, ok := strings.CutPrefix(want, "~"); ok {
		return regexp.MustCompile("^(?:" + pattern + ")$").MatchString(got)
	}
	if name, ok := strings.CutPrefix(want, "="); ok {
		return got != "" && got == known[name]
	}
	return got == want
}

// add appends value to the comma-separated list that is the fact name.
func (f facts) add(name, value string) {
	f[name] = strings.TrimPrefix(f[name]+", "+value, ", ")
}
