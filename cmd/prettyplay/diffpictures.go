package main

// This file is the part of diff that lists baselines.

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/prettyplay/prettyplay/cache"
)

type pictureChange struct {
	// Kind is added, changed or removed.
	Kind string `json:"kind"`
	File string `json:"file"`
	// Variant is the part of its name that gives the browser, the system and the screen.
	Variant string `json:"variant"`
	Key     string `json:"key"`
	Text    string `json:"text"`
}

// comparePicture returns what became of the baseline name since the commit base.
func comparePicture(top, base, name, scratch string) (pictureChange, error) {
	stepName, variant, _ := cache.StepOf(name)
	p := pictureChange{Kind: "changed", File: name, Variant: variant}
	if _, err := git(top, "cat-file", "-e", base+":"+name); err != nil {
		p.Kind = "added"
	} else if _, err := os.Lstat(filepath.Join(top, name)); err != nil {
		p.Kind = "removed"
	}
	step, err := compare(top, base, filepath.ToSlash(stepName), scratch)
	if step.Before != nil || step.After != nil {
		p.Key, p.Text = step.file().Key, step.file().Text
	}
	return p, err
}

func printPictures(w io.Writer, pictures []pictureChange) {
	fmt.Fprintf(w, "## Pictures: %s\n\n", totals(pictures, func(p pictureChange) string { return p.Kind }))
	for _, p := range pictures {
		fmt.Fprintf(w, "- **%s** in %s: %s, on %s. See %s.\n", strings.ToUpper(p.Kind[:1])+p.Kind[1:],
			codeSpan(cmp.Or(p.Key, "?")), codeSpan(cmp.Or(p.Text, "?")), codeSpan(p.Variant), codeSpan(p.File))
	}
}
