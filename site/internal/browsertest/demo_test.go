package browsertest

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestTakesTheFirstLesson(t *testing.T) {
	site := BuiltIn(t)
	p := Open(t, site+"index.html")
	p.WaitLive()
	p.See("Pause") // the home page's demo plays by itself
	p.Go(site + "01-two-couriers.html")

	demo := p.Within("#floor")
	open, closed := p.Within("#floor .live .lane:first-child"), p.Within("#floor .live .lane:last-child")
	demo.Click("button", "Calm floor")
	demo.See("Step 0 of 6")
	// The test deals out the ticks, so that a slow machine cannot miss the moment.
	Eval[int](p, `{ const every = setInterval; window.setInterval = (tick) => every(() => ticks-- > 0 && tick(), 20) }; window.ticks = 2`)
	demo.Click("button", "Play")
	demo.See("Pause ‹ › Step 2 of 6")
	closed.Click("gridcell", "x 5, y 2")
	demo.See("Added: pallet at 5,2, after 2 rounds.")
	demo.See("Pause")
	Eval[int](p, `window.ticks = 1000`)
	closed.See("✓ Success in 8 effects")
	open.See("✕ Blocked after 5 effects")
	closed.Focus("gridcell", "x 5, y 2: pallet")

	demo.Click("button", "Step back")
	closed.See("observe at 5,1 propose east gate allowed effect moved readback: at 6,1")
	demo.Click("button", "Trace")
	demo.See("5 — east allowed blocked")
	name, data := demo.Download("button", "Download JSON: Closed loop")
	var trace struct {
		Steps []struct{ Proposal struct{ Action string } }
	}
	if err := json.Unmarshal(data, &trace); err != nil || name != "trace-closed-loop.json" {
		t.Fatalf("%s: %v", name, err)
	}
	moves := ""
	for _, step := range trace.Steps {
		moves += step.Proposal.Action
	}
	if strings.Count(moves, "E") != 6 || !strings.Contains(moves, "N") || !strings.HasSuffix(moves, "S") {
		t.Errorf("the closed loop went %s, not round the pallet", moves)
	}

	check := p.Within("#why-it-stopped")
	check.Click("radio", "It never looked again")
	check.Click("button", "Check")
	check.See("Right.")
}

func TestTheDemoWorksByKeyboardAndSpeaksEachStep(t *testing.T) {
	p := Open(t, Fixture(t, map[string]string{"a.md": "```demo\nscenario: pallet\ncontrollers: [closed-loop]\nfaults: true\nguards: true\n```"})+"a.html")
	p.WaitLive()
	p.TabTo("slider", "Step")
	p.Press(kb.ArrowRight + kb.ArrowRight + kb.ArrowRight)
	p.WaitFor(`document.querySelector(".player [aria-live=polite]").textContent ===
		"Step 3. Closed loop: Observes pallet 3,2. Proposes north. Gate: allowed. Effect: moved. Readback: at 2,1. Replanned, 5 to go."`)
	p.Focus("gridcell", "x 0, y 0: floor")
	p.Press(kb.ArrowDown + kb.ArrowDown + kb.ArrowRight + kb.ArrowRight + kb.ArrowRight)
	p.WaitFor(`document.activeElement.ariaLabel === "x 3, y 2: pallet"`)
	p.Press(kb.Enter)
	p.See("Added: lifted at 3,2, after 3 rounds.")

	p.Click("button", "Reset")
	p.See("Step 0 of 8")
	p.Choose("Event", "delay (2 rounds)")
	p.Click("button", "Make it happen now")
	p.WaitFor(`document.querySelector(".timeline-marks .fault")?.textContent === "delay"`)
	p.Focus("slider", "Step")
	p.Press(kb.End)
	p.See("sent E again without learning")
	p.Click("checkbox", "Hold writes until resolved")
	p.See("Refused: the outcome of E has not been read back.")
	p.Focus("slider", "Step")
	p.Press(kb.End)
	p.SeeNo("Make it happen now")
	p.Click("button", "Start again with it")
	p.See("The run was over, so it starts again. Added: delay")
}
