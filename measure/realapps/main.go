// Command realapps measures the built-in resolver on third-party apps, and lets
// a writer who sees only screenshots drive them. README.md has the method.
//
//	go run ./measure/realapps -only mailpit -v
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"time"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/measure/internal/flowtest"
)

const rootUsage = "the repository (default: the one that holds the working directory)"

func main() {
	// With SIGPIPE caught, a run that is piped into head still stops its app.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
	command, args := measureCommand, os.Args[1:]
	if len(args) > 0 {
		if named, ok := subcommands[args[0]]; ok {
			command, args = named, args[1:]
		}
	}
	err := errors.Join(command(ctx, args), prettyplay.Shutdown())
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "realapps:", err)
		os.Exit(1)
	}
}

var subcommands = map[string]func(context.Context, []string) error{"drive": driveCommand, "serve": serveCommand, "by": byCommand}

func measureCommand(ctx context.Context, args []string) error {
	var m measurement
	flags := flag.NewFlagSet("realapps", flag.ExitOnError)
	root := flags.String("root", "", rootUsage)
	only := flags.String("only", "", "a pattern for the files to run, each named app/file")
	names := flags.String("tests", "", "a pattern for the names of the tests to run")
	check := flags.Bool("check", false, "run only the by lines, and save a picture of each test's end")
	flags.BoolVar(&m.verbose, "v", false, "print the whole of each failure")
	flags.BoolVar(&m.replay, "replay", true, "replay in strict mode each test whose sentences were all right")
	flags.StringVar(&m.screenshots, "screenshots", "", "a folder for pictures of each test's end and of each sentence that is not right")
	flags.DurationVar(&m.timeout, "timeout", defaultTimeout, "action_timeout and expect_timeout")
	records := flags.Bool("record", false, "give the by lines to prettyplay record as real input, and replay what it writes")
	save := flags.String("save", "", "a folder in which to save the pages as JSON")
	_ = flags.Parse(args) // it exits on an error
	m.recorder = flowtest.Record(*save)
	if flags.NArg() > 0 {
		return fmt.Errorf("unknown command %q", flags.Arg(0))
	}
	repository, err := findRoot(*root)
	if err != nil {
		return err
	}
	files, err := readFiles(repository, *only, *names)
	if err != nil {
		return err
	}
	m.references = filepath.Join(repository, ".tools", "realapps", "references")
	if *records {
		return m.recordAll(ctx, files)
	} else if !*check {
		return m.all(ctx, files)
	}
	if m.screenshots == "" {
		m.screenshots = filepath.Join(repository, ".tools", "realapps", "check")
	}
	return checkAll(ctx, files, m.screenshots)
}

const defaultTimeout = 4 * time.Second

func appsDir(root string) string { return filepath.Join(root, "measure", "realapps", "apps") }

func findRoot(from string) (string, error) {
	dir, err := filepath.Abs(from)
	if err != nil {
		return "", err
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(appsDir(dir)); err == nil {
			return dir, nil
		}
	}
	return "", errors.New("found no measure/realapps/apps; run this in the repository, or pass -root")
}

// readFiles returns the files that match only, with their tests that match names.
func readFiles(root, only, names string) ([]file, error) {
	wantedFile, err := regexp.Compile(only)
	if err != nil {
		return nil, err
	}
	wantedTest, err := regexp.Compile(names)
	if err != nil {
		return nil, err
	}
	paths, err := filepath.Glob(filepath.Join(appsDir(root), "*", "*.tests"))
	if err != nil {
		return nil, err
	}
	var files []file
	for _, path := range paths {
		dir := filepath.Dir(path)
		f := file{name: filepath.Base(dir) + "/" + strings.TrimSuffix(filepath.Base(path), ".tests"), app: scripted(dir)}
		if !wantedFile.MatchString(f.name) {
			continue
		}
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		tests, err := parse(string(text))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		for _, t := range tests {
			if wantedTest.MatchString(t.name) {
				f.tests = append(f.tests, t)
			}
		}
		if len(f.tests) > 0 {
			files = append(files, f)
		}
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("no test in %s matches", appsDir(root))
	}
	return files, nil
}
