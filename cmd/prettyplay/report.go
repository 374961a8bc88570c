package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"

	"golang.org/x/term"

	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/report"
)

const howToPipe = "go test -json ./... | prettyplay report"

var reportCommand = command{
	name: "report", arguments: "[REPORT_DIR]", most: 1,
	summary: "add the verdicts of go test -json to the report",
	help: `Reads the output of go test -json on standard input, prints it much as go test
would, and puts its verdicts and messages into the report:

  ` + howToPipe + `

The report then has the tests that failed before prettyplay.New or in a late cleanup,
and can say that a test has passed. The exit code is 1 if anything failed.`,
	bind: func(flags *flag.FlagSet) action {
		return func(args []string) (result, error) {
			if term.IsTerminal(int(os.Stdin.Fd())) {
				return nil, errors.New("it reads the output of a run, as in: " + howToPipe)
			}
			echo := os.Stdout
			if flags.Lookup("json").Value.String() == "true" {
				echo = os.Stderr
			}
			return addVerdicts(optional(args), os.Stdin, echo)
		}
	},
}

type verdicts struct {
	Report string `json:"report"`
	// Red has the packages that failed or never ended.
	Red []string `json:"red"`
}

func addVerdicts(dir string, in io.Reader, echo io.Writer) (result, error) {
	dir, err := reportDir(dir)
	if err != nil {
		return nil, err
	}
	reader, err := report.NewReader(dir)
	if err != nil {
		return nil, fmt.Errorf("cannot write the report in %s: %w", dir, err)
	}
	defer reader.Close()
	runs, err := readGoTest(in, echo)
	if err != nil {
		return nil, err
	}
	if len(runs) == 0 {
		return nil, errors.New("the input has no events of go test; give that the flag -json, as in: " + howToPipe)
	}
	v := verdicts{Report: config.ShortPath(report.Index(dir)), Red: []string{}}
	for _, run := range runs {
		if run.Tests[""].Red() {
			v.Red = append(v.Red, run.ImportPath)
		}
	}
	if err := reader.AddGoRuns(runs); err != nil {
		return nil, fmt.Errorf("cannot write the report in %s: %w", dir, err)
	}
	return v, nil
}

func (v verdicts) ok() bool { return len(v.Red) == 0 }

func (v verdicts) print(w io.Writer) {
	if !v.ok() {
		fmt.Fprintf(w, "%s failed. ", counted(len(v.Red), "package"))
	}
	fmt.Fprintf(w, "The report is %s.\n", v.Report)
}
