package assets

import (
	"io/fs"
	"path"
	"strings"

	"github.com/readback-lab/readback/static"
)

// A Notice is the licence of code that a site ships.
type Notice struct {
	// Name is the module's path, or "Go".
	Name, Text string
}

// Notices reads static/licences, where a file's first line is its Name.
func Notices() []Notice {
	entries, _ := fs.ReadDir(static.FS, "licences") // embedded, so it cannot fail
	notices := make([]Notice, len(entries))
	for i, entry := range entries {
		name, text, _ := strings.Cut(string(embedded(path.Join("licences", entry.Name()))), "\n\n")
		notices[i] = Notice{name, text}
	}
	return notices
}

// Icon is the favicon of a course without a logo.
func Icon() []byte { return embedded("theme/icon.svg") }

func embedded(name string) []byte {
	data, _ := fs.ReadFile(static.FS, name) // embedded, so it cannot fail
	return data
}
