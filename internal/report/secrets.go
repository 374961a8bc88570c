package report

// The output of go test comes to the report through another process, which can mask only the secrets that it knows.

import (
	"encoding/json"
	"os"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/secret"
)

// Secrets says where a scenario's secrets came from. It holds none of them.
type Secrets struct {
	// Variables are the names of those in the environment.
	Variables []string `json:"variables,omitempty"`
	// InCode says that there were others, from an option or a setting.
	InCode bool `json:"in_code,omitempty"`
}

func secretVariables() (names []string) {
	for _, variable := range os.Environ() {
		if name, value, _ := strings.Cut(variable, "="); strings.HasPrefix(name, config.SecretVariable("")) && value != "" {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func environmentSecrets() *secret.Set {
	set := new(secret.Set)
	for _, name := range secretVariables() {
		set.Add(secret.Mask, os.Getenv(name))
	}
	return set
}

func secretsOf(hide *secret.Set) Secrets {
	var values []string
	_ = json.Unmarshal([]byte(hide.JSON()), &values) // it is empty for none
	known := environmentSecrets()
	return Secrets{secretVariables(), slices.ContainsFunc(values, func(value string) bool { return known.Redact(value) != secret.Mask })}
}

// inEnvironment reports whether this process has all of them.
func (s Secrets) inEnvironment() bool {
	return !s.InCode && !slices.ContainsFunc(s.Variables, func(name string) bool { return os.Getenv(name) == "" })
}
