package cache

import (
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Type tells an action from an assertion with the same words.
type Type string

// The types of step.
const (
	Action    Type = "action"
	Assertion Type = "assertion"
)

// Address returns the name of a step's file, without its extension. Space
// around text and its Unicode form do not count; case and inner spaces do.
func Address(key string, typ Type, text string) string {
	text = strings.TrimSpace(norm.NFC.String(validText(text)))
	sum := sha256.Sum256([]byte(validText(key) + "\x1f" + string(typ) + "\x1f" + text))
	return hex.EncodeToString(sum[:])
}

// validText replaces each byte that is not UTF-8 as JSON does, so that a header
// always hashes to the name it was saved under.
func validText(s string) string { return string([]rune(s)) }

// maxFolder leaves room for the file name and a repository's path within the
// 260 characters that many Windows tools allow.
const maxFolder = 80

var (
	unsafeRun  = regexp.MustCompile(`[^A-Za-z0-9_-]+`)
	deviceName = regexp.MustCompile(`(?i)^(CON|PRN|AUX|NUL|COM[0-9]|LPT[0-9])$`)
	entryName  = regexp.MustCompile(`^[0-9a-f]{64}\.js$`)
)

// Folder returns the name of the folder that holds a key's entries. It is the
// same on every system. Several keys may share one.
func Folder(key string) string {
	name := unsafeRun.ReplaceAllString(key, "_")
	switch {
	case len(name) > maxFolder:
		sum := sha256.Sum256([]byte(validText(key)))
		suffix := "-" + hex.EncodeToString(sum[:4])
		return name[:maxFolder-len(suffix)] + suffix
	case name == "" || deviceName.MatchString(name):
		return name + "_"
	}
	return name
}
