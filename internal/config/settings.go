// Package config resolves the settings from their defaults, prettyplay.toml,
// the environment and options.
package config

import "time"

// Settings are the effective settings of one scenario. Paths are absolute.
// docs/settings.md describes each.
type Settings struct {
	Strict, StrictClassify, Cleanup, Interactive bool
	CacheRoot, ReportDir                         string

	AppURL          string
	AllowedOrigins  []string // each as scheme://host[:port], without a default port
	UploadRoot      string
	TestIDAttribute string
	StorageState    string
	PageErrors      string

	Provider                                    string
	Model, GenerationModel, ClassificationModel string
	BaseURL                                     string
	LLMHeaders                                  []string // each "Name: value"
	Command                                     []string
	GenerationPrompt, ClassificationPrompt      string
	BuiltinFirst                                bool
	GenerationApprove, SendScreenshots          bool
	SnapshotSize                                int // bytes

	GenerationAttempts, GenerationRounds, HealingAttempts, LLMRequestAttempts int
	LLMTimeout                                                                time.Duration

	ActionTimeout, ExpectTimeout, NavigationTimeout, StepTimeout time.Duration
	PollingTimeout, PollingDelay                                 time.Duration

	Browser Browser
}

// Browser is the [browser] table.
type Browser struct {
	Name, Path    string
	Args          []string
	Endpoint      string
	Headless      bool
	Screen        string
	AcceptDialogs bool
	Speed         int
	// Reuse hands a test the wiped tab of an earlier one.
	Reuse bool
	// WaitFrames makes every pointer action wait two frames for its element to
	// hold still, not only when something on the page moves.
	WaitFrames bool
	// WaitRequests is how long after input or a load a step waits for the app to
	// answer. With [Auto], only the step's own time-out limits that.
	WaitRequests time.Duration
	// BackgroundRequests are those that no step waits for.
	BackgroundRequests RequestPatterns

	Locale, Timezone, ColorScheme string
	// Geolocation is latitude, longitude and accuracy, or empty.
	Geolocation []float64
	Permissions []string
	// Headers are each "Name: value".
	Headers           []string
	HTTPCredentials   string
	IgnoreHTTPSErrors bool
}

// Defaults returns the settings before any source is read. Its paths are still
// relative to the package under test.
func Defaults() Settings {
	return Settings{
		Cleanup:            true,
		CacheRoot:          "testdata/prettyplay",
		UploadRoot:         "testdata",
		TestIDAttribute:    "data-testid",
		PageErrors:         "warn",
		Provider:           "builtin",
		GenerationApprove:  true,
		SnapshotSize:       24 << 10,
		GenerationAttempts: 3,
		GenerationRounds:   8,
		HealingAttempts:    2,
		LLMRequestAttempts: 3,
		LLMTimeout:         120 * time.Second,
		ActionTimeout:      5 * time.Second,
		ExpectTimeout:      5 * time.Second,
		NavigationTimeout:  30 * time.Second,
		StepTimeout:        60 * time.Second,
		PollingDelay:       500 * time.Millisecond,
		Browser:            Browser{Headless: true, Screen: "1280x720", Speed: 100, Reuse: true, WaitRequests: Auto, Locale: "en-US"},
	}
}
