package builtin

import (
	"slices"
	"strings"
	"unicode"

	"github.com/prettyplay/prettyplay/renderer"
)

// token is a word, a comma, a quotation or a substituted value.
type token struct {
	text text
	// word is the token in lower case, or "" if it is quoted or holds anything
	// substituted: data can never be read as grammar.
	word   string
	quoted bool
	glued  bool // no space comes before it
}

// span is a run of tokens.
type span []token

// closers gives the marks that end a quotation, by the mark that opens it.
var closers = map[rune]string{
	'"': `"”`, '“': `”"`, '”': `”`, '„': `“”`, '\'': `'’`, '‘': `’'`, '`': "`", '«': "»", '»': "«", '‹': "›", '「': "」",
}

// cell is one character of the author's, or one whole substituted part.
type cell struct {
	char rune // 0 for a part
	part piece
}

func cellsOf(step renderer.Prepared) []cell {
	var cells []cell
	for _, p := range step.Parts {
		switch p.Kind {
		case renderer.Text:
			for _, r := range p.Text {
				cells = append(cells, cell{r, piece{kind: renderer.Text, today: string(r)}})
			}
		case renderer.Value:
			cells = append(cells, cell{part: piece{kind: p.Kind, today: p.Text}})
		case renderer.Param:
			cells = append(cells, cell{part: piece{kind: p.Kind, name: p.Text, today: step.Params[p.Text]}})
		default:
			cells = append(cells, cell{part: piece{kind: p.Kind, name: p.Text}})
		}
	}
	for len(cells) > 0 && unicode.IsSpace(cells[len(cells)-1].char) {
		cells = cells[:len(cells)-1]
	}
	// One final full stop ends the sentence; more are an ellipsis in a name.
	if n := len(cells); n > 1 && cells[n-1].char == '.' && cells[n-2].char != '.' {
		cells = cells[:n-1]
	}
	return cells
}

// tokenize cuts a sentence into tokens. It stops soon after maxTokens.
func tokenize(step renderer.Prepared) span {
	cells := cellsOf(step)
	ends := func(i int) bool { return i >= len(cells) || unicode.IsSpace(cells[i].char) }
	comma := func(i int) bool { return cells[i].char == ',' && ends(i+1) }
	var tokens span
	for i := 0; i < len(cells) && len(tokens) <= maxTokens; {
		if ends(i) {
			i++
			continue
		}
		t := token{glued: i > 0 && !ends(i-1)}
		if inner, next := quotation(cells, i); next > i {
			t.text, t.quoted, i = inner, true, next
		} else {
			next = i + 1
			for !ends(next) && !comma(next) {
				next++
			}
			t.text, i = textOf(cells[i:next]), next
			if len(t.text) == 1 && t.text[0].kind == renderer.Text {
				t.word = strings.ReplaceAll(strings.ToLower(t.text[0].today), "’", "'")
			}
		}
		tokens = append(tokens, t)
	}
	return tokens
}

// quotation returns the quoted text that starts at cells[start] and the position
// after it, or start if there is none. A closing mark inside a word is an apostrophe.
func quotation(cells []cell, start int) (text, int) {
	marks, opens := closers[cells[start].char]
	if !opens {
		return nil, start
	}
	closes := func(i int) bool { return i < len(cells) && strings.ContainsRune(marks, cells[i].char) }
	var inner []cell
	for i := start + 1; i < len(cells); i++ {
		switch {
		case cells[i].char == '\\' && closes(i+1) && i+2 < len(cells) && slices.ContainsFunc(cells[i+2:], func(c cell) bool { return c == cells[i+1] }):
			i++
		case closes(i) && (i+1 == len(cells) || unicode.IsSpace(cells[i+1].char) || strings.ContainsRune(",'’", cells[i+1].char) && !closes(i+1)):
			return textOf(inner), i + 1
		}
		inner = append(inner, cells[i])
	}
	return nil, start
}

func textOf(cells []cell) text {
	var t text
	for i := 0; i < len(cells); {
		var run strings.Builder
		for ; i < len(cells) && cells[i].part.kind == renderer.Text; i++ {
			run.WriteString(cells[i].part.today)
		}
		if run.Len() > 0 {
			t = append(t, piece{kind: renderer.Text, today: run.String()})
			continue
		}
		t = append(t, cells[i].part)
		i++
	}
	return t
}

// text joins the tokens, without their quotation marks.
func (s span) text() text {
	var t text
	for i, tok := range s {
		if i > 0 && !tok.glued {
			t = append(t, piece{kind: renderer.Text, today: " "})
		}
		t = append(t, tok.text...)
	}
	return t
}

// String returns the tokens much as the author wrote them.
func (s span) String() string {
	var b strings.Builder
	for i, t := range s {
		if i > 0 && !t.glued {
			b.WriteByte(' ')
		}
		if t.word != "" {
			b.WriteString(strings.Trim(t.text.js(), "'"))
		} else {
			b.WriteString(t.text.js())
		}
	}
	return b.String()
}

// words returns the span in lower case, or "" unless it is all plain words.
func (s span) words() string {
	words := make([]string, len(s))
	for i, t := range s {
		if words[i] = t.word; t.word == "" {
			return ""
		}
	}
	return strings.Join(words, " ")
}

// is reports whether t is one of the space-separated words.
func (t token) is(words string) bool {
	return t.word != "" && strings.Contains(" "+words+" ", " "+t.word+" ")
}

// capitalised reports whether t is written like a name: "Last", not "last" or "LAST".
func (t token) capitalised() bool {
	s := t.text.String()
	return s != "" && unicode.IsUpper([]rune(s)[0]) && s != strings.ToUpper(s)
}

// without drops a first token that is one of the words, unless nothing would be left.
func (s span) without(words string) span {
	if len(s) > 1 && s[0].is(words) {
		return s[1:]
	}
	return s
}

// single reports whether s is one name or value: a quotation, or tokens with none among them.
func (s span) single() bool {
	return len(s) == 1 || len(s) > 1 && !slices.ContainsFunc(s, func(t token) bool { return t.quoted })
}
