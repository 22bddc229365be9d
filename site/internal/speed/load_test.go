package speed

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"os"
	"path"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"

	"github.com/readback-lab/readback/site/internal/browsertest"
)

const firstLesson = "01-two-couriers.html"

// pyodideSite is a page that starts Pyodide as `python`. Unlike our site it has
// a good host, which compresses everything and knows every type.
type pyodideSite browsertest.Files

func newPyodideSite(b *testing.B) pyodideSite {
	b.Helper()
	const folder = "testdata/node_modules/pyodide/"
	files := pyodideSite{"index.html": []byte(`<link rel="icon" href="data:,"><script src="pyodide.js"></script><script>
		self.python = loadPyodide().then((python) => {
			if (python.runPython("6 * 7") === 42) performance.mark("answered");
			return python;
		})</script>`)}
	for _, name := range []string{"pyodide.js", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip"} {
		var err error
		files[name], err = os.ReadFile(folder + name)
		check(b, err)
	}
	for name, data := range files {
		var packed bytes.Buffer
		writer := gzip.NewWriter(&packed)
		_, err := writer.Write(data)
		check(b, errors.Join(err, writer.Close()))
		files[name] = packed.Bytes()
	}
	return files
}

func (s pyodideSite) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Encoding", "gzip")
	w.Header().Set("Content-Type", mime.TypeByExtension(path.Ext(r.URL.Path)))
	_, _ = w.Write(s[r.URL.Path]) // the page has gone
}

func openPyodide(b *testing.B, site pyodideSite) (p *browsertest.Page, top, version string) {
	b.Helper()
	top = browsertest.Host(b, "/", site)
	p = browsertest.Open(b, top+"index.html")
	return p, top, "Pyodide " + browsertest.Eval[string](p, "python.then((python) => python.version)")
}

// fetched adds up the files that a page asked for: the runtime's, and the rest.
func fetched(p *browsertest.Page, top string, files map[string][]byte) (runtime, rest float64) {
	for _, request := range p.Requests() {
		name := strings.TrimPrefix(request, top)
		if base := path.Base(name); strings.HasPrefix(base, "runtime-") || strings.HasPrefix(base, "worker") {
			runtime += float64(len(files[name]))
		} else {
			rest += float64(len(files[name]))
		}
	}
	return runtime, rest
}

func BenchmarkBytes(b *testing.B) {
	top := browsertest.BuiltIn(b)
	p := browsertest.Open(b, top+firstLesson)
	p.WaitLive()
	// Whatever loads only once it is on screen counts too.
	browsertest.Eval[any](p, `(async () => {
		for (let y = 0; y < document.body.scrollHeight; y += innerHeight / 2) {
			scrollTo({top: y, behavior: "instant"});
			await new Promise((next) => setTimeout(next, 100));
		}
	})()`)
	runtime, page := fetched(p, top, browsertest.BuiltInFiles(b))
	if runtime == 0 {
		b.Fatalf("the runtime is not among %q", p.Requests())
	}
	site := newPyodideSite(b)
	peer, peerTop, version := openPyodide(b, site)
	_, pyodide := fetched(peer, peerTop, site)
	table = append(table,
		row{
			"First lesson with its runtime", fmt.Sprintf("%.3f MB", (runtime+page)/1e6),
			fmt.Sprintf("%s alone, gzipped: %.1f MB", version, pyodide/1e6), "at most 1.8 MB", runtime+page <= 1.8e6,
		},
		row{"First lesson before the runtime", fmt.Sprintf("%.1f KB", page/1e3), "", "at most 200 KB", page <= 200e3})
}

func BenchmarkLoad(b *testing.B) {
	const bytesPerSecond, latency = 9e6 / 8, 60
	cold := func(url, mark string) func() time.Duration {
		return func() time.Duration {
			p := browsertest.Blank(b)
			browsertest.Call(p, network.EmulateNetworkConditionsByRule, network.EmulateNetworkConditionsByRuleParams{
				MatchedNetworkConditions: []*network.Conditions{{Latency: latency, DownloadThroughput: bytesPerSecond, UploadThroughput: bytesPerSecond}},
			})
			p.Go(url)
			entry := fmt.Sprintf("performance.getEntriesByName(%q)[0]", mark)
			p.WaitFor(entry)
			defer p.Go("about:blank") // so that it takes no time from the next
			return milliseconds(browsertest.Eval[float64](p, entry+".startTime"))
		}
	}
	p, top, version := openPyodide(b, newPyodideSite(b))
	p.Go("about:blank")
	lesson, peer := browsertest.BuiltIn(b)+firstLesson, version+", first result"
	times := race(cold(lesson, "readback:playable"), cold(lesson, "readback:live"), cold(top+"index.html", "answered"))
	faster("Until Play works, at 9 Mbit/s and 60 ms", times[0], peer, times[2], 15)
	faster("Cold load at 9 Mbit/s and 60 ms", times[1], peer, times[2], 4)
}
