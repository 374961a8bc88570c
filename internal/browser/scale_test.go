package browser

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// shapes give a page of so many items.
var shapes = map[string]func(n int) string{
	"table": func(n int) string {
		return `<table><tr><th>Name<th>Count<th>` + numbered(n, `<tr><td>User {N}<td><input size=2><td><button>Delete</button>`)
	},
	"cards": func(n int) string {
		return `<div>` + numbered(n, `<div class=card><h3>User {N}</h3><b>${N}</b><button><i class=fa-trash></i></button></div>`)
	},
	"form": func(n int) string { return `<form>` + numbered(n, `<h2>User {N}</h2><span>Age</span><input>`) },
	"list": func(n int) string {
		return `<ul>` + numbered(n, `<li><a href=#{N}>User {N}</a> <span>In stock</span> <button>Edit</button></li>`)
	},
	"nest": func(n int) string {
		return strings.Repeat(numbered(n/5, `<div class=reply><span>User {N}</span><button>Reply</button>`)+strings.Repeat(`</div>`, n/5), 5)
	},
}

// The work is counted in measurements of the layout, which a busy machine does not change.
func TestReadingMeasuresEachThingOnlyAFewTimes(t *testing.T) {
	const items = 400
	const count = `() => {
		let calls = 0;
		for (const [type, name] of [[Range, 'getClientRects'], [Element, 'getBoundingClientRect'], [Element, 'checkVisibility']]) {
			const measure = type.prototype[name];
			type.prototype[name] = function (...args) { calls++; return measure.apply(this, args) };
		}
		const word = (value) => () => queryAll([{ kind: 'ui', value, text: { text: 'User 17', reads: 'text' } }]);
		const works = {
			snapshot: () => functions.takeSnapshot({ mention: 'user 17', terms: ['user 17'], size: 3000, depth: 0, origin: '' }),
			model: functions.listNodes, still: () => functions.watchingLook(true, 'always'), item: word('item'), value: word('value'), field: word('field'),
		};
		return Object.fromEntries(Object.entries(works).map(([name, work]) => [name, (calls = 0, work(), calls)]));
	}`
	for name, html := range shapes {
		t.Run(name, func(t *testing.T) {
			s := open(t, html(items))
			snapshotOf(t, s, "")
			calls := inPage[map[string]int](t, s, count)
			assert.Greater(t, calls["snapshot"], items)
			for work, count := range calls {
				assert.Less(t, count, 80*items, work)
			}
		})
	}
}

// The work is counted in the nodes that are walked and the characters that are read.
func TestListingThingsGrowsNoFasterThanThePage(t *testing.T) {
	const count = `() => {
		let work = 0;
		const [walk, read] = [childNodesOf, plainText];
		childNodesOf = (node) => { const nodes = walk(node); work += nodes.length; return nodes };
		plainText = (text) => { work += text.length; return read(text) };
		inOnePass(functions.inspectThings);
		return work;
	}`
	for name, html := range shapes {
		if name == "nest" { // each reply's text holds all those below it
			continue
		}
		t.Run(name, func(t *testing.T) {
			work := func(items int) int {
				s := open(t, html(items))
				snapshotOf(t, s, "")
				return inPage[int](t, s, count)
			}
			small, large := work(100), work(400)
			assert.Greater(t, large, small)
			assert.Less(t, large, 5*small)
		})
	}
}
