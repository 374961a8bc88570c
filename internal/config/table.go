package config

import "strings"

// A setting is one row of the table from which the file, the environment,
// options and docs/settings.md all take their names.
type setting struct {
	name string
	kind
}

// table lists every setting, bound to its field in s.
func table(s *Settings) []setting {
	b := &s.Browser
	return []setting{
		{"strict", flag(&s.Strict)},
		{"strict_classify", flag(&s.StrictClassify)},
		{"cleanup", flag(&s.Cleanup)},
		{"interactive", flag(&s.Interactive)},
		{"cache_root", path(&s.CacheRoot)},
		{"report_dir", orOff(&s.ReportDir, path(&s.ReportDir))},

		{"app_url", address(&s.AppURL, "http", "https")},
		{"allowed_origins", origins(&s.AllowedOrigins)},
		{"upload_root", path(&s.UploadRoot)},
		{"test_id_attribute", textWhere(&s.TestIDAttribute, "the name of an HTML attribute", attributeName.MatchString)},
		{"storage_state", orOff(&s.StorageState, path(&s.StorageState))},
		{"page_errors", oneOf(&s.PageErrors, "off", "warn", "fail")},

		{"provider", oneOf(&s.Provider, "builtin", "openai", "anthropic", "command")},
		{"model", text(&s.Model)},
		{"generation_model", text(&s.GenerationModel)},
		{"classification_model", text(&s.ClassificationModel)},
		{"base_url", address(&s.BaseURL, "http", "https")},
		{"llm_headers", providerHeaders(&s.LLMHeaders)},
		{"command", commandLine(&s.Command)},
		{"builtin_first", flag(&s.BuiltinFirst)},
		{"generation_prompt", text(&s.GenerationPrompt)},
		{"classification_prompt", text(&s.ClassificationPrompt)},
		{"generation_approve", flag(&s.GenerationApprove)},
		{"send_screenshots", flag(&s.SendScreenshots)},
		{"snapshot_size", count(&s.SnapshotSize, 1000, 4_000_000)},

		{"generation_attempts", count(&s.GenerationAttempts, 1, 100)},
		{"generation_rounds", count(&s.GenerationRounds, 1, 100)},
		{"healing_attempts", count(&s.HealingAttempts, 0, 100)},
		{"llm_request_attempts", count(&s.LLMRequestAttempts, 1, 100)},
		{"llm_timeout", timeout(&s.LLMTimeout)},

		{"action_timeout", timeout(&s.ActionTimeout)},
		{"expect_timeout", timeout(&s.ExpectTimeout)},
		{"navigation_timeout", timeout(&s.NavigationTimeout)},
		{"step_timeout", timeout(&s.StepTimeout)},
		{"polling_timeout", orOff(&s.PollingTimeout, pause(&s.PollingTimeout))},
		{"polling_delay", pause(&s.PollingDelay)},

		{"browser.name", oneOf(&b.Name, "chromium", "chrome", "msedge", "firefox").noting(" (webkit and safari are not supported)")},
		{"browser.path", program(&b.Path)},
		{"browser.args", arguments(&b.Args)},
		{"browser.endpoint", address(&b.Endpoint, "ws", "wss", "http", "https")},
		{"browser.headless", flag(&b.Headless)},
		{"browser.screen", text(&b.Screen)},
		{"browser.accept_dialogs", flag(&b.AcceptDialogs)},
		{"browser.speed", count(&b.Speed, 0, 100)},
		{"browser.reuse", flag(&b.Reuse)},
		{"browser.wait_frames", flag(&b.WaitFrames)},
		{"browser.wait_requests", orWord(&b.WaitRequests, pause(&b.WaitRequests), Auto, "auto")},
		{"browser.background_requests", requestPatterns(&b.BackgroundRequests)},
		{"browser.locale", textWhere(&b.Locale, `a language tag, such as "de-DE"`, languageTag.MatchString)},
		{"browser.timezone", timezone(&b.Timezone)},
		{"browser.color_scheme", oneOf(&b.ColorScheme, "light", "dark", "no-preference")},
		{"browser.geolocation", position(&b.Geolocation)},
		{"browser.permissions", permissions(&b.Permissions)},
		{"browser.headers", browserHeaders(&b.Headers)},
		{"browser.http_credentials", credentials(&b.HTTPCredentials)},
		{"browser.ignore_https_errors", flag(&b.IgnoreHTTPSErrors)},
	}
}

const (
	envPrefix    = "PRETTYPLAY_"
	secretPrefix = envPrefix + "SECRET_"
)

// variable returns the environment variable of the setting called name.
func variable(name string) string { return envPrefix + envSpelling(name) }

// names returns the name of every setting, in the spelling that spell gives.
func names(settings []setting, spell func(string) string) []string {
	spelled := make([]string, len(settings))
	for i, s := range settings {
		spelled[i] = spell(s.name)
	}
	return spelled
}

// lastWord returns a name without its TOML table: "screen" for "browser.screen".
func lastWord(name string) string { return name[strings.LastIndex(name, ".")+1:] }
