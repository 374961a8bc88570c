package firefox

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
)

// leastVersion is the first Firefox with every command that package bidi sends.
// The last to come was browser.setClientWindowState.
const leastVersion = 151

var lastVersion = regexp.MustCompile(`(?m)^LastVersion=((\d+)[.\d]*)`)

// checkVersion reads the version that Firefox notes in its profile as it starts.
// BiDi would tell it too, but an old Firefox refuses our session before that.
// If no version is noted, the check passes.
func checkVersion(profile string) error {
	noted, _ := os.ReadFile(filepath.Join(profile, "compatibility.ini"))
	version := lastVersion.FindStringSubmatch(string(noted))
	if version == nil {
		return nil
	}
	if major, _ := strconv.Atoi(version[2]); major >= leastVersion {
		return nil
	}
	return fmt.Errorf("this is Firefox %s, and prettyplay needs %d or later: update it, or set browser.path to a newer one (see docs/firefox.md)",
		version[1], leastVersion)
}
