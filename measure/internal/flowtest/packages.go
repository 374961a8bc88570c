package flowtest

import (
	"crypto/sha256"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"github.com/prettyplay/prettyplay/internal/safefile"
)

const esbuild = "esbuild@0.28.2"

//go:embed bundle.mjs
var bundler string

// Packages are the npm packages of one file. They and the bundles made from
// them are kept under .tools/npm, in a folder named after the list.
type Packages struct {
	dir func() (string, error)
}

// NewPackages installs nothing until the packages are needed.
func NewPackages(names []string) *Packages {
	return &Packages{sync.OnceValues(func() (string, error) { return install(append([]string{esbuild}, names...)) })}
}

// Install installs the packages now, so that no page has to wait for it.
func (p *Packages) Install() error {
	_, err := p.dir()
	return err
}

func install(names []string) (string, error) {
	module, err := output(exec.Command("go", "env", "GOMOD"))
	if err != nil {
		return "", err
	}
	root := filepath.Join(filepath.Dir(strings.TrimSpace(module)), ".tools", "npm")
	dir := filepath.Join(root, digest(names...))
	if exists(dir) {
		return dir, nil
	}
	if err := os.MkdirAll(root, 0o755); err != nil {
		return "", err
	}
	draft, err := os.MkdirTemp(root, "draft")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(draft)
	args := []string{"install", "--no-audit", "--no-fund", "--ignore-scripts", "--legacy-peer-deps", "--prefix", draft}
	if _, err := output(exec.Command("npm", append(args, names...)...)); err != nil {
		return "", err
	}
	// Another process may have installed the same list meanwhile.
	if err := os.Rename(draft, dir); err != nil && !exists(dir) {
		return "", err
	}
	return dir, nil
}

func (p *Packages) bundle(source, loader string) (string, error) {
	dir, err := p.dir()
	if err != nil {
		return "", err
	}
	kept := filepath.Join(dir, digest(bundler, loader, source)+".js")
	if code, err := os.ReadFile(kept); err == nil {
		return string(code), nil
	}
	cmd := exec.Command("node", "--input-type=module", "--eval", bundler, loader)
	cmd.Dir, cmd.Stdin = dir, strings.NewReader(source)
	code, err := output(cmd)
	if err != nil {
		return "", err
	}
	return code, safefile.Write(kept, []byte(code))
}

func output(cmd *exec.Cmd) (string, error) {
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return "", fmt.Errorf("%s: %w\n%s", cmd.Args[0], err, exit.Stderr)
	}
	return string(out), err
}

func digest(parts ...string) string {
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.Join(parts, "\x00"))))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
