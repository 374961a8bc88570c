package script

import (
	"maps"
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"

	"github.com/prettyplay/prettyplay/internal/op"
)

// shape is what is known of a value without running the code. The zero shape means that nothing is known. The checker reports
// nothing about such a value, and leaves it to the run.
type shape struct {
	object  object
	promise bool // a promise of the rest of the shape
	subject object
	literal any // nil when unknown; see value
	items   []shape
	each    object   // an array of these
	inline  ast.Node // a function
	scope   *scope   // where inline was written
	method  *method  // a method, not yet called
	at      file.Idx // where method was named
}

// value returns the shape as bind takes it.
func (s shape) value() any {
	switch {
	case s.promise:
		return aPromiseValue
	case s.object == secretObject:
		return op.Secret{}
	case s.object == patternObject:
		return op.Pattern{Text: "…", Reads: op.WholeText}
	case s.inline != nil:
		return aFunctionValue
	case s.literal != nil:
		return s.literal
	case s.object != "" && s.object != plainValue:
		return &host{object: s.object}
	}
	return unknown{}
}

// checker follows the API's objects through the code, and panics with a fault
// at the first thing that is wrong on any page.
type checker struct {
	p    *Program
	file *file.File
	*scope
	// varying are the names that change their value somewhere, or whose type the
	// code tests. They are given no shape.
	varying map[string]bool
	// followed are the functions that were checked again with their arguments.
	followed map[ast.Node]bool
	step     string // the step function being checked, if any
}

func check(p *Program, tree *ast.Program) {
	c := &checker{p: p, file: tree.File, varying: map[string]bool{}, followed: map[ast.Node]bool{}}
	inspect(tree, c.noteUnscoped)
	c.open(tree.Body, tree.DeclarationList)
	c.children(tree)
	for _, c.step = range p.steps {
		c.follow(c.names[c.step], shape{object: stepObject})
	}
}

// noteUnscoped records what does not depend on scopes.
func (c *checker) noteUnscoped(n ast.Node) {
	var changed ast.Node
	switch n := n.(type) {
	case *ast.StringLiteral:
		c.p.literals = append(c.p.literals, mention{n.Value.String(), c.line(n.Idx)})
	case *ast.RegExpLiteral:
		c.p.literals = append(c.p.literals, mention{n.Pattern, c.line(n.Idx)})
	case *ast.TemplateElement:
		c.p.literals = append(c.p.literals, mention{n.Parsed.String(), c.line(n.Idx)})
	case *ast.NumberLiteral:
		if !is[int64](n.Value) && !is[float64](n.Value) {
			c.fail(n.Idx, wrongf("BigInt is not in the step language; use a number"))
		}
	case *ast.DotExpression:
		if object, _ := n.Left.(*ast.Identifier); object == nil || object.Name != "ui" || n.Identifier.Name != op.Any { // that is not Promise.any
			c.p.members[n.Identifier.Name.String()] = true
		}
	case *ast.PropertyShort:
		c.p.members[n.Name.Name.String()] = true
	case *ast.PropertyKeyed:
		if key, ok := n.Key.(*ast.StringLiteral); ok {
			c.p.members[key.Value.String()] = true
		} else {
			c.p.computed = true
		}
	case *ast.BracketExpression:
		c.p.computed = c.p.computed || !is[*ast.NumberLiteral](n.Member)
	case *ast.UnaryExpression:
		if n.Operator == token.TYPEOF {
			changed = n.Operand
		}
	case *ast.BinaryExpression:
		if n.Operator == token.INSTANCEOF {
			changed = n.Left
		}
	case *ast.CallExpression:
		if dot, ok := n.Callee.(*ast.DotExpression); ok && dot.Identifier.Name == "isArray" && len(n.ArgumentList) > 0 {
			changed = n.ArgumentList[0]
		}
	case *ast.AssignExpression:
		changed = n.Left
	case *ast.ForIntoExpression:
		changed = n.Expression
	case *ast.ForIntoVar:
		changed = n.Binding
	case *ast.VariableStatement: // a var may be declared again
		changed = n
	case *ast.ForLoopInitializerVarDeclList:
		for _, b := range n.List {
			c.noteUnscoped(&ast.ForIntoVar{Binding: b})
		}
	}
	for _, name := range targets(changed) {
		c.varying[name] = true
	}
}

