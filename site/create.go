package site

import (
	"crypto/rand"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/readback-lab/readback/content"
	"github.com/readback-lab/readback/site/internal/course"
)

//go:embed starter
var starter embed.FS

var idSetting = regexp.MustCompile(`(?m)^id: .*$`)

// Create writes a small course into folder or, if full, the built-in one.
func Create(folder string, full bool) error {
	entries, _ := os.ReadDir(folder) // if it cannot be read, writing will say why
	for _, entry := range entries {
		if !course.Ignored(entry.Name()) {
			return fmt.Errorf("%s: this folder already holds %s; name a new or empty one", folder, entry.Name())
		}
	}
	files, _ := fs.Sub(starter, "starter") // the name is valid
	if full {
		files = content.FS
	}
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(name) == ".go" {
			return err
		}
		target := filepath.Join(folder, filepath.FromSlash(name))
		if entry.IsDir() {
			return os.MkdirAll(target, 0o755)
		}
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		if name == "course.yaml" {
			// Two new courses on one host must not share their students' work.
			data = idSetting.ReplaceAll(data, []byte("id: course-"+strings.ToLower(rand.Text()[:8])))
		}
		return os.WriteFile(target, data, 0o644)
	})
}
