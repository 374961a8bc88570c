package syntax

import (
	"math/big"
	"slices"
)

func node(op Op, pos int, name string, args ...*Expr) *Expr {
	e := &Expr{Op: op, Pos: pos, Name: name, Args: args}
	for _, arg := range args {
		e.height = max(e.height, arg.height+1)
	}
	if e.height > maxHeight {
		Fail(pos, "this expression chains more than the limit of %d operations", maxHeight)
	}
	return e
}

func (p *parser) nested(read func() *Expr) *Expr {
	if p.brackets++; p.brackets > maxBrackets {
		Fail(p.peek().pos, "this expression is nested deeper than the limit of %d", maxBrackets)
	}
	defer func() { p.brackets-- }()
	return read()
}

// tuple reads one item, or several with commas and no brackets.
func (p *parser) tuple(item func() *Expr) *Expr {
	first := item()
	if !p.sees(",") {
		return first
	}
	items := []*Expr{first}
	for p.takes(",") && p.peek().kind != closeToken && !p.sees(")") {
		items = append(items, item())
	}
	return node(Tuple, first.Pos, "", items...)
}

// commas calls item for each entry up to and including closer.
func (p *parser) commas(closer string, item func()) {
	for !p.takes(closer) {
		item()
		if !p.takes(",") {
			p.need(closer)
			return
		}
	}
}

// The functions from here to primary go from the loosest binding to the tightest.

func (p *parser) expression() *Expr {
	return p.nested(func() *Expr {
		e := p.or()
		for p.sees("if") {
			pos := p.next().pos
			args := []*Expr{p.or(), e}
			if p.takes("else") {
				args = append(args, p.expression())
			}
			e = node(Cond, pos, "", args...)
		}
		return e
	})
}

func (p *parser) leftToRight(op Op, operand func() *Expr, words ...string) *Expr {
	e := operand()
	for p.sees(words...) {
		t := p.next()
		e = node(op, t.pos, t.text, e, operand())
	}
	return e
}

func (p *parser) or() *Expr  { return p.leftToRight(Or, p.and, "or") }
func (p *parser) and() *Expr { return p.leftToRight(And, p.not, "and") }

func (p *parser) not() *Expr {
	if p.sees("not") {
		pos := p.next().pos
		return node(Not, pos, "", p.nested(p.not))
	}
	return p.comparison()
}

func (p *parser) comparison() *Expr {
	args, words := []*Expr{p.sum()}, []string(nil)
	pos := p.peek().pos
	for p.sees("==", "!=", "<", "<=", ">", ">=", "in", "not") {
		word := p.next().text
		if word == "not" {
			p.need("in")
			word = "not in"
		}
		args, words = append(args, p.sum()), append(words, word)
	}
	if words == nil {
		return args[0]
	}
	e := node(Compare, pos, "", args...)
	e.Words = words
	return e
}

func (p *parser) sum() *Expr { return p.leftToRight(Arith, p.concat, "+", "-") }

func (p *parser) concat() *Expr {
	args := []*Expr{p.product()}
	pos := p.peek().pos
	for p.takes("~") {
		args = append(args, p.product())
	}
	if len(args) == 1 {
		return args[0]
	}
	return node(Concat, pos, "", args...)
}

func (p *parser) product() *Expr { return p.leftToRight(Arith, p.power, "*", "/", "//", "%") }

// power groups to the left and binds looser than a sign, both unlike Python.
func (p *parser) power() *Expr { return p.leftToRight(Arith, p.filtered, "**") }

func (p *parser) filtered() *Expr {
	e := p.filters(p.signed())
	for p.takes("is") {
		e = p.filters(p.test(e))
	}
	return e
}

func (p *parser) filters(e *Expr) *Expr {
	for p.takes("|") {
		e = p.filter(e)
	}
	return e
}

func (p *parser) filter(subject *Expr) *Expr {
	name := p.needKind(nameToken, "the name of a filter")
	if p.sees("(") {
		return p.call(Filter, name.pos, name.text, subject)
	}
	// A colon may also end a slice's bound, a dict's key or a block's tag.
	if p.sees(":") && p.brackets == 1 && p.tokens[p.at+1].kind != closeToken {
		Fail(p.peek().pos, "a filter's arguments go in brackets, as in %s(...), not after a colon", name.text)
	}
	return node(Filter, name.pos, name.text, subject)
}

