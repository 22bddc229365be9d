package gradebook

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/readback-lab/readback/kernel/card"
	"github.com/readback-lab/readback/kernel/lab"
	"github.com/readback-lab/readback/site/internal/blocks"
	"github.com/readback-lab/readback/site/internal/course"
)

// Reserved lists the tool pages, which built-in lessons link to.
var Reserved []string

func read(files fs.FS) *course.Course {
	return (&course.Reader{Syntax: blocks.Syntax, Reserved: Reserved}).Read(files, "", "")
}

var sampleCourse = sync.OnceValue(func() *course.Course { return read(os.DirFS("testdata/course")) })

func must[Value any](value Value, err error) Value {
	if err != nil {
		panic(err)
	}
	return value
}

// sample earns all 12 points of the sample course's Week 1.
var sample = string(must(os.ReadFile("testdata/hand-in-format-1.json")))

// edited is the sample with each old text replaced by the new one after it.
func edited(oldNew ...string) string { return strings.NewReplacer(oldNew...).Replace(sample) }

func zipped(files map[string]string) string {
	var buffer bytes.Buffer
	archive := zip.NewWriter(&buffer)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		must(must(archive.Create(name)).Write([]byte(files[name])))
	}
	must(0, archive.Close())
	return buffer.String()
}

func saved(t testing.TB, files map[string]string) (folder string) {
	folder = t.TempDir()
	for name, text := range files {
		must(0, os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o755))
		must(0, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644))
	}
	return folder
}

func graded(t testing.TB, c *course.Course, assignment string, seed int, path string) *Class {
	t.Helper()
	if len(c.Problems) > 0 {
		t.Fatal(c.Problems)
	}
	class := must(Gather(c, assignment, must(Collect([]string{path}))))
	must(0, class.Mark(t.Context(), seed, nil))
	return class
}

func weekOne(t *testing.T, files map[string]string) *Class {
	t.Helper()
	return graded(t, sampleCourse(), "Week 1", 0, saved(t, files))
}

func csvOf(class *Class) string {
	var text strings.Builder
	must(0, class.WriteCSV(&text))
	return text.String()
}

// generated is student n's hand-in for a course's first assignment, with the
// points that it deserves. A quarter of its work is wrong, and no two students'
// code is the same.
func generated(c *course.Course, n int) (file string, points int) {
	a := c.Assignments[0]
	work := map[string]lab.Work{}
	for i, item := range a.Items {
		w, earns := lab.Work{Fingerprint: item.Task.Fingerprint}, (n+i)%4 > 0
		switch block := item.Activity.Block.(type) {
		case *blocks.Exercise:
			w.Code = fmt.Sprintf("%s\n# %d\n", map[bool]string{true: block.Solution, false: block.Starter}[earns], n)
		case *blocks.Card:
			filled := card.New("A kettle")
			filled.Answers[card.Sections()[0].Questions[0].ID] = card.Answer{Text: "Boils water."}
			w.Card, earns = must(json.Marshal(filled)), true
		case *blocks.Question:
			switch key := block.Key; {
			case key.Kind == "reflect":
				w.Last, earns = []string{strings.Repeat("It looks again. ", 30)}, true
			case key.Kind == "typed":
				exact, _, _ := strings.Cut(key.Right[0], "±")
				w.Last, earns = []string{exact}, true
			case key.Kind == "choice" && !earns:
				w.Last = []string{key.Options[(slices.Index(key.Options, key.Right[0])+1)%len(key.Options)]}
			default:
				w.Last, earns = key.Right, true
			}
			w.First = w.Last
		}
		if work[item.Task.ID] = w; earns {
			points += item.Task.Points
		}
	}
	return string(must(json.Marshal(struct {
		Readback string `json:"readback"`
		Format   int    `json:"format"`
		HandIn
	}{"hand-in", 1, HandIn{c.ID, a.Name, fmt.Sprint("Student ", n), fmt.Sprintf("s%04d", n), time.Unix(1e9, 0), work, nil, nil}}))), points
}
