package course

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestLinksStayInsideTheSite(t *testing.T) {
	picture := "../" + HashedAddress("a b.png", []byte("picture"))
	for written, want := range map[string]string{
		"../my%20lesson.md": "../my-lesson.html", "<../my lesson.md>": "../my-lesson.html",
		"../why?.md": "../why.html", "../why%3F.md": "../why.html", "../100%.md": "../100.html",
		"/intro": "../intro.html", "/intro/": "../intro.html", "/intro.html": "../intro.html", "/intro.md?plain=1": "../intro.html",
		"/intro#Été": "../intro.html#%C3%A9t%C3%A9", "/intro#%C3%A9t%C3%A9": "../intro.html#%C3%A9t%C3%A9",
		"/": "../index.html", "/card": "../card.html", "/card#any": "../card.html#any", "#here": "#here",
		"../caf\u00e9.md": "../caf%C3%A9.html", "img/a%20b.png": picture, `img\a%20b.png`: picture, "/part/img/a%20b.png?raw=true": picture,
		"https://example.org/a?b=c": "https://example.org/a?b=c", "mailto:a@example.org": "mailto:a@example.org", "javascript:alert(1)": "",
	} {
		c := files{
			"part/a.md": "## Here\n[link](" + written + ")", "part/img/a b.png": "picture",
			"intro.md": "## Été", "my lesson.md": "", "why?.md": "", "100%.md": "", "cafe\u0301.md": "",
		}.clean(t)
		wantHTML(t, c.Lessons[4], `href="`+want+`"`)
	}
}

func TestPublishesOnlyWhatIsLinked(t *testing.T) {
	folder := files{
		"a.md":        "![](a.png)\n\n'''sample solution=answer.star\n[notes](notes.pdf)\n'''\n",
		"course.yaml": "logo: logo.svg\nstylesheet: css/extra.css", "css/extra.css": "a{background:url('../b.png')}",
		"a.png": "a", "b.png": "b", "logo.svg": "logo", "notes.pdf": "notes", "answer.star": "answer", "grades.csv": "grades",
	}
	var got []string
	for data := range maps.Values(folder.clean(t).Files) {
		got = append(got, string(data))
	}
	slices.Sort(got)
	stylesheet := `a{background:url("` + strings.TrimPrefix(HashedAddress("b.png", []byte("b")), "assets/") + `")}`
	if want := []string{"a", stylesheet, "b", "logo", "notes"}; !slices.Equal(got, want) {
		t.Errorf("published %q", got)
	}
	folder["b.md"] = "\n[peek](answer.star)"
	wantProblems(t, folder.read().Problems, "b.md:2: is a solution")
}

func TestRawHTML(t *testing.T) {
	folder := files{"a.md": "<!-- the answer -->\n\nPress <kbd>A</kbd>.\n\n<p id=\"x\" style=\"a\">\n<img src=\"a.png\"></p>\n\n[x](#x)", "a.png": "a"}
	dropped := folder.read()
	wantProblems(t, dropped.Warnings, "a.md:3: html: true", "a.md:5: html: true")
	if html := dropped.Lessons[0].Prose[0]; !strings.HasPrefix(html, "<p>Press A.</p>\n<p><a") {
		t.Errorf("got %q", html)
	}
	folder["course.yaml"] = "html: true"
	kept := folder.clean(t)
	wantProblems(t, kept.Warnings, "a.md:5: ignores style")
	wantHTML(t, kept.Lessons[0], "<kbd>A</kbd>", `<img src="`+HashedAddress("a.png", []byte("a")))
	if strings.Contains(kept.Lessons[0].Prose[0], "answer") {
		t.Error("a comment was published")
	}
}

func TestRemoteImagesBecomeLinks(t *testing.T) {
	c := files{"a.md": "![a <chart>](https://example.org/a.png)\n[![badge](//example.org/b.svg)](https://example.org/)"}.clean(t)
	wantHTML(t, c.Lessons[0], `<a href="https://example.org/a.png">a</a>`, `<a href="https://example.org/">badge</a>`)
}

func TestRendersGitHubMarkdown(t *testing.T) {
	c := files{"a.md": "|a|\n|-:|\n|~~b~~|\n\n- [x] done\n\n'''python\nif a < 1: pass\n'''\n\n'''unheard-of\n<b>\n'''"}.clean(t)
	wantHTML(t, c.Lessons[0], `<td align="right"><del>b</del>`, `checked aria-label="Done"`, `<span class="code-keyword">if</span> a &lt; `, "<code>&lt;b&gt;")
}
