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
	// set stores v and reports whether it is allowed. v is what TOML, the
	// environment or an [Override] holds. Paths are relative to dir.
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

// textWhere is bindText for a string that is stored as it is written.
func textWhere(field *string, allowed string, valid func(string) bool) kind {
	return bindText(field, allowed, func(s, _ string) (string, bool) { return s, valid(s) })
}

// bindList is bind for a list, which read takes apart and parse accepts item by item.
func bindList(field *[]string, allowed string, read func(any) ([]string, bool), parse func(item string) (string, bool)) kind {
	return bind(field, allowed, func(v any, _ string) ([]string, bool) {
		items, ok := read(v)
		for i := 0; ok && i < len(items); i++ {
			items[i], ok = parse(items[i])
		}
		return items, ok
	})
}

// noting adds a remark to what k says that it allows.
func (k kind) noting(remark string) kind { return kind{k.allowed + remark, k.set, k.get} }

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

// orWord also lets field take value, which is written as any of words and shown as the first.
func orWord[T comparable](field *T, k kind, value T, words ...string) kind {
	set := func(v any, dir string) bool {
		if slices.Contains(words, scalar(v)) {
			*field = value
			return true
		}
		return k.set(v, dir)
	}
	get := func() any {
		if *field == value {
			return words[0]
		}
		return *field
	}
	return kind{k.allowed + `, or "` + words[0] + `"`, set, get}
}

// orOff also lets field be "off", so that an option, say, can switch off what the file has set.
func orOff[T comparable](field *T, k kind) kind {
	var off T
	return orWord(field, k, off, "off", "false", "")
}

func text(field *string) kind {
	return textWhere(field, "a string", func(string) bool { return true })
}

func oneOf(field *string, choices ...string) kind {
	return textWhere(field, either(choices), func(s string) bool { return slices.Contains(choices, s) })
}

func either(choices []string) string {
	last := len(choices) - 1
	return strings.Join(choices[:last], ", ") + " or " + choices[last]
}

var attributeName = regexp.MustCompile(`^[A-Za-z_][\w:.-]*$`)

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
	return textWhere(field, "a URL with a host and the scheme "+either(schemes), func(s string) bool {
		u, err := url.Parse(s)
		return s == "" || err == nil && slices.Contains(schemes, u.Scheme) && u.Hostname() != ""
	})
}

func origins(field *[]string) kind {
	const allowed = `a list of origins without a path or wildcard, such as ["https://pay.example.com"]`
	return bindList(field, allowed, commaList, func(item string) (string, bool) {
		u, err := url.Parse(item)
		origin := Origin(item)
		return origin, err == nil && origin != "" && len(u.Path) <= 1 && u.RawQuery == "" && u.User == nil && !strings.ContainsAny(u.Host, "*,")
	})
}

func arguments(field *[]string) kind {
	return bindList(field, `a list of flags, such as ["--lang=de"]`, list, func(s string) (string, bool) { return s, strings.HasPrefix(s, "-") })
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
	case []any:
		for _, item := range v {
			s, isString := item.(string)
			if !isString {
				return nil, false
			}
			items = append(items, s)
		}
		return items, true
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
