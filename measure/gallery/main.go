// Command gallery measures the built-in resolver on pages made of component
// libraries. docs/internals/evaluation.md has the method and the figures.
//
//	go run ./measure/gallery -only 'antd|mui' -v
//
// Each page is a .flows file (see measure/internal/flowtest) that is read a little
// differently, so that no sentence depends on another: every sentence starts
// from a fresh page. The js lines at the top of a steps block prepare that
// page, and those after a sentence say what must then be true.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/prettyplay/prettyplay/internal/record/desk"
	"github.com/prettyplay/prettyplay/measure/internal/flowtest"
)

func main() {
	var m measurement
	dir := flag.String("pages", "measure/gallery/testdata/open", "the folder of the pages")
	only := flag.String("only", "", "a pattern for the names of the files to run")
	sentences := flag.String("sentences", "", "a pattern for the sentences to run")
	flag.BoolVar(&m.verbose, "v", false, "print the whole of each failure")
	flag.StringVar(&m.screenshots, "screenshots", "", "a folder for a picture of each page")
	flag.DurationVar(&m.timeout, "timeout", 4*time.Second, "action_timeout and expect_timeout")
	save := flag.String("save", "", "a folder in which to save the pages as JSON")
	records := flag.Bool("record", false, "give the actions to prettyplay record as real input, and replay what it writes")
	flag.Parse()
	if *records {
		m.recorded = new(desk.Tally)
	}
	m.recorder = flowtest.Record(*save)
	if err := run(m, *dir, *only, *sentences); err != nil {
		fmt.Fprintln(os.Stderr, "gallery:", err)
		os.Exit(1)
	}
}

func run(m measurement, dir, only, sentences string) error {
	names, err := regexp.Compile(only)
	if err != nil {
		return err
	}
	if m.sentences, err = regexp.Compile(sentences); err != nil {
		return err
	}
	paths, err := filepath.Glob(filepath.Join(dir, "*.flows"))
	if err != nil {
		return err
	}
	if m.recorded != nil {
		stop, err := desk.Display()
		if err != nil {
			return err
		}
		defer stop()
	}
	var table strings.Builder
	var all tally
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".flows")
		if !names.MatchString(name) {
			continue
		}
		results, err := m.file(path)
		if err = errors.Join(err, m.recorder.Save(name)); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		var page tally
		for _, r := range results {
			page.add(r)
			all.add(r)
			if r.outcome != right {
				fmt.Printf("%s: %s\n", name, r.describe(m.verbose))
			}
		}
		table.WriteString(page.row(name))
	}
	if table.Len() == 0 {
		return fmt.Errorf("no file in %s matches %q", dir, only)
	}
	if m.recorded != nil {
		fmt.Println(m.recorded)
		return nil
	}
	fmt.Print("\n", tableHead, table.String(), all.row("all"))
	if all.wrongGreens > 0 {
		return fmt.Errorf("%d wrong greens", all.wrongGreens)
	}
	return nil
}
