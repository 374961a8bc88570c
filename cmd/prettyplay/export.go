package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sort"
	"strings"

	"github.com/prettyplay/prettyplay/internal/report"
	"github.com/prettyplay/prettyplay/internal/support"
)

var exportCommand = command{
	name: "export", arguments: "[TEST]", most: 1,
	summary: "print a recorded test as a Playwright spec",
	help: `Prints the latest recorded run of TEST, which must have passed, as a spec for
@playwright/test. The spec reads secrets from PRETTYPLAY_SECRET_<NAME>, and the
app's address from PRETTYPLAY_APP_URL. Paths in it are relative to the spec, which
is taken to lie in the working folder unless --out says otherwise.

The spec imports the ui words from prettyplay.js beside it. --out writes that file
too, and --support writes it alone, as after an upgrade.`,
	bind: func(flags *flag.FlagSet) action {
		dir := flags.String("report", "", "read the records in `DIR`, not in report_dir")
		pkg := flags.String("package", "", "take TEST from the package at `PATH` in its module")
		out := flags.String("out", "", "write the spec to `FILE`, which must not exist")
		supportDir := flags.String("support", "", "write prettyplay.js, which specs import, into `DIR`")
		return func(args []string) (result, error) {
			e := exported{File: *out, Warnings: []string{}}
			var err error
			switch {
			case len(args) > 0:
				err = e.writeSpec(*dir, *pkg, args[0])
			case *supportDir == "" || *out != "":
				err = errors.New("name the TEST to export, or give --support alone")
			}
			if err == nil && *supportDir != "" {
				err = e.writeSupport(*supportDir)
			}
			return e, err
		}
	},
}

type exported struct {
	Spec string `json:"spec"`
	File string `json:"file,omitempty"`
	// Support is the file that the spec imports, if that was written.
	Support string `json:"support,omitempty"`
	// Warnings also stand in the spec, as comments.
	Warnings []string `json:"warnings"`
}

func (e *exported) writeSpec(dir, pkg, test string) error {
	record, err := findRecord(dir, pkg, test)
	if err != nil {
		return err
	}
	home, err := filepath.Abs(filepath.Dir(e.File))
	if err != nil {
		return err
	}
	if e.Spec, e.Warnings, err = writeSpec(record, home); err != nil || e.File == "" {
		return err
	}
	if err := e.writeSupport(filepath.Dir(e.File)); err != nil {
		return err
	}
	// An earlier export may have been edited since.
	f, err := os.OpenFile(e.File, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = f.WriteString(e.Spec)
	return cmp.Or(err, f.Close())
}

func (e *exported) writeSupport(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	e.Support = filepath.Join(dir, "prettyplay.js")
	return support.Write(e.Support)
}

func findRecord(dir, pkg, test string) (none report.Record, err error) {
	if dir, err = reportDir(dir); err != nil {
		return none, err
	}
	records, err := readRecords(dir)
	if len(records) == 0 {
		return none, err
	}
	all := slices.Clone(records)
	var keys, packages []string
	records = slices.DeleteFunc(records, func(r report.Record) bool {
		keys = append(keys, r.Key)
		return r.Key != test || pkg != "" && filepath.Clean(r.Package) != filepath.Clean(pkg)
	})
	for _, r := range records {
		packages = append(packages, cmp.Or(r.Package, "."))
	}
	slices.Sort(packages)
	switch packages = slices.Compact(packages); {
	case len(records) == 0 && slices.Contains(keys, test):
		return none, fmt.Errorf("the package %s has no record of %s", pkg, test)
	case len(records) == 0:
		// The record may be one that could not be read.
		return none, cmp.Or(err, fmt.Errorf("no recorded test is called %q%s", test, suggest(test, keys)))
	case len(packages) > 1:
		return none, fmt.Errorf("%s is recorded in %s; choose one with --package", test, strings.Join(packages, " and "))
	case len(records) > 1:
		return none, fmt.Errorf("%s has %d scenarios at once, and the records do not say how they take turns; give each a key with WithKey to export it alone", test, len(records))
	case records[0].Status == report.Failed:
		return none, fmt.Errorf("the latest run of %s failed; export it after a run that passes", test)
	case len(records[0].Steps) == 0:
		return none, fmt.Errorf("the latest run of %s took no steps", test)
	}
	return withSessions(records[0], all), nil
}

// withSessions copies into r the steps of each Session that r restored from another test. A Session whose steps are in no record
// stays a Go call, which the spec warns that it lacks.
func withSessions(r report.Record, all []report.Record) report.Record {
	var calls []report.GoCall
	for _, call := range slices.Backward(r.GoCalls) {
		flow := sessionSteps(call, r, all)
		if len(flow) == 0 {
			calls = slices.Insert(calls, 0, call)
		}
		at := sort.Search(len(r.Steps), func(i int) bool { return r.Steps[i].Number > call.After })
		r.Steps = slices.Concat(r.Steps[:at], flow, r.Steps[at:])
	}
	r.GoCalls = calls
	return r
}

// sessionSteps returns the steps that stand for a call "Session KEY" or "Session KEY as PERSON" of r.
func sessionSteps(call report.GoCall, r report.Record, all []report.Record) (flow []report.Step) {
	for _, other := range all {
		for key, span := range other.Sessions {
			rest, named := strings.CutPrefix(call.Name, "Session "+key)
			person, as := strings.CutPrefix(rest, " as ")
			if !named || rest != "" && !as || other.Dir != r.Dir || other.Settings.AppURL != r.Settings.AppURL {
				continue
			}
			flow = slices.DeleteFunc(slices.Clone(other.Steps), func(s report.Step) bool { return s.Number < span[0] || s.Number > span[1] })
			if slices.ContainsFunc(flow, func(s report.Step) bool { return s.Status != report.Passed || s.Person != flow[0].Person }) {
				continue
			}
			// The steps alone do not do what Go code did among them.
			if slices.ContainsFunc(other.GoCalls, func(c report.GoCall) bool {
				return c.After < span[1] && (c.After >= span[0] || c.After == span[0]-1 && strings.HasPrefix(c.Name, "Session "))
			}) {
				continue
			}
			for i := range flow {
				flow[i].Number, flow[i].Person = call.After+1, person
			}
			return flow
		}
	}
	return nil
}

func (e exported) print(w io.Writer) {
	if e.File == "" && e.Spec != "" {
		fmt.Fprint(w, e.Spec)
		return
	}
	for _, warning := range e.Warnings {
		fmt.Fprintln(w, "Warning:", warning)
	}
	for _, file := range []string{e.File, e.Support} {
		if file != "" {
			fmt.Fprintln(w, "Wrote", file)
		}
	}
}
