package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/internal/report"
)

func TestTheReportTracesAFailure(t *testing.T) {
	t.Parallel()
	const at = "position:absolute;left:100px;top:50px;width:200px;height:25px;margin:0"
	r, dir := newRig(t, `<a href=/paid style="`+at+`">Pay</a>`), t.TempDir()
	r.serve("/paid", `<h1 style="`+at+`;top:250px">Sorry</h1><p>hunt<br>er2</p>
		<script>console.log("pin", "hunter2"); fetch("/order?pin=hunter2"); fetch("/stuck"); pay()</script>`)
	pages := r.app.Config.Handler
	r.app = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		switch req.URL.Path {
		case "/order":
			w.WriteHeader(http.StatusServiceUnavailable)
		case "/stuck":
			<-req.Context().Done()
		default:
			pages.ServeHTTP(w, req)
		}
	}))
	defer r.app.Close()
	defer r.app.CloseClientConnections()
	r.seed(cache.Action, "pay", `await page.getByRole('link').click();`)
	r.seed(cache.Assertion, "it is paid", `await expect(page.getByRole('heading')).toHaveText('Paid');`)
	s, err := prettyplay.Open(key, r.options(prettyplay.WithStrict(true), prettyplay.WithSetting("report_dir", dir), prettyplay.WithSetting("action_timeout", 20),
		prettyplay.WithSetting("expect_timeout", 2), prettyplay.WithSetting("browser.screen", "1000x500"), prettyplay.WithSecrets(map[string]string{"pin": "hunter2"}))...)
	require.NoError(t, err)
	require.NoError(t, s.Step(t.Context(), "open /"))
	require.NoError(t, s.Step(t.Context(), "pay"))
	require.Error(t, s.Expect(t.Context(), "it is paid"))
	require.NoError(t, s.Close())

	records, err := report.Records(dir)
	require.NoError(t, err)
	open, pay, check := records[0].Steps[0], records[0].Steps[1], records[0].Steps[2]
	assert.Nil(t, open.Target)
	assert.True(t, pay.Before, "the link is gone after its click")
	assert.Equal(t, &report.Box{Left: 10, Top: 10, Width: 20, Height: 5}, pay.Target)
	assert.Contains(t, pay.Snapshot, "Pay")
	assert.Regexp(t, `^trace_test.go:\d+$`, pay.Callers[0])
	assert.Equal(t, &report.Box{Left: 10, Top: 50, Width: 20, Height: 5}, check.Target)
	assert.Equal(t, r.app.URL+"/paid", check.URL)
	assert.Contains(t, append(pay.Waited, check.Waited...), "GET /stuck")
	assert.True(t, slices.ContainsFunc(append(pay.Requests, check.Requests...), func(q report.Request) bool {
		return q.URL == r.app.URL+"/order?pin=«secret»" && q.Status == http.StatusServiceUnavailable
	}), "%v %v", pay.Requests, check.Requests)
	console := slices.Concat(pay.Console, check.Console)
	assert.Contains(t, console, report.Message{Type: "log", Text: "pin «secret»"})
	assert.Contains(t, fmt.Sprint(console), "exception ReferenceError: pay is not defined")
	assert.Contains(t, check.Snapshot, "«secret»")

	for i := range records[0].Steps {
		records[0].Steps[i].Screenshot = nil
	}
	text, err := json.Marshal(records)
	require.NoError(t, err)
	assert.NotRegexp(t, "hunt|er2", string(text))
}
