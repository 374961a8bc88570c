package flowtest

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/prettyplay/prettyplay/internal/script"
)

// reformat rewrites each step file under root in another style.
func reformat(root string) error {
	return filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".js" {
			return err
		}
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		code := string(data)
		for _, l := range slices.Backward(script.OutlineOf(code).Literals) {
			if l.Kind == script.StringLiteral {
				code = code[:l.Start] + strconv.Quote(l.Text) + code[l.End:]
			}
		}
		return os.WriteFile(path, []byte(strings.NewReplacer(";\n  ", "\n\t", ";\n", "\n", "\n  ", "\n\t").Replace(code)), 0o600)
	})
}
