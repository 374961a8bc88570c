package jinja

import (
	"embed"
	"strconv"
	"strings"

	"github.com/flosch/pongo2/v6"

	"github.com/prettyplay/prettyplay/renderer/internal/py"
	"github.com/prettyplay/prettyplay/renderer/internal/syntax"
)

// A sentence runs as these pongo2 templates, nested as its tags are. pongo2
// looks tags up in its process-wide table when it parses, so they are parsed
// once, before the host program can replace any. They use no filter, print only
// values marked safe, and belong to a set whose loader has no files.
var (
	templates = pongo2.NewSet("prettyplay", pongo2.NewFSLoader(embed.FS{}))

	blockFlow = flow(`{% for i in indexes %}{{ statement(i) }}{% endfor %}`)
	ifFlow    = flow(`{% if test() %}{{ body() }}{% else %}{{ otherwise() }}{% endif %}`)
	forFlow   = flow(`{% for i in indexes %}{% if advance() %}{{ body() }}{% endif %}{% endfor %}` +
		`{% if not started() %}{{ otherwise() }}{% endif %}`)
)

func flow(source string) *pongo2.Template { return pongo2.Must(templates.FromString(source)) }

// output is what pongo2 writes: the numbers of pieces in run.pieces, each
// followed by a space. No text of the author's or of the data passes through
// pongo2, so none can be escaped, parsed again or taken for a marker.
type output string

func (o output) safe() *pongo2.Value { return pongo2.AsSafeValue(string(o)) }

func execute(t *pongo2.Template, context pongo2.Context) output {
	text, err := t.Execute(context)
	if err != nil {
		panic(err)
	}
	return output(text)
}

func indexes(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

func (r *run) write(piece Piece) output {
	if r.written += len(piece.Text) + len(piece.Tag); r.written > maxResult {
		syntax.Fail(piece.Pos, "the result is over the limit of %d KiB", maxResult>>10)
	}
	r.pieces = append(r.pieces, piece)
	return output(strconv.Itoa(len(r.pieces)-1) + " ")
}

func (r *run) collect(o output) (pieces []Piece) {
	for number := range strings.FieldsSeq(string(o)) {
		i, _ := strconv.Atoi(number)
		pieces = append(pieces, r.pieces[i])
	}
	return pieces
}

func (r *run) block(block []*syntax.Stmt, in *scope) output {
	switch len(block) {
	case 0:
		return ""
	case 1:
		return r.statement(block[0], in)
	}
	return execute(blockFlow, pongo2.Context{
		"indexes":   indexes(len(block)),
		"statement": func(i int) *pongo2.Value { return r.statement(block[i], in).safe() },
	})
}

func (r *run) statement(s *syntax.Stmt, in *scope) output {
	r.pos = s.Pos
	r.spend(stmtCost)
	switch s.Form {
	case syntax.Text:
		return r.write(Piece{Kind: Text, Text: s.Text, Pos: s.Pos})
	case syntax.Var:
		return r.write(Piece{Kind: Capture, Text: s.Target.Name, Tag: s.Text, Pos: s.Pos})
	case syntax.Print:
		if piece, ok := lateBound(s.Expr); ok {
			return r.write(piece)
		}
		return r.write(Piece{Kind: Value, Text: py.Str(r.eval(s.Expr, in)), Pos: s.Pos})
	case syntax.If:
		return execute(ifFlow, pongo2.Context{
			"test":      func() bool { return py.Truth(r.eval(s.Expr, in)) },
			"body":      func() *pongo2.Value { return r.block(s.Body, in).safe() },
			"otherwise": func() *pongo2.Value { return r.block(s.Else, in).safe() },
		})
	case syntax.For:
		return r.forLoop(s, in)
	case syntax.With:
		inner := r.enter(in, &s.Body)
		r.assign(s.Target, r.eval(s.Expr, in), inner)
		return r.block(s.Body, inner)
	case syntax.FilterBlock:
		return r.write(Piece{Kind: Value, Text: py.AsString(r.filtered(s, in)), Pos: s.Pos})
	case syntax.SetBlock:
		r.assign(s.Target, r.filtered(s, in), in)
	case syntax.Set:
		r.assign(s.Target, r.eval(s.Expr, in), in)
	}
	return ""
}

// filtered renders a block to a string and applies the tag's filters to it.
func (r *run) filtered(s *syntax.Stmt, in *scope) py.Value {
	inner, written := r.enter(in, &s.Body), r.written
	var text strings.Builder
	for _, piece := range r.collect(r.block(s.Body, inner)) {
		text.WriteString(piece.Text)
	}
	inner.body, r.written = text.String(), written
	r.pos = s.Pos
	return r.eval(s.Expr, inner)
}

func (r *run) forLoop(s *syntax.Stmt, in *scope) output {
	l := &loop{waiting: py.Items(r.eval(s.Expr, in)), index: -1}
	if r.rounds += len(l.waiting); r.rounds > maxRounds {
		syntax.Fail(s.Pos, "the sentence's loops are over the limit of %d rounds in all", maxRounds)
	}
	if s.Test != nil {
		l.keep = func(item py.Value) (py.Value, bool) {
			inner := &scope{outer: in}
			r.assign(s.Target, item, inner)
			// If the loop's target unpacks the item, Jinja builds the item again from those names after the test.
			return r.eval(s.Target, inner), py.Truth(r.eval(s.Test, inner))
		}
	}
	return execute(forFlow, pongo2.Context{
		"indexes": indexes(len(l.waiting)),
		"advance": l.advance,
		"started": func() bool { return l.index >= 0 },
		"body": func() *pongo2.Value {
			inner := r.enter(in, &s.Body)
			inner.set("loop", l)
			r.assign(s.Target, l.items[l.index], inner)
			return r.block(s.Body, inner).safe()
		},
		"otherwise": func() *pongo2.Value { return r.block(s.Else, r.enter(in, &s.Else)).safe() },
	})
}
