package builtin_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The code is written on a page with one value and run on a page with another.
func TestCaptures(t *testing.T) {
	s := newStage(t)
	for _, page := range []string{
		`<dl><dt>Order number<dd>VALUE<dt>Total<dd>5</dl>`,
		`<dl><div><dt><b>Order number:</b><dd> <i>VALUE</i> </div></dl>`,
		`<table><tr><th>Date<td>today<tr><th>Order number<td>VALUE</table>`,
		`<table><tr><td>Order number<td>VALUE<tr><td>Total<td>5</table>`,
		`<p>Order number: VALUE</p><p>Total: 5</p>`,
		`<p>Order number: <b>VALUE</b></p><p hidden>Order number: 0</p>`,
		`<p><b>Order number:</b> VALUE</p>`,
		`<p>Total: 5<br>Order number: VALUE<br>Paid: yes</p>`,
		`<p>Order number: VALUE · Total: 5</p>`,
		`<p>Thanks! Your order number is VALUE. We will write.</p>`,
		`<p>Order number <strong>VALUE</strong></p>`,
		`<div><span>Order number</span><span>VALUE</span></div>`,
		`<div><h3>Order number</h3><p>VALUE</p></div>`,
		`<label for=o>Order number</label><output id=o>VALUE</output>`,
		`<label>Order number <input readonly value="VALUE"></label>`,
		`<span aria-label="Order number">VALUE</span>`,
		`<fieldset><legend>Order number</legend><label><input type=radio>None</label><label><input type=radio checked>VALUE</label></fieldset>`,
		`<span data-testid=order-number>VALUE</span>`,
		framed("Receipt", `<p>Order number: VALUE</p>`),
	} {
		t.Run(page, func(t *testing.T) {
			s.show(t, strings.ReplaceAll(page, "VALUE", "A-17"))
			code, err := s.resolve(t, "read Order number into {% var order %}", false, 0)
			require.NoError(t, err)
			t.Log(code)
			s.show(t, strings.ReplaceAll(page, "VALUE", "B-2048"))
			result := s.run(t, code, false)
			require.NoError(t, result.Err, code)
			assert.Equal(t, map[string]any{"order": "B-2048"}, result.Value, code)
		})
	}
}

func TestACaptureWaitsForItsValue(t *testing.T) {
	s := newStage(t)
	for _, page := range []string{`<dl><dt>Code<dd id=v>VALUE</dl>`, `<div><p>Code: <b id=v>VALUE</b></p><p>Next</p></div>`} {
		s.show(t, strings.ReplaceAll(page, "VALUE", "1"))
		code, err := s.resolve(t, "save the code as {% var code %}", false, 0)
		require.NoError(t, err)
		s.show(t, strings.ReplaceAll(page, "VALUE", "")+`<script>setTimeout(() => v.append('late'), 300)</script>`)
		assert.Equal(t, map[string]any{"code": "late"}, s.run(t, code, false).Value, code)
	}
}

func TestACellIsFoundByItsColumnWhereverThatMoves(t *testing.T) {
	s := newStage(t)
	s.show(t, people)
	code, err := s.resolve(t, "read the Role of Bob into {% var role %}", false, 0)
	require.NoError(t, err)
	s.show(t, `<table><tr><th>Role<th>Name<tr><td>Guest<td>Al<tr><td>Owner<td>Bob</table>`)
	assert.Equal(t, map[string]any{"role": "Owner"}, s.run(t, code, false).Value, code)
}
