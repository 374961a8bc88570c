package script

import "github.com/dop251/goja/ast"

// Walk calls visit with every node of code, parents first. A node's offset in
// code is its Idx0 less one. Code that does not parse has no nodes.
func Walk(code string, visit func(ast.Node)) {
	program, err := parse(code)
	if err != nil {
		return
	}
	for _, statement := range program.Body {
		inspect(statement, visit)
	}
}
