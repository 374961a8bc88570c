package config

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/failure"
)

// module makes a module with the package web/shop and the given settings at its
// root, and clears the settings of whoever runs the test.
func module(t *testing.T, settings string) (root, pkg string) {
	for _, pair := range os.Environ() {
		if name, _, _ := strings.Cut(pair, "="); strings.HasPrefix(name, envPrefix) {
			t.Setenv(name, "")
		}
	}
	root = filepath.Join(t.TempDir(), "module")
	pkg = filepath.Join(root, "web", "shop")
	require.NoError(t, os.MkdirAll(pkg, 0o777))
	write(t, filepath.Join(root, "go.mod"), "module example.com/m\n")
	if settings != "" {
		write(t, filepath.Join(root, fileName), settings)
	}
	return root, pkg
}

func write(t *testing.T, path, content string) {
	require.NoError(t, os.WriteFile(path, []byte(content), 0o666))
}

func mustLoad(t *testing.T, dir, key string, overrides ...Override) Settings {
	t.Helper()
	s, err := Load(dir, key, overrides)
	require.NoError(t, err)
	return s
}

func problems(t *testing.T, dir string, overrides ...Override) string {
	t.Helper()
	_, err := Load(dir, "T", overrides)
	require.ErrorIs(t, err, failure.ErrConfig)
	return err.Error()
}

func TestDefaults(t *testing.T) {
	root, pkg := module(t, "")
	write(t, filepath.Join(root, "..", fileName), "strict = true # above the module")
	want := Defaults()
	want.CacheRoot, want.UploadRoot = filepath.Join(pkg, "testdata", "prettyplay"), filepath.Join(pkg, "testdata")
	assert.Equal(t, want, mustLoad(t, pkg, "T"))
}

func TestPrecedenceAndSources(t *testing.T) {
	root, pkg := module(t, "[browser]\nspeed = 10")
	const key = "TestPay/as guest"
	check := func(value, source string) {
		t.Helper()
		_, values, err := Explain(pkg, key)
		require.NoError(t, err)
		assert.Contains(t, values, Effective{"browser.speed", value, source})
		assert.Contains(t, values, Effective{"cleanup", "true", "default"})
	}
	check("10", filepath.Join(root, fileName))
	write(t, filepath.Join(root, "web", fileName), "browser.speed = 20")
	t.Setenv("PRETTYPLAY_BROWSER_SPEED", "")
	check("20", filepath.Join(root, "web", fileName))
	t.Setenv("PRETTYPLAY_BROWSER_SPEED", "30")
	check("30", "PRETTYPLAY_BROWSER_SPEED")
	t.Setenv("PRETTYPLAY_BROWSER_SPEED__TESTPAY_AS_GUEST", "40")
	check("40", "PRETTYPLAY_BROWSER_SPEED__TESTPAY_AS_GUEST")
	assert.Equal(t, 30, mustLoad(t, pkg, "TestPay").Browser.Speed)
	assert.Equal(t, 50, mustLoad(t, pkg, key, Override{"browser.speed", 50}).Browser.Speed)
}

func TestPathsAreRelativeToTheirSource(t *testing.T) {
	root, pkg := module(t, "cache_root = 'steps'\ncommand = ['./bin/ask', 'a/b']\nreport_dir = 'out'\nbrowser.path = 'chromium'")
	t.Setenv("PRETTYPLAY_UPLOAD_ROOT", "files")
	t.Setenv("PRETTYPLAY_REPORT_DIR", "off")
	s := mustLoad(t, pkg, "T")
	assert.Equal(t, filepath.Join(root, "steps"), s.CacheRoot)
	assert.Equal(t, []string{filepath.Join(root, "bin", "ask"), "a/b"}, s.Command)
	assert.Equal(t, "chromium", s.Browser.Path)
	assert.Equal(t, filepath.Join(pkg, "files"), s.UploadRoot)
	assert.Empty(t, s.ReportDir)
}

func TestValues(t *testing.T) {
	_, pkg := module(t, "")
	for _, value := range []any{"1.5", " 1500ms ", 1.5, 1500 * time.Millisecond} {
		assert.Equal(t, 1500*time.Millisecond, mustLoad(t, pkg, "T", Override{"action_timeout", value}).ActionTimeout, value)
	}
	command := []string{"ask", "two words", "", `C:\x`}
	for _, value := range []any{command, `ask "two words" '' C:\x`, `["ask", "two words", "", "C:\\x"]`} {
		assert.Equal(t, command, mustLoad(t, pkg, "T", Override{"command", value}).Command, value)
	}
	s := mustLoad(t, pkg, "T", Override{"allowed_origins", "HTTPS://Pay.test:443/, http://b.test:81"}, Override{"browser.args", "--a=1,2 --b"})
	assert.Equal(t, []string{"https://pay.test", "http://b.test:81"}, s.AllowedOrigins)
	assert.Equal(t, []string{"--a=1,2", "--b"}, s.Browser.Args)
}

