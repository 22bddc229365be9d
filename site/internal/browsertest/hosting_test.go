package browsertest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/readback-lab/readback/site"
	"github.com/readback-lab/readback/site/internal/blocks"
)

const hostedLesson = "# Hosted\n\n```demo\nscenario: pallet\ncontrollers: [closed-loop]\n```\n\n" +
	"```check id=kept\nWhich? See [the intro](/intro).\n\n- [x] This one\n  > Well chosen.\n- [ ] The other\n  > No.\n```\n"

func hostedSite(t *testing.T) Files {
	t.Helper()
	return Build(t, map[string]string{"part/lesson.md": hostedLesson, "intro.md": "# Intro\n\nStill inside the site."})
}

func onDisk(t *testing.T, files Files) string {
	t.Helper()
	folder, copied := filepath.Join(t.TempDir(), "my site #1"), fstest.MapFS{}
	for name, data := range files {
		copied[name] = &fstest.MapFile{Data: data}
	}
	if err := os.CopyFS(folder, copied); err != nil {
		t.Fatal(err)
	}
	return fileURL(folder) + "/"
}

func TestOneFolderWorksOnEveryHost(t *testing.T) {
	files := hostedSite(t)
	for name, top := range map[string]string{
		"root": Host(t, "/", files), "sub-path": Host(t, "/~a b/2027/course/", files), "disk": onDisk(t, files),
	} {
		t.Run(name, func(t *testing.T) {
			p := Open(t, top+"part/lesson.html")
			p.WaitLive()
			inline := slices.ContainsFunc(p.Requests(), func(url string) bool { return strings.Contains(url, "-inline.") })
			if inline != (name == "disk") {
				t.Errorf("loaded the base64 runtime: %t", inline)
			}
			p.SeeNo("its own tab")
			p.Click("link", "the intro")
			p.See("Still inside the site")

			p.Go(top + "part/lesson.demo-1.html")
			p.WaitLive()
			p.SeeNo("Which?")
		})
	}
}

// The starter shows every kind of block.
func TestEveryKindOfBlockStandsAloneOnDisk(t *testing.T) {
	p := Blank(t)
	files, err := site.FromFS(os.DirFS("../../starter")).Render("")
	if err != nil {
		t.Fatal(err)
	}
	top, seen := onDisk(t, files), 0
	for address := range files {
		if strings.HasSuffix(address, ".html") && strings.Count(address, ".") == 2 {
			p.Go(top + address)
			p.WaitFor(`document.querySelectorAll(".activity").length === 1 && document.querySelector(".activity").innerText`)
			seen++
		}
	}
	if seen < len(blocks.Syntax.Blocks) {
		t.Errorf("only %d blocks have pages of their own", seen)
	}

	// An exercise loads the second runtime.
	p.Go(top + "3-an-exercise.look-again.html")
	p.Click("button", "Run")
	p.See("Not yet:")
}

// framing serves a page of another site, whose frames get storage of their own.
func framing(t *testing.T, frame string) *Page {
	t.Helper()
	top := Host(t, "/", Files{"index.html": []byte(`<link rel="icon" href="data:,"><iframe width="900" height="800" ` + frame + `></iframe>`)})
	return Open(t, strings.Replace(top, "127.0.0.1", "localhost", 1)).Frame()
}

func TestAFramedLessonContinuesInItsOwnTab(t *testing.T) {
	lesson := Host(t, "/course/", hostedSite(t)) + "part/lesson.html"
	framed := framing(t, `src="`+lesson+`"`)
	framed.WaitLive()
	framed.Within("#kept").Click("radio", "This one")
	framed.Within("#kept").Click("button", "Check")
	framed.See("Well chosen")

	tab := framed.NewTab(lesson)
	if Eval[bool](tab, `Object.keys(localStorage).some((key) => key.endsWith("#kept"))`) {
		t.Fatal("the frame shares the tab's storage, so this test shows nothing")
	}
	framed.Fill("textbox", "Your notes", "written in the frame")
	tab.Fill("textbox", "Your notes", "written in a tab")
	own := framed.ClickToOpen("button", "Continue in its own tab")
	own.See("Well chosen")
	own.WaitFor(`["in the frame", "in a tab"].every((note) => Object.values(localStorage).join().includes(note))`)
}

func TestADemoRunsInASandboxedFrame(t *testing.T) {
	demo := Host(t, "/course/", hostedSite(t)) + "part/lesson.demo-1.html"
	framing(t, `sandbox="allow-scripts" src="`+demo+`"`).WaitLive()
}

func TestCourseSettingsDressThePages(t *testing.T) {
	p := Open(t, Fixture(t, map[string]string{
		"course.yaml": "title: Mon cours\nlanguage: fr\naccent: '#ff0'\nlogo: logo.svg\nstylesheet: extra.css",
		"logo.svg":    `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>`,
		"extra.css":   "h1 { font-size: 7px; background: url(logo.svg) }", "part/a.md": "[A link](a.md)",
	})+"part/a.html")
	p.See("Mon cours")
	p.WaitFor(`document.documentElement.lang === "fr" && document.querySelector(".brand img").naturalWidth === 9`)
	p.WaitFor(`getComputedStyle(document.querySelector("h1")).fontSize === "7px"`)
	// Yellow keeps its hue, and is darkened until it can be read on a light page.
	for scheme, want := range map[string]string{"light": "lch(40 ", "dark": "lch(97."} {
		p.Prefer("prefers-color-scheme", scheme)
		if got := Eval[string](p, `getComputedStyle(document.querySelector(".prose a")).color`); !strings.HasPrefix(got, want) {
			t.Errorf("the %s accent is %s", scheme, got)
		}
	}
}
