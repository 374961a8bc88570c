//go:build linux

package record_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/internal/record/desk"
)

func TestMain(m *testing.M) {
	stop, err := desk.Display()
	if err != nil {
		panic(err)
	}
	defer stop()
	defer func() { _ = prettyplay.Shutdown() }()
	m.Run()
}

// app serves one page at every path. The page tells it what it has done, by did().
type app struct {
	*httptest.Server
	mu    sync.Mutex
	deeds []string
}

func newApp(t *testing.T, html string) *app {
	a := &app{}
	a.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			a.mu.Lock()
			defer a.mu.Unlock()
			a.deeds = append(a.deeds, r.FormValue("deed"))
			return
		}
		fmt.Fprint(w, `<!doctype html><meta charset=utf-8><script>const did = (deed) => fetch('/did', {method: 'POST', body: new URLSearchParams({deed})})</script>`+html)
	}))
	t.Cleanup(a.Close)
	return a
}

func (a *app) taken() (deeds []string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	deeds, a.deeds = a.deeds, nil
	return deeds
}

const dropdown = `<span id=l>Role</span> <div id=role role=combobox aria-labelledby=l aria-expanded=false tabindex=0 style="border:1px solid;width:150px"
 onclick="show(list.hidden)" onkeydown="event.key === 'Escape' && show(false)">Guest</div>
<div id=list role=listbox hidden style="position:absolute;background:#eee" onclick="document.getElementById('role').textContent = event.target.textContent; show(false); did(event.target.textContent)">
<div role=option>Guest</div><div role=option id=admin>Admin</div></div><p style="margin-top:80px"><button id=save onclick="did('saved')">Save</button>
<script>const show = (on) => { list.hidden = !on; document.getElementById('role').ariaExpanded = on }</script>`

