package browsertest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/chromedp/chromedp/kb"
)

func TestSearchesAnyScriptFromDisk(t *testing.T) {
	files := Build(t, map[string]string{
		"course.yaml": "html: true",
		"quiz.md":     studyLesson + "\n<details><summary>Hint</summary>\n\n## Folded\n\nUse a queue.\n\n</details>\n\n<!-- Tell nobody -->\n",
		"table.md":    "# Table\n\n```check id=sum\nAdd these.\n\n| Left | Right |\n|---|---|\n| 1 | 2 |\n\n- [x] Three\n- [ ] Four\n```\n",
		"loop.md":     exerciseLesson,
		"part/scripts.md": "# Scripts\n\n## Été\n\nLe **caf**é, die Straße, ΛΌΓΟΣ, İzmir, can’t, `<b>`.\n\n" +
			"## 概要\n\nループは毎回観\n測してから動く。\n\n## 中文\n\n智能体观察环境并获得反馈。\n\n## مقدمة\n\nالوَكِيلُ يراقب العالم. שָׁלוֹם\n\n" +
			"| No. | Term |\n|---|---|\n| 5 | Discount |\n",
	})
	disk := fstest.MapFS{}
	for name, data := range files {
		disk[name] = &fstest.MapFile{Data: data}
		if !strings.HasPrefix(name, "assets/search.") {
			continue
		}
		wantAll(t, data, "Why did it stop?", "Reach the dock.", "No. – Term · 5 – Discount", "Left – Right · 1 – 2")
		for _, secret := range []string{"looked again", "came later", "8.2", "nothing changes", "Authorise", "queue", "Folded", "nobody", "Plan again", "unpublished"} {
			if strings.Contains(string(data), secret) {
				t.Errorf("the index gives away %q", secret)
			}
		}
	}
	folder := t.TempDir()
	if err := os.CopyFS(folder, disk); err != nil {
		t.Fatal(err)
	}
	p := Open(t, "file://"+filepath.ToSlash(folder)+"/part/scripts.html")
	p.TabTo("searchbox", "Search")
	if slices.ContainsFunc(p.Requests(), func(url string) bool { return strings.Contains(url, "/search.") }) {
		t.Error("the index loaded before it was used")
	}
	results := p.Within(".search")
	for _, try := range [][3]string{
		{"CAFE", "Été", "café"},
		{"観測", "概要", "観測"},
		{"strasse", "Été", "Straße"},
		{"ﾙｰﾌﾟ", "概要", "ループ"},
		{"λογος", "Été", "ΛΌΓΟΣ"},
		{"观察反馈", "中文", "观察"},
		{"izmir ete", "Été", "İzmir"},
		{"الوكيل", "مقدمة", "الوَكِيلُ"},
		{"can't", "Été", "can’t"},
		{"שלום", "مقدمة", "שָׁלוֹם"},
		{"<b>", "Été", "<b>"},
	} {
		p.Fill("searchbox", "Search", try[0])
		results.See(try[1] + " Scripts")
		p.WaitFor(`document.querySelector(".search mark").textContent === ` + quote(try[2]))
	}
	p.Fill("searchbox", "Search", "café 観測")
	results.See("Nothing matches.")
	p.Press(kb.Escape)
	results.SeeNo("Nothing")
	p.Fill("searchbox", "Search", "反馈")
	results.See("1 section matches.")
	p.Press(kb.ArrowDown + kb.Enter)
	p.WaitFor(`document.querySelector(":target")?.id === "中文"`)
	results.SeeNo("matches")
	p.Fill("searchbox", "Search", "why stop")
	results.See("Why did it stop?")
	p.Press(kb.Enter)
	p.See("Its planner is weaker")
}
