// Package flows runs every file in testdata. Package measure/internal/flowtest gives the format.
//
//	go test ./measure/flows -run 'TestFlows/basics/renamed'
package flows

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/prettyplay/prettyplay/measure/internal/flowtest"
)

func TestFlows(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.flows")
	if len(paths) == 0 {
		t.Fatalf("no flows found (%v)", err)
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".flows"), func(t *testing.T) {
			t.Parallel()
			flowtest.Run(t, path)
		})
	}
}
