//go:build soak

package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay"
)

// TestGiteaSuite is a suite such as a team would write, on a new Gitea.
// docs/internals/evaluation.md says how to run it.
func TestGiteaSuite(t *testing.T) {
	g := newGitea(t)
	t.Cleanup(func() {
		assert.LessOrEqual(t, g.logins.Load(), int32(2), "each of the two users logs in once")
	})
	test := func(name string, body func(t *testing.T, ada *prettyplay.Play)) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ada := prettyplay.New(t, prettyplay.WithAppURL(g.url), prettyplay.WithSecrets(map[string]string{"password": giteaPassword}))
			g.logIn(ada, "ada")
			body(t, ada)
		})
	}

	test("CreateRepository", func(t *testing.T, ada *prettyplay.Play) {
		ada.Step("open /repo/create")
		ada.Step(`type "recipes" into Repository Name`)
		ada.Step("check Make repository private")
		ada.Step("click Create Repository")
		ada.Expect(`the page shows "Quick Guide"`)
		assert.Equal(t, "private", g.fact(t, "recipes"))
	})

	test("FileAnIssue", func(_ *testing.T, ada *prettyplay.Play) {
		ada.Step("open /ada/notes/issues")
		ada.Step("click New Issue")
		ada.Step(`type "Search is slow" into Title`)
		ada.Step(`type "It takes ten seconds." into the comment box`)
		ada.Step("click Create Issue")
		ada.Expect(`the heading contains "Search is slow"`)
		ada.Expect(`the page shows "It takes ten seconds."`)
	})

	test("SearchIssues", func(_ *testing.T, ada *prettyplay.Play) {
		ada.Step("open /ada/website/issues")
		ada.Step(`search for "dark"`)
		ada.Expect(`the page shows "Add dark mode"`)
		ada.Expect(`the page does not show "Broken footer link"`)
	})

	test("PlanAMilestone", func(t *testing.T, ada *prettyplay.Play) {
		ada.Step("open /ada/website/milestones")
		ada.Step("click New Milestone")
		ada.Step(`type "v2.0" into Title`)
		ada.Step("set Due Date to 15 March 2031")
		ada.Step("click Create Milestone")
		ada.Expect(`a success message says "has been created"`)
		assert.Equal(t, "due 2031-03-15", g.fact(t, "milestone v2.0"))
	})

	test("EditProfile", func(t *testing.T, ada *prettyplay.Play) {
		ada.Step("open /user/settings")
		ada.Step(`fill in Location with "London" and click Update Profile`)
		ada.Expect(`the page shows "Your profile has been updated"`)
		ada.Expect(`Location is "London"`)
		assert.Equal(t, "London", g.fact(t, "location"))
	})

	test("ReplyAndClose", func(t *testing.T, ada *prettyplay.Play) {
		bob := ada.As("bob")
		g.logIn(bob, "bob")
		bob.Step("open /ada/website/issues/1")
		bob.Expect("there is no Close Issue button")
		bob.Step(`type "Same here" into the comment box`)
		bob.Step("click the Comment button")
		bob.Expect(`the page shows "bob commented"`)

		ada.Step("open /ada/website/issues/1")
		ada.Expect(`the page shows "Same here"`)
		ada.Step("click Close Issue")
		ada.Expect("the Reopen button is visible")

		bob.Step("reload the page")
		bob.Expect(`the page shows "closed this issue"`)
		assert.Equal(t, "closed: Broken footer link", g.fact(t, "issue 1"))
	})

	test("PrivateRepository", func(_ *testing.T, ada *prettyplay.Play) {
		bob := ada.As("bob")
		g.logIn(bob, "bob")
		ada.Step("open /ada")
		ada.Expect(`the "notes" link is visible`)
		bob.Step("open /ada")
		bob.Expect(`the "website" link is visible`)
		bob.Expect(`there is no "notes" link`)
	})

	test("RenameFails", func(t *testing.T, ada *prettyplay.Play) {
		ada.Mock("POST /ada/website/issues/2/title", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(http.StatusServiceUnavailable)
		}))
		ada.Step("open /ada/website/issues/2")
		ada.Step("click the Edit button")
		ada.Step(`type "Add a night mode" into the focused field`)
		ada.Step("click Save")
		ada.Expect("a POST request was sent to /ada/website/issues/2/title")
		ada.Expect(`the page shows "Failed to update issue title"`)
		assert.Equal(t, "open: Add dark mode", g.fact(t, "issue 2"))
	})

	test("DownloadSource", func(t *testing.T, ada *prettyplay.Play) {
		ada.Step("open /ada/website")
		ada.Step("click the Code button")
		ada.Step(`click "Download ZIP" and download "website-main.zip"`)
		downloads := ada.Downloads()
		require.Len(t, downloads, 1)
		archive, err := zip.NewReader(bytes.NewReader(downloads[0].Content), int64(len(downloads[0].Content)))
		require.NoError(t, err)
		readme, err := fs.ReadFile(archive, "website/README.md")
		require.NoError(t, err)
		assert.Contains(t, string(readme), "The public site")
	})
}

type gitea struct {
	*instance
	logins atomic.Int32
}

// newGitea starts the evaluation's Gitea, with bob as a second user.
func newGitea(t *testing.T) *gitea {
	tools, err := filepath.Abs("../../.tools")
	require.NoError(t, err)
	scratch, err := os.MkdirTemp("", "gitea") // under root, Gitea runs as a user who cannot enter t.TempDir
	require.NoError(t, err)
	t.Cleanup(func() { os.RemoveAll(scratch) })
	app, err := (&harness{tools: tools, scratch: scratch}).startGitea(t.Context())
	require.NoError(t, err)
	t.Cleanup(app.stop)
	signUp := "POST /user/sign_up user_name=bob&email=bob@example.test&password=" + giteaPassword + "&retype=" + giteaPassword
	require.NoError(t, newInstance(app.url).call(t.Context(), signUp, nil))
	return &gitea{instance: app}
}

func (g *gitea) logIn(play *prettyplay.Play, user string) {
	play.Session(user, func(p *prettyplay.Play) {
		g.logins.Add(1)
		p.Step("open /user/login")
		p.Step(`log in as "{{ vars.user }}" with password {{ secrets.password }}`, prettyplay.Vars{"user": user})
		p.Expect(`the title contains "Dashboard"`)
	})
}

// fact is what Gitea's API says has really happened.
func (g *gitea) fact(t *testing.T, name string) string {
	facts, err := g.facts(t.Context())
	require.NoError(t, err)
	return facts[name]
}
