package effect

import (
	"testing"

	"github.com/stretchr/testify/require"
)

// ways are widgets whose code is saved for one value of params.x and must serve another.
var ways = map[string]struct{ html, call, first, then string }{
	"a virtual dropdown": {
		html: `<button id=f role=combobox onclick="l.hidden = false; draw()">None</button>
<div id=l hidden style="height:150px;overflow:auto;position:relative" onscroll="draw()" onclick="f.textContent = event.target.textContent; hidden = true"><div id=all style="height:1500px"></div></div>
<script>draw = () => all.innerHTML = [0, 1, 2, 3, 4, 5].map(i => i + Math.floor(l.scrollTop / 30)).map(i => '<div role=option style="position:absolute;top:' + i * 30 + 'px">Depot ' + i + '</div>').join('')</script>`,
		call: "selectOption({ label: params.x })", first: "Depot 1", then: "Depot 31",
	},
	"a dropdown that is searched": {
		html: `<input id=f role=combobox onfocus="draw()" oninput="draw()"><ul id=l onclick="f.value = event.target.textContent; innerHTML = ''"></ul>
<script>draw = () => l.innerHTML = ['Ada', 'Bob', "O'Hara (C++)"].filter(n => n.includes(f.value)).slice(0, 2).map(n => '<li>' + n).join('')</script>`,
		call: "selectOption(params.x)", first: "Ada", then: "O'Hara (C++)",
	},
	"a calendar": {
		html: `<input id=f readonly onclick="c.hidden = false"><div id=c class=picker hidden><button onclick="turn(-1)">‹</button><b id=h></b><button onclick="turn(1)">›</button><div id=g></div></div>
<script>const at = new Date(2027, 0, 1);
function turn(by) {
  at.setMonth(at.getMonth() + by);
  h.textContent = at.toLocaleString('en', { month: 'long', year: 'numeric' });
  g.innerHTML = [...Array(35).keys()].map(i => new Date(at.getFullYear(), at.getMonth(), i - 1))
    .map(day => '<span onclick="f.value = title; c.hidden = true" title="' + day.toLocaleDateString('de') + '">' + day.getDate() + '</span>').join(' ');
}
turn(0)</script>`,
		call: "fill(params.x)", first: "2027-01-01", then: "30 November 2026",
	},
	"a date in parts": {
		html: `<div id=f><input aria-label=Day><select aria-label=Month><option>Choose<option>Jan<option>Feb<option>Mar<option>Apr<option>May<option>Jun<option>Jul<option>Aug<option>Sep<option>Oct<option>Nov<option>Dec</select><input aria-label=Year></div>`,
		call: "fill(params.x)", first: "2027-01-01", then: "Mar 9, 1985",
	},
	"a slider": {
		html: `<div id=f role=slider tabindex=0 aria-valuenow=10 onkeydown="ariaValueNow = +ariaValueNow + ({ PageUp: 10, PageDown: -10, ArrowUp: 1, ArrowDown: -1 }[event.key] ?? 0)">o</div>`,
		call: "fill(params.x)", first: "32", then: "-4",
	},
	"one box for each digit": {
		html: `<p oninput="event.target.nextElementSibling?.focus()"><input id=f maxlength=1><input maxlength=1><input maxlength=1></p>`,
		call: "fill(params.x)", first: "123", then: "907",
	},
	"chips": {
		html: `<p id=c></p><input id=f oninput="const all = value.split(','); value = all.pop(); for (const tag of all) c.append(tag + ' ')">`,
		call: "fill(params.x)", first: "red,green,", then: "blue,",
	},
	"an editor": {
		html: `<textarea id=f hidden></textarea><div contenteditable style="height:200px">old</div>`,
		call: "fill(params.x)", first: "one", then: "if (a[0]) {\n  b();\n}",
	},
	"a box that its label draws": {
		html: `<input id=f type=checkbox hidden><label for=f>Public</label>`,
		call: "setChecked(params.x === 'yes')", first: "no", then: "yes",
	},
	"a secret typed by keys": {html: `<input id=f type=password onkeyup="">`, call: "fill(secrets.password)"},
	"a drag in several moves": {
		html: `<ul id=l><li id=f>Plan<li>Build<li>Ship</ul><style>li{padding:14px;user-select:none}</style><script>let held, moves;
l.onpointerdown = e => { held = e.target; moves = 0 };
l.onpointermove = e => { if (held && ++moves > 3 && e.target !== held && e.target.matches('li')) e.target.after(held) };
onpointerup = () => held = null</script>`,
		call: "dragTo(page.getByText(params.x))", first: "Ship", then: "Build",
	},
}

func TestAWayServesOtherParams(t *testing.T) {
	for name, w := range ways {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			code := step("await page.locator('#f')." + w.call + ";")
			written, err := generate(t, w.html, code, map[string]string{"x": w.first})
			require.NoError(t, err)
			require.Regexp(t, `^.*\n  await ui\.\w+\(page\.locator\('#f'\), [^;]*\);\n}\n$`, written)
			require.NotContains(t, written, "verify")
			require.NoError(t, replay(t, w.html, written, map[string]string{"x": w.then}, long).Err, written)
		})
	}
}
