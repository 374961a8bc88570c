package main

// This file reads the events of go test -json.

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/report"
)

// goEvent is a line of the input. go doc test2json describes it.
type goEvent struct {
	Time                          time.Time
	Action, Package, Test, Output string
	// ImportPath names the build that the output belongs to. FailedBuild names the build that made the package fail.
	ImportPath, FailedBuild string
}

// goPackage is what has been read of one package. The package's own result and output are kept under the test name "".
type goPackage struct {
	from, until time.Time
	status      map[string]report.Status
	// running holds the output of each test that has begun and not ended, and failed that of the runs that failed.
	running map[string]*strings.Builder
	failed  map[string]string
	// events counts those so far. began and ended have that count for the latest run of each test.
	events       int
	began, ended map[string]int
}

var goVerdicts = map[string]report.Status{"pass": report.Passed, "fail": report.Failed, "skip": report.Partial}

// readGoTest returns the result of each package. Meanwhile it prints the output of what fails, and all that is no event.
func readGoTest(in io.Reader, echo io.Writer) (runs []report.GoRun, err error) {
	say := func(text string) { fmt.Fprint(echo, failure.Printable(progressLine.ReplaceAllString(text, ""))) }
	packages, builds := map[string]*goPackage{}, map[string]string{}
	for lines := bufio.NewReader(in); err == nil; {
		var line string
		var e goEvent
		switch line, err = lines.ReadString('\n'); {
		case json.Unmarshal([]byte(line), &e) != nil || e.Action == "":
			say(line)
		case e.Package == "":
			builds[e.ImportPath] += e.Output
			say(e.Output)
		default:
			if packages[e.Package] == nil {
				packages[e.Package] = &goPackage{
					from: e.Time, status: map[string]report.Status{}, running: map[string]*strings.Builder{},
					failed: map[string]string{}, began: map[string]int{}, ended: map[string]int{},
				}
			}
			p := packages[e.Package]
			if p.take(e, say); e.FailedBuild != "" {
				p.failed[""] += builds[e.FailedBuild]
			}
		}
	}
	for _, path := range slices.Sorted(maps.Keys(packages)) {
		p := packages[path]
		if _, ended := p.status[""]; !ended { // go test was killed
			p.status[""], p.until = report.Running, time.Now()
			p.giveUp(say)
		}
		runs = append(runs, p.run(path))
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return runs, err
}

func (p *goPackage) take(e goEvent, say func(string)) {
	p.until = e.Time
	p.events++
	p.ended[e.Test] = p.events
	if p.running[e.Test] == nil && (e.Action == "run" || e.Test == "") {
		p.running[e.Test], p.began[e.Test] = new(strings.Builder), p.events
	}
	output := p.running[e.Test]
	if output == nil { // it comes after its test's verdict
		output = p.running[""]
	}
	if output != nil {
		output.WriteString(e.Output)
	}
	verdict, ends := goVerdicts[e.Action]
	if !ends || p.running[e.Test] == nil {
		return
	}
	delete(p.running, e.Test)
	if e.Test == "" {
		p.giveUp(say)
	}
	if verdict == report.Failed {
		p.failed[e.Test] += output.String()
	}
	if verdict == report.Failed || e.Test == "" {
		say(output.String())
	}
	if p.status[e.Test] != report.Failed { // under -count, one failure is enough
		p.status[e.Test] = verdict
	}
}

// giveUp ends the tests that their package has left without a verdict, as it does at -timeout.
func (p *goPackage) giveUp(say func(string)) {
	for _, name := range slices.Sorted(maps.Keys(p.running)) {
		if !strings.HasPrefix(name, "Benchmark") { // a benchmark that passes gets no verdict
			p.status[name] = report.Running
			p.failed[name] += p.running[name].String()
		}
		say(p.running[name].String())
	}
	clear(p.running)
}

func (p *goPackage) run(importPath string) report.GoRun {
	run := report.GoRun{ImportPath: importPath, Tests: map[string]report.GoResult{}}
	for name, status := range p.status {
		run.Tests[name] = report.GoResult{
			Status: status, From: p.from, Until: p.until, Messages: goMessages(p.failed[name]), Began: p.began[name], Ended: p.ended[name],
		}
	}
	return run
}

var (
	progressLine = regexp.MustCompile(`(?m)^(=== (RUN|PAUSE|CONT|NAME) .*|PASS)\n`)
	verdictLine  = regexp.MustCompile(`(?m)^( *--- (FAIL|PASS|SKIP): .*|FAIL(\s.*)?|exit status \d+)\n`)
	messageStart = regexp.MustCompile(`^ {4,}(\S+\.go:\d+): ?(.*)`)
	// stepLog matches what a Play logs of its steps, which the report has already.
	stepLog = regexp.MustCompile(`(?s)^\s*((step  |expect) .*  \[\w*, [\d.µmsh]+\]$|group  |healed .*\n--- cached\n|not saved: |swept the unused step |put back the swept step files )`)
)

// goMessages cuts a test's output into what each call of t.Log and its like has written.
func goMessages(output string) (messages []report.GoMessage) {
	for line := range strings.Lines(verdictLine.ReplaceAllString(progressLine.ReplaceAllString(output, ""), "")) {
		line = strings.TrimRight(line, "\r\n")
		rest, goesOn := strings.CutPrefix(line, "        ")
		switch last, m := len(messages)-1, messageStart.FindStringSubmatch(line); {
		case last >= 0 && (goesOn || messages[last].Place == "" && m == nil && !strings.HasPrefix(line, "panic: ")):
			if len(messages[last].Text) < longestMessage {
				messages[last].Text += "\n" + rest
			}
		case m != nil:
			messages = append(messages, report.GoMessage{Place: m[1], Text: m[2]})
		default:
			messages = append(messages, report.GoMessage{Text: line})
		}
	}
	for i := range messages {
		messages[i].Text = strings.Trim(messages[i].Text, "\n")
	}
	return slices.DeleteFunc(messages, func(m report.GoMessage) bool { return m == report.GoMessage{} || stepLog.MatchString(m.Text) })
}

// longestMessage is far more than the report keeps, so that no secret is cut in two before it is masked.
const longestMessage = 64 << 10
