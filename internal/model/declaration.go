package model

import (
	"regexp"
	"slices"
	"strings"
)

// A reply mixes prose, Markdown and JavaScript that may not parse, so no parser
// can be run over it. This file finds the top-level declarations by their first
// words, and their ends by counting brackets outside strings, comments and
// patterns. Fences need no reading: they are prose between declarations.

type declaration struct {
	source string
	names  []string        // that it declares
	uses   map[string]bool // the names in it, less those that it declares inside
	broken bool            // its braces do not match
	stub   bool            // its body is empty or an ellipsis
}

const jsName = `[\pL_$][\pL\pN_$]*`

var (
	// A helper must begin a line. The step function is known anywhere.
	declarationStart = regexp.MustCompile(`(?m)^[ \t]*(?:export\s+(?:default\s+)?)?((?:async\s+)?function[\s*]+` + jsName + `\s*\(|class\s+` + jsName + `(?:\s+extends\s+\S+)?\s*\{|(?:const|let|var)\s+(?:` + jsName + `\s*[=;,]|[{\[]))` +
		`|\b((?:async\s+)?function\s+step\s*\(|(?:const|let|var)\s+step\s*=)`)
	stubBody   = regexp.MustCompile(`\{\s*(?:\.\.\.|…|/\*[^*]*\*/|//.*)?\s*\};?$`)
	strayBrace = regexp.MustCompile("^(?:[^`{}]|\\{[^`{}]*\\})*\n\\}[ \t]*(?:\n|$)")
)

func declarations(text string) []declaration {
	var all []declaration
	for rest, falseStarts := text, 0; falseStarts < maxFalseStarts; {
		m := declarationStart.FindStringSubmatchIndex(rest)
		if m == nil {
			break
		}
		start := max(m[2], m[4])
		d, length := readDeclaration(rest[start:])
		if length == 0 {
			// What begins a line was meant as code. The rest is a mention in prose.
			if d.broken && m[2] >= 0 {
				all = append(all, d)
			}
			rest = rest[m[1]:]
			falseStarts++
			continue
		}
		if m[2] >= 0 {
			lead := rest[m[0]:start]
			indent := lead[:len(lead)-len(strings.TrimLeft(lead, " \t"))]
			d.source = dedent(commentAbove(rest[:m[0]])+indent+d.source, indent)
		}
		rest = rest[start+length:]
		// One brace too many ends a function early, and would drop the checks after it.
		d.broken = strayBrace.MatchString(rest[:min(len(rest), 2000, nextDeclaration(rest))]) && slices.Contains(d.names, "step")
		all = append(all, d)
	}
	return all
}

func nextDeclaration(text string) int {
	if m := declarationStart.FindStringIndex(text); m != nil {
		return m[0]
	}
	return len(text)
}

// readDeclaration reads the declaration that text begins with. The length is 0
// if it has no end.
func readDeclaration(text string) (d declaration, length int) {
	lex := lexer{text: text}
	keyword := lex.next()
	if keyword == "async" {
		keyword = lex.next()
	}
	variable := keyword != "function" && keyword != "class"
	d.uses = map[string]bool{}
	var locals []string
	naming, inBody := true, false
	braces, others := 0, 0

	for previous := keyword; ; {
		end := lex.at
		token := lex.next()
		outside := braces == 0 && others == 0
		switch {
		case variable && outside && (token == "" || lex.newline && endsStatement(previous, token)):
			length = end
		case token == "":
			d.broken = true
			return d, 0
		case !variable && previous == ")" && outside && token != "{":
			return d, 0 // a signature in prose
		case token == "{":
			inBody = inBody || outside
			braces++
		case token == "}":
			if braces--; braces == 0 && inBody && !variable {
				length = lex.at
			}
		case token == "(" || token == "[":
			others++
		case token == ")" || token == "]":
			others--
		case variable && outside && token == ";":
			length = lex.at
		case variable && outside && (token == "," || token == "="):
			naming = token == ","
		case !isName(token) || previous == ".":
		case naming:
			d.names, naming = append(d.names, token), variable
		case previous == "const" || previous == "let" || previous == "var" || previous == "function":
			locals = append(locals, token)
		default:
			d.uses[token] = true
		}
		if length > 0 {
			break
		}
		previous = token
	}
	for _, name := range locals {
		delete(d.uses, name)
	}
	d.source = text[:length]
	d.stub = strings.Count(d.source, ";") < 2 && !d.uses["await"] && stubBody.MatchString(d.source)
	return d, length
}

// endsStatement reports whether a line break between two tokens stands for a semicolon.
func endsStatement(before, after string) bool {
	const operators, continuations = "=+-*/%&|?:,.<>", "=+&|?:,."
	return (len(before) > 1 || !strings.Contains(operators, before)) && (len(after) > 1 || !strings.Contains(continuations, after))
}

// commentAbove returns the comment lines that text ends with.
func commentAbove(text string) string {
	start, inBlock := len(text), false
	for end := start; end > 0; {
		begin := strings.LastIndexByte(text[:end-1], '\n') + 1
		line := strings.TrimSpace(text[begin:end])
		switch opens, closes := strings.HasPrefix(line, "/*"), strings.Index(line, "*/"); {
		case opens && (closes < 0 && inBlock || closes == len(line)-2 && closes > 1 && !inBlock), !inBlock && strings.HasPrefix(line, "//"):
			start, inBlock = begin, false
		case !inBlock && line == "*/", inBlock && strings.HasPrefix(line, "*") && closes < 0:
			inBlock = true
		default:
			return text[start:]
		}
		end = begin
	}
	return text[start:]
}

// dedent undoes the indentation that Markdown gives to code in a list.
func dedent(source, indent string) string {
	return strings.ReplaceAll("\n"+source, "\n"+indent, "\n")[1:]
}
