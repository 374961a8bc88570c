package model

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// maxFalseStarts bounds how often parsing may start at a place that turns out to be no code or JSON. That keeps the time linear in
// the size of the reply.
const maxFalseStarts = 100

var (
	thinkingStart = regexp.MustCompile(`(?im)^\s*<(think|thinking|reasoning)>`)
	thinkingEnd   = regexp.MustCompile(`(?i)</(think|thinking|reasoning)>`)
	// Some chat templates put the opening tag in the prompt, so only the closing one is seen.
	loneThinkingEnd = regexp.MustCompile(`(?im)</(think|thinking|reasoning)>[ \t]*$`)
	objectStart     = regexp.MustCompile(`\{\s*"`)
)

// answer returns a reply with LF line ends and without the model's thinking,
// which is full of drafts.
func answer(reply string) (string, error) {
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(reply, "\ufeff"))
	var out strings.Builder
	if end := loneThinkingEnd.FindStringIndex(text); end != nil && !thinkingStart.MatchString(text[:end[0]]) {
		text = text[end[1]:]
	}
	for start := thinkingStart.FindStringIndex(text); start != nil; start = thinkingStart.FindStringIndex(text) {
		out.WriteString(text[:start[0]] + "\n")
		end := thinkingEnd.FindStringIndex(text[start[1]:])
		if end == nil {
			return "", fmt.Errorf("%w: the reply was truncated while the model was still thinking", ErrBadReply)
		}
		text = text[start[1]+end[1]:]
	}
	if out.WriteString(text); strings.TrimSpace(out.String()) == "" {
		return "", fmt.Errorf("%w: the reply is empty", ErrBadReply)
	}
	return out.String(), nil
}

// JSON decodes into the last JSON object of a reply that has requiredKey. Its
// errors wrap [ErrBadReply].
func JSON(reply string, into any, requiredKey string) error {
	text, err := answer(reply)
	if err != nil {
		return err
	}
	var found string
	problem := "it has none"
	for rest, falseStarts := text, 0; falseStarts < maxFalseStarts; {
		at := objectStart.FindStringIndex(rest)
		if at == nil {
			break
		}
		rest = rest[at[0]:]
		var object map[string]json.RawMessage
		decoder := json.NewDecoder(strings.NewReader(rest))
		if err := decoder.Decode(&object); err != nil {
			problem = "its JSON is malformed or truncated: " + err.Error()
		}
		if _, ok := object[requiredKey]; ok {
			found, rest = rest[:decoder.InputOffset()], rest[decoder.InputOffset():]
		} else { // the object may be inside this one
			rest = rest[1:]
			falseStarts++
		}
	}
	if found == "" {
		return fmt.Errorf("%w: the reply must hold a JSON object with %q, but %s; it begins %s", ErrBadReply, requiredKey, problem, opening(text))
	}
	if err := json.Unmarshal([]byte(found), into); err != nil {
		return fmt.Errorf("%w: the reply's JSON has the wrong form: %w", ErrBadReply, err)
	}
	return nil
}

// Code returns the step function of a reply, with the helpers that it uses. Of
// several it takes the last, since a model that corrects itself does so further
// down. Its errors wrap [ErrBadReply].
func Code(reply string) (string, error) {
	text, err := answer(reply)
	if err != nil {
		return "", err
	}
	all := declarations(text)
	chosen := -1
	for i, d := range all {
		// "It has the form async function step() { … }" is not a correction.
		if slices.Contains(d.names, "step") && (chosen < 0 || !d.stub) {
			chosen = i
		}
	}
	if chosen < 0 {
		return "", fmt.Errorf("%w: the reply must hold `async function step({ page, expect, ui, params, secrets }) { … }`, but it has no such function; it begins %s", ErrBadReply, opening(text))
	}
	if all[chosen].broken {
		return "", fmt.Errorf("%w: the braces of the step function do not match, so it is truncated or has a syntax error", ErrBadReply)
	}
	var parts []string
	for _, i := range withHelpers(all, chosen) {
		parts = append(parts, all[i].source)
	}
	return strings.Join(parts, "\n\n"), nil
}

// withHelpers returns, in order, the step and the declarations that it needs. A
// name that is declared twice means the one nearest before the step, or else the last.
func withHelpers(all []declaration, step int) []int {
	byName, previousStep := map[string]int{}, -1
	for i, d := range all {
		if i < step && slices.Contains(d.names, "step") {
			previousStep = i
		}
	}
	for i, d := range all {
		for _, name := range d.names {
			// A version after the step wins over one that belongs to an earlier draft.
			if old, ok := byName[name]; !d.broken && (!ok || i <= step || old > step || old < previousStep) {
				byName[name] = i
			}
		}
	}
	for _, given := range []string{"step", "page", "expect", "ui", "params", "secrets"} {
		delete(byName, given)
	}
	needed, seen := []int{step}, map[int]bool{step: true}
	for n := 0; n < len(needed); n++ {
		for name := range all[needed[n]].uses {
			if i, ok := byName[name]; ok && !seen[i] {
				needed, seen[i] = append(needed, i), true
			}
		}
	}
	slices.Sort(needed)
	return needed
}

// opening quotes the start of a reply, which is where a refusal shows.
func opening(text string) string {
	return fmt.Sprintf("%.160q", strings.Join(strings.Fields(text), " "))
}
