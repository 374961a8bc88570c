package script

import "github.com/dop251/goja/ast"

// scope holds the shapes of the names that a block or function declares.
type scope struct {
	outer *scope
	names map[string]shape
}

// open enters a scope in which the statements' declarations are hoisted.
func (c *checker) open(body []ast.Statement, vars []*ast.VariableDeclaration) {
	c.scope = &scope{outer: c.scope, names: map[string]shape{}}
	for _, v := range vars {
		for _, b := range v.List {
			c.declare(b)
		}
	}
	for _, s := range body {
		c.declare(s)
		if f, ok := s.(*ast.FunctionDeclaration); ok {
			c.assign(f.Function.Name, shape{inline: f.Function, scope: c.scope})
		}
	}
}

func (c *checker) close() { c.scope = c.outer }

func (c *checker) declare(n ast.Node) {
	for _, name := range targets(n) {
		c.names[name] = shape{}
	}
}

// declaration checks a node that declares names or opens a scope. Any other
// node is checked by its children.
func (c *checker) declaration(n ast.Node) shape {
	switch n := n.(type) {
	case *ast.FunctionDeclaration:
		c.function(n.Function, nil)
	case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral:
		c.function(n, nil)
		return shape{inline: n, scope: c.scope}
	case *ast.Binding:
		c.assign(n.Target, c.node(n.Initializer))
	case *ast.BlockStatement:
		c.open(n.List, nil)
		defer c.close()
		c.children(n)
	case *ast.SwitchStatement:
		var body []ast.Statement
		for _, clause := range n.Body {
			body = append(body, clause.Consequent...)
		}
		c.open(body, nil)
		defer c.close()
		c.children(n)
	case *ast.ForOfStatement:
		source := c.node(n.Source)
		c.open(nil, nil)
		defer c.close()
		c.node(n.Into)
		if into, ok := n.Into.(*ast.ForDeclaration); ok {
			c.assign(into.Target, shape{object: source.each})
		}
		c.node(n.Body)
	case *ast.ForDeclaration:
		c.declare(n.Target)
		c.assign(n.Target, shape{})
	case *ast.ForStatement, *ast.ForInStatement, *ast.CatchStatement, *ast.ClassLiteral, *ast.ClassStaticBlock:
		c.open(nil, nil)
		defer c.close()
		c.declareHead(n)
		c.children(n)
	case *ast.MethodDefinition:
		c.key(n.Key, n.Computed)
		c.node(n.Body)
	case *ast.FieldDefinition:
		c.key(n.Key, n.Computed)
		c.node(n.Initializer)
	default:
		c.children(n)
	}
	return shape{}
}

func (c *checker) declareHead(n ast.Node) {
	switch n := n.(type) {
	case *ast.ForStatement:
		if head, ok := n.Initializer.(*ast.ForLoopInitializerLexicalDecl); ok {
			c.declare(&head.LexicalDeclaration)
		}
	case *ast.CatchStatement:
		c.declare(n.Parameter)
	case *ast.ClassLiteral:
		if n.Name != nil {
			c.declare(n.Name)
		}
	case *ast.ClassStaticBlock:
		c.open(nil, n.DeclarationList)
		c.outer = c.outer.outer // in place of the empty scope
	}
}

// assign gives the shape s to a name or a pattern.
func (c *checker) assign(target ast.Node, s shape) {
	switch t := target.(type) {
	case *ast.Identifier:
		if name := t.Name.String(); !c.varying[name] {
			// Objects and arrays can change under their name.
			s.literal, s.items = nil, nil
			c.names[name] = s
		}
	case *ast.ObjectPattern:
		for _, p := range t.Properties {
			switch p := p.(type) {
			case *ast.PropertyShort:
				c.node(p.Initializer)
				c.assign(&p.Name, c.member(s, p.Name.Name.String(), p.Name.Idx))
			case *ast.PropertyKeyed:
				var field shape
				if name, ok := c.key(p.Key, p.Computed); ok {
					field = c.member(s, name, p.Key.Idx0())
				}
				c.assign(p.Value, field)
			}
		}
	case *ast.ArrayPattern:
		for i, e := range t.Elements {
			item := shape{object: s.each}
			if i < len(s.items) && !s.promise {
				item = s.items[i]
			}
			c.assign(e, item)
		}
		c.assign(t.Rest, shape{})
	case *ast.AssignExpression: // a default value
		c.node(t.Right)
		c.assign(t.Left, shape{})
	}
}

// function checks a function whose parameters have the shapes args.
func (c *checker) function(n ast.Node, args []shape) {
	var (
		params *ast.ParameterList
		body   ast.Node
	)
	switch f := n.(type) {
	case *ast.FunctionLiteral:
		c.open(nil, f.DeclarationList)
		c.names["arguments"] = shape{}
		if f.Name != nil {
			c.declare(f.Name)
		}
		params, body = f.ParameterList, f.Body
	case *ast.ArrowFunctionLiteral:
		c.open(nil, f.DeclarationList)
		params, body = f.ParameterList, f.Body
	}
	defer c.close()
	c.declare(params)
	for i, p := range params.List {
		var arg shape
		if i < len(args) {
			arg = args[i]
		}
		c.node(p.Initializer)
		c.assign(p.Target, arg)
	}
	c.assign(params.Rest, shape{})
	c.node(body)
}

// follow checks a function again, now that a call shows its arguments. Once for
// each function keeps the whole check near linear.
func (c *checker) follow(f shape, args ...shape) {
	if f.inline == nil || c.followed[f.inline] || c.step == "" {
		return
	}
	c.followed[f.inline] = true
	caller := c.scope
	c.scope = f.scope
	c.function(f.inline, args)
	c.scope = caller
}
