package chromium

import (
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/prettyplay/prettyplay/internal/config"
)

func TestFlags(t *testing.T) {
	args := flags(config.Browser{Args: []string{"--disable-features=Mine", "--enable-features=Yours", "--lang=de"}}, "profile")
	assert.NotContains(t, args, "--headless")
	assert.Contains(t, args, "--lang=de")
	assert.Contains(t, args, "--enable-features=CDPScreenshotNewSurface,Yours")
	assert.Contains(t, args, "--edge-skip-compat-layer-relaunch")
	assert.Contains(t, args[len(args)-1], ",HttpsFirstBalancedModeAutoEnable,")
	assert.Contains(t, args[len(args)-1], ",MacAppCodeSignClone,")
	assert.Regexp(t, "^--disable-features=.*Translate.*,Mine$", args[len(args)-1])
	assert.Equal(t, os.Geteuid() == 0, slices.Contains(args, "--no-sandbox"))
}
