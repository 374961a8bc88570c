// Package clip shortens text for messages and records. An ellipsis marks the cut.
package clip

import "strings"

// Bytes keeps at most the first n bytes of text, and only whole characters.
func Bytes(text string, n int) string {
	if len(text) <= n {
		return text
	}
	return strings.ToValidUTF8(text[:n], "") + "…"
}

// Runes keeps at most the first n characters of text.
func Runes(text string, n int) string {
	if runes := []rune(text); len(runes) > n {
		return string(runes[:n]) + "…"
	}
	return text
}
