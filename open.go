package prettyplay

import (
	"fmt"
	"log/slog"
	"os"
	"strings"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/engine"
	"github.com/prettyplay/prettyplay/internal/browser"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/event"
	"github.com/prettyplay/prettyplay/internal/model"
	"github.com/prettyplay/prettyplay/internal/report"
	"github.com/prettyplay/prettyplay/internal/secret"
	"github.com/prettyplay/prettyplay/steering"
)

// Open begins a scenario whose step files belong to key. It reads the settings,
// but starts no browser. The caller must call [Scenario.Close], and before that
// [Scenario.Fail] if its own test failed. The error is an [ErrConfig].
func Open(key string, opts ...Option) (*Scenario, error) {
	return open(options{key: key, logger: slog.Default()}, opts)
}

func open(o options, opts []Option) (*Scenario, error) {
	o.secrets = map[string]string{}
	for _, opt := range opts {
		opt(&o)
	}
	dir, err := os.Getwd()
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrConfig, err)
	}
	settings, err := o.settings(dir)
	if err != nil {
		return nil, err
	}
	cachePath := ""
	if o.cachePath != nil {
		cachePath = *o.cachePath
	} else if o.console != nil {
		cachePath = config.DefaultCachePath(dir, settings.CacheRoot)
	}
	store, err := cache.Open(settings.CacheRoot, cachePath, o.key)
	if err != nil {
		return nil, err
	}
	r := &run{
		key: o.key, settings: settings, cachePath: cachePath, store: store, stores: map[string]*cache.Store{},
		notify: notifier{key: o.key, hooks: o.hooks, logger: o.logger, console: o.console},
	}
	cfg := engine.Config{
		Shelf: engine.NewShelf(o.key, store), Settings: settings, Secrets: o.secrets, Hide: engine.Secrets(o.secrets).Hidden(o.key, settings),
		Emit: func(e event.Event) { r.notify.emit(Event(e)) }, Warn: r.notify.warn, Publish: publicError,
	}
	cfg.OpenBrowser, cfg.CheckPage = r.openBrowser, r.checkPages
	r.notify.hide = cfg.Hide
	r.browsers.thrown = engine.PageErrors{Mode: settings.PageErrors, Hide: cfg.Hide, Warn: r.notify.warn}
	if o.provider != nil || settings.Provider != "builtin" {
		// The engine hides the scenario's secrets; the client's own set is for its keys.
		cfg.Model = model.New(settings, o.provider, new(secret.Set), r.notify.waiting)
	}
	if settings.Interactive && !settings.Strict {
		cfg.Steer = steering.Steer
	}
	if settings.ReportDir != "" {
		r.notify.report = report.NewRecorder(settings.ReportDir, dir, o.key)
		r.notify.report.Hides(cfg.Hide)
		cfg.Report = r.notify.report
	}
	r.engine = engine.New(cfg)
	return &Scenario{run: r}, nil
}

func (o *options) settings(dir string) (config.Settings, error) {
	if strings.TrimSpace(o.key) == "" {
		return config.Settings{}, fmt.Errorf("%w: the scenario's key is empty; its step files need a name to belong to", ErrConfig)
	}
	if o.provider != nil {
		// The provider that the settings name is not used, so it needs no model or command.
		o.overrides = append(o.overrides, config.Override{Name: "provider", Value: "builtin"})
	}
	settings, err := config.Load(dir, o.key, o.overrides)
	if err != nil {
		return settings, err
	}
	return settings, browser.Check(settings)
}