func TestWhatAPersonDoesIsRecordedOnceAndReplays(t *testing.T) {
	for name, c := range map[string]struct{ html, gestures, sentences, deeds, missed string }{
		"a form": {
			html: `<form onsubmit="event.preventDefault(); did([u.value, p.value, r.checked, s.value].join()); h.textContent = 'Hello'"><h1 id=h>Sign in</h1>
<label>User <input id=u></label> <label>Password <input id=p type=password></label> <label id=rl><input id=r type=checkbox> Remember me</label>
<label>Shop <select id=s><option>North<option>South</select></label> <button id=go>Sign in</button></form>`,
			gestures:  "click #u|type ada|press Tab|type s3cret-Word|click #rl|choose #s South|click #go|altclick #h|altclick #r|altclick #u",
			sentences: `type "ada" into User|type {{ secrets.password }} into Password|check "Remember me"|select "South" from Shop|click "Sign in"|the heading is "Hello"|"Remember me" is checked|User is "ada"`,
			deeds:     "ada,s3cret-Word,true,South",
		},
		"hands that do not wait": {
			html:      `<form onsubmit="event.preventDefault(); did(a.value + '|' + b.value)"><label>First <input id=a></label> <label>Last <input id=b></label><button>Add</button></form>`,
			gestures:  `quickly click #a|quickly type Ada "the" {{ 1 }}|quickly press Tab|quickly type King|press Enter`,
			sentences: `type "{{ "Ada \"the\" {{ 1 }}" }}" into First|type "King" into Last and press Enter`,
			deeds:     `Ada "the" {{ 1 }}|King`,
		},
		"a dropdown":              {html: dropdown, gestures: "click #role|click #admin|click #save", sentences: `select "Admin" from Role|click Save`, deeds: "Admin|saved"},
		"a dropdown that is left": {html: dropdown, gestures: "click #role|press Escape|click #role|click #save", sentences: `click Save`, deeds: "saved"},
		"a tag in a dropdown": {
			html:     `<label>Docks <span>Dock A <i id=x role=button aria-label=Remove onclick="parentNode.remove(); did('removed')">×</i></span><input role=combobox readonly></label>`,
			gestures: "click #x", sentences: "click Remove", deeds: "removed",
		},
		"rows, and a question": {
			html: `<table><tr><th>Name<th>Role<th><tr><td>Ada<td id=role>Owner<td><button id=a onclick="confirm('Sure?') && did('Ada')">Delete</button>
<tr><td id=name ondblclick="did('edit')" style="cursor:pointer">Bob<td>Guest<td><button id=b onclick="confirm('Sure?') && did('Bob')">Delete</button></table>`,
			gestures:  "click #b|dismiss|click #a|altclick #role|dblclick #name",
			sentences: `click Delete in the row with "Bob" and accept the dialog|click Delete in the row with "Ada" and dismiss the dialog|Role in the row with "Ada" is "Owner"|double-click Bob`,
			deeds:     "Bob|edit",
		},
		"a question after a box or a double click": {
			html:      `<label><input id=b type=checkbox onchange="confirm('Sure?') ? did('locked') : this.checked = false"> Locked</label> <button id=c ondblclick="const name = prompt('Name?'); name && did(name)">Rename</button>`,
			gestures:  "dismiss|click #b|accept Ada|dblclick #c",
			sentences: `check Locked and dismiss the dialog|double-click Rename and answer "Ada"`,
			deeds:     "Ada",
		},
		"a question outside any line": {
			html:     `<p id=p onmouseover="this.onmouseover = null; confirm('Stay?')">Offer</p>`,
			gestures: "hover #p", missed: `the page asked "Stay\?" outside any line.*`,
		},
		"a menu under the pointer": {
			html:     `<style>#m div{display:none} #m:hover div{display:block}</style><p>Shop</p><div id=m style="width:200px"><a id=open href=#>Account</a><div><button id=out onclick="did('out')">Leave</button></div></div>`,
			gestures: "hover #open|click #out", sentences: `hover over Account|click Leave`, deeds: "out",
		},
		"the browser's own controls": {
			html:     `<h1 id=h></h1><script>h.textContent = location.pathname</script><a id=next href=/two>Next</a> <a id=help href=/help target=_blank>Help</a>`,
			gestures: "click #next|back|open /three|wait 1500|click #help|altclick #h", sentences: `click Next|open /|open /three|click Help and switch to the new tab|the heading is "/help"`,
		},
		"a frame, and a key": {
			html:     `<body onkeydown="did(event.key)"><iframe title=Pay style="position:absolute;left:0;top:0;border:0" srcdoc="<body style=margin:0><button style=width:99px;height:40px onclick=parent.pay()>Pay</button>"></iframe><script>function pay() { did('paid'); focus() }</script>`,
			gestures: "press k|click 40 20", sentences: `press k|click Pay`, deeds: "k|paid",
		},
		"what has no words": {html: `<canvas onclick="did('drawn')" style="display:block"></canvas><p id=p>Draw</p>`, gestures: "click 50 50|click 900 600", missed: "no sentence tells .*"},
	} {
		t.Run(name, func(t *testing.T) {
			a, root := newApp(t, c.html), t.TempDir()
			take, err := desk.Begin(t.Context(), a.URL, "/")
			require.NoError(t, err)
			defer take.Close()
			for gesture := range strings.SplitSeq(c.gestures, "|") {
				require.NoError(t, take.Do(t.Context(), gesture))
			}
			lines, err := take.Finish(root, "k")
			require.NoError(t, err)
			var sentences []string
			for _, line := range lines[1:] {
				sentences = append(sentences, line.Sentence)
			}
			assert.Equal(t, c.sentences, strings.Join(sentences, "|"))
			assert.Equal(t, c.deeds, strings.Join(a.taken(), "|"), "the app does each thing once")
			assert.Regexp(t, "^"+c.missed+"$", strings.Join(take.Missed, "\n"))

			s, err := prettyplay.Open("k", prettyplay.WithAppURL(a.URL), prettyplay.WithCacheRoot(root), prettyplay.WithStrict(true), prettyplay.WithLogger(nil),
				prettyplay.WithSecrets(map[string]string{"password": "s3cret-Word"}))
			require.NoError(t, err)
			require.NoError(t, desk.Replay(t.Context(), s, lines))
			s.Requests()
			require.NoError(t, s.Close())
			assert.Equal(t, c.deeds, strings.Join(a.taken(), "|"), "and so does the replay")
			files, _ := filepath.Glob(filepath.Join(root, "*", "*"))
			for _, file := range files {
				text, _ := os.ReadFile(file)
				assert.NotContains(t, string(text), "s3cret")
			}
		})
	}
}

// Where the resolver has no form for such a sentence, it is reported and not recorded.
func TestAQuestionIsPutToThePersonAfterAnyInput(t *testing.T) {
	a := newApp(t, `<body onkeydown="event.key === 'x' && confirm('Cut?')"><form onsubmit="event.preventDefault(); confirm('Send?')"><label>Note <input id=n></label></form>
<label>Shop <select id=s onchange="confirm('Move?')"><option>North<option>South</select></label>
<label><input id=p type=checkbox onchange="confirm('Sure?') && did('public ' + checked)"> Public</label>`)
	take, err := desk.Begin(t.Context(), a.URL, "/")
	require.NoError(t, err)
	defer take.Close()
	for gesture := range strings.SplitSeq("press x|click #p|click #n|type hi|press Enter|dismiss|choose #s South", "|") {
		require.NoError(t, take.Do(t.Context(), gesture))
	}
	lines, err := take.Finish(t.TempDir(), "k")
	require.NoError(t, err)
	assert.Equal(t, []string{"Cut?", "Sure?", "Send?", "Move?"}, take.Asked)
	assert.Equal(t, []string{"public true"}, a.taken())
	var sentences []string
	for _, line := range lines[1:] {
		sentences = append(sentences, line.Sentence)
	}
	assert.Empty(t, take.Missed)
	assert.ElementsMatch(t, []string{
		"press x and accept the dialog", "check Public and accept the dialog",
		`type "hi" into Note and press Enter and accept the dialog`, `select "South" from Shop and dismiss the dialog`,
	}, sentences)
}
