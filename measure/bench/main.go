// Command bench times the replay of the same step files under prettyplay and
// under Playwright, and the same flows in plain rod, on one browser binary. It
// prints a Markdown table of medians, ranges, ratios and targets.
//
// Third-party apps are compared with Playwright's test runner, on their export.
// To write an app's step files anew, delete its folder under testdata.
//
// Run it from the module's root, after `scripts/setup.sh node libraries`:
//
//	go run ./measure/bench
//	go run ./measure/bench -rows main -rounds 5 -one-peer
//	go run ./measure/bench -rows click,fill -rounds 9 -browser /usr/bin/chromium
//
// In each round, every workload runs once under every runner, each time in a
// new process with a new browser. The runners take turns at going first.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/browser"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/support"
)

type options struct {
	rows, browser, profiles string
	rounds                  int
	onePeer, steps          bool
}

func main() {
	log.SetFlags(0)
	var o options
	flag.StringVar(&o.rows, "rows", "", "the rows to measure, separated by commas (default all), or main: "+rowNames())
	flag.IntVar(&o.rounds, "rounds", 3, "how often to measure each row")
	flag.BoolVar(&o.onePeer, "one-peer", false, "leave out rod, and prettyplay with browser.reuse = false")
	flag.BoolVar(&o.steps, "steps", false, "also print the time of each step")
	flag.StringVar(&o.browser, "browser", os.Getenv("PRETTYPLAY_BROWSER_PATH"), "the browser's binary (default the one that prettyplay finds)")
	flag.StringVar(&o.profiles, "profiles", "", "a folder for a CPU profile of each workload under prettyplay")
	worker := flag.String("worker", "", "internal: run the job on standard input under this runner")
	flag.Parse()

	var err error
	if *worker != "" {
		err = work(runner(*worker))
	} else {
		err = compare(o)
	}
	if err != nil {
		log.Fatal("bench: ", err)
	}
}

func compare(o options) error {
	chosen, err := chooseRows(o.rows)
	if err != nil {
		return err
	}
	if o.rounds < 1 {
		return errors.New("-rounds must be 1 or more")
	}
	if _, err := os.Stat(playwrightWorker); err != nil {
		return fmt.Errorf("run this from the module's root: %w", err)
	}
	path, err := browser.Find(config.Browser{Path: o.browser, Headless: true})
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "prettyplay-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	f := &fixtures{dir: dir, browser: path}
	defer f.close()
	words := filepath.Join(dir, "prettyplay.mjs")
	if err := support.Write(words); err != nil {
		return err
	}

	runs := map[trial][]run{}
	for round := range o.rounds {
		for _, t := range schedule(chosen, round) {
			if o.onePeer && (t.runner == underRod || t.runner == underNoReuse) {
				continue
			}
			log.Printf("round %d of %d: %s under %s", round+1, o.rounds, t.workload.name, t.runner)
			j, err := t.workload.prepare(f)
			if err != nil {
				return err
			}
			j.Browser, j.Support = path, words
			if o.profiles != "" && t.runner == underPrettyplay {
				j.Profile = filepath.Join(o.profiles, t.workload.name+".prof")
			}
			r, err := t.runner.run(j)
			if err != nil {
				return fmt.Errorf("%s under %s: %w", t.workload.name, t.runner, err)
			}
			r.shown = f.takeShown()
			runs[t] = append(runs[t], r)
		}
	}
	fmt.Print(table(chosen, runs), "\n", method(path, o.rounds), "\n")
	if o.steps {
		fmt.Print(stepTables(chosen, runs))
	}
	return nil
}

// A trial is one workload under one runner.
type trial struct {
	workload *workload
	runner   runner
}

// schedule lists the trials that rows need, in this round's order.
func schedule(rows []row, round int) []trial {
	var trials []trial
	for _, r := range rows {
		needed := r.trials()
		for i := range needed {
			if t := needed[(i+round)%len(needed)]; !slices.Contains(trials, t) {
				trials = append(trials, t)
			}
		}
	}
	return trials
}

func chooseRows(names string) ([]row, error) {
	if names == "" {
		return rows, nil
	}
	if names == "main" {
		names = mainRows
	}
	var chosen []row
	for name := range strings.SplitSeq(names, ",") {
		i := slices.IndexFunc(rows, func(r row) bool { return r.name == strings.TrimSpace(name) })
		if i < 0 {
			return nil, fmt.Errorf("there is no row %q; the rows are %s", name, rowNames())
		}
		chosen = append(chosen, rows[i])
	}
	return chosen, nil
}

func rowNames() string {
	var names []string
	for _, r := range rows {
		names = append(names, r.name)
	}
	return strings.Join(names, ", ")
}
