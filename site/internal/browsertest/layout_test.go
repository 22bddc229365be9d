package browsertest

import (
	_ "embed"
	"net/http"
	"strings"
	"testing"
)

//go:embed testdata/layout.js
var layoutScript string

// withoutRuntime serves a site whose runtime never arrives.
func withoutRuntime(t *testing.T, files Files) string {
	t.Helper()
	return Host(t, "/course/", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, ".bin") {
			<-r.Context().Done()
			return
		}
		files.ServeHTTP(w, r)
	}))
}

// Every demo of the course plays each step of each scenario, from its page alone.
func TestEveryDemoFitsALaptopATabletAndAPhone(t *testing.T) {
	top, p, runs := withoutRuntime(t, BuiltInFiles(t)), Blank(t), 0
	p.BeforeLoad(layoutScript)
	for _, page := range builtInCourse().Pages() {
		p.Go(top + page.Address)
		for _, screen := range []struct {
			width, height int64
			// The last such part must end within mostHeight. Only the control record comes after the last bar.
			// A frame of 720 px gives 45 to the bar above its demo.
			mostHeight, part string
		}{{1366, 768, "720", ".panel-bar"}, {700, 720, "675", ".timeline"}, {360, 640, "Infinity", ".timeline"}} {
			p.Resize(screen.width, screen.height)
			found := Eval[struct {
				Runs   int
				Faults []string
			}](p, "inspectDemos("+screen.mostHeight+", "+quote(screen.part)+")")
			runs += found.Runs
			for _, fault := range found.Faults {
				t.Errorf("%s at %d px: %s", page.Address, screen.width, fault)
			}
		}
	}
	if runs < 100 {
		t.Errorf("only %d runs were inspected", runs)
	}
}

func TestOnAPhoneARunThatIsStartedComesIntoView(t *testing.T) {
	top, p := BuiltIn(t), Blank(t)
	p.Resize(360, 640)
	inView := func(id string) {
		t.Helper()
		p.WaitFor(`[...document.querySelectorAll("#` + id + ` .live :is(.lane-head, .scene, .timeline)")].every((part) => {
			const { top, bottom } = part.getBoundingClientRect();
			return top >= 0 && top < bottom && bottom <= innerHeight + 1;
		})`)
	}
	p.Go(top + "01-two-couriers.html")
	prediction := p.Within("#first-run")
	prediction.Click("radio", "")
	prediction.Click("button", "Commit and run")
	inView("first-run")
	p.Within("#floor").Click("button", "Play")
	inView("floor")
	p.Go(top + "02-plain-program.html")
	p.Within("#rivals").Click("button", "Play")
	inView("rivals")
	p.Go(top + "03-five-cables.html")
	p.Within("#cables").Click("button", "Cut readback")
	inView("cables")
	p.WaitFor(`getComputedStyle(document.querySelector("#cables .diagram-return")).borderBottomStyle === "dashed" &&
		document.querySelector("#cables .diagram-return").textContent === "no readback: assumes it worked"`)
	p.Resize(360, 740) // pictures with words in them shrink less than floors
	p.Go(top + "07-done-means-verified.html")
	p.Within("#two-timeouts").Click("checkbox", "Verify claims")
	inView("two-timeouts")
	p.Go(top + "05-workflow-or-agent.html")
	p.Within("#three-tools").Click("button", "Play")
	inView("three-tools")

	const timelineInView = `(({top, bottom}) => top > 0 && bottom <= innerHeight)(document.querySelector(".timeline").getBoundingClientRect())`
	p.Resize(360, 560) // too short for all three pictures
	p.Go(top + "05-workflow-or-agent.three-tools.html")
	p.Click("button", "Play")
	p.SeeNo("Step 0 of")
	p.WaitFor(timelineInView)
	p.Resize(700, 720)
	p.WaitFor("scrollTo(0, 0), " + timelineInView)

	p.Resize(360, 740)
	p.Go(top + "02-plain-program.html")
	exercise := p.Within("#first-loop")
	exercise.Click("button", "Run")
	exercise.See("Not yet")
	p.WaitFor(`[".editor-window", ".exercise-case:nth-child(2)"].every((part) => {
		const { top, bottom } = document.querySelector("#first-loop " + part).getBoundingClientRect();
		return top >= 0 && bottom <= innerHeight;
	})`)
	exercise.Click("DisclosureTriangle", "Reference")
	exercise.See("obs.position")
}
