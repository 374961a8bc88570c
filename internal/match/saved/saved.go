// Package saved keeps pages as JSON, with what some words meant on each, so that ranking can be tested with no browser.
// The measuring commands write them: make gallery ARGS='-save DIR', and the same for make realapps.
package saved

import (
	"compress/gzip"
	"encoding/json"
	"errors"
	"os"

	"github.com/prettyplay/prettyplay/internal/page"
)

// Page is one state of an app.
type Page struct {
	Model page.Model
	Cases []Case
}

// Case says that some words meant a node for a verb, in a sentence that was seen to do the right thing.
type Case struct {
	Words, Verb string
	// Node is a place in the model.
	Node int
}

// Read returns the pages in a .json.gz file.
func Read(path string) (pages []Page, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return nil, err
	}
	err = json.NewDecoder(unzipped).Decode(&pages)
	return pages, err
}

// Write is the inverse of [Read].
func Write(path string, pages []Page) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	zipped := gzip.NewWriter(file)
	return errors.Join(json.NewEncoder(zipped).Encode(pages), zipped.Close(), file.Close())
}
