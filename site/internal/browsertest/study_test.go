package browsertest

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp/kb"
)

const (
	markup     = `<img src=x onerror=alert(1)> *mine*`
	workStored = `JSON.stringify(Object.entries(localStorage).sort())`
	// A test answers the next confirmation by setting `sure`.
	answerConfirmations = `self.confirm = () => self.sure`
)

var studyLesson = strings.ReplaceAll(`# Quiz

~~~check id=why
Why did it stop?
`+weakerOption+lookedOption+`~~~

~~~check id=return
What is the return?
= 8.2
~~~

~~~order id=gate
Order the gate.
1. Parse
2. Authorise
~~~

~~~reflect id=worth
When is it not worth it?
> When nothing changes.
~~~
`, "~~~", "```")

func studyCourse() map[string]string {
	filler := strings.Repeat("Some prose.\n\n", 40)
	return map[string]string{
		"course.yaml": "id: study",
		"1-first.md":  studyLesson + "\n## Été\n\n" + filler + "## Later\n\n" + filler,
		"2-second.md": "# Second\n",
	}
}

func TestStudiesAcrossTabsEditsAndProfiles(t *testing.T) {
	var published atomic.Value
	course := studyCourse()
	published.Store(Build(t, course))
	top := Host(t, "/course/", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		published.Load().(Files).ServeHTTP(w, r)
	}))
	p := Open(t, top)
	p.SeeNo("Continue where you left off")
	p.Click("link", "Lesson 1")
	p.See("0 of 2 lessons complete")
	p.Within("#why").Click("radio", "Its planner is weaker")
	p.Within("#why").Click("button", "Check")
	p.Fill("textbox", "What is", "8.2")
	p.Press(kb.Enter)
	p.See("2 of 3 checks answered")
	p.See("0 of 2 lessons complete")
	p.Fill("textbox", "When is", "Reflected "+markup)
	p.TabTo("button", "Bookmark: Été")
	p.Press(kb.Enter)
	p.TabTo("textbox", "Your notes")
	p.Press("Noted " + markup)
	p.WaitFor(`localStorage["readback/study/place/last"].includes("later")`)

	other := p.NewTab(top)
	other.See("Continue where you left off Lesson 1: Quiz › Later")
	other.Click("link", "Continue where")
	other.WaitFor(`document.querySelector(":target")?.id === "later"`)
	other.Click("checkbox", "Mark complete")
	other.See("2 of 3 checks answered")
	p.See("1 of 2 lessons complete")
	other.Go(top)
	other.See("Continue where you left off Lesson 2: Second")
	other.See("✓ Marked complete 2 of 3 checks answered")

	course["1-first.md"] = strings.Replace(course["1-first.md"], "= 8.2", "= 8.3", 1)
	published.Store(Build(t, course))
	other.Go(top + "notebook.html")
	_, backup := other.Download("button", "Download a backup")

	fresh := Blank(t)
	fresh.BeforeLoad(answerConfirmations)
	fresh.Go(top + "notebook.html")
	fresh.See("Nothing here yet")
	fresh.Upload("renamed.txt", append([]byte("\ufeff"), backup...))
	for _, text := range []string{
		"Restored 7 items.", "1 of 2 lessons complete 1 of 3 checks answered", "Bookmark Été", "Notes Noted " + markup,
		"When is it not worth it? Reflected " + markup, "The question has changed since 8.2",
	} {
		fresh.See(text)
	}
	_, exported := fresh.Download("button", "Export as Markdown")
	wantAll(t, exported, "- 1 of 3 checks answered", "## Lesson 1: Quiz", `> Noted \<img src=x onerror=alert(1)\> \*mine\*`, "1-first.html#%C3%A9t%C3%A9")

	second := fresh.NewTab(top + "2-second.html")
	second.Fill("textbox", "Your notes", "Stays")
	fresh.Click("button", "Reset: Quiz")
	fresh.See("Notes Stays")
	fresh.See("Noted")
	Eval[any](fresh, `self.sure = true`)
	fresh.Click("button", "Reset: Quiz")
	fresh.See("0 of 2 lessons complete 0 of 3 checks answered")
	fresh.SeeNo("Lesson 1: Quiz")
	fresh.See("Notes Stays")
	Eval[any](fresh, `localStorage["readback/study-2/note/a"] = "another course"`)
	fresh.Click("button", "Reset everything")
	wantValue(t, fresh, `Object.values(localStorage)`, `["another course"]`)
	second.WaitFor(`document.querySelector("textarea").value === ""`)
}

