package script

import (
	"reflect"

	"github.com/dop251/goja/ast"
)

// replaceChildren calls visit with each node directly under n, in the order of the
// source, and puts what it returns in that node's place. goja has no walker of
// its own, and reflection keeps this one right when goja learns new syntax.
func replaceChildren(n ast.Node, visit func(ast.Node) ast.Node) {
	fields(reflect.ValueOf(n).Elem(), visit)
}

// children is replaceChildren for a visit that only looks.
func children(n ast.Node, visit func(ast.Node)) {
	replaceChildren(n, func(child ast.Node) ast.Node {
		visit(child)
		return child
	})
}

var declarationList = reflect.TypeFor[[]*ast.VariableDeclaration]()

func fields(v reflect.Value, visit func(ast.Node) ast.Node) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			fields(v.Field(i), visit)
		}
	case reflect.Slice:
		if v.Type() == declarationList { // repeats the var statements of the body
			return
		}
		for i := range v.Len() {
			fields(v.Index(i), visit)
		}
	case reflect.Interface, reflect.Pointer:
		if n, ok := v.Interface().(ast.Node); ok && !v.IsNil() {
			if replaced := visit(n); replaced != n {
				v.Set(reflect.ValueOf(replaced))
			}
		}
	}
}

// inspect calls visit with n and every node under it, parents first.
func inspect(n ast.Node, visit func(ast.Node)) {
	visit(n)
	children(n, func(child ast.Node) { inspect(child, visit) })
}

// Walk calls visit with every node of code, parents first. A node's offset in
// code is its Idx0 less one. Code that does not parse has no nodes.
func Walk(code string, visit func(ast.Node)) (parsed bool) {
	program, err := parse(code)
	if err == nil {
		children(program, func(statement ast.Node) { inspect(statement, visit) })
	}
	return err == nil
}

// targets returns the names that a binding, an assignment's left side or a
// pattern gives values to.
func targets(n ast.Node) (names []string) {
	switch n := n.(type) {
	case *ast.Identifier:
		return []string{n.Name.String()}
	case *ast.PropertyShort:
		return []string{n.Name.Name.String()}
	case *ast.Binding:
		return targets(n.Target)
	case *ast.PropertyKeyed:
		return targets(n.Value)
	case *ast.AssignExpression:
		return targets(n.Left)
	case *ast.ObjectPattern, *ast.ArrayPattern, *ast.ParameterList, *ast.LexicalDeclaration, *ast.VariableStatement:
		children(n, func(child ast.Node) { names = append(names, targets(child)...) })
	case *ast.FunctionDeclaration:
		return targets(n.Function.Name)
	case *ast.ClassDeclaration:
		return targets(n.Class.Name)
	}
	return names
}