func TestBadValues(t *testing.T) {
	_, pkg := module(t, "")
	for name, values := range map[string][]any{
		"strict":              {"yes please", 2, nil},
		"action_timeout":      {0, "-1", "NaN", "Inf", "1e300", "soon", "25h", true, time.Duration(5)},
		"polling_timeout":     {-1},
		"generation_attempts": {0, 1.5, "99999999999999999999", time.Second},
		"browser.speed":       {101, -1},
		"provider":            {"", "gpt"},
		"model":               {4},
		"cache_root":          {"", "C:\temp"},
		"app_url":             {"localhost:8080", "file:///etc", "http://"},
		"allowed_origins":     {"a.test", "https://*.a.test", "https://a.test/path"},
		"test_id_attribute":   {"", "a b"},
		"command":             {`ask "open`, "[1]", []string{""}},
		"browser.args":        {"lang=de"},
	} {
		for _, value := range values {
			assert.Regexp(t, "^bad setting: option: "+name+" = .* is not allowed; use .", problems(t, pkg, Override{name, value}), "%v", value)
		}
	}
}

func TestAllProblemsAreToldTogether(t *testing.T) {
	root, pkg := module(t, "stirct = true\nheadless = false\nprovider = 'openai'\n[browser]\nspeed = 'fast'\ncleanup = false\nargs = [1]")
	t.Setenv("PRETTYPLAY_CLEANUP", "maybe")
	t.Setenv("PRETTYPLAY_APPURL", "http://a.test")
	t.Setenv("PRETTYPLAY_STRICT__TestPay", "1")
	t.Setenv("PRETTYPLAY_STRICT__TESTOTHER", "1")
	t.Setenv("PRETTYPLAY_SECRET_PASSWORD", "not a setting")
	assert.Equal(t, `bad setting: 10 problems:
  FILE: browser.args = [1] is not allowed; use a list of flags, such as ["--lang=de"]
  FILE: browser.cleanup = false is not a setting; did you mean cleanup?
  FILE: browser.speed = "fast" is not allowed; use a whole number from 0 to 100
  FILE: headless = false is not a setting; did you mean browser.headless?
  FILE: stirct = true is not a setting; did you mean strict?
  PRETTYPLAY_CLEANUP: cleanup = "maybe" is not allowed; use true or false
  environment: PRETTYPLAY_APPURL = "http://a.test" is not a setting; did you mean PRETTYPLAY_APP_URL?
  environment: PRETTYPLAY_STRICT__TestPay names no test; after __ comes the test's key in upper case, with _ for all but letters and digits: PRETTYPLAY_STRICT__TESTPAY
  option: timeout = 5 is not a setting; the nearest are llm_timeout and step_timeout; `+"`prettyplay doctor`"+` lists them all
  FILE: provider = "openai" needs a model; set model in prettyplay.toml, or PRETTYPLAY_MODEL`,
		strings.ReplaceAll(problems(t, pkg, Override{"timeout", 5}), filepath.Join(root, fileName), "FILE"))
}

func TestAProviderThatIsNeverCalledNeedsNothing(t *testing.T) {
	_, pkg := module(t, "provider = 'anthropic'\nstrict = true")
	mustLoad(t, pkg, "T")
	assert.Contains(t, problems(t, pkg, Override{"strict_classify", true}), "needs a model")
	assert.Contains(t, problems(t, pkg, Override{"strict", false}, Override{"provider", "command"}), "needs a command")
	mustLoad(t, pkg, "T", Override{"strict", false}, Override{"provider", "builtin"})
}

func TestFileAsPeopleSaveIt(t *testing.T) {
	const settings = "strict = true\n\ngeneration_prompt = '''\nOne.\n=======\nTwo.'''\n[browser]\nspeed = 7\n"
	root, pkg := module(t, settings)
	path, want := filepath.Join(root, fileName), mustLoad(t, pkg, "T")
	write(t, path, "\ufeff"+strings.ReplaceAll(settings, "\n", "\r\n"))
	assert.Equal(t, want, mustLoad(t, pkg, "T"))

	for content, want := range map[string]string{
		"strict = true\r\n<<<<<<< HEAD\r\n": ":2: a merge-conflict marker",
		"\xff\xfes\x00":                     ": the file is not UTF-8",
		"strict = true\nmodel = gpt":        ":2:9: not valid TOML",
	} {
		write(t, path, content)
		assert.Contains(t, problems(t, pkg), path+want)
	}
}

