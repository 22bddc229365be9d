package course

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/a-h/templ"

	"github.com/readback-lab/readback/internal/source"
)

// A sample block asks the course for whatever its attributes name.
type sample struct {
	prose Prose
	file  string
}

func (s *sample) View() templ.Component { return s.prose }

func sampleReader(runs *atomic.Int32) *Reader {
	return &Reader{Reserved: []string{"card.html"}, Syntax: Syntax{Blocks: map[string]func(*Fence) Block{
		"sample": func(f *Fence) Block {
			runs.Add(1)
			s := &sample{prose: f.At(f.Line + 1).Markdown(f.Body)}
			if name := f.Attribute("scenario"); name != "" {
				f.Scenario(name)
			}
			if name := f.Attribute("solution"); name != "" {
				s.file, _ = f.ReadSecret(name)
			}
			return s
		},
	}}}
}

// files is a course folder, in which three apostrophes stand for a fence.
type files map[string]string

func (f files) fs() fstest.MapFS {
	folder := fstest.MapFS{}
	for name, text := range f {
		folder[name] = &fstest.MapFile{Data: []byte(strings.ReplaceAll(text, "'''", "```"))}
	}
	return folder
}

func (f files) read() *Course { return sampleReader(new(atomic.Int32)).Read(f.fs(), "notes", "") }

func (f files) clean(t *testing.T) *Course {
	t.Helper()
	c := f.read()
	if len(c.Problems) > 0 {
		t.Fatal(c.Problems)
	}
	return c
}

// wantProblems takes each as "file:line: a part of its message".
func wantProblems(t *testing.T, got []source.Problem, want ...string) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("got %d, want %d: %+v", len(got), len(want), got)
	}
	for i, problem := range got {
		place, part, _ := strings.Cut(want[i], ": ")
		if fmt.Sprintf("%s:%d", problem.File, problem.Line) != place || !strings.Contains(problem.Message, part) {
			t.Errorf("got %q, want %q", problem, want[i])
		}
	}
}

func wantHTML(t *testing.T, page *Page, parts ...string) {
	t.Helper()
	html := strings.Join(page.Prose, "")
	for _, part := range parts {
		if !strings.Contains(html, part) {
			t.Errorf("%s has no %s in:\n%s", page.File, part, html)
		}
	}
}
