package browser

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/page"
)

func modelOf(t *testing.T, s *Session) page.Model {
	t.Helper()
	m, err := s.Model(t.Context())
	require.NoError(t, err)
	return m
}

func TestModelGivesEachNodeItsFactsAndPlaces(t *testing.T) {
	s := openPages(t, map[string]string{
		"/": `<title>Shop</title><section><h2>Stock</h2><table><tr><th rowspan=2>City<th colspan=2>2026<tr><th>Sold<th>Left<tr><td>York<td>31<td>4</table></section>
			<x-a><b>Pay</b></x-a><iframe src=OTHER/card></iframe><p style="opacity:0">Unseen</p><input type=password value=hunter2><p>zq9xv7kw3jr5</p>
			<dialog open style="margin:0;left:10px;top:20px;padding:0;border:0"><label>Mail <input required placeholder=you@x value=a@b></label></dialog>
			<script>document.querySelector('x-a').attachShadow({mode: 'open'}).innerHTML = '<button><slot></slot> now</button>'</script>`,
		"/card": `<ul><li>Visa <button><i class="fa fa-trash"></i></button></ul>`,
	})
	s.secrets.Add("«key»", "zq9xv7kw3jr5")
	m := modelOf(t, s)
	node := func(line string) page.Node {
		i := slices.IndexFunc(m, func(n page.Node) bool { return n.String() == line })
		require.GreaterOrEqual(t, i, 0, "%s is not among %v", line, m)
		return m[i]
	}

	sold := node(`cell: "31"`)
	assert.Equal(t, []string{"2026", "Sold"}, sold.Column)
	assert.Equal(t, "Stock", sold.Section)
	assert.NotZero(t, sold.Row)
	assert.Equal(t, node(`cell: "York"`).Row, sold.Row)

	assert.Equal(t, []page.Name{{Text: "Pay now", Source: "content"}}, node(`button "Pay now"`).Names)

	mail, dialog := node(`textbox "Mail" [required]: "a@b"`), node("dialog")
	assert.Equal(t, []page.Name{{Text: "Mail", Source: "label"}, {Text: "you@x", Source: "placeholder"}}, mail.Names)
	assert.Equal(t, dialog.Key, mail.Layer)
	assert.Equal(t, []int{10, 20}, []int{dialog.Box.Left, dialog.Box.Top})

	trash := node(`button [icon="trash"]`)
	assert.NotEqual(t, mail.Document, trash.Document)
	assert.Equal(t, node("listitem").Key, trash.Item)
	assert.Equal(t, node("iframe").Depth+4, trash.Depth)

	all, err := json.Marshal(m)
	require.NoError(t, err)
	assert.NotRegexp(t, "Unseen|hunter|zq9x", string(all))
}

func TestChangesBetweenModels(t *testing.T) {
	const board = `<section id=a><h2>To do</h2><ul><li id=x>Wash <button>Edit</button><li id=y>Cook <button>Edit</button><li id=z>Shop <button>Edit</button></ul></section>
		<section><h2>Done</h2><ul id=done><li>Sleep <button>Edit</button></ul></section>`
	table := `<table><tr><th>Name<th>Age</tr>` + numbered(100, `<tr id=r{N}><td>User {N}<td>2{N}`) + `</table>`
	cases := []struct{ reason, html, script, want string }{
		{"a page that is rebuilt as it was", board, `document.body.innerHTML += ''`, ``},
		{"a cell, in a row that the snapshot folds", table, `r50.cells[1].textContent = 'old'`, `
+ cell: "old" under "Age", in the row of "User 50"
- cell: "250" under "Age", in the row of "User 50"`},
		{"a row goes, and the others are not said to move", table, `r2.remove()`, `
- cell: "User 2", cell: "22"`},
		{"a state that a class shows", board, `y.className = 'done'`, `
+ listitem [class="done"], with "Cook"`},
		{"another order", board, `z.after(x)`, `
> "Wash" now comes after "Shop"`},
		{"another section", board, `done.prepend(z)`, `
> "Shop" moved from "To do" to "Done"`},
		{"a reworded heading moves nothing", board, `a.firstChild.textContent = 'Open'`, `
+ heading "Open" [level="2"]
- heading "To do" [level="2"]`},
		{"a free move", `<button id=b style="position:absolute;left:0;top:0">Node</button>`, `b.style.left = '120px'; b.style.top = '40px'`, `
> button "Node" moved 120 px right and 40 px down`},
		{"scrolling moves nothing", `<div id=d style="height:50px;overflow:auto">` + numbered(9, `<p>Line {N}`) + `</div>` + table, `d.scrollTop = 30; scrollTo(0, 200)`, `
> the page scrolled 200 px down
> the area with "Line 1" scrolled 30 px down`},
		{"a dialog comes first", `<p id=p>Old</p><dialog id=d>Sure?</dialog>`, `p.textContent = 'New'; d.showModal()`, `
+ dialog [modal]: "Sure?"
+ paragraph: "New"
- paragraph: "Old"`},
	}
	var pages []string
	for _, c := range cases {
		pages = append(pages, fmt.Sprintf(`<script>addEventListener('keydown', () => { %s })</script>%s`, c.script, c.html))
	}
	s, show := showEach(t, pages)
	for i, c := range cases {
		t.Run(c.reason, func(t *testing.T) {
			show(t, i)
			before := modelOf(t, s)
			must(t, s, act(nil, "keyboard.press", "a"))
			changes := page.Compare(before, modelOf(t, s))
			var got strings.Builder
			for i, lines := range [][]string{changes.Came, changes.Went, changes.Moved} {
				for _, line := range lines {
					fmt.Fprintf(&got, "\n%c %s", "+->"[i], line)
				}
			}
			assert.Equal(t, c.want, got.String())
		})
	}
}