func TestCredentialsAreNeverShown(t *testing.T) {
	root, pkg := module(t, "")
	for _, line := range []string{
		`base_url = "ftp://ada:hunter2@a.test"`,
		`base_url = "ada:hunter2@a.test/v1"`,
		`base_url = "https://ada:hun/ter2?hunter2@a.test"`,
		`base_url = "a.test?k=hunter2"`,
		`base_url = ["https://hunter2@a.test"]`,
		`base_url = https://ada:hunter2@a.test`,
		`baseurl = "ada:hunter2@a.test"`,
		`endpoint = "wss://a.test/hunter2?token=x@hunter2"`,
		`browser.endpoint = "tcp://a.test/hunter2"`,
		`browser.args = ["proxy=http://ada:hunter2@a.test"]`,
		`command = "ask --api-key hunter2 'open"`,
		`command = ["ask", "--api-key", "hunter2", "--retries", 3]`,
		`api_key = "hunter2"`,
		`secrets.pin = "hunter2"`,
	} {
		write(t, filepath.Join(root, fileName), line)
		assert.NotContains(t, problems(t, pkg), "hunter2", line)
	}

	write(t, filepath.Join(root, fileName), `command = ["ask", "--api-key", "hunter2", "--token=hunter2", "-v"]`)
	t.Setenv("PRETTYPLAY_BROWSER_ENDPOINT", "wss://ada:hunter2@a.test:9/hunter2?token=hunter2")
	t.Setenv("PRETTYPLAY_SECRETS_PIN", "hunter2")
	_, values, err := Explain(pkg, "")
	require.Error(t, err)
	assert.NotContains(t, err.Error(), "hunter2")
	assert.Contains(t, values, Effective{"browser.endpoint", `"wss://***@a.test:9/***"`, "PRETTYPLAY_BROWSER_ENDPOINT"})
	assert.Contains(t, values, Effective{"command", `["ask", "--api-key", "***", "--token=***", "-v"]`, filepath.Join(root, fileName)})
}

func TestSecret(t *testing.T) {
	t.Setenv("PRETTYPLAY_SECRET_CARD_PIN", "1234")
	t.Setenv("PRETTYPLAY_SECRET_EMPTY", "")
	value, ok := Secret("card_pin")
	assert.True(t, ok)
	assert.Equal(t, "1234", value)
	_, ok = Secret("empty")
	assert.False(t, ok)
}

func TestDefaultCachePath(t *testing.T) {
	root, pkg := module(t, "")
	assert.Empty(t, DefaultCachePath(pkg, filepath.Join(pkg, "testdata")))
	assert.Equal(t, "web/shop", DefaultCachePath(pkg, filepath.Join(root, "steps")))
	assert.Equal(t, "web/shop", DefaultCachePath(pkg, pkg+"-steps"))
	assert.Empty(t, DefaultCachePath(root, t.TempDir()))
}

func TestOrigin(t *testing.T) {
	for raw, want := range map[string]string{
		"HTTP://Shop.Test:80/a?b":     "http://shop.test",
		"https://ada:x@a.test:8443/%": "https://a.test:8443",
		"http://a.test:443":           "http://a.test:443",
		"http://[::1]:80":             "http://[::1]",
		`http://a.test\@b.test`:       "http://a.test",
		"https://Bücher.test/a":       "https://xn--bcher-kva.test",
		"http://127.1:080":            "http://127.0.0.1",
		"http://[0:0::1]:8080":        "http://[::1]:8080",
		"http://my_app:3000":          "http://my_app:3000",
		"about:blank":                 "",
		"ws://a.test":                 "",
		"/login":                      "",
	} {
		assert.Equal(t, want, Origin(raw), raw)
	}
}

func TestDocsListEverySettingWithItsDefault(t *testing.T) {
	page, err := os.ReadFile("../../docs/settings.md")
	require.NoError(t, err)
	var documented, want []string
	for _, row := range regexp.MustCompile("(?m)^\\| `([a-z_.]+)` \\| (?:`(.*?)` )?\\|").FindAllStringSubmatch(string(page), -1) {
		documented = append(documented, row[1]+" "+row[2])
	}
	defaults := Defaults()
	for _, s := range table(&defaults) {
		value := show(s.name, s.get())
		if value == `""` || value == "[]" {
			value = ""
		}
		want = append(want, s.name+" "+value)
	}
	assert.Equal(t, want, documented)

	_, pkg := module(t, regexp.MustCompile("(?s)```toml(.*?)```").FindStringSubmatch(string(page))[1])
	assert.Equal(t, "1440x900", mustLoad(t, pkg, "T").Browser.Screen)
}

func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		_, err := Load(".", "TestCheckout", nil)
		require.NoError(b, err)
	}
}
