package browsertest

import (
	"regexp"
	"strings"
	"testing"
)

func TestUsesEachInstrument(t *testing.T) {
	lesson := strings.ReplaceAll(`
'''demo id=cables
scenarios: [pallet, no-effect]
controllers: [closed-loop]
cables: true
'''

'''ablation id=ablation
scenarios: [calm, no-effect]
controllers: [closed-loop]
'''

'''probe id=probe
scenario: calm
controllers: [workflow, closed-loop]
masked: true
'''

'''break id=break
scenario: calm
controllers: [open-loop, closed-loop]
events: [block]
'''

'''sweep id=sweep
scenario: calm
controllers: [open-loop, closed-loop]
seeds: 50
'''`, "'''", "```")
	p := Open(t, Fixture(t, map[string]string{"a.md": lesson})+"a.html")
	p.WaitLive()

	cables := p.Within("#cables")
	cables.Click("button", "Cut criterion")
	cables.See("No criterion ✕ No safe path after 1 effect")
	cables.Click("button", "Cut criterion")
	cables.See("All five cables are whole.")
	cables.Click("button", "Cut readback")
	cables.Click("button", "Accepted, no effect")
	cables.See("Step 0 of 7")
	cables.See("No readback")

	ablation := p.Within("#ablation")
	ablation.Click("button", "Cut each cable in turn")
	ablation.See("readback No change ✕ False completion after 6 effects")
	ablation.Click("button", "✕ False completion")
	ablation.See("No readback")

	probe := p.Within("#probe")
	probe.Click("button", "Run the closure test")
	probe.See("Verdict: open-loop actuator")
	probe.See("What does feedback decide? Receipts decide only how far it gets")
	probe.Click("button", "Controller B")
	probe.SeeNo("Verdict")
	probe.Click("button", "Run the closure test")
	probe.See("This was closed-loop")
	probe.Click("button", "Show the witness")
	probe.See("Closed loop: it chooses its next step")
	probe.See("closed through position")
	p.Within("#probe .lane:last-child").See("swapped")
	p.Within("#probe .lane:first-child").See("propose east")
	p.Within("#probe .lane:last-child").See("propose south")

	search := p.Within("#break")
	search.See("This search has 210 schedules.")
	search.Click("button", "Break it")
	search.See("The smallest schedule that defeats it: pallet at 2,2, after 1 round.")
	search.See("✕ Blocked after 2 effects")
	search.Focus("gridcell", "x 3, y 2: route taken, fails if hit after round 1 or 2")

	search.Click("button", "Closed loop")
	search.Fill("spinbutton", "Events at once", "5")
	search.See("and the limit is 100,000,000")
	search.Fill("spinbutton", "Events at once", "4")
	search.See("This search has 80,282,335 schedules.")
	search.Click("button", "Break it")
	search.See("of 80,282,335 schedules")
	cables.Click("button", "Cut effect") // the page stays alive meanwhile
	cables.See("effect logged")
	search.Click("button", "Cancel")
	search.See("Nothing is known of the rest.")
	if text := search.Text(); !regexp.MustCompile(`Cancelled after [1-9][\d,]* of`).MatchString(text) || strings.Contains(strings.ToLower(text), "survived") {
		t.Errorf("a cancelled search says: %s", text)
	}

	sweep := p.Within("#sweep")
	sweep.Click("button", "Run the sweep")
	sweep.See("Success, with 95% intervals")
	if _, csv := sweep.Download("button", "Download CSV"); !strings.Contains(string(csv), "\n0,open-loop,50,50,1,0.9287,1,1,6,1,7,7,0\n") {
		t.Errorf("the CSV is:\n%s", csv)
	}
}
