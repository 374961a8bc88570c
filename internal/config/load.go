package config

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/nearest"
)

// Override is a setting given by an option. Value is a string in the syntax of
// the environment, or a bool, int, float64, time.Duration or []string.
type Override struct {
	Name  string
	Value any
}

// Effective is the value that a setting ended up with, fit to be shown.
type Effective struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	// Source is "default", a file, an environment variable or "option".
	Source string `json:"source"`
}

// Load returns the settings of the scenario key in the package at dir. Its
// error wraps [failure.ErrConfig] and tells every problem at once.
func Load(dir, key string, overrides []Override) (Settings, error) {
	l := load(dir, key, overrides)
	return l.settings, l.err()
}

// Explain is [Load], and also says where each value came from. Even with an error, the results hold every valid value.
func Explain(dir, key string) (Settings, []Effective, error) {
	l := load(dir, key, nil)
	values := make([]Effective, len(l.table))
	for i, s := range l.table {
		values[i] = Effective{s.name, show(s.name, s.get()), l.source(s.name)}
	}
	return l.settings, values, l.err()
}

// Secret returns the value of PRETTYPLAY_SECRET_<NAME>. An empty one counts as
// unset, since that is how CI systems pass a secret that they do not have.
func Secret(name string) (string, bool) {
	value, _ := os.LookupEnv(SecretVariable(name))
	return value, value != ""
}

// SecretVariable returns the environment variable that holds a secret.
func SecretVariable(name string) string { return secretPrefix + envSpelling(name) }

// envSpelling returns name in upper case, with _ for all but letters and digits.
func envSpelling(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToUpper(r)
		}
		return '_'
	}, name)
}

// loader applies the sources in order, each overriding the last: the defaults, the file, the environment and the options.
type loader struct {
	settings Settings
	table    []setting
	sources  map[string]string // by setting
	problems []string
}

func load(dir, key string, overrides []Override) *loader {
	l := &loader{settings: Defaults(), sources: map[string]string{}}
	l.table = table(&l.settings)
	dir, err := filepath.Abs(dir)
	if err != nil {
		l.problem("cannot find the package's folder: %v", err)
	}
	l.settings.CacheRoot = absolute(l.settings.CacheRoot, dir)
	l.settings.UploadRoot = absolute(l.settings.UploadRoot, dir)

	l.readFile(dir)
	l.readEnvironment(dir, key)
	for _, o := range overrides {
		l.apply("option", o.Name, o.Value, dir)
	}
	l.checkProvider()
	return l
}

func (l *loader) readEnvironment(dir, key string) {
	variables := names(l.table, variable)
	suffixes := []string{""}
	if key != "" {
		suffixes = append(suffixes, "__"+envSpelling(key))
	}
	for _, suffix := range suffixes {
		for i, s := range l.table {
			// go test's result cache notices LookupEnv, but not Environ.
			if value, _ := os.LookupEnv(variables[i] + suffix); value != "" {
				l.apply(variables[i]+suffix, s.name, value, dir)
			}
		}
	}

	ours := map[string]string{}
	for _, pair := range os.Environ() {
		name, value, _ := strings.Cut(pair, "=")
		if strings.HasPrefix(name, envPrefix) && !strings.HasPrefix(name, secretPrefix) && value != "" {
			ours[name] = value
		}
	}
	for _, name := range slices.Sorted(maps.Keys(ours)) {
		base, test, _ := strings.Cut(name, "__")
		switch {
		case !slices.Contains(variables, base):
			l.unknown("environment", name, ours[name], strings.TrimPrefix(base, envPrefix), variable)
		case name != base && (test == "" || test != envSpelling(test)):
			l.problem("environment: %s names no test; after __ comes the test's key in upper case, with _ for all but letters and digits: %s__%s",
				printable(name), base, envSpelling(test))
		}
	}
}

// apply sets one setting from source, where paths are relative to dir.
func (l *loader) apply(source, name string, value any, dir string) {
	i := slices.IndexFunc(l.table, func(s setting) bool { return s.name == name })
	switch {
	case i < 0:
		l.unknown(source, name, value, name, strings.Clone)
	case !l.table[i].set(value, dir):
		l.problem("%s: %s = %s is not allowed; use %s", source, name, brief(name, value), l.table[i].allowed)
	default:
		l.sources[name] = source
	}
}

var confidential = regexp.MustCompile(`(?i)key|sec|token|pass|pwd|auth|cred`)

// unknown reports name, which is no setting. word is the part of name that
// should have been one, and spell gives a setting's name as source writes it.
func (l *loader) unknown(source, name string, value any, word string, spell func(string) string) {
	if confidential.MatchString(word) {
		l.problem("%s: %s is not a setting; API keys come from OPENAI_API_KEY or ANTHROPIC_API_KEY, and secrets from %s<NAME>",
			source, printable(name), secretPrefix)
		return
	}
	// Compare first without the table's prefix, such as "browser.", since the prefix may be the mistake.
	all, bare := names(l.table, strings.Clone), names(l.table, lastWord)
	meant, ok := nearest.Typo(lastWord(word), bare)
	if ok {
		meant = all[slices.Index(bare, meant)]
	} else {
		meant, ok = nearest.Typo(word, all)
	}
	advice := "did you mean " + spell(meant) + "?"
	if !ok {
		near := nearest.Of(word, all, 2)
		for i := range near {
			near[i] = spell(near[i])
		}
		advice = "the nearest are " + strings.Join(near, " and ") + "; `prettyplay doctor` lists them all"
	}
	l.problem("%s: %s = %s is not a setting; %s", source, printable(name), brief(meant, value), advice)
}

// checkProvider reports a provider that lacks its model or its command, unless it will never be called.
func (l *loader) checkProvider() {
	s := l.settings
	if s.Strict && !s.StrictClassify {
		return
	}
	lacks := ""
	switch {
	case (s.Provider == "openai" || s.Provider == "anthropic") && s.Model == "":
		lacks = "model"
	case s.Provider == "command" && len(s.Command) == 0:
		lacks = "command"
	default:
		return
	}
	l.problem("%s: provider = %q needs a %s; set %s in %s, or %s", l.source("provider"), s.Provider, lacks, lacks, fileName, variable(lacks))
}

func (l *loader) source(name string) string { return cmp.Or(l.sources[name], "default") }

func (l *loader) problem(format string, args ...any) {
	l.problems = append(l.problems, fmt.Sprintf(format, args...))
}

func (l *loader) err() error {
	switch len(l.problems) {
	case 0:
		return nil
	case 1:
		return fmt.Errorf("%w: %s", failure.ErrConfig, l.problems[0])
	}
	return fmt.Errorf("%w: %d problems:\n  %s", failure.ErrConfig, len(l.problems), strings.Join(l.problems, "\n  "))
}
