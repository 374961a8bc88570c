package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/prettyplay/prettyplay/internal/browser"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/secret"
)

var doctorCommand = command{
	name: "doctor", arguments: "[DIR]", most: 1,
	summary: "show the browser, the provider and the settings",
	help: `Shows what a test in the package at DIR would use: the browser, which it starts
once; the provider, which it does not call; and each setting with its source. It
exits with 1 if any of them would stop the test. It cannot see options in code.`,
	bind: func(flags *flag.FlagSet) action {
		test := flags.String("test", "", "include the variables of the test `KEY`")
		return func(args []string) (result, error) { return doctor(cmp.Or(optional(args), "."), *test) }
	},
}

type diagnosis struct {
	Config   finding            `json:"config"`
	Browser  finding            `json:"browser"`
	Provider finding            `json:"provider"`
	Settings []config.Effective `json:"settings"`
}

type finding struct {
	OK     bool   `json:"ok"`
	Detail string `json:"detail"`
}

func found(detail string, err error) finding {
	if err != nil {
		return finding{false, err.Error()}
	}
	return finding{true, detail}
}

func doctor(dir, test string) (result, error) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder", dir)
	}
	settings, values, err := config.Explain(dir, test)
	for i := range values {
		values[i].Source = config.ShortPath(values[i].Source)
	}
	return diagnosis{found("every setting is valid", err), found(tryBrowser(settings)), found(describeProvider(settings)), values}, nil
}

// tryBrowser opens a page as a test would, and says in which browser.
func tryBrowser(s config.Settings) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	defer func() { _ = browser.Shutdown() }()
	session, err := browser.Open(ctx, browser.Options{Settings: s, Secrets: new(secret.Set)})
	if err != nil {
		return "", err
	}
	defer session.Close()
	return session.Version() + " at " + cmp.Or(session.Executable(), "browser.endpoint"), session.Health(ctx)
}

func describeProvider(s config.Settings) (string, error) {
	switch {
	case s.Strict && !s.StrictClassify:
		return s.Provider + ", never called in strict mode", nil
	case s.Provider == "builtin":
		return "builtin, which needs no model, key or network", nil
	case s.Provider == "command" && len(s.Command) == 0:
		return "", fmt.Errorf("%s has nothing to run; set command", s.Provider)
	case s.Provider == "command":
		path, err := exec.LookPath(s.Command[0])
		return "command, which runs " + path, err
	}
	key := strings.ToUpper(s.Provider) + "_API_KEY"
	name := fmt.Sprintf("%s with the model %q", s.Provider, s.Model)
	switch {
	case os.Getenv(key) != "":
		return name + "; " + key + " is set", nil
	case s.BaseURL != "":
		return name + " at base_url, without a key", nil
	}
	return "", fmt.Errorf("%s needs %s in the environment", name, key)
}

func (d diagnosis) ok() bool { return d.Config.OK && d.Browser.OK && d.Provider.OK }

func (d diagnosis) print(w io.Writer) {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "SETTING\tSOURCE\tVALUE")
	for _, s := range d.Settings {
		fmt.Fprintf(table, "%s\t%s\t%s\n", s.Name, s.Source, s.Value)
	}
	_ = table.Flush()
	fmt.Fprintln(w)
	d.Config.print(w, "settings")
	d.Browser.print(w, "browser")
	d.Provider.print(w, "provider")
}

func (f finding) print(w io.Writer, subject string) {
	state := "ok"
	if !f.OK {
		state = "FAIL"
	}
	fmt.Fprintf(w, "%-4s  %-8s  %s\n", state, subject, strings.ReplaceAll(f.Detail, "\n", "\n      "))
}
