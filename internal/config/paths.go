package config

import (
	"os"
	"path/filepath"
)

// ModuleRoot returns the nearest folder with a go.mod, from the absolute path
// dir upwards, or "".
func ModuleRoot(dir string) string {
	for ; ; dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
}

// DefaultCachePath returns the folder under cacheRoot for the package at dir:
// none when the package has cacheRoot to itself, else the package's path in its
// module, so that equal test names in two packages cannot collide.
func DefaultCachePath(dir, cacheRoot string) string {
	if _, inside := within(dir, cacheRoot); inside {
		return ""
	}
	return PackagePath(dir)
}

// PackagePath returns the path of dir in its module, with forward slashes. It
// is "" for the module's root, and outside a module.
func PackagePath(dir string) string {
	rel, inside := within(ModuleRoot(dir), dir)
	if !inside || rel == "." {
		return ""
	}
	return filepath.ToSlash(rel)
}

func within(parent, path string) (rel string, inside bool) {
	rel, err := filepath.Rel(parent, path)
	return rel, err == nil && filepath.IsLocal(rel)
}

// ShortPath returns path from the working folder, if it lies there.
func ShortPath(path string) string {
	here, _ := os.Getwd() // without one, the path stays whole
	if rel, inside := within(here, path); inside {
		return rel
	}
	return path
}

// RelativePath returns the way from dir to path, with forward slashes.
func RelativePath(dir, path string) string {
	if rel, err := filepath.Rel(dir, path); err == nil {
		path = rel
	}
	return filepath.ToSlash(path)
}
