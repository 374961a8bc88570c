package prettyplay

import (
	"fmt"
	"log/slog"
	"maps"
	"time"

	"github.com/prettyplay/prettyplay/engine"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/llm"
)

// Option configures a scenario. Options outrank the environment and prettyplay.toml.
type Option func(*options)

type options struct {
	key       string
	cachePath *string
	overrides []config.Override
	provider  llm.Provider
	secrets   map[string]string
	hooks     []Hook
	logger    *slog.Logger
	// console, under go test, shows what happens in the test's output.
	console *console
}

// WithKey sets the key that the scenario's step files belong to, in place of the test's name. Tests with the same key share their
// files, and each "sweeps" them: when it passes, it deletes those that it did not use.
func WithKey(key string) Option { return func(o *options) { o.key = key } }

// WithCachePath puts the scenario's step files in a folder under cache_root.
func WithCachePath(path string) Option { return func(o *options) { o.cachePath = &path } }

// WithCacheRoot sets cache_root.
func WithCacheRoot(dir string) Option { return WithSetting("cache_root", dir) }

// WithAppURL sets app_url, against which paths in sentences resolve.
func WithAppURL(url string) Option { return WithSetting("app_url", url) }

// WithStrict sets strict mode, in which nothing is generated, healed or saved.
func WithStrict(strict bool) Option { return WithSetting("strict", strict) }

// WithCleanup sets whether a whole, passing run deletes the step files that it did not use.
func WithCleanup(cleanup bool) Option { return WithSetting("cleanup", cleanup) }

// WithSetting overrides any setting by its name in docs/settings.md, such as
// "expect_timeout" or "browser.screen". The value is a bool, int, float64,
// [time.Duration] or []string, or a string as the environment would hold it.
// "browser.headers" also takes a map[string]string.
func WithSetting(name string, value any) Option {
	return func(o *options) { o.overrides = append(o.overrides, config.Override{Name: name, Value: value}) }
}

// WithProvider sets the model, in place of the one that the settings name.
func WithProvider(p llm.Provider) Option { return func(o *options) { o.provider = p } }

// WithSecrets gives the values of {{ secrets.name }}. They outrank PRETTYPLAY_SECRET_NAME.
func WithSecrets(secrets map[string]string) Option {
	return func(o *options) { maps.Copy(o.secrets, secrets) }
}

// WithHooks adds hooks.
func WithHooks(hooks ...Hook) Option { return func(o *options) { o.hooks = append(o.hooks, hooks...) } }

// WithLogger sets the log. Without it, [New] writes only to the test's output,
// and [Open] to [slog.Default].
func WithLogger(logger *slog.Logger) Option { return func(o *options) { o.logger = logger } }

// StepOption configures one step: [Vars], [Params], [Tries] or [Delay].
type StepOption interface{ applyStep(*engine.Request) }

// GroupOption configures a group: [Delay] or [Speed].
type GroupOption interface{ applyGroup(*groupOptions) }

type groupOptions struct {
	delay time.Duration
	speed int
}

// Vars are the values of {{ vars.name }}. They become part of the sentence, so
// each set of values has its own step file.
type Vars map[string]string

func (v Vars) applyStep(r *engine.Request) { r.Vars = merged(r.Vars, v) }

// Params are the values of {{ params.name }}. They are bound when the code
// runs, so one step file serves every value.
type Params map[string]string

func (p Params) applyStep(r *engine.Request) { r.Params = merged(r.Params, p) }

func merged(into, from map[string]string) map[string]string {
	if into == nil {
		into = map[string]string{}
	}
	maps.Copy(into, from)
	return into
}

// Tries lets a step's code run up to this many times, polling_delay apart,
// before it counts as failed. Unlike polling, it repeats an action that has
// already clicked or typed.
type Tries int

func (n Tries) applyStep(r *engine.Request) {
	if r.Tries = int(n); n < 1 {
		r.Invalid = fmt.Errorf("the option Tries(%d) must be at least 1", n)
	}
}

// Delay is a pause before a step, or before the first step of a group.
type Delay time.Duration

func (d Delay) applyStep(r *engine.Request) {
	if r.Delay = time.Duration(d); d < 0 {
		r.Invalid = fmt.Errorf("the option Delay(%v) must not be negative", r.Delay)
	}
}

func (d Delay) applyGroup(g *groupOptions) { g.delay = time.Duration(d) }

// Speed is the pace of a group's steps, from 0 to 100, in place of browser.speed.
type Speed int

func (s Speed) applyGroup(g *groupOptions) { g.speed = int(s) }