func (c *checker) line(at file.Idx) int { return c.file.Position(int(at) - c.file.Base()).Line }

func (c *checker) fail(at file.Idx, err error) {
	if thrown, ok := err.(*Thrown); ok { //nolint:errorlint // bind does not wrap
		err = wrongf("%s", thrown.Message)
	}
	panic(fault{err, c.line(at)})
}

// node checks n and returns its shape.
func (c *checker) node(n ast.Node) shape {
	switch n := n.(type) {
	case nil, *ast.BranchStatement, *ast.MetaProperty:
	case *ast.Identifier:
		return c.identifier(n)
	case *ast.PropertyShort:
		return c.identifier(&n.Name)
	case *ast.LabelledStatement:
		c.node(n.Statement)
	case *ast.DotExpression:
		return c.member(c.node(n.Left), n.Identifier.Name.String(), n.Identifier.Idx)
	case *ast.BracketExpression:
		left := c.node(n.Left)
		if name, ok := c.node(n.Member).literal.(string); ok {
			return c.member(left, name, n.LeftBracket)
		}
		if is[*ast.NumberLiteral](n.Member) && !left.promise {
			return shape{object: left.each}
		}
	case *ast.CallExpression:
		return c.call(n)
	case *ast.AwaitExpression:
		s := c.node(n.Argument)
		s.promise = false
		return s
	case *ast.Optional:
		return c.node(n.Expression)
	case *ast.OptionalChain:
		return c.node(n.Expression)
	case *ast.UnaryExpression:
		if n.Operator != token.TYPEOF || !is[*ast.Identifier](n.Operand) {
			c.node(n.Operand)
		} else if name := targets(n.Operand)[0]; slices.Contains(globals, name) {
			c.node(n.Operand)
		}
	case *ast.BinaryExpression:
		left, right := c.node(n.Left), c.node(n.Right)
		if n.Operator == token.PLUS && (left.object == secretObject || right.object == secretObject) {
			c.fail(n.Right.Idx0(), misusedSecret())
		}
	case *ast.StringLiteral:
		return shape{object: plainValue, literal: n.Value.String()}
	case *ast.BooleanLiteral:
		return shape{object: plainValue, literal: n.Value}
	case *ast.RegExpLiteral:
		return shape{literal: op.Pattern{Text: n.Pattern, Regexp: true, Flags: n.Flags}}
	case *ast.NumberLiteral:
		if whole, ok := n.Value.(int64); ok {
			return shape{object: plainValue, literal: float64(whole)}
		}
		return shape{object: plainValue, literal: n.Value}
	case *ast.TemplateLiteral:
		c.node(n.Tag)
		for _, e := range n.Expressions {
			if c.node(e).object == secretObject {
				c.fail(e.Idx0(), misusedSecret())
			}
		}
	case *ast.ArrayLiteral:
		return c.array(n)
	case *ast.ObjectLiteral:
		return c.record(n)
	default:
		return c.declaration(n)
	}
	return shape{}
}

func (c *checker) children(n ast.Node) { children(n, func(child ast.Node) { c.node(child) }) }

func (c *checker) identifier(n *ast.Identifier) shape {
	name := n.Name.String()
	for s := c.scope; s != nil; s = s.outer {
		if found, ok := s.names[name]; ok {
			return found
		}
	}
	if !slices.Contains(globals, name) {
		var declared []string
		for s := c.scope; s != nil; s = s.outer {
			declared = append(declared, slices.Sorted(maps.Keys(s.names))...)
		}
		c.fail(n.Idx, unknownGlobal(name, declared))
	}
	if !slices.Contains(c.p.globals, name) {
		c.p.globals = append(c.p.globals, name)
	}
	return shape{}
}

func (c *checker) array(n *ast.ArrayLiteral) shape {
	items, spread := c.list(n.Value)
	if spread {
		return shape{}
	}
	return shape{literal: convert(items, shape.value), items: items}
}

func (c *checker) list(expressions []ast.Expression) (items []shape, spread bool) {
	for _, e := range expressions {
		items = append(items, c.node(e))
		spread = spread || is[*ast.SpreadElement](e)
	}
	return items, spread
}

