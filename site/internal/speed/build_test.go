package speed

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// hugoSite gives a lesson what ours has: a title, a table of contents, its text
// and its neighbours. Hugo is spared feeds, a site map, tags and a search index.
var hugoSite = map[string]string{
	"hugo.toml": "disableKinds = ['taxonomy', 'term', 'rss', 'sitemap']\nuglyURLs = true\n[markup.highlight]\nnoClasses = false\n",
	"layouts/_default/single.html": `<!doctype html><title>{{.Title}}</title><h1>{{.Title}}</h1>{{.TableOfContents}}{{.Content}}` +
		`{{with .Prev}}<a href="{{.RelPermalink}}">{{.Title}}</a>{{end}}{{with .Next}}<a href="{{.RelPermalink}}">{{.Title}}</a>{{end}}`,
	"layouts/index.html": `<!doctype html>{{range .Site.RegularPages}}<a href="{{.RelPermalink}}">{{.Title}}</a>{{end}}`,
}

func lessonName(number int) string { return fmt.Sprintf("lesson-%d", number) }
func lastWords(number int) string  { return fmt.Sprintf("Here ends lesson %d.", number) }

// lesson has 1,200 words under six headings, with emphasis, code, lists and links.
func lesson(draw *rand.Rand, vocabulary []string, number int) string {
	words := func(count int) string {
		chosen := make([]string, count)
		for i := range chosen {
			// As in real prose, a few words are common and most are rare.
			chosen[i] = vocabulary[draw.IntN(1+draw.IntN(1+draw.IntN(len(vocabulary))))]
		}
		return strings.Join(chosen, " ")
	}
	text := fmt.Sprintf("---\ntitle: Lesson %d\n---\n", number)
	for range 6 {
		text += fmt.Sprintf("\n## %s\n\n%s *%s* %s.\n\n%s `%s` %s.\n\n- %s\n- %s\n\n%s [%s](https://example.org/).\n",
			words(3), words(30), words(2), words(30), words(30), words(1), words(30), words(10), words(10), words(52), words(2))
	}
	return text + "\n" + lastWords(number) + "\n"
}

// writeCourse makes a Hugo site, whose content folder is also a course.
func writeCourse(b *testing.B, lessons int) string {
	b.Helper()
	folder := b.TempDir()
	write := func(name, text string) {
		check(b, os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o755))
		check(b, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644))
	}
	for name, text := range hugoSite {
		write(name, text)
	}
	draw := rand.New(rand.NewPCG(2, 2))
	vocabulary := make([]string, 10_000)
	for i := range vocabulary {
		for range 2 + draw.IntN(8) {
			vocabulary[i] += string(rune('a' + draw.IntN(26)))
		}
	}
	for number := 1; number <= lessons; number++ {
		write("content/"+lessonName(number)+".md", lesson(draw, vocabulary, number))
	}
	return folder
}

func BenchmarkBuild(b *testing.B) {
	hugo := program(b, "hugo", "install Hugo from conda-forge or Debian")
	// The command's last argument, which this adds, is a new output folder.
	build := func(lessons int, name string, arguments ...string) func() time.Duration {
		return func() time.Duration {
			out := b.TempDir()
			_, took := run(b, name, append(arguments, out)...)
			for number := 1; number <= lessons; number++ {
				page, err := os.ReadFile(filepath.Join(out, lessonName(number)+".html"))
				if err != nil || !bytes.Contains(page, []byte(lastWords(number))) || bytes.Count(page, []byte("<em>")) != 6 {
					b.Fatalf("%s did not build the whole of lesson %d (%v)", name, number, err)
				}
			}
			return took
		}
	}
	small, large := writeCourse(b, 100), writeCourse(b, 1000)
	times := race(
		build(1000, readback(b), "build", filepath.Join(large, "content"), "--out"),
		build(1000, hugo, "--source", large, "--destination"),
		build(100, readback(b), "build", filepath.Join(small, "content"), "--out"))
	version, _ := run(b, hugo, "version")
	release, _, _ := strings.Cut(strings.Fields(string(version))[1], "+")
	release, _, _ = strings.Cut(release, "-")
	faster("Building 1,000 lessons of 1,200 words", times[0], "Hugo "+release, times[1], 1)
	scales("1,000 lessons against 100", times[0], times[2])
}
