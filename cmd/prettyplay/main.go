// Prettyplay looks after the step files and settings of prettyplay tests.
//
// Usage:
//
//	prettyplay approve [TEST [WORDS]]  accept the new pictures of checks that failed
//	prettyplay check [DIR]             find faulty step files and unreadable sentences
//	prettyplay diff [GIT_REF]          print what a change did to the steps, as Markdown
//	prettyplay doctor [DIR]            show the browser, the provider and the settings
//	prettyplay export TEST             print a recorded test as a Playwright spec
//	prettyplay list [DIR]              list the cached steps by test
//	prettyplay new TEST SENTENCE       create a step file to be written by hand
//	prettyplay prune [REPORT_DIR...]   find the step files of tests that no longer exist
//	prettyplay record [URL]            work a page by hand, and get the test
//	prettyplay report [REPORT_DIR]     add the verdicts of go test -json to the report
//	prettyplay show TEST [WORDS]       print the code of cached steps
//	prettyplay try [URL]               run sentences on a live page, one a line
//
// Every command takes --json and --help. The exit code is 0 when all is well, 1
// when the command found a problem or could not do its work, and 2 when it was
// called wrongly. docs/command.md is the manual.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/nearest"
)

// A command is one row of the table from which the help is made.
type command struct {
	name, arguments string
	least, most     int // arguments; most is -1 for any number
	summary, help   string
	// bind declares the command's flags, and returns what to run once they are parsed.
	bind func(flags *flag.FlagSet) action
}

type action func(args []string) (result, error)

// A result is a command's answer. It is printed as text, or marshalled for --json.
type result interface{ print(w io.Writer) }

// A verdict is the result of a command that looks for problems.
type verdict interface{ ok() bool }

var commands = []command{
	approveCommand, checkCommand, diffCommand, doctorCommand, exportCommand, listCommand, newCommand, pruneCommand, recordCommand, reportCommand, showCommand, tryCommand,
}

const (
	exitOK = iota
	exitProblem
	exitUsage
)

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

func run(args []string, stdout, stderr io.Writer) int {
	if len(args) == 0 {
		printOverview(stderr)
		return exitUsage
	}
	if slices.Contains([]string{"help", "-h", "-help", "--help"}, args[0]) {
		if len(args) == 1 {
			printOverview(stdout)
			return exitOK
		}
		args = []string{args[1], "--help"}
	}
	var names []string
	for _, c := range commands {
		if c.name == args[0] {
			return c.run(args[1:], stdout, stderr)
		}
		names = append(names, c.name)
	}
	fmt.Fprintf(stderr, "prettyplay: unknown command %q%s\nRun 'prettyplay help' for the commands.\n", args[0], suggest(args[0], names))
	return exitUsage
}

func printOverview(w io.Writer) {
	fmt.Fprint(w, "prettyplay looks after the step files and settings of prettyplay tests.\n\nUsage:\n")
	for _, c := range commands {
		fmt.Fprintf(w, "  prettyplay %-23s %s\n", c.name+" "+c.arguments, c.summary)
	}
	fmt.Fprint(w, "\nEvery command takes --json and --help.\nExit code: 0 all is well, 1 a problem, 2 wrong usage.\n")
}

func (c command) run(args []string, stdout, stderr io.Writer) int {
	flags := flag.NewFlagSet(c.name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	asJSON := flags.Bool("json", false, "print the result as JSON")
	do := c.bind(flags)
	usage := fmt.Sprintf("Usage: prettyplay %s [flags] %s\n", c.name, c.arguments)

	args, err := parseAnywhere(flags, args)
	if errors.Is(err, flag.ErrHelp) {
		fmt.Fprintf(stdout, "%s\n%s\n\nFlags:\n", usage, c.help)
		flags.VisitAll(func(f *flag.Flag) {
			value, text := flag.UnquoteUsage(f)
			fmt.Fprintf(stdout, "  --%-14s %s\n", f.Name+" "+value, text)
		})
		return exitOK
	}
	if err == nil && (len(args) < c.least || c.most >= 0 && len(args) > c.most) {
		err = errors.New("wrong number of arguments")
	}
	if err != nil {
		fmt.Fprintf(stderr, "prettyplay %s: %s\n%s", c.name, failure.Printable(err.Error()), usage)
		return exitUsage
	}

	res, err := do(args)
	if s, live := res.(sitting); live {
		return s.hold(stdout, stderr, *asJSON)
	}
	switch {
	case err != nil && *asJSON:
		printJSON(stdout, map[string]string{"error": err.Error()})
	case err != nil:
		fmt.Fprintf(stderr, "prettyplay %s: %s\n", c.name, failure.Printable(err.Error()))
	case *asJSON:
		printJSON(stdout, res)
	default:
		var text strings.Builder
		res.print(&text)
		fmt.Fprint(stdout, failure.Printable(text.String()))
	}
	if v, judged := res.(verdict); err != nil || judged && !v.ok() {
		return exitProblem
	}
	return exitOK
}

// parseAnywhere accepts flags after the arguments too, and returns the arguments.
func parseAnywhere(flags *flag.FlagSet, args []string) (plain []string, err error) {
	for {
		if err := flags.Parse(args); err != nil {
			return nil, err
		}
		rest := flags.Args()
		if used := len(args) - len(rest); len(rest) == 0 || used > 0 && args[used-1] == "--" {
			return append(plain, rest...), nil
		}
		plain, args = append(plain, rest[0]), rest[1:]
	}
}

func printJSON(w io.Writer, value any) {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(value) // results are plain data, and a closed pipe ends the program
}

// oneLine keeps a key or sentence to its line of a listing.
func oneLine(text string) string { return strings.ReplaceAll(text, "\n", `\n`) }

func suggest(word string, candidates []string) string {
	if meant, ok := nearest.Typo(word, candidates); ok {
		return fmt.Sprintf("; did you mean %q?", meant)
	}
	return ""
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

// optional returns a command's only argument, or "" if it was left out.
func optional(args []string) string {
	if len(args) == 0 {
		return ""
	}
	return args[0]
}
