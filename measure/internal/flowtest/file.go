// Package flowtest runs .flows files: small apps, the sentences that a person
// would write for them, and the verdict that each must get. It uses the public
// API and the built-in resolver.
//
//	=== a save that fails late
//	--- /
//	<button onclick="fetch('/save.json').then(r => out.textContent = r.ok ? '' : 'Error')">Save</button><p id=out></p>
//	--- /save.json
//	{}
//	--- steps
//	do click Save
//	ok the page does not show "Error"
//	--- /save.json delay=1500 status=500
//	{}
//	--- red
//
// Text before the first flow is a comment, except for lines such as
// "npm: react@19.3.1 react-dom@19.3.1". Those packages are installed under
// .tools/npm and served under /npm/. The blocks of a flow run in order:
//
//	--- /path     serves the lines below, in place of an earlier page of that path;
//	              options: delay=ms, status=N, and jsx or svelte to bundle them
//	--- settings  lines of "name = value" for the runs that follow
//	--- steps     opens /, then runs the lines below; again in strict mode, unless one must fail
//	--- reformat  the step files are saved again, as a formatter would: double quotes, tabs, no semicolons
//	--- red       the same steps must now fail, in strict mode and outside it
//	--- green     the same steps must still pass, healed if need be
//
// The lines of a steps block:
//
//	do, ok    an action, an assertion; it must pass
//	stop, no  an action, an assertion; it must fail
//	says      a text that the last failure must hold
//	js        an expression that must be true in the page: what really happened
//	#         a comment
package flowtest

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
)

// File is a parsed .flows file.
type File struct {
	Packages []string
	Flows    []Flow
}

// Flow is one app with its steps.
type Flow struct {
	Name   string
	Blocks []Block
}

// Block is a part of a flow that starts with "---".
type Block struct {
	// Name is a path, "settings", "steps", "reformat", "red" or "green".
	Name  string
	Body  string
	Lines []Line // of a steps block

	delay  time.Duration
	status int
	loader string
}

// Line is a line of a steps block.
type Line struct{ Verb, Text string }

func (l Line) String() string { return l.Verb + " " + l.Text }

// MustFail says whether the line is a sentence that is false or cannot be done.
func (l Line) MustFail() bool { return l.Verb == "stop" || l.Verb == "no" }

// IsPage says whether the block is one to serve.
func (b Block) IsPage() bool { return strings.HasPrefix(b.Name, "/") }

// Read parses the file at path.
func Read(path string) (File, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return File{}, err
	}
	file, err := parse(string(text))
	if err != nil {
		return File{}, fmt.Errorf("%s: %w", path, err)
	}
	return file, nil
}

func parse(text string) (File, error) {
	var file File
	text = strings.ReplaceAll(strings.TrimPrefix(text, "\uFEFF"), "\r\n", "\n")
	sections := strings.Split("\n"+text, "\n=== ")
	for line := range strings.Lines(sections[0]) {
		if packages, ok := strings.CutPrefix(line, "npm: "); ok {
			file.Packages = append(file.Packages, strings.Fields(packages)...)
		}
	}
	for _, section := range sections[1:] {
		flow, err := parseFlow(section)
		if err != nil {
			return File{}, fmt.Errorf("flow %q: %w", flow.Name, err)
		}
		file.Flows = append(file.Flows, flow)
	}
	if len(file.Flows) == 0 {
		return File{}, fmt.Errorf(`no line starts with "=== "`)
	}
	return file, nil
}

func parseFlow(text string) (Flow, error) {
	parts := strings.Split(text, "\n--- ")
	name, _, _ := strings.Cut(parts[0], "\n")
	flow, hasSteps := Flow{Name: strings.TrimSpace(name)}, false
	for _, part := range parts[1:] {
		block, err := parseBlock(part)
		if err != nil {
			return flow, err
		}
		hasSteps = hasSteps || block.Name == "steps"
		if !hasSteps && (block.Name == "red" || block.Name == "green") {
			return flow, fmt.Errorf("--- %s comes before --- steps", block.Name)
		}
		flow.Blocks = append(flow.Blocks, block)
	}
	if !hasSteps {
		return flow, fmt.Errorf("it has no --- steps")
	}
	return flow, nil
}

func parseBlock(text string) (Block, error) {
	head, body, _ := strings.Cut(text, "\n")
	name, options, _ := strings.Cut(strings.TrimSpace(head), " ")
	block := Block{Name: name, Body: body, status: 200}
	if !block.IsPage() && !slices.Contains([]string{"settings", "steps", "reformat", "red", "green"}, name) {
		return block, fmt.Errorf("unknown block %q", head)
	}
	for option := range strings.FieldsSeq(options) {
		key, value, _ := strings.Cut(option, "=")
		switch n, err := strconv.Atoi(value); {
		case option == "jsx", option == "svelte":
			block.loader = option
		case key == "delay" && err == nil:
			block.delay = time.Duration(n) * time.Millisecond
		case key == "status" && err == nil:
			block.status = n
		default:
			return block, fmt.Errorf("unknown option %q of %s", option, name)
		}
	}
	if name != "steps" {
		return block, nil
	}
	for line := range strings.Lines(body) {
		switch verb, rest, _ := strings.Cut(strings.TrimSpace(line), " "); verb {
		case "", "#":
		case "do", "ok", "stop", "no", "says", "js":
			block.Lines = append(block.Lines, Line{verb, rest})
		default:
			return block, fmt.Errorf("%q starts with none of do, ok, stop, no, says and js", strings.TrimSpace(line))
		}
	}
	return block, nil
}
