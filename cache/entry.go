package cache

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// The reasons why an entry cannot be used, for [errors.Is]. Any other error
// from reading means that the cache itself is unreadable.
var (
	ErrMiss        = errors.New("no step file")
	ErrDamaged     = errors.New("damaged step file")
	ErrNewerFormat = errors.New("step file of a newer format")
)

// Replaceable reports whether err, from reading a step file, leaves that file free
// to be written anew: it is missing, or is damaged and holds nothing of a person's.
func Replaceable(err error) bool {
	_, disposable := errors.AsType[disposableError](err)
	return disposable || errors.Is(err, ErrMiss)
}

type disposableError struct{ error }

func (e disposableError) Unwrap() error { return e.error }

// maxSize is the size of the largest step file, in bytes.
const maxSize = 1 << 20

// Entry is one step file.
type Entry struct {
	Key  string
	Type Type
	// Text is the step's sentence as it is hashed for the file's name: with its vars filled in, and its params left as tags.
	Text string
	// Created is the day on which the code was written, and By what wrote it.
	Created, By string
	// Unconfirmed marks code that has passed only on a page that a failed attempt had changed.
	Unconfirmed bool
	// Pinned marks the whole file as a person's, which is never healed.
	Pinned bool
	// V1 marks a file of the first format, whose code has none of the `ui` words.
	V1 bool
	// Code is all that follows the header, with LF line ends.
	Code string
	// Line is the line of the file on which Code starts.
	Line int
	// Path is the file.
	Path string

	// notes are the other header lines: the [Notes], and those that this version
	// does not know. A rewrite keeps them.
	notes string
	// preamble is what stands before the header, such as a licence. A rewrite keeps it.
	preamble string
}

// Format returns the name of the file's format.
func (e Entry) Format() string {
	if e.V1 {
		return "v1"
	}
	return "v2"
}

// Read reads the step file at path. When only the file's name or its code is at
// fault, the entry that comes with [ErrDamaged] holds the header.
func Read(path string) (Entry, error) {
	data, err := readBounded(path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return Entry{Path: path}, fmt.Errorf("%w: %s", ErrMiss, path)
	}
	if err != nil {
		return Entry{Path: path}, fmt.Errorf("the cache is unreadable: %w", err)
	}
	e, err := parse(string(data))
	e.Path = path
	if want := Address(e.Key, e.Type, e.Text) + ".js"; err == nil && filepath.Base(path) != want {
		err = fmt.Errorf("it is misaddressed: the key, type and text in its header hash to %s, not to its name", want)
	}
	switch {
	case errors.Is(err, ErrNewerFormat):
		return e, fmt.Errorf("%s: %w; upgrade prettyplay", path, err)
	case err == nil:
		return e, nil
	case disposable(string(data)):
		err = disposableError{err}
	}
	return e, fmt.Errorf("%w %s: %w", ErrDamaged, path, err)
}

// readBounded reads one byte more than a step file may hold.
func readBounded(path string) ([]byte, error) {
	// Opening a named pipe would wait for ever.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", path)
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, maxSize+1))
}

const blockComment = `/\*(?:[^*]|\*+[^*/])*\*+/`

var (
	lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	// versionLine may follow a preamble of comments and directives, which does nothing when it runs.
	versionLine  = regexp.MustCompile(`^((?:\s|//.*\n|#!.*\n|` + blockComment + `|(?:'use \w+'|"use \w+");?)*?)//[ \t]*prettyplay step v([1-9][0-9]*)\b.*`)
	fieldLine    = regexp.MustCompile(`^//\s*(key|type|text|created|by|unconfirmed)\s*:\s*(.*)$`)
	pinLine      = regexp.MustCompile(`^//\s*pinned\s*(?::\s*(.*))?$`)
	conflictLine = regexp.MustCompile(`(?m)^(<{7}|>{7})( |$)`)

	errTooLarge = fmt.Errorf("it is larger than the limit of %d MiB", maxSize>>20)
)

// plain returns content without a byte-order mark, and with LF line ends.
func plain(content string) string { return lineEnds.Replace(strings.TrimPrefix(content, "\ufeff")) }

