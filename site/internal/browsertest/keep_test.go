package browsertest

import (
	"strings"
	"testing"
)

func keptCourse(t *testing.T) string {
	t.Helper()
	course := map[string]string{"course.yaml": "id: study", "a.md": studyLesson + "\n```card id=mine\n```\n", "b.md": exerciseLesson}
	return Fixture(t, course)
}

// The browser refills the fields of a page that it loads anew with what they held when it was left.
func TestBackWithoutThePageCacheShowsTheLatestWork(t *testing.T) {
	top := keptCourse(t)
	p := Open(t, top+"a.html")
	boxes := []string{"Your notes", "When is", "Name of the system"}
	for _, box := range boxes {
		p.Fill("textbox", box, "old")
	}
	Eval[any](p, `self.revived = true; navigator.locks.request("keeps the page out of the cache", () => new Promise(() => {})); 0`)
	p.Go(top + "notebook.html")
	other := p.NewTab(top + "a.html")
	for _, box := range boxes {
		other.Fill("textbox", box, "new")
	}
	p.See("Notes new")
	Eval[any](p, `history.back()`)
	p.WaitFor(`location.pathname.endsWith("a.html") && document.readyState === "complete" && !self.revived`)
	for _, box := range boxes {
		p.Focus("textbox", box)
		if got := Property[string](p, "textbox", box, "value"); got != "new" {
			t.Errorf("%s holds %q", box, got)
		}
	}
}

func TestAPageThatHeardNothingErasesNothing(t *testing.T) {
	top := keptCourse(t)
	p := Blank(t)
	p.BeforeLoad(`for (const type of ["storage", "visibilitychange"]) addEventListener(type, (event) => event.stopImmediatePropagation(), true)`)
	p.Go(top + "a.html")
	other := p.NewTab(top + "a.html")
	for box, kind := range map[string]string{"Your notes": "note/a", "When is": "answer/a#worth", "Name of the system": "card/a#mine"} {
		other.Fill("textbox", box, "Newer work")
		p.WaitFor(`localStorage["readback/study/` + kind + `"]`)
		p.Fill("textbox", box, "Stale")
		p.WaitFor(`document.activeElement.value === "Newer work"`)
	}
	p.See("This work was changed on another page")
	p.Go(top + "notebook.html")
	p.See("Notes Newer work Notes Another version")
	wantValue(t, p, `[...document.querySelectorAll("mark")].map((line) => line.textContent)`, `["Newer work","Stale","Newer work","Stale"]`)
	p.See("Card Stale Another version")
}

func TestTextThatDoesNotFitIsRefusedAloud(t *testing.T) {
	p := Open(t, keptCourse(t)+"a.html")
	for _, c := range []struct {
		box, says string
		most      int
	}{
		{"Name of the system", "holds 2,000 characters, and your text would make it 2,001", 2000},
		{"When is", "holds 20,000 characters, and your text would make it 20,001", 20_000},
	} {
		p.Fill("textbox", c.box, "Mine")
		p.Fill("textbox", c.box, strings.Repeat("x", c.most+1))
		p.See(c.says)
		if got := Property[string](p, "textbox", c.box, "value"); got != "Mine" {
			t.Errorf("%s holds %.20q", c.box, got)
		}
		p.Fill("textbox", c.box, strings.Repeat("x", c.most))
		p.SeeNo("Nothing was added")
		wantValue(t, p, `document.activeElement.value.length`, quote(c.most))
	}
}

func TestAsksBeforeReplacingCodeOrAMeasurement(t *testing.T) {
	top := keptCourse(t)
	p := Blank(t)
	p.BeforeLoad(`self.confirm = (question) => (self.asked = question, self.sure)`)
	p.Go(top + "b.html")
	p.Fill("textbox", "Policy code", "# mine")
	p.Within("#loop").Click("button", "Reset")
	p.WaitFor(`self.asked && document.querySelector("#loop textarea").value === "# mine"`)

	p.Go(top + "card.html")
	Eval[bool](p, `document.querySelector(".cards-measure").open = true`)
	p.Choose("Scenario", "pallet")
	p.Choose("Controller", "open-loop")
	p.Click("button", "Measure")
	p.See("Measured: open-loop in pallet")
	p.Choose("Controller", "closed-loop")
	p.Click("button", "Measure")
	p.WaitFor(`self.asked === "This card holds a measurement of open-loop in pallet. Replace it with one of closed-loop in pallet?"`)
	p.SeeNo("Cancel")
	p.See("Measured: open-loop in pallet")
	Eval[any](p, `self.sure = true`)
	p.Click("button", "Measure")
	p.See("Measured: closed-loop in pallet")
}
