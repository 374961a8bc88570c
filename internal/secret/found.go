package secret

// This file keeps the credentials that nobody declared, as a run comes upon them.

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// found is what a [Set] has learned. The Set's mutex guards it.
type found struct {
	// said is the test author's own words, in lower case. A value that appears in them is public.
	said strings.Builder
	// params are the values of the step under way, any of which may turn out to be a password.
	params []string
	// passwords are values known to be passwords, and withheld are values that may turn out to be.
	passwords, withheld map[string][]entry
	tokens              tokens
}

// Say notes words that the test's author wrote. [Set.Scrub] does not hide an undeclared credential that appears in them.
func (s *Set) Say(words string) {
	if s == nil || words == "" {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.found.said.WriteString(strings.ToLower(words) + "\n")
}

func (f *found) wasSaid(value string) bool { return HasWord(f.said.String(), strings.ToLower(value)) }

// NoteHeld takes the credentials from a cookie or an item of storage. A value in JSON is gone through field by field.
func (s *Set) NoteHeld(name, value string) {
	var parsed any
	if decoded := unescaped(value); json.Unmarshal([]byte(value), &parsed) != nil && json.Unmarshal([]byte(decoded), &parsed) != nil {
		parsed = value
	}
	s.noteField(name, parsed, true)
}

func (s *Set) noteField(name string, value any, outermost bool) {
	switch value := value.(type) {
	case map[string]any:
		for name, field := range value {
			s.noteField(name, field, false)
		}
	case []any:
		for _, item := range value {
			s.noteField(name, item, false)
		}
	case string:
		// The state that an app keeps is full of ids, which its pages show.
		isID := !outermost && strings.HasSuffix(lowered(name), "id")
		switch decoded := unescaped(strings.ReplaceAll(value, "+", "%2B")); {
		case strings.HasPrefix(value, "{") && !outermost:
			s.NoteHeld(name, value)
		case mayNameKey(name) && keyLike(decoded) && (namesKey(name) || !plain(decoded)), opaque(decoded) && !isID:
			s.addToken(decoded)
		default:
			s.NoteText(value)
		}
	}
}

// NoteHeader takes the credentials from a header of a request.
func (s *Set) NoteHeader(name, value string) {
	switch {
	case len(value) < minPiece || name == "user-agent" || name == "referer" || strings.HasPrefix(name, "sec-") || strings.HasPrefix(name, "accept"):
	case name == "cookie":
		for cookie := range strings.SplitSeq(value, "; ") {
			name, value, _ := strings.Cut(cookie, "=")
			s.NoteHeld(name, value)
		}
	case namesKey(name):
		if value = value[strings.LastIndexByte(value, ' ')+1:]; keyLike(value) { // after Bearer, Basic or the like
			s.addToken(value)
		}
	}
}

// NoteText takes from an address, or any text, the values that are named as credentials, so that they are known elsewhere too.
func (s *Set) NoteText(text string) {
	byPlace(text, func(name, value string) string {
		decoded := unescaped(strings.ReplaceAll(value, "+", "%2B"))
		if name == "://" { // a user, and perhaps a password
			name, decoded = "password", decoded[strings.IndexByte(decoded, ':')+1:]
		}
		if namesKey(name) && keyLike(decoded) || mayNameKey(name) && opaque(decoded) || name == "Bearer" || jwt.MatchString(value) {
			s.addToken(decoded)
		}
		return value
	})
}

func (s *Set) addToken(value string) {
	if s == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.found.tokens.add(value)
}

// BeginStep notes the params of a step. One that is named as a password is taken for one.
func (s *Set) BeginStep(params map[string]string) {
	if s == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.found.params = slices.Collect(maps.Values(params))
	for name, value := range params {
		if SpeaksOfPassword(name) {
			addPassword(&s.found.passwords, value)
		}
	}
}

// ParamsIn returns the step's params that text holds, and that are not yet known as passwords.
func (s *Set) ParamsIn(text string) []string {
	if s == nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.found.params), func(value string) bool {
		return value == "" || !strings.Contains(text, value) || s.found.passwords[value] != nil
	})
}

// NotePassword notes a value that went into a password field.
func (s *Set) NotePassword(value string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	addPassword(&s.found.passwords, value)
}

// Withhold treats a value as a password until [Set.Release].
func (s *Set) Withhold(value string) {
	if s == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	addPassword(&s.found.withheld, value)
}

// Release shows a withheld value again, unless it has proved to be a password.
func (s *Set) Release(value string) {
	if s == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.found.withheld, value)
}

func addPassword(to *map[string][]entry, value string) {
	if *to == nil {
		*to = map[string][]entry{}
	}
	if trimmed := strings.TrimSpace(value); len(fold(trimmed)) > 0 && (*to)[value] == nil {
		entries := entriesOf(Mask, trimmed)
		entries[0].word = !revealing(entries[0].chars)
		(*to)[value] = entries
	}
}

// passwordEntries returns those to look for in a text. One or two characters would be found all over it.
func (f *found) passwordEntries() (all []entry) {
	for _, group := range []map[string][]entry{f.passwords, f.withheld} {
		for _, value := range slices.Sorted(maps.Keys(group)) {
			if len(value) > 2 && !f.wasSaid(value) {
				all = append(all, group[value]...)
			}
		}
	}
	return all
}

// Scrub returns text fit to be written or sent: without the declared secrets, the credentials
// found so far, and those values of its addresses that are not plainly harmless.
// Nothing that decides a verdict may read its result.
func (s *Set) Scrub(text string) string {
	if s == nil || text == "" {
		return text
	}
	redacted := s.Redact(text)
	s.mu.Lock()
	defer s.mu.Unlock()
	f := &s.found
	if f.passwords[text] != nil || f.withheld[text] != nil {
		return Mask
	}
	if passwords := f.passwordEntries(); len(passwords)+len(f.tokens.values) > 0 {
		redacted = masked(redacted, func(chars []char) []entry { return slices.Concat(passwords, f.tokens.sharing(chars, f.wasSaid)) })
	}
	return byPlace(redacted, func(_, value string) string {
		if f.wasSaid(value) || f.wasSaid(unescaped(value)) {
			return value
		}
		return Mask
	})
}

// ScrubValues is [Set.Scrub] for each value of a map, which it leaves as it is.
func (s *Set) ScrubValues(values map[string]string) map[string]string {
	values = maps.Clone(values)
	for name, value := range values {
		values[name] = s.Scrub(value)
	}
	return values
}

// WithoutTokens returns text with a star for each whole token that the browser has held or sent.
func (s *Set) WithoutTokens(text string) string {
	if s == nil {
		return text
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, value := range s.found.tokens.values {
		if strings.Contains(text, value) && !s.found.wasSaid(value) {
			text = strings.ReplaceAll(text, value, "*")
		}
	}
	return text
}

// FoundJSON is [Set.JSON] for the passwords and the latest tokens, which a picture must not show.
func (s *Set) FoundJSON() string {
	const most = 50 // the page searches all its text for each
	if s == nil {
		return ""
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	tokens := s.found.tokens.values
	values := slices.DeleteFunc(slices.Clone(tokens[max(0, len(tokens)-most):]), s.found.wasSaid)
	for _, e := range s.found.passwordEntries() {
		values = append(values, e.value)
	}
	if len(values) == 0 {
		return ""
	}
	listed, _ := json.Marshal(values)
	return string(listed)
}