func (c *checker) record(n *ast.ObjectLiteral) shape {
	fields, whole := map[string]any{}, true
	for _, p := range n.Value {
		switch p := p.(type) {
		case *ast.PropertyShort:
			fields[p.Name.Name.String()] = c.node(p).value()
		case *ast.PropertyKeyed:
			key, named := c.key(p.Key, p.Computed)
			value := c.node(p.Value).value()
			if named && p.Kind != ast.PropertyKindGet && p.Kind != ast.PropertyKindSet {
				fields[key] = value
			} else {
				whole = false
			}
		default:
			c.node(p)
			whole = false
		}
	}
	if !whole {
		return shape{}
	}
	return shape{literal: fields}
}

func (c *checker) key(e ast.Expression, computed bool) (string, bool) {
	if id, ok := e.(*ast.Identifier); ok && !computed {
		return id.Name.String(), true
	}
	name, ok := c.node(e).literal.(string)
	return name, ok
}

// member returns the shape of s.name.
func (c *checker) member(s shape, name string, at file.Idx) shape {
	if advice, ok := localeFormats[name]; ok {
		c.fail(at, wrongf("%s is not in the step language, which has no Intl; %s", name, advice))
	}
	if s.promise && name != "then" && name != "catch" && name != "finally" && !inherited[name] {
		c.fail(at, wrongf("a promise has no %s; await it first: (await …).%[1]s", op.Quote(name)[1:len(op.Quote(name))-1]))
	}
	if s.promise || s.object == "" || s.object == plainValue || s.object == asymmetricObject || inherited[name] {
		if !s.promise && s.object == secretObject {
			c.fail(at, misusedSecret())
		}
		return shape{}
	}
	if s.object == paramsObject || s.object == secretsObject {
		if c.step != "" {
			c.p.named = append(c.p.named, named{mention{name, c.line(at)}, c.step, s.object})
		}
		if s.object == secretsObject {
			return shape{object: secretObject}
		}
		return shape{object: plainValue}
	}
	if o, ok := properties[s.object][name]; ok {
		if name == "resolves" || name == "rejects" {
			return shape{object: o}
		}
		return shape{object: o, subject: s.subject}
	}
	m := lookup(s.object, name)
	if m == nil {
		c.fail(at, unknownMember(s.object, name))
	}
	if m.subject != "" && s.subject != "" && !m.takes(s.subject) {
		c.fail(at, m.wrongSubject(string(s.subject)))
	}
	return shape{method: m, at: at}
}

func (c *checker) call(n *ast.CallExpression) shape {
	var callee, receiver shape
	name := ""
	if dot, ok := n.Callee.(*ast.DotExpression); ok {
		receiver, name = c.node(dot.Left), dot.Identifier.Name.String()
		callee = c.member(receiver, name, dot.Identifier.Idx)
	} else {
		callee = c.node(n.Callee)
	}
	args, spread := c.list(n.ArgumentList)
	switch {
	case spread || len(args) == 0 && callee.method == nil:
	case callee.method != nil:
		return c.apiCall(callee, args)
	case callee.object == expectObject:
		if hasSecret(args[0].value()) {
			c.fail(n.LeftParenthesis, misusedSecret())
		}
		if args[0].promise {
			return shape{object: checksObject, subject: object(aPromiseValue)}
		}
		return shape{object: checksObject, subject: args[0].object}
	case callee.inline != nil:
		c.follow(callee, args...)
	case receiver.each != "" && slices.Contains([]string{"map", "forEach", "filter", "find", "some", "every"}, name):
		c.follow(args[0], shape{object: receiver.each})
	case name == "all" && slices.Equal(targets(n.Callee.(*ast.DotExpression).Left), []string{"Promise"}):
		results := slices.Clone(args[0].items)
		for i := range results {
			results[i].promise = false
		}
		return shape{promise: true, items: results}
	}
	return shape{}
}

func (c *checker) apiCall(callee shape, args []shape) shape {
	m, values := callee.method, convert(args, shape.value)
	if _, _, err := m.bind(values); err != nil {
		c.fail(callee.at, err)
	}
	result := shape{object: m.gives, each: m.each, promise: m.promises || m.class != "" && m.holds == nil}
	switch m.name {
	case "waitForResponse":
		c.follow(args[0], shape{object: responseObject})
	case "once":
		c.follow(args[1], shape{object: dialogObject})
	case "waitForURL", "toHaveURL":
		c.follow(args[0], shape{object: urlObject})
	case "waitForEvent":
		event, _ := values[0].(string)
		result.object = events[event]
	}
	return result
}
