package main

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/report"
)

const howToRecord = `run the tests with PRETTYPLAY_REPORT_DIR="$PWD/report" go test -count=1 ./...`

// reportDir returns dir or, if that is empty, the working folder's report_dir.
func reportDir(dir string) (string, error) {
	if dir != "" {
		return dir, nil
	}
	settings, _, err := config.Explain(".", "")
	switch {
	case settings.ReportDir != "":
		return settings.ReportDir, nil
	case err != nil:
		return "", err
	}
	return "", errors.New("this needs the records of a run, and report_dir is not set; " + howToRecord + " and name that folder")
}

// readRecords fails unless dir has records and all of them can be read.
func readRecords(dir string) ([]report.Record, error) {
	records, err := report.Records(dir)
	if len(records) == 0 && (err == nil || errors.Is(err, fs.ErrNotExist)) {
		return nil, fmt.Errorf("%s holds no test records; %s", dir, howToRecord)
	}
	return records, err
}
