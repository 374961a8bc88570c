package renderer

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

var captureTag = regexp.MustCompile(`\{%[-+]?\s*var\s`)

// Accept checks what step code returned, as exported from JavaScript, against
// Captures: an object with exactly those keys, each a string that is not
// blank. It returns all of the values, unchanged, or none. An error is the
// code's fault and not the author's, so it wraps no kind of failure.
func (p Prepared) Accept(result any) (map[string]string, error) {
	fields, isObject := result.(map[string]any)
	if len(p.Captures) == 0 {
		// A sentence in which a variable's value reads "{% var x %}" has the same cache key as one with the
		// real tag. Refuse code that was written for the real tag.
		if len(fields) > 0 && captureTag.MatchString(p.AddressingText) {
			return nil, fmt.Errorf("the code returned %q, but the sentence captures nothing: its {%% var %%} is plain text",
				slices.Sorted(maps.Keys(fields)))
		}
		return nil, nil
	}
	values, problems := map[string]string{}, []string(nil)
	if !isObject {
		problems = append(problems, "it returned "+describe(result))
	} else {
		for _, name := range p.Captures {
			field, found := fields[name]
			text, isString := field.(string)
			switch {
			case !found:
				problems = append(problems, name+" is missing")
			case !isString:
				problems = append(problems, name+" is "+describe(field))
			case isBlank(text):
				problems = append(problems, name+" is blank")
			}
			values[name] = text
		}
		for _, name := range slices.Sorted(maps.Keys(fields)) {
			if _, declared := values[name]; !declared {
				problems = append(problems, fmt.Sprintf("%q is not declared", name))
			}
		}
	}
	if len(problems) > 0 {
		return nil, fmt.Errorf("the code must return { %s }, each a non-blank string read from the page, but %s",
			strings.Join(p.Captures, ", "), strings.Join(problems, " and "))
	}
	return values, nil
}

// isBlank also counts the characters that take no room, with which pages pad
// their empty cells.
func isBlank(s string) bool {
	return strings.TrimFunc(s, func(r rune) bool {
		return strings.TrimSpace(string(r)) == "" || strings.ContainsRune("\u200b\u200c\u200d\u2060\ufeff", r)
	}) == ""
}

func describe(v any) string {
	switch v.(type) {
	case nil:
		return "nothing (null or undefined)"
	case string:
		return "a bare string"
	case bool:
		return "a boolean"
	case int, int64, float64:
		return "a number"
	case []any, []string:
		return "an array"
	case map[string]any:
		return "an object"
	}
	return "a value of another type"
}
