// Package preview serves a course from memory, and rebuilds it when it is saved.
package preview

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"io"
	"maps"
	"net"
	"net/http"
	"net/url"
	"path"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/readback-lab/readback/site/internal/assets"
)

// A state is the outcome of the latest build, as pages are told it.
type state struct {
	// Build names the last build that succeeded.
	Build string `json:"build"`
	// Error is empty unless a later one failed.
	Error string `json:"error"`
}

type server struct {
	build func() (map[string][]byte, error)
	log   io.Writer
	// client is the script and stylesheet that make a page follow the state.
	client *assets.Bundled

	mutex sync.Mutex
	files map[string][]byte
	state state
}

// Serve answers on listener until ctx ends, and calls build again whenever
// something in folder changes. An empty folder is not watched.
func Serve(ctx context.Context, listener net.Listener, folder string, log io.Writer, build func() (map[string][]byte, error)) error {
	client, err := assets.Link("preview", `import "./preview/main.ts";`, `@import "./preview/style.css";`)
	if err != nil {
		return err
	}
	s := &server{build: build, log: log, client: client}
	var changes <-chan struct{}
	if folder != "" {
		if changes, err = watch(ctx, folder); err != nil {
			return err
		}
	}
	s.rebuild()
	httpServer := &http.Server{Handler: s, ReadHeaderTimeout: time.Minute}
	go func() {
		for {
			select {
			case <-changes:
				s.rebuild()
			case <-ctx.Done():
				_ = httpServer.Close() // Serve returns, and nothing is left to save
				return
			}
		}
	}()
	fmt.Fprintf(log, "Serving at http://%s/ (Ctrl+C stops)\n", listener.Addr())
	if err := httpServer.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func (s *server) rebuild() {
	files, err := s.build()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if err != nil {
		s.state.Error = err.Error()
		fmt.Fprintln(s.log, err)
		return
	}
	if s.state.Error != "" {
		fmt.Fprintln(s.log, "The course builds again.")
	}
	s.state.Error = ""
	if !maps.EqualFunc(files, s.files, bytes.Equal) {
		s.files, s.state.Build = files, strconv.FormatInt(time.Now().UnixNano(), 36)
	}
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if !isLoopback(r.Host) {
		http.Error(w, "The preview answers only at localhost.", http.StatusForbidden)
		return
	}
	s.mutex.Lock()
	files, now := s.files, s.state
	s.mutex.Unlock()

	w.Header().Set("Cache-Control", "no-store")
	name := strings.TrimPrefix(r.URL.Path, "/")
	if name == ".preview" {
		_ = json.NewEncoder(w).Encode(now) // the page asks again
		return
	}
	if name == "" || strings.HasSuffix(name, "/") {
		name += "index.html"
	}
	data, found := files[name]
	if !found {
		data, found = s.client.Files[name]
	}
	switch {
	case !found:
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		status := http.StatusNotFound
		if now.Error != "" {
			status = http.StatusInternalServerError
		}
		w.WriteHeader(status)
		_, _ = w.Write(s.follow(fmt.Appendf(nil, missingPage, html.EscapeString(now.Error)), now)) // the browser has gone
		return
	case path.Ext(name) == ".html":
		data = s.follow(data, now)
	}
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
}

const missingPage = `<!DOCTYPE html><html lang="en"><head><title>No such page</title><link rel="icon" href="data:,"></head>` +
	`<body><h1>No such page</h1><p><a href="/">Go to the home page</a></p><pre>%s</pre></body></html>`

func (s *server) follow(page []byte, now state) []byte {
	tags := fmt.Appendf(nil, `<link rel="stylesheet" href="/%s"><script defer src="/%s" data-build="%s"></script></head>`,
		s.client.Stylesheet, s.client.Script, now.Build)
	return bytes.Replace(page, []byte("</head>"), tags, 1)
}

// isLoopback keeps a site whose name resolves here from reading an unpublished course.
func isLoopback(hostPort string) bool {
	host := (&url.URL{Host: hostPort}).Hostname()
	return host == "localhost" || net.ParseIP(host).IsLoopback()
}