// parse reads the content of a step file.
func parse(content string) (Entry, error) {
	text := plain(content)
	lineAt := func(offset int) int { return 1 + strings.Count(text[:offset], "\n") }
	version := versionLine.FindStringSubmatch(text)
	conflict := conflictLine.FindStringIndex(text)
	switch {
	case version != nil && version[2] != "1" && version[2] != "2":
		return Entry{}, fmt.Errorf("%w (v%.10s; this version reads v1 and v2)", ErrNewerFormat, version[2])
	case len(content) > maxSize:
		return Entry{}, errTooLarge
	case strings.TrimSpace(strings.TrimRight(text, "\x00")) == "":
		return Entry{}, errors.New("it is empty")
	case strings.Contains(text, "/\x00/\x00"):
		return Entry{}, errors.New("it is UTF-16, not UTF-8 text; save it as UTF-8")
	case !utf8.ValidString(text):
		line := slices.IndexFunc(strings.Split(text, "\n"), func(line string) bool { return !utf8.ValidString(line) })
		return Entry{}, fmt.Errorf("line %d is not UTF-8 text; save the file as UTF-8", line+1)
	case conflict != nil:
		return Entry{}, fmt.Errorf("line %d is a merge-conflict marker; keep one side of the conflict", lineAt(conflict[0]))
	case version == nil:
		return Entry{}, errors.New(`its first line is not "// prettyplay step v2", and only comments may stand before that`)
	}

	h := header{Entry: Entry{V1: version[2] == "1"}, seen: map[string]bool{}}
	if strings.TrimSpace(version[1]) != "" {
		h.preamble = version[1]
	}
	for line := range strings.Lines(h.preamble) {
		h.takePin(strings.TrimSpace(line))
	}
	offset := min(len(version[0])+1, len(text))
	for line := range strings.Lines(text[offset:]) {
		taken, err := h.take(strings.TrimSpace(line))
		if err != nil {
			return Entry{}, fmt.Errorf("line %d: %w", lineAt(offset), err)
		}
		if !taken {
			break
		}
		offset += len(line)
	}
	if name := h.missing(); name != "" {
		return Entry{}, fmt.Errorf("its header has no %q line", name)
	}
	if h.Type != Action && h.Type != Assertion {
		return Entry{}, fmt.Errorf("its type is %.40q, not %q or %q", h.Type, Action, Assertion)
	}
	h.notes = h.unknown.String()
	if offset == len(text) {
		return h.Entry, errors.New("it has no code after its header")
	}
	h.Code, h.Line = strings.TrimRightFunc(text[offset:], unicode.IsSpace)+"\n", lineAt(offset)
	return h.Entry, nil
}

// header gathers the lines between the version line and the code.
type header struct {
	Entry
	seen    map[string]bool
	unknown strings.Builder
	// closed is set by a blank line after the required fields. From there on
	// a comment belongs to the code, unless it is a field still to come.
	closed bool
}

// take reads one line, and reports whether it belongs to the header.
func (h *header) take(line string) (bool, error) {
	if line == "" {
		h.closed = h.missing() == ""
		return true, nil
	}
	if h.takePin(line) {
		return true, nil
	}
	field := fieldLine.FindStringSubmatch(line)
	if field == nil {
		if h.closed && !noteLine.MatchString(line) && !commentsLine.MatchString(line) || !strings.HasPrefix(line, "//") {
			return false, nil
		}
		h.unknown.WriteString(line + "\n")
		return true, nil
	}
	name, value := field[1], field[2]
	isString := strings.HasPrefix(value, `"`) && json.Unmarshal([]byte(field[2]), &value) == nil
	switch {
	case h.closed && (h.seen[name] || !isString):
		return false, nil
	case h.seen[name]:
		return false, fmt.Errorf("the header has a second %q line", name)
	case !isString && (name == "key" || name == "type" || name == "text"):
		return false, fmt.Errorf("the value of %q is not a JSON string", name)
	}
	h.seen[name] = true
	switch name {
	case "key":
		h.Key = value
	case "type":
		h.Type = Type(value)
	case "text":
		h.Text = value
	case "created":
		h.Created = value
	case "by":
		h.By = value
	case "unconfirmed":
		h.Unconfirmed = value != "false"
	}
	return true, nil
}

func (h *header) takePin(line string) bool {
	pin := pinLine.FindStringSubmatch(line)
	h.Pinned = h.Pinned || pin != nil && strings.Trim(pin[1], `"`) != "false"
	return pin != nil
}

func (h *header) missing() string {
	for _, name := range []string{"key", "type", "text"} {
		if !h.seen[name] {
			return name
		}
	}
	return ""
}

// format returns the content of e's file.
func format(e Entry) string {
	var b strings.Builder
	field := func(name, value string) { fmt.Fprintf(&b, "// %s: %s\n", name, quote(value)) }
	b.WriteString(e.preamble + "// prettyplay step " + e.Format() + "\n")
	field("key", e.Key)
	field("type", string(e.Type))
	field("text", e.Text)
	field("created", e.Created)
	field("by", e.By)
	if e.Unconfirmed {
		field("unconfirmed", "true")
	}
	if e.Pinned {
		field("pinned", "true")
	}
	b.WriteString(e.notes + "\n" + tidy(e.Code))
	return b.String()
}

// tidy returns code as it is stored.
func tidy(code string) string { return strings.TrimSpace(lineEnds.Replace(code)) + "\n" }

// quote returns s as a JSON string in which every invisible character is
// escaped, so that none can end the comment or mislead a reviewer.
func quote(s string) string {
	var encoded, b strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(s) // a string always encodes
	for _, r := range strings.TrimSuffix(encoded.String(), "\n") {
		if unicode.IsGraphic(r) {
			b.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&b, `\u%04x`, unit)
		}
	}
	return b.String()
}