func wantAll(t *testing.T, text []byte, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(string(text), part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func sampleBackup(t *testing.T) string {
	t.Helper()
	sample, err := os.ReadFile("testdata/backup-format-1.json")
	if err != nil {
		t.Fatal(err)
	}
	return string(sample)
}

func TestRestoreLosesNothing(t *testing.T) {
	sample, top := sampleBackup(t), Fixture(t, studyCourse())
	edited := func(old, replacement string) []byte { return []byte(strings.Replace(sample, old, replacement, 1)) }
	p := Open(t, top+"1-first.html")
	p.Fill("textbox", "Your notes", "Written at home")
	p.Go(top + "notebook.html")

	before := Eval[string](p, workStored)
	for i, bad := range []struct {
		file []byte
		why  string
	}{
		{[]byte(sample[:len(sample)/2]), "It is damaged, cut short"},
		{[]byte(`null`), "It is not a backup"},
		{edited(`"format": 1`, `"format": 2`), "It was saved by a newer version of the course (format 2)"},
		{edited(`"format": 1, "kind": "note"`, `"format": 3, "kind": "note"`), "This work was saved by a newer version of the course (format 3)"},
		{edited(`"study"`, `"<b>"`), "It belongs to another course, “<b>”"},
		{edited(`"Written on the train"`, `7`), "It is damaged, at note/1-first"},
		{edited(`"updated": 1000, "value": true`, `"value": true`), "This saved work is damaged"},
	} {
		p.Upload(fmt.Sprint(i), bad.file)
		p.See(fmt.Sprintf("%d was not restored. %s", i, bad.why))
	}
	Eval[any](p, `for (let size = 1 << 23; size >= 1; size >>= 1) try { localStorage.setItem(size, "x".repeat(size)) } catch {}`)
	p.Upload("backup.json", []byte(sample))
	p.See("no room to keep both versions")
	Eval[any](p, `for (let size = 1 << 23; size >= 1; size >>= 1) localStorage.removeItem(size)`)
	if after := Eval[string](p, workStored); after != before {
		t.Errorf("refused files changed the work from %s to %s", before, after)
	}

	p.Upload("backup.json", []byte(sample))
	for _, text := range []string{
		"Restored 6 items. 1 item differed", "Notes Written at home Notes Another version", "Written on the train", "Set aside once",
		"An old heading No longer in the course", "dropped (no longer in the course)", "Fog hides it", "s = \"```\"", "Card My kettle",
	} {
		p.See(text)
	}
	p.Upload("backup.json", []byte(sample))
	p.See("nothing newer")
	p.SeeNo("differed")
	p.Click("button", "Use this version")
	p.See("Notes Written on the train Notes Another version")
	p.See("Written at home")

	p.Upload("later.json", edited(`1000, "value": "Written on the train"`, `9000000000000, "value": "Written later"`))
	p.See("Notes Written later Notes Another version")
	_, exported := p.Download("button", "Export as Markdown")
	wantAll(t, exported, "> Written later", "> Written at home", "> Written on the train", "````\ns = \"```\"\n````", "[My kettle]", "\n#### ")

	Eval[any](p, `self.confirm = () => true`)
	p.Focus("button", "Discard: Notes")
	p.Press(kb.Enter)
	p.See("The version is discarded.")
	p.WaitFor(`(({top}) => top >= 0 && top < innerHeight)(document.activeElement.getBoundingClientRect()) &&
		document.activeElement.matches(".notebook-work :is(a, button, pre)")`)
}

func TestStudiesWithoutStorage(t *testing.T) {
	p := Blank(t)
	p.BeforeLoad(`Object.defineProperty(self, "localStorage", {get() { throw new DOMException("denied", "SecurityError") }})`)
	p.Go(Fixture(t, studyCourse()) + "1-first.html")
	p.Click("checkbox", "Mark complete")
	p.See("1 of 2 lessons complete")
	p.See("Your work is not being saved")
	p.Click("link", "Notebook")
	p.See("Nothing here yet")
	p.Upload("backup.json", []byte(sampleBackup(t)))
	p.See("could not save it all, so keep the file")
	p.See("Written on the train")
}

func TestLongCoursesCountEveryLessonAndKeepPagesSmall(t *testing.T) {
	lessons := func(count int) Files {
		course := map[string]string{"course.yaml": "id: long"}
		for i := range count {
			course[fmt.Sprintf("%03d.md", i)] = studyLesson
		}
		return Build(t, course)
	}
	short, long := lessons(30), lessons(90)
	if a, b := len(short["000.html"]), len(long["000.html"]); a != b {
		t.Errorf("a lesson has %d bytes among 30, and %d among 90", a, b)
	}
	top := Host(t, "/", long)
	p := Open(t, top+"089.html")
	p.Click("checkbox", "Mark complete")
	Eval[any](p, `localStorage["readback/long/complete/gone"] = localStorage["readback/long/complete/089"].replace("089", "gone")`)
	p.Go(top + "000.html")
	p.See("1 of 90 lessons complete")
}

func TestGoingBackShowsTheLatestWork(t *testing.T) {
	p := Open(t, Fixture(t, studyCourse())+"2-second.html")
	p.Fill("textbox", "Your notes", "Soon erased")
	Eval[any](p, `self.revived = true`)
	p.Click("link", "Notebook")
	p.See("Notes Soon erased")
	Eval[any](p, `self.confirm = () => true`)
	p.Click("button", "Reset everything")
	Eval[any](p, `history.back()`)
	p.WaitFor(`self.revived && document.querySelector("textarea").value === ""`)
}

func TestPrintsAHandout(t *testing.T) {
	p := Open(t, Fixture(t, map[string]string{"quiz.md": quizLesson})+"quiz.html")
	p.Fill("textbox", "When is", strings.Repeat("A long thought.\n", 30))
	p.Fill("textbox", "Your notes", "Noted "+markup)
	Call(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
	p.See("Your notes Noted " + markup)
	p.See("dock")
	for _, withheld := range []string{"Mark complete", "Notebook", "The pallet came later", "When nothing changes", "Blocked after"} {
		p.SeeNo(withheld)
	}
	p.WaitFor(`[...document.querySelectorAll("textarea")].every((field) => field.scrollHeight <= field.clientHeight)`)
}
