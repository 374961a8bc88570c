//go:build oracle

package browser

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/proto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/op"
)

// reading is what one side makes of an element. An empty role is none, or hidden.
type reading struct{ Role, Name string }

// readings are both sides' readings of one element.
type readings struct {
	Ours, theirs reading
	HTML         string
}

// axDifferences are the ways in which we knowingly differ from Chromium, because Playwright does.
// docs/internals/snapshot.md lists them.
var axDifferences = []struct {
	what string
	fits func(r readings) bool
}{
	{"text-transform", func(r readings) bool {
		plain := strings.TrimSpace(strings.ReplaceAll(r.theirs.Name, "\u200b", ""))
		return r.Ours.Role == r.theirs.Role && strings.EqualFold(r.Ours.Name, plain)
	}},
	{"row or figure named by its content", func(r readings) bool {
		return r.theirs == reading{Role: r.Ours.Role} && (r.Ours.Role == "row" || r.Ours.Role == "figure")
	}},
	{"term with no name", func(r readings) bool { return r.Ours == reading{Role: "term"} && r.theirs.Role == "term" }},
	{"tbody or unnamed region", func(r readings) bool {
		return r.theirs.Role == "" && (r.Ours == reading{Role: "rowgroup"} || r.Ours == reading{Role: "region"})
	}},
	{"unnamed form", func(r readings) bool { return r.Ours.Role == "" && r.theirs == reading{Role: "form"} }},
	{"date or colour input", func(r readings) bool {
		return r.Ours.Role == "textbox" && r.theirs.Role == "" && (strings.Contains(r.HTML, `type="date"`) || strings.Contains(r.HTML, `type="color"`))
	}},
}

// TestRolesAndNamesAgainstChromium needs scripts/setup.sh node libraries: go test -tags oracle -run AgainstChromium -v ./internal/browser
func TestRolesAndNamesAgainstChromium(t *testing.T) {
	url := serveLibraries(t)
	s := openWith(t, testSettings())
	for _, library := range []string{"bootstrap", "mui", "shoelace"} {
		var compared, sameRole, same int
		explained := map[string]int{}
		for _, state := range []string{"", "?open"} {
			must(t, s, visit(url+"/"+library+".html"+state), expect(nil, "toHaveTitle", op.Pattern{Text: "ready$", Regexp: true}))
			s.Settle(t.Context(), long)
			for _, r := range readBothWays(t, s) {
				compared++
				if r.Ours.Role == r.theirs.Role {
					sameRole++
				}
				if r.Ours == r.theirs {
					same++
					continue
				}
				what := explainDifference(r)
				explained[what]++
				assert.NotEmpty(t, what, "%s%s: we read %q and Chromium %q in %s", library, state, r.Ours, r.theirs, r.HTML)
			}
		}
		assert.Greater(t, compared, 100, "%s did not render", library)
		t.Logf("%s: %d elements, %d with the same role, %d with the same role and name; differences: %v", library, compared, sameRole, same, explained)
	}
}

func explainDifference(r readings) string {
	for _, d := range axDifferences {
		if d.fits(r) {
			return d.what
		}
	}
	return ""
}

func serveLibraries(t *testing.T) string {
	t.Helper()
	const libraries = "../../measure/conformance/testdata/libraries"
	esbuild := exec.CommandContext(t.Context(), "npx", "--no-install", "esbuild", libraries+"/mui.jsx",
		"--bundle", "--jsx=automatic", `--define:process.env.NODE_ENV="production"`, "--log-level=error")
	var problems strings.Builder
	esbuild.Stderr = &problems
	bundle, err := esbuild.Output()
	require.NoError(t, err, "run scripts/setup.sh node libraries first\n%s", &problems)

	mux := http.NewServeMux()
	mux.Handle("/", http.FileServer(http.Dir(libraries)))
	mux.Handle("/node_modules/", http.FileServer(http.Dir("../../measure")))
	mux.HandleFunc("/mui.js", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(bundle) })
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL
}

type domNode struct {
	BackendNodeID         int
	Attributes            []string
	Children, ShadowRoots []domNode
}

// readBothWays returns every element to which either side gives a role that getByRole can ask for.
func readBothWays(t *testing.T, s *Session) []readings {
	t.Helper()
	all := inPage[[]readings](t, s, `() => selectDeep(document, ':not(html)').map((el, i) => {
		const html = describeElement(el);
		el.setAttribute('data-nth', i);
		return { ours: { role: isAriaHidden(el) ? '' : roleOf(el), name: nameOf(el) }, html };
	})`)
	page, err := s.Page()
	require.NoError(t, err)
	ask := func(command proto.Request, out any) {
		result, err := page.Call(t.Context(), string(page.SessionID), command.ProtoReq(), command)
		require.NoError(t, err)
		require.NoError(t, json.Unmarshal(result, out))
	}
	var document struct{ Root domNode }
	ask(proto.DOMGetDocument{Depth: new(-1), Pierce: true}, &document)
	byNode := map[int]*readings{}
	var index func(n domNode)
	index = func(n domNode) {
		if at := slices.Index(n.Attributes, "data-nth"); at >= 0 {
			var nth int
			_, err := fmt.Sscan(n.Attributes[at+1], &nth)
			require.NoError(t, err)
			byNode[n.BackendNodeID] = &all[nth]
		}
		for _, child := range slices.Concat(n.Children, n.ShadowRoots) {
			index(child)
		}
	}
	index(document.Root)

	var tree struct {
		Nodes []struct {
			Ignored          bool
			BackendDOMNodeID int
			Role, Name       struct{ Value string }
		}
	}
	ask(proto.AccessibilityGetFullAXTree{}, &tree)
	for _, n := range tree.Nodes {
		if r := byNode[n.BackendDOMNodeID]; r != nil && !n.Ignored {
			r.theirs = reading{strings.Replace(n.Role.Value, "image", "img", 1), strings.Join(strings.Fields(n.Name.Value), " ")}
		}
	}
	roles := strings.Fields(inPage[string](t, s, `() => ARIA_ROLES`))
	for i := range all {
		for _, side := range []*reading{&all[i].Ours, &all[i].theirs} {
			if !slices.Contains(roles, side.Role) || slices.Contains([]string{"generic", "none", "presentation"}, side.Role) {
				*side = reading{}
			}
		}
	}
	return slices.DeleteFunc(all, func(r readings) bool { return r.Ours.Role == "" && r.theirs.Role == "" })
}
