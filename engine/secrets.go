package engine

import (
	"maps"
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/secret"
)

// Secrets are the values that a scenario was given for {{ secrets.name }}. They outrank the environment's.
type Secrets map[string]string

func (s Secrets) value(name string) (string, bool) {
	if value, ok := s[name]; ok {
		return value, true
	}
	return config.Secret(name)
}

// all returns them with the environment's, by name.
func (s Secrets) all() map[string]string {
	all := map[string]string{}
	for _, variable := range os.Environ() {
		variable, value, _ := strings.Cut(variable, "=")
		if name, isSecret := strings.CutPrefix(variable, config.SecretVariable("")); isSecret && value != "" {
			all[strings.ToLower(name)] = value
		}
	}
	maps.Copy(all, s)
	return all
}

// Hidden returns all that a scenario must not show, named by a sentence or not, since a page may show any of it.
func (s Secrets) Hidden(key string, settings config.Settings) *secret.Set {
	set := new(secret.Set)
	set.Say(key)
	set.NoteText(settings.AppURL)
	values := slices.Concat(slices.Collect(maps.Values(s)), slices.Collect(maps.Values(Secrets{}.all())))
	if app, err := url.Parse(settings.AppURL); err == nil {
		password, _ := app.User.Password()
		values = append(values, password)
	}
	for _, value := range slices.Concat(values, settings.Browser.Confidential(), config.HeaderCredentials(settings.LLMHeader())) {
		set.Add(secret.Mask, value)
	}
	return set
}