func (p *parser) test(subject *Expr) *Expr {
	negated := p.takes("not")
	name := p.needKind(nameToken, "the name of a test")
	var e *Expr
	switch next := p.peek(); {
	case p.sees("("):
		e = p.call(Test, name.pos, name.text, subject)
	case p.sees("is"):
		Fail(next.pos, "tests cannot be chained: put the first in brackets")
	case next.kind == constToken, p.sees("[", "{"), next.kind == nameToken && !p.sees("else", "or", "and"):
		e = node(Test, name.pos, name.text, subject, p.postfix(p.primary()))
	default:
		e = node(Test, name.pos, name.text, subject)
	}
	if negated {
		return node(Not, name.pos, "", e)
	}
	return e
}

func (p *parser) signed() *Expr {
	if p.sees("-", "+") {
		t := p.next()
		return node(Sign, t.pos, t.text, p.nested(p.signed))
	}
	return p.postfix(p.primary())
}

func (p *parser) postfix(e *Expr) *Expr {
	for {
		switch pos := p.peek().pos; {
		case p.sees("("):
			e = p.call(Call, e.Pos, "", e)
		case p.takes("["):
			e = p.subscript(e, pos)
		case !p.takes("."):
			return e
		default:
			if _, isIndex := p.peek().value.(*big.Int); isIndex {
				e = node(Item, pos, "", e, p.primary())
			} else {
				e = node(Attr, pos+1, p.needKind(nameToken, "a name after the dot").text, e)
			}
		}
	}
}

func (p *parser) subscript(e *Expr, pos int) *Expr {
	bound := func() *Expr {
		if p.sees(":", "]") {
			return &Expr{Op: Const, Pos: pos}
		}
		return p.expression()
	}
	if p.sees("]") {
		p.unexpected("an index")
	}
	start := bound()
	if p.takes("]") {
		return node(Item, pos, "", e, start)
	}
	if !p.takes(":") {
		p.unexpected(`"]"`)
	}
	stop := bound()
	if !p.takes(":") && !p.sees("]") {
		p.unexpected(`"]"`)
	}
	step := bound()
	p.need("]")
	return node(Slice, pos, "", e, start, stop, step)
}

func (p *parser) call(op Op, pos int, name string, subject *Expr) *Expr {
	args, words := []*Expr{subject}, []string(nil)
	p.need("(")
	p.commas(")", func() {
		switch t := p.peek(); {
		case p.sees("*", "**"):
			Fail(t.pos, "unpacking arguments with %s is not supported", t.text)
		case t.kind == nameToken && p.tokens[p.at+1].text == "=":
			if slices.Contains(words, t.text) {
				Fail(t.pos, "the argument %q is given twice", t.text)
			}
			// Jinja and Python keep several such names for themselves.
			if t.text[0] == '_' {
				Fail(t.pos, "an argument's name cannot start with _")
			}
			if len(words) == maxKeywords {
				Fail(t.pos, "this call is over the limit of %d named arguments", maxKeywords)
			}
			words = append(words, t.text)
			p.at += 2
		case words != nil:
			Fail(t.pos, "an argument without a name cannot follow one with a name")
		}
		args = append(args, p.expression())
	})
	e := node(op, pos, name, args...)
	e.Words = words
	return e
}

var constants = map[string]any{"true": true, "True": true, "false": false, "False": false, "none": nil, "None": nil}

// IsKeyword reports whether a name has a fixed meaning in an expression.
func IsKeyword(name string) bool {
	_, constant := constants[name]
	return constant || slices.Contains([]string{"and", "or", "not", "in", "is", "if", "else"}, name)
}

func (p *parser) primary() *Expr {
	var items []*Expr
	switch t := p.peek(); {
	case t.kind == constToken:
		return p.literal()
	case t.kind == nameToken:
		p.next()
		if value, ok := constants[t.text]; ok {
			return &Expr{Op: Const, Pos: t.pos, Value: value}
		}
		return node(Name, t.pos, t.text)
	case p.takes("("):
		if p.takes(")") {
			return node(Tuple, t.pos, "")
		}
		e := p.tuple(p.expression)
		p.need(")")
		return e
	case p.takes("["):
		p.commas("]", func() { items = append(items, p.expression()) })
		return node(List, t.pos, "", items...)
	case p.takes("{"):
		p.commas("}", func() {
			key := p.expression()
			p.need(":")
			items = append(items, key, p.expression())
		})
		return node(Dict, t.pos, "", items...)
	}
	p.unexpected("a value")
	return nil
}

// literal reads a number, or strings that stand side by side.
func (p *parser) literal() *Expr {
	t := p.next()
	first, isString := t.value.(string)
	if !isString {
		return &Expr{Op: Const, Pos: t.pos, Value: t.value}
	}
	text := []byte(first)
	for {
		more, isString := p.peek().value.(string)
		if !isString {
			return &Expr{Op: Const, Pos: t.pos, Value: string(text)}
		}
		text = append(text, more...)
		p.next()
	}
}
