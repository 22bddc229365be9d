// Package browsertest uses built sites in Chromium as a student would. Each
// feature adds a test file here, so that all share one browser and one build.
package browsertest

import (
	"io/fs"
	"mime"
	"net/http"
	"net/http/httptest"
	"path"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/readback-lab/readback/content"
	"github.com/readback-lab/readback/site"
)

// Files is a built site.
type Files map[string][]byte

var builtIn = sync.OnceValues(func() (map[string][]byte, error) { return site.FromFS(content.FS).Render("") })

// BuiltIn serves the built-in course under a sub-path, and returns the URL of
// its top, which ends in a slash.
func BuiltIn(t testing.TB) string {
	t.Helper()
	return Host(t, "/course/", BuiltInFiles(t))
}

// BuiltInFiles is built once, and must not be changed.
func BuiltInFiles(t testing.TB) Files {
	t.Helper()
	chromium(t)
	files, err := builtIn()
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// Fixture is BuiltIn for a course given as file names and their text.
func Fixture(t testing.TB, course map[string]string) string {
	t.Helper()
	return Host(t, "/course/", Build(t, course))
}

// Build renders a course given as file names and their text.
func Build(t testing.TB, course map[string]string) Files {
	t.Helper()
	chromium(t)
	folder := fstest.MapFS{}
	for name, text := range course {
		folder[name] = &fstest.MapFile{Data: []byte(text), Mode: fs.ModePerm}
	}
	files, err := site.FromFS(folder).Render("")
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// Host serves a site at prefix until the test ends, and returns its URL.
func Host(t testing.TB, prefix string, site http.Handler) string {
	t.Helper()
	server := httptest.NewServer(http.StripPrefix(prefix, site))
	t.Cleanup(server.Close)
	return server.URL + prefix
}

// ServeHTTP is the plainest of hosts: it compresses nothing, and knows only the
// types of pages, scripts, styles and pictures.
func (f Files) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := r.URL.Path
	if name == "" || strings.HasSuffix(name, "/") {
		name += "index.html"
	}
	data, ok := f[name]
	if !ok {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	switch extension := path.Ext(name); extension {
	case ".html", ".js", ".css", ".svg":
		w.Header().Set("Content-Type", mime.TypeByExtension(extension))
	}
	_, _ = w.Write(data) // the page has gone
}
