package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"net/url"
	"os"
	"strings"

	"github.com/prettyplay/prettyplay/engine"
	"github.com/prettyplay/prettyplay/internal/browser"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/steering"
)

var tryCommand = command{
	name: "try", arguments: "[URL]", most: 1,
	summary: "run sentences on a live page, one a line",
	help: `Opens URL, and runs each sentence from the terminal or from standard input at once. It goes on
after a failure, and exits with 1 if any line failed. The line ? lists sentences that would work,
and /help the other commands. It writes no file unless asked. URL may be a path under app_url.`,
	bind: func(flags *flag.FlagSet) action {
		headed := flags.Bool("headed", false, "show the browser")
		return bindSitting(flags, false, headed)
	},
}

var recordCommand = command{
	name: "record", arguments: "[URL]", most: 1,
	summary: "work a page by hand, and get the test",
	help: `Opens URL in a visible browser, and writes a sentence for each thing that you do. Alt-click
something to check it. Close the window or press Ctrl-C to finish: it then prints the test.
The prompt of 'prettyplay try' works meanwhile.`,
	bind: func(flags *flag.FlagSet) action { return bindSitting(flags, true, new(true)) },
}

// sitting is the result of try and record. It runs the prompt, which prints as it goes.
type sitting struct {
	address, save   string
	records, headed bool
}

func bindSitting(flags *flag.FlagSet, records bool, headed *bool) action {
	save := flags.String("save", "", "at the end, write the lines that worked as the Go test `NAME`, with its step files")
	return func(args []string) (result, error) { return sitting{optional(args), *save, records, *headed}, nil }
}

func (sitting) print(io.Writer) {}

// hold runs the prompt, and returns the exit code.
func (s sitting) hold(stdout, stderr io.Writer, asJSON bool) int {
	ok, err := s.run(steering.Sitting{Record: s.records, Save: s.save, JSON: asJSON, Stdout: stdout, Stderr: stderr})
	switch {
	case err != nil && asJSON: // a program reads this one by lines
		_ = json.NewEncoder(stdout).Encode(map[string]any{"sentence": "", "type": "command", "ok": false, "error": err.Error(), "suggestions": []string{}})
	case err != nil:
		fmt.Fprintln(stderr, "prettyplay:", failure.Printable(err.Error()))
	case ok:
		return exitOK
	}
	return exitProblem
}

func (s sitting) run(prompt steering.Sitting) (ok bool, err error) {
	settings, address, err := settingsFor(s.address, s.headed)
	if err != nil {
		return false, err
	}
	if s.records && settings.Browser.Name == "firefox" {
		return false, errors.New("record cannot see all that you do in Firefox; record with PRETTYPLAY_BROWSER_NAME=chromium, and the test runs in either")
	}
	prompt.URL = address
	if prompt.Trial, err = engine.NewTrial(settings, func(text string) { fmt.Fprintln(prompt.Stderr, failure.Printable(text)) }); err != nil {
		return false, err
	}
	defer browser.Shutdown() //nolint:errcheck // the process ends next
	defer prompt.Trial.Close()
	return prompt.Run(context.Background())
}

// settingsFor returns the working folder's settings with the app at address, and the whole address.
func settingsFor(address string, headed bool) (settings config.Settings, whole string, err error) {
	here, err := os.Getwd()
	if err != nil {
		return settings, "", err
	}
	var overrides []config.Override
	if headed {
		overrides = append(overrides, config.Override{Name: "browser.headless", Value: false})
	}
	if settings, err = config.Load(here, "", overrides); err != nil {
		return settings, "", err
	}
	switch {
	case settings.AppURL == "" && (address == "" || address[0] == '/'):
		return settings, "", errors.New("give the whole URL, as in: prettyplay try http://localhost:8080, or set app_url")
	case address == "":
		return settings, settings.AppURL, browser.Check(settings)
	case address[0] == '/':
		return settings, address, browser.Check(settings)
	case !strings.Contains(address, "://"):
		address = "http://" + address
	}
	app, err := url.Parse(address)
	if err != nil || config.Origin(address) == "" {
		return settings, "", errors.New("that is no URL of an app; give one such as http://localhost:8080/login")
	}
	if config.Origin(address) != config.Origin(settings.AppURL) || app.User != nil {
		origin := url.URL{Scheme: app.Scheme, User: app.User, Host: app.Host}
		if settings, err = config.Load(here, "", append(overrides, config.Override{Name: "app_url", Value: origin.String()})); err != nil {
			return settings, "", err
		}
	}
	return settings, address, browser.Check(settings)
}
