package course

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestOrdersAndNamesPages(t *testing.T) {
	c := files{
		"10-ten.md": "", "2-two.md": "# Second", "card.md": "", "my lesson.md": "", "my-lesson.md": "", "why?.md": "",
		"3-Part/b.md": "", "3-Part/README.md": "", "glossary.md": "---\nreference: true\n---\n",
		".drafts/x.md": "", "node_modules/x/README.md": "", "._2-two.md": "\x00",
	}.clean(t)
	var got []string
	for _, page := range c.Pages() {
		got = append(got, fmt.Sprintf("%d %s %s/%s", page.Number, page.Address, page.Part, page.Title))
	}
	want := []string{
		"0 index.html /Notes", "1 2-two.html /Second", "2 3-part/readme.html Part/README", "3 3-part/b.html Part/B",
		"4 10-ten.html /Ten", "5 card-1.html /Card", "6 my-lesson.html /My lesson", "7 my-lesson-1.html /My lesson",
		"8 why.html /Why?", "0 glossary.html /Glossary",
	}
	if !slices.Equal(got, want) || c.ID != "notes" {
		t.Errorf("course %s:\n%s", c.ID, strings.Join(got, "\n"))
	}
}

func TestReadsFilesAsEditorsSaveThem(t *testing.T) {
	clean := files{
		"course.yaml":      "title: Été\nid: x\n",
		"a.md":             "---\ntitle: 概要\nobjectives: [one]\n---\n\nText.\n\n```sample id=a scenario=s\nBody\n```\n",
		"scenarios/s.yaml": "world: grid\ngoal: [1, 1]\n",
	}
	for name, save := range map[string]func(string) string{
		"byte order mark": func(text string) string { return "\uFEFF" + text },
		"CRLF":            func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		"UTF-16": func(text string) string {
			saved, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
			return saved
		},
	} {
		saved := files{}
		for file, text := range clean {
			saved[file] = save(text)
		}
		if got := saved.clean(t); !reflect.DeepEqual(got, clean.clean(t)) || got.Lessons[0].Title != "概要" {
			t.Errorf("%s changes the course: %+v", name, got.Lessons[0])
		}
	}
}

func TestFrontMatter(t *testing.T) {
	for text, want := range map[string]string{
		"---\ntitle: A\ndate: 2020-01-01\ntags: [x]\nlayout: {a: b}\n---\nB": "A <p>B</p>",
		"\n--- \n\n# note\ntitle: 1984\n...\nB":                              "1984 <p>B</p>",
		"---\n---\nB":                                                        "Page <p>B</p>",
		"---\ntitle: A\n---":                                                 "A",
		"---\ntitle: A\n---\n# A\nB":                                         "A <p>B</p>",
		"---\ntitle: A\n---\n# C\n## D":                                      `A <h2 id="c">C</h2> <h3 id="d">D</h3>`,
		"---\nJust a rule\n\n---\nB":                                         "Page <hr> <p>Just a rule</p> <hr> <p>B</p>",
		"---\n# Slide\n\nWords.\n\n---\nB":                                   "Slide <hr> <p>Words.</p> <hr> <p>B</p>",
	} {
		page := files{"page.md": text}.clean(t).Lessons[0]
		if got := strings.Join(strings.Fields(page.Title+" "+page.Prose[0]), " "); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestHeadingsKeepTheirLetters(t *testing.T) {
	page := files{"a.md": "## Été\n## 概要\n## Recap\n## Recap\n## Search\n## ?\n## Mine\n## Own {#mine style=x}\n## Q\n'''sample id=q\n'''\n## `a_b` & *c*"}.clean(t).Lessons[0]
	var got []string
	for _, heading := range page.Headings {
		got = append(got, heading.ID)
	}
	if want := []string{"été", "概要", "recap", "recap-1", "search", "section", "mine-1", "mine", "q-1", "a_b--c"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	wantHTML(t, page, `<h2 id="mine">Own</h2>`)
}

func TestReportsEveryFaultInOnePass(t *testing.T) {
	wantProblems(t, files{
		"course.yaml": "titel: A\nlanguage: not a tag\naccent: #0b7568\nlogo: none.png\n",
		"a.md": strings.Join([]string{
			"---", "title: [A]", "---", "## Recap", "A paragraph",
			"[page](gone.md) and", "[anchor](#recp) and", "![image](gone.png)",
			"'''sample id=x scenario=palet", "", "[inside](b.md#none)", "'''",
			"'''sample id=x", "'''", "'''sample id=X", "'''", "'''sample id=a/b", "'''",
			"'''sample scenaro=calm", "'''", "'''sample scenario=bad", "never closed",
		}, "\n"),
		"b.md":               "[up](../secret.txt) \n[hidden](.env)\n![disk](C:\\Users\\a.png)",
		"c.md":               "---\ntitle: a: b\n---\n",
		"d.md":               "a\x00b",
		"e.md":               "+++\ntitle = 'A'\n+++\n",
		".env":               "secret",
		"scenarios/bad.yaml": "world: grid\ngoal: [7, 0]\n",
	}.read().Problems,
		"a.md:2: title: write text", "a.md:6: gone.md", `a.md:7: "recap"`, "a.md:8: gone.png", `a.md:9: "pallet"`, "a.md:11: into b.md",
		"a.md:13: already used", "a.md:15: only by case", "a.md:17: cannot be an id", `a.md:19: "scenario"`, "a.md:21: never closed",
		"b.md:1: outside the course", "b.md:2: hidden", "b.md:3: your own disk", "c.md:2: ",
		`course.yaml:1: "title"`, "course.yaml:2: language tag", "course.yaml:3: in quotes", "course.yaml:4: none.png",
		"d.md:1: UTF-8", "e.md:1: TOML", "scenarios/bad.yaml:2: goal",
	)
}

func TestWarnsOfSlipsThatMarkdownAllows(t *testing.T) {
	c := files{"a.md": "Text\n##\u00a0Heading\n'''sampel id=a\n'''\n'''python id=b\n'''\n'''Sample\u00a0id = \"c\"\n'''"}.clean(t)
	wantProblems(t, c.Warnings, "a.md:2: no-break space", `a.md:3: did you mean "sample"`)
	if activities := c.Lessons[0].Activities; len(activities) != 1 || activities[0].Key != "a#c" {
		t.Errorf("got %+v", activities)
	}
}

func TestRefusesPastItsLimits(t *testing.T) {
	aliases := "---\na0: &a0 [x, x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 10; i++ {
		aliases += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 10))
	}
	deep := strings.Repeat("f/", 17)
	wantProblems(t, files{
		"a.md": strings.Repeat("word ", maxTextBytes/5+1), "b.md": "\n" + strings.Repeat("> - ", 50_000), "c.md": aliases + "---\n",
		deep + "a.md": "",
	}.read().Problems, "a.md:0: larger than 2 MB", "b.md:2: nested more than 64", "c.md:6: aliases", strings.TrimSuffix(deep, "/")+":0: nested more than 16")
}

