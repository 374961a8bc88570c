package cache

// This file names the pictures that lie beside a step file, for its toHaveScreenshot.

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

var baselineName = regexp.MustCompile(`^([0-9a-f]{64})\.([\w.@-]+)\.png$`)

// Baseline returns the path of one of the pictures of a step file. Variant tells it from the others.
func Baseline(stepFile, variant string) string {
	return strings.TrimSuffix(stepFile, ".js") + "." + variant + ".png"
}

// StepOf is the reverse of [Baseline]. It reports whether path has the name of one.
func StepOf(path string) (stepFile, variant string, ok bool) {
	parts := baselineName.FindStringSubmatch(filepath.Base(path))
	if parts == nil {
		return "", "", false
	}
	return filepath.Join(filepath.Dir(path), parts[1]+".js"), parts[2], true
}

// Baselines returns the pictures of a step file, those of other browsers, systems and screens too.
func Baselines(stepFile string) (paths []string) {
	files, _ := os.ReadDir(filepath.Dir(stepFile))
	for _, file := range files {
		path := filepath.Join(filepath.Dir(stepFile), file.Name())
		if owner, _, ok := StepOf(path); ok && filepath.Base(owner) == filepath.Base(stepFile) {
			paths = append(paths, path)
		}
	}
	return paths
}
