package syntax

import (
	"slices"
	"strconv"
	"strings"
)

// Limits on nesting. They bound our own recursion, and lie inside what Python
// can compile, so that nothing renders here that Jinja would give up on.
const (
	maxBlocks   = 16  // tags within tags
	maxBrackets = 32  // expressions within expressions
	maxHeight   = 100 // operators, filters or elifs in one chain
)

const maxKeywords = 100

type parser struct {
	src              string
	tokens           []token
	at               int
	blocks, brackets int
}

// Parse reads a source that has been through Normalize.
func Parse(source string) (block []*Stmt, err *Error) {
	defer Catch(&err)
	p := parser{src: source, tokens: lex(source)}
	block, _ = p.statements(token{})
	return block, nil
}

func (p *parser) peek() token { return p.tokens[p.at] }

func (p *parser) next() token {
	t := p.peek()
	if t.kind != endToken {
		p.at++
	}
	return t
}

// sees reports whether the next token is one of these names or symbols.
func (p *parser) sees(words ...string) bool {
	t := p.peek()
	return (t.kind == nameToken || t.kind == symbolToken) && slices.Contains(words, t.text)
}

func (p *parser) takes(word string) bool {
	found := p.sees(word)
	if found {
		p.at++
	}
	return found
}

func (p *parser) need(word string) {
	if !p.takes(word) {
		p.unexpected(strconv.Quote(word))
	}
}

func (p *parser) needKind(kind tokenKind, want string) token {
	if p.peek().kind != kind {
		p.unexpected(want)
	}
	return p.next()
}

func (p *parser) closeTag() token { return p.needKind(closeToken, "the end of the tag") }

func (p *parser) unexpected(want string) {
	Fail(p.peek().pos, "expected %s, found %.40q", want, p.peek().text)
}

// statements reads up to a tag named in ends, and returns that name's token.
func (p *parser) statements(owner token, ends ...string) (block []*Stmt, end token) {
	for {
		switch t := p.next(); {
		case t.kind == endToken:
			if len(ends) > 0 {
				Fail(owner.pos, "this {%% %s %%} is never closed: add {%% %s %%}", owner.text, ends[len(ends)-1])
			}
			return block, t
		case t.kind == textToken:
			block = append(block, &Stmt{Form: Text, Pos: t.pos, Text: t.text})
		case t.value == "{{":
			block = append(block, &Stmt{Form: Print, Pos: t.pos, Expr: p.tuple(p.expression)})
			p.closeTag()
		case p.sees(ends...):
			return block, p.next()
		default:
			block = append(block, p.tag(t, ends))
		}
	}
}

// body reads the rest of an opening tag and what the tag encloses.
func (p *parser) body(owner token, ends ...string) ([]*Stmt, token) {
	p.takes(":")
	p.closeTag()
	if p.blocks++; p.blocks > maxBlocks {
		Fail(owner.pos, "tags are nested deeper than the limit of %d", maxBlocks)
	}
	defer func() { p.blocks-- }()
	return p.statements(owner, ends...)
}

func (p *parser) tag(open token, ends []string) *Stmt {
	name := p.needKind(nameToken, "the name of a tag")
	s := &Stmt{Pos: name.pos}
	switch name.text {
	case "var":
		return p.capture(open)
	case "if":
		p.condition(s, name, 0)
	case "for":
		p.loop(s, name)
	case "set":
		p.assignment(s, name)
	case "with":
		p.with(s, name)
	case "filter":
		s.Form, s.Expr = FilterBlock, p.filters(p.filter(&Expr{Op: Body, Pos: name.pos}))
		s.Body, _ = p.body(name, "endfilter")
	default:
		if name.text != "else" && name.text != "elif" && !strings.HasPrefix(name.text, "end") {
			Fail(name.pos, "the tag %q is not supported: a sentence can use var, if, for, set, with, filter and raw", name.text)
		}
		if len(ends) > 0 {
			Fail(name.pos, "expected {%% %s %%}, found {%% %s %%}", ends[len(ends)-1], name.text)
		}
		Fail(name.pos, "this {%% %s %%} belongs to no open tag", name.text)
	}
	p.closeTag()
	return s
}

func (p *parser) capture(open token) *Stmt {
	name := p.next()
	if name.kind != nameToken || p.peek().kind != closeToken {
		Fail(name.pos, "a capture takes one name, of letters, digits and _ and not starting with a digit, as in {%% var order_id %%}")
	}
	return &Stmt{
		Form: Var, Pos: open.pos, Text: p.src[open.pos:p.next().end],
		Target: &Expr{Op: Name, Pos: name.pos, Name: name.text},
	}
}

func (p *parser) condition(s *Stmt, owner token, elifs int) {
	if elifs > maxHeight {
		Fail(s.Pos, "this {%% if %%} is over the limit of %d branches", maxHeight)
	}
	var end token
	s.Form, s.Expr = If, p.tuple(p.or)
	s.Body, end = p.body(owner, "elif", "else", "endif")
	switch end.text {
	case "elif":
		s.Else = []*Stmt{{Pos: end.pos, Elif: true}}
		p.condition(s.Else[0], owner, elifs+1)
	case "else":
		s.Else, _ = p.body(owner, "endif")
	}
}

func (p *parser) loop(s *Stmt, owner token) {
	s.Form, s.Target = For, p.target()
	p.need("in")
	s.Expr = p.tuple(p.or)
	if p.takes("if") {
		s.Test = p.expression()
	}
	if p.sees("recursive") {
		Fail(p.peek().pos, "recursive loops are not supported")
	}
	var end token
	if s.Body, end = p.body(owner, "else", "endfor"); end.text == "else" {
		s.Else, _ = p.body(owner, "endfor")
	}
}

func (p *parser) assignment(s *Stmt, owner token) {
	bare := p.peek().kind == nameToken
	if s.Target = p.target(); bare && s.Target.Op == Name && p.takes(".") {
		s.Target = node(Attr, s.Target.Pos, p.needKind(nameToken, "a name").text, s.Target)
	}
	if p.takes("=") {
		s.Form, s.Expr = Set, p.tuple(p.expression)
		return
	}
	s.Form, s.Expr = SetBlock, p.filters(&Expr{Op: Body, Pos: owner.pos})
	s.Body, _ = p.body(owner, "endset")
}

func (p *parser) with(s *Stmt, owner token) {
	s.Form, s.Target, s.Expr = With, node(Tuple, owner.pos, ""), node(Tuple, owner.pos, "")
	for p.peek().kind != closeToken {
		if len(s.Target.Args) > 0 {
			p.need(",")
		}
		s.Target.Args = append(s.Target.Args, p.target())
		p.need("=")
		s.Expr.Args = append(s.Expr.Args, p.expression())
	}
	s.Body, _ = p.body(owner, "endwith")
}

func (p *parser) target() *Expr {
	target := p.tuple(p.primary)
	checkTarget(target)
	return target
}

func checkTarget(e *Expr) {
	if e.Op != Name && e.Op != Tuple {
		Fail(e.Pos, "only a name, or names with commas between them, can be assigned to")
	}
	for _, arg := range e.Args {
		checkTarget(arg)
	}
}
