package main

import (
	_ "embed"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/parser"

	"github.com/prettyplay/prettyplay/internal/browser"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/report"
)

//go:embed spec.js.tmpl
var specSource string

var specTemplate = template.Must(template.New("spec").Funcs(template.FuncMap{"quote": quoteJS}).Parse(specSource))

// spec is what the template needs. The flags leave out the parts of the spec
// that this test has no use for.
type spec struct {
	report.Settings
	Key      string
	Device   browser.Device
	Timeout  int64
	Steps    []specStep
	Warnings []string
	// People are the names given to As.
	People        []string
	Uploads       bool
	Tabs, Dialogs bool
	Captures      bool
}

type specStep struct {
	// Group is set on the first step of a group.
	Group, Sentence, Person string
	// Missing are the calls of Go code that came before it.
	Missing []string
	// Function and Params are JavaScript expressions.
	Function, Params string
	Captures         bool
}

// writeSpec returns r as a Playwright spec that will lie in the folder home.
func writeSpec(r report.Record, home string) (text string, warnings []string, err error) {
	s := spec{Settings: r.Settings, Key: r.Key, Timeout: r.Settings.StepMillis * int64(len(r.Steps)), Warnings: []string{}}
	s.UploadRoot, s.StorageState = config.RelativePath(home, s.UploadRoot), config.RelativePath(home, s.StorageState)
	// The spec gives the device's measurements and not its name, since Playwright lacks some names and sizes others differently.
	if s.Device, err = browser.DeviceFor(s.Screen); err != nil {
		return "", nil, err
	}
	if r.Status == report.Partial {
		s.warn("the recorded run was skipped or filtered, so steps may be missing")
	}

	for _, name := range s.Unexported {
		s.warn("the setting %s was in force, which the spec lacks%s", quoteJS(name), counterpart(name))
	}

	captured, calls := map[string]string{}, r.GoCalls
	for i, step := range r.Steps {
		function, err := stepFunction(step.Code)
		if err != nil {
			return "", nil, fmt.Errorf("step %d, %q, cannot be exported: %w", step.Number, step.Sentence, err)
		}
		out := specStep{Sentence: step.Sentence, Person: step.Person, Function: function, Params: paramsObject(step.Params, captured), Captures: len(step.Captures) > 0}
		if i == 0 || r.Steps[i-1].Group != step.Group {
			out.Group = step.Group
		}
		for ; len(calls) > 0 && calls[0].After < step.Number; calls = calls[1:] {
			out.Missing = append(out.Missing, calls[0].Name)
			s.warn("before step %d the test's Go code called %s, which the spec lacks%s", step.Number, quoteJS(calls[0].Name), counterpart(calls[0].Name))
		}
		for _, name := range slices.Sorted(maps.Keys(captured)) {
			if value := captured[name]; step.Params[name] != value && strings.Contains(step.Sentence, value) && strings.Contains(step.Code, value) {
				s.warn("step %d holds %s, which was captured as %s; if that changes between runs, write {{ params.%[3]s }} in the sentence", step.Number, quoteJS(value), name)
			}
		}
		if strings.Contains(step.Code, ".toHaveScreenshot(") {
			s.warn("step %d compares pictures; Playwright keeps its own, which --update-snapshots saves, takes only what shows of a pane that scrolls, and does not paint over secrets", step.Number)
		}
		maps.Copy(captured, step.Captures)
		s.Steps = append(s.Steps, out)
		if step.Person != "" && !slices.Contains(s.People, step.Person) {
			s.People = append(s.People, step.Person)
		}
		s.Captures = s.Captures || out.Captures
		s.Uploads = s.Uploads || strings.Contains(step.Code, "setInputFiles") || strings.Contains(step.Code, "setFiles")
		s.Tabs = s.Tabs || strings.Contains(step.Code, "bringToFront")
		s.Dialogs = s.Dialogs || strings.Contains(step.Code, "once(")
	}
	for _, call := range calls {
		s.warn("after the last step the test's Go code called %s, which the spec lacks%s", quoteJS(call.Name), counterpart(call.Name))
	}
	var b strings.Builder
	err = specTemplate.Execute(&b, s)
	return b.String(), s.Warnings, err
}

// counterparts are what does the work of each Go method or setting in Playwright.
var counterparts = map[string]string{
	"Mock": "context.route", "Requests": "page.requests", "Downloads": "page.waitForEvent('download')",
	"SetClock": "page.clock.install", "AdvanceClock": "page.clock.fastForward",
	"SetViewportSize": "page.setViewportSize", "Session": "storageState", "SaveStorageState": "context.storageState",
	"browser.headers": "extraHTTPHeaders", "browser.http_credentials": "httpCredentials", "page_errors": "page.pageErrors",
}

func counterpart(call string) string {
	method, _, _ := strings.Cut(call, " ")
	if other := counterparts[method]; other != "" {
		return "; Playwright has " + other + " for that"
	}
	return ""
}

func (s *spec) warn(format string, args ...any) {
	s.Warnings = append(s.Warnings, fmt.Sprintf(format, args...))
}

var sourceMapComment = regexp.MustCompile(`(?m)^[ \t]*//[#@] ?sourceMappingURL=.*\n?`)

// stepFunction returns an expression for the function step in code. Code that
// holds more, such as helpers, gets a scope of its own.
func stepFunction(code string) (string, error) {
	// Node and Playwright, too, would read the file that such a comment names.
	code = strings.TrimSpace(sourceMapComment.ReplaceAllString(code, ""))
	program, err := goja.Parse("", code, parser.WithDisableSourceMaps) // a source-map comment may name any file
	switch {
	case err != nil:
		return "", err
	case len(program.Body) == 0:
		return "", errors.New("its record holds no code")
	}
	if f, ok := program.Body[0].(*ast.FunctionDeclaration); ok && f.Function.Source == code {
		return indent(code, "  "), nil
	}
	return "(() => {\n    " + indent(code, "    ") + "\n    return step;\n  })()", nil
}

var lineStart = regexp.MustCompile(`\n(.)`)

// indent indents all lines but the first, unless that could change a string that spans lines.
func indent(code, by string) string {
	spansLines := func(line string) bool { return strings.Count(line, "`")%2 == 1 || strings.HasSuffix(line, `\`) }
	if slices.ContainsFunc(strings.Split(code, "\n"), spansLines) {
		return code
	}
	return lineStart.ReplaceAllString(code, "\n"+by+"$1")
}

var identifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// paramsObject spells a step's params. One that came from a capture is bound to
// that capture again, since its value may differ in every run.
func paramsObject(params, captured map[string]string) string {
	var fields []string
	for _, name := range slices.Sorted(maps.Keys(params)) {
		key, read := name, "captured."+name
		if !identifier.MatchString(name) {
			key, read = quoteJS(name), "captured["+quoteJS(name)+"]"
		}
		if value, ok := captured[name]; !ok || value != params[name] {
			read = quoteJS(params[name])
		}
		fields = append(fields, key+": "+read)
	}
	if len(fields) == 0 {
		return ""
	}
	return "{ " + strings.Join(fields, ", ") + " }"
}

// quoteJS returns a string literal that is also safe in a line comment.
func quoteJS(s string) string {
	var b strings.Builder
	printJSON(&b, s)
	return strings.TrimSuffix(b.String(), "\n")
}
