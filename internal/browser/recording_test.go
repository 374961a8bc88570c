package browser

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/op"
)

func TestAStillReadsAsItsPageDid(t *testing.T) {
	const slide = `<style>@keyframes in {from {opacity: 0; translate: 3000px} 99% {opacity: 0; translate: 3000px}} .in {position: fixed; animation: in 60s}</style>`
	cases := []struct{ reason, html, want string }{
		{"transparent", `<div style="opacity:0"><p>Gone</p></div><p style="color:transparent">Gone <b style="color:red">Ink</b>`, "Here\nInk"},
		{"folded", `<div style="max-height:0;overflow:hidden"><p>Gone</p></div><details><summary>More</summary>Gone</details>`, "Here\nMore"},
		{"for screen readers", `<span style="position:absolute;clip:rect(0,0,0,0)">Gone</span><span style="clip-path:inset(50%)">Gone</span>`, "Here"},
		{"slid away", `<nav style="position:fixed;left:0;translate:-100%">Gone</nav><p style="position:fixed;right:-900px">Gone<p style="text-indent:-9999px">Gone`, "Here"},
		{"slid back", `<p style="position:fixed;top:50px;left:-900px;translate:950px">Back`, "Here\nBack"},
		{"out of a box that cuts", `<div style="height:0;overflow:hidden">Gone<p style="position:fixed;top:90px">Free</p></div>`, "Here\nFree"},
		{"figures that stand apart", `<p><span>1</span><span style="margin-left:9px">5</span><p style="display:flex;gap:9px"><b>2</b><b>5</b><p><b>3</b><b>5</b>`, "Here\n1 5\n2\n5\n35"},
		{"icons", `<table><tr><td><i style="font-family:'Material Icons'">done</i><td><svg width=9 height=9><title>Late</title></svg><td><i style="font-family:'Material Icons'">add</i> New</table>`, "Here\ndone\nLate\nNew"},
		{"a dropdown", `<select><option>Gone<option selected>Peru</select>`, "Here\nPeru"},
		{"on its way in, but for what stays hidden there", slide + `<div class=in style="top:90px">Saved<p style="opacity:0">Gone</p><p style="height:0;overflow:hidden"><b>Gone</b></div>`, "Here\nSaved"},
	}
	var pages []string
	for _, c := range cases {
		pages = append(pages, "<p>Here</p>"+c.html)
	}
	s, show := showEach(t, pages)
	viewer, err := s.NewViewer(t.Context())
	require.NoError(t, err)
	defer viewer.Close()
	read := func(t *testing.T, s *Session) (text string) {
		f, err := s.mainFrame(t.Context())
		require.NoError(t, err)
		require.NoError(t, f.doc.Load(`({ readBody: () => textAsRead(document.body) })`).Err())
		require.NoError(t, f.call(t.Context(), &text, "readBody"))
		return text
	}
	for i, c := range cases {
		t.Run(c.reason, func(t *testing.T) {
			show(t, i)
			f, err := s.mainFrame(t.Context())
			require.NoError(t, err)
			var look struct {
				Texts []string
				Still string
			}
			require.NoError(t, f.callSnapshot(t.Context(), &look, "watchingLook", true, "always"))
			require.True(t, viewer.Show(t.Context(), Still{page: look.Still}))

			assert.Equal(t, c.want, read(t, viewer.blank))
			if i < len(cases)-1 {
				assert.Equal(t, c.want, read(t, s), "the page itself")
			}
			assert.NotContains(t, look.Texts, "Gone")
			_, err = op.Do(t.Context(), viewer, op.Op{Method: "toShow", Class: op.Check, Locator: css("body"), Args: []any{"Gone"}, Not: true})
			assert.NoError(t, err)
		})
	}
}
