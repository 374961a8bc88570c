package builtin_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/builtin"
)

// Each step is written for a page that then changes, so that its code fails.
func TestHeals(t *testing.T) {
	const (
		deletes = `<button>Delete</button><button data-is=account>Delete account</button>`
		bobs    = `<table><tr><td>Bob<td><button>Edit</button><tr><td>Bob Stone<td><button>Edit</button></table>`
	)
	s := newStage(t)
	for _, c := range []struct{ sentence, page, from, to, want string }{
		{`click Save`, `<h1>Save</h1><button data-is=b><b>Save</b></button>`, `Save</b>`, `Save changes</b>`, "b"},
		{`click Delete`, deletes, `<button>Delete</button>`, `<a href=# data-is=link>delete</a>`, "link"},
		{`click Delete`, deletes, `<button>Delete</button>`, ``, noMatch},
		{`click {{ params.who }}`, `<button>Bob</button><button>Bob Stone</button>`, `<button>Bob</button>`, ``, noMatch},
		{`click Export`, `<button>Export</button>`, `button`, `span`, noMatch},
		{`click subscribe`, `<button>Subscribe</button>`, `Subscribe`, `Unsubscribe`, noMatch},
		{`click Save`, `<button>Save it</button>`, `Save`, `Do not save`, noMatch},
		{`click Edit in the row with Bob`, bobs, `Bob<`, `Al<`, noMatch},
		{`type x into Password`, `<label>Password <input type=password></label><label>Repeat password <input type=password></label>`, `>Password`, ` hidden>`, noMatch},
		{`type x into Address`, `<input aria-label=Address><input aria-label="Address 2">`, `<input aria-label=Address>`, ``, noMatch},
		{`click Delete`, `<button>Delete</button><dialog id=d><button>Delete</button></dialog><script>d.showModal()</script>`, `d.showModal()`, ``, noMatch},
		{`verify the Delete button is visible`, deletes, `<button>Delete</button>`, ``, red},
		{`verify there is 1 Delete button`, deletes, `<button>Delete</button>`, ``, red},
		{`verify there is a row with Bob`, bobs, `Bob<`, `Al<`, red},
	} {
		t.Run(c.sentence, func(t *testing.T) {
			s.old = builtin.Resolution{}
			s.show(t, c.page)
			old, err := s.resolve(t, c.sentence, false, 0)
			require.NoError(t, err)
			s.old = s.last
			s.show(t, strings.ReplaceAll(c.page, c.from, c.to))
			require.Error(t, s.hurried(t, old), old)
			code, err := s.resolve(t, c.sentence, false, 0)
			switch {
			case refused(t, c.want, code, err):
			case c.want == red:
				assert.Error(t, s.hurried(t, code), code)
			default:
				require.NoError(t, s.run(t, code, false).Err, code)
				assert.Equal(t, c.want, s.eval(t, "log.join(' ')"), code)
				assert.Equal(t, s.old.ExactOnly, s.last.ExactOnly, "the note outlives a heal")
			}
		})
	}
}

// hurried runs code that is expected to fail.
func (s *stage) hurried(t *testing.T, code string) error {
	t.Helper()
	patient := s.settings
	defer func() { s.settings = patient }()
	s.settings.ActionTimeout, s.settings.ExpectTimeout = 200*time.Millisecond, 200*time.Millisecond
	return s.run(t, code, false).Err
}