func TestRerunsOnlyTheBlocksThatChanged(t *testing.T) {
	var runs atomic.Int32
	reader := sampleReader(&runs)
	folder := files{
		"a.md":             "'''sample scenario=s\n'''\n'''sample solution=a.star\n'''\n'''sample\n![](a.png) [b](b.md#x)\n'''\n",
		"b.md":             "## X",
		"scenarios/s.yaml": "world: grid", "a.star": "1", "a.png": "1",
	}
	for _, step := range []struct {
		file, text string
		runs       int32
	}{
		{"b.md", "## X", 3},
		{"a.md", "New prose above.\n\n" + folder["a.md"], 0},
		{"scenarios/s.yaml", "world: grid # a comment", 0},
		{"scenarios/s.yaml", "world: grid\ngoal: [1, 1]", 1},
		{"a.star", "2", 1},
		{"a.png", "2", 1},
		{"b.md", "## Y", 0},
		{"scenarios/s.yaml", "world: gird", 1},
		{"a.md", strings.Replace(folder["a.md"], "'''\n", "Edited\n'''\n", 1), 1},
		{"scenarios/s.yaml", "world: grid", 1},
	} {
		folder[step.file] = step.text
		runs.Store(0)
		got := reader.Read(folder.fs(), "notes", "")
		if runs.Load() != step.runs || !reflect.DeepEqual(got, folder.read()) {
			t.Errorf("%s as %q reran %d blocks, want %d, and the course that a fresh reading gives", step.file, step.text, runs.Load(), step.runs)
		}
	}
}

func FuzzLesson(f *testing.F) {
	for _, seed := range []string{
		"---\ntitle: A\n---\n# A {#b}\n[a](#b) ![](/x.png?y#z)", "> '''sample id=“a b” x='\n> [a]: b\n", "- '''sample\n  <b id=a>\n  '''",
		"'''sample", "[![a](//b)](%zz) <!-- a", "|a|\n|-|\n|<i>|\n\n# ![](https://a)", "---\n: :\n---", "~~~sample\n~~~",
	} {
		f.Add(seed, true)
	}
	f.Fuzz(func(t *testing.T, text string, rawHTML bool) {
		c := files{"a.md": text, "course.yaml": fmt.Sprint("html: ", rawHTML)}.read()
		if page := c.Pages()[1]; len(c.Problems) == 0 && len(page.Prose) != len(page.Activities)+1 {
			t.Errorf("%d pieces of prose around %d activities", len(page.Prose), len(page.Activities))
		}
	})
}
