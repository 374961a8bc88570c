package config

import (
	"encoding/json"
	"fmt"
	"math"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// A kind is the values that a setting takes, bound to the field that holds it.
type kind struct {
	allowed string
	// set stores v and reports whether it is allowed. v is a bool, int64,
	// float64, time.Duration, string or []string. Paths are relative to dir.
	set func(v any, dir string) bool
	get func() any
}

// bind makes a kind that stores what parse accepts in field.
func bind[T any](field *T, allowed string, parse func(v any, dir string) (T, bool)) kind {
	set := func(v any, dir string) bool {
		parsed, ok := parse(v, dir)
		if ok {
			*field = parsed
		}
		return ok
	}
	return kind{allowed, set, func() any { return *field }}
}

// bindText is bind for a value that can only be written as a string.
func bindText(field *string, allowed string, parse func(s, dir string) (string, bool)) kind {
	return bind(field, allowed, func(v any, dir string) (string, bool) {
		s, ok := v.(string)
		if !ok {
			return "", false
		}
		return parse(strings.TrimSpace(s), dir)
	})
}

// scalar spells a number, flag or string as the environment would.
func scalar(v any) string { return strings.TrimSpace(fmt.Sprint(v)) }

func flag(field *bool) kind {
	return bind(field, "true or false", func(v any, _ string) (bool, bool) {
		b, err := strconv.ParseBool(scalar(v))
		return b, err == nil
	})
}

func count(field *int, least, most int) kind {
	return bind(field, fmt.Sprintf("a whole number from %d to %d", least, most), func(v any, _ string) (int, bool) {
		n, err := strconv.Atoi(scalar(v))
		return n, err == nil && least <= n && n <= most
	})
}

func timeout(field *time.Duration) kind { return duration(field, time.Millisecond) }
func pause(field *time.Duration) kind   { return duration(field, 0) }

func duration(field *time.Duration, least time.Duration) kind {
	const most = 24 * time.Hour
	allowed := fmt.Sprintf("seconds (1.5) or a duration with a unit (1500ms), from %v to 24h", least)
	return bind(field, allowed, func(v any, _ string) (time.Duration, bool) {
		if seconds, err := strconv.ParseFloat(scalar(v), 64); err == nil {
			return time.Duration(math.Round(seconds * 1e9)), least.Seconds() <= seconds && seconds <= most.Seconds()
		}
		d, err := time.ParseDuration(scalar(v))
		return d, err == nil && least <= d && d <= most
	})
}

// orOff lets a higher source switch off what a lower one set.
func orOff[T comparable](field *T, k kind) kind {
	var off T
	set := func(v any, dir string) bool {
		if s := scalar(v); s == "" || s == "off" || s == "false" {
			*field = off
			return true
		}
		return k.set(v, dir)
	}
	get := func() any {
		if *field == off {
			return "off"
		}
		return *field
	}
	return kind{k.allowed + `, or "off"`, set, get}
}

func text(field *string) kind {
	return bindText(field, "a string", func(s, _ string) (string, bool) { return s, true })
}

func oneOf(field *string, choices ...string) kind {
	return bindText(field, either(choices), func(s, _ string) (string, bool) { return s, slices.Contains(choices, s) })
}

func browserName(field *string) kind {
	names := []string{"chromium", "chrome", "msedge", "firefox"}
	return bindText(field, either(names)+" (webkit and safari are not supported)", func(s, _ string) (string, bool) { return s, slices.Contains(names, s) })
}

func either(choices []string) string {
	last := len(choices) - 1
	return strings.Join(choices[:last], ", ") + " or " + choices[last]
}

var attributeName = regexp.MustCompile(`^[A-Za-z_][\w:.-]*$`)

func attribute(field *string) kind {
	return bindText(field, "the name of an HTML attribute", func(s, _ string) (string, bool) {
		return s, attributeName.MatchString(s)
	})
}

func path(field *string) kind {
	return bindText(field, "a path", func(s, dir string) (string, bool) {
		return absolute(s, dir), s != "" && !strings.ContainsFunc(s, unicode.IsControl)
	})
}

func absolute(path, dir string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

func program(field *string) kind {
	return bindText(field, "the path of a program, or its name on PATH", func(s, dir string) (string, bool) {
		return programPath(s, dir), true
	})
}

// programPath leaves a bare name to be looked up on PATH, as a shell does.
func programPath(name, dir string) string {
	if name == "" || filepath.Base(name) == name {
		return name
	}
	return absolute(name, dir)
}

func address(field *string, schemes ...string) kind {
	return bindText(field, "a URL with a host and the scheme "+either(schemes), func(s, _ string) (string, bool) {
		u, err := url.Parse(s)
		return s, s == "" || err == nil && slices.Contains(schemes, u.Scheme) && u.Hostname() != ""
	})
}

func origins(field *[]string) kind {
	const allowed = `a list of origins without a path or wildcard, such as ["https://pay.example.com"]`
	return bind(field, allowed, func(v any, _ string) ([]string, bool) {
		items, ok := commaList(v)
		for i, item := range items {
			u, err := url.Parse(item)
			items[i] = Origin(item)
			if err != nil || items[i] == "" || len(u.Path) > 1 || u.RawQuery != "" || u.User != nil || strings.ContainsAny(u.Host, "*,") {
				return nil, false
			}
		}
		return items, ok
	})
}

func arguments(field *[]string) kind {
	return bind(field, `a list of flags, such as ["--lang=de"]`, func(v any, _ string) ([]string, bool) {
		items, ok := list(v)
		return items, ok && !slices.ContainsFunc(items, func(s string) bool { return !strings.HasPrefix(s, "-") })
	})
}

func commandLine(field *[]string) kind {
	return bind(field, `a list of a program and its arguments, such as ["my-model", "--quiet"]`, func(v any, dir string) ([]string, bool) {
		items, ok := list(v)
		if len(items) == 0 {
			return nil, ok
		}
		items[0] = programPath(items[0], dir)
		return items, ok && items[0] != ""
	})
}

// list reads a list, or a string that spells one as JSON or as words.
func list(v any) (items []string, ok bool) {
	switch v := v.(type) {
	case []string:
		return slices.Clone(v), true
	case string:
		if isJSONList(v) {
			err := json.Unmarshal([]byte(v), &items)
			return items, err == nil
		}
		return words(v)
	}
	return nil, false
}

func isJSONList(s string) bool { return strings.HasPrefix(strings.TrimSpace(s), "[") }

// words splits s at the spaces outside quotes. A backslash is an ordinary
// character, as Windows paths need.
func words(s string) (items []string, ok bool) {
	var word strings.Builder
	var quote rune
	started := false
	for _, r := range s + " " {
		switch {
		case quote != 0 && r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote, started = r, true
		case quote != 0 || !unicode.IsSpace(r):
			word.WriteRune(r)
			started = true
		case started:
			items, started = append(items, word.String()), false
			word.Reset()
		}
	}
	return items, quote == 0
}
