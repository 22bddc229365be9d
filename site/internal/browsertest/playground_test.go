package browsertest

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const eastward = "def policy(obs, memory):\n    print(obs.tick)\n    return \"E\"\n"

func openPlayground(t *testing.T) *Page {
	t.Helper()
	p := Open(t, BuiltIn(t)+"playground.html")
	p.See("Open loop ends ✕ Blocked after 3 effects")
	return p
}

func wantCode(t *testing.T, p *Page, want string) {
	t.Helper()
	if got := Property[string](p, "textbox", "Policy code", "value"); got != want {
		t.Fatalf("the editor holds %q, want %q", got, want)
	}
}

// dragCells drags the mouse from one cell of the first board to another.
func dragCells(p *Page, from, to string) {
	at := func(kind input.DispatchMouseEventType, cell string) {
		point := Eval[[2]float64](p, `(({x, y, width, height}) => [x + width / 2, y + height / 2])(
			document.querySelector('[aria-label^="`+cell+`:"]').getBoundingClientRect())`)
		Call(p, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: kind, X: point[0], Y: point[1], Button: "left", ClickCount: 1})
	}
	at("mousePressed", from)
	at("mouseMoved", to)
	at("mouseReleased", to)
}

// policyTrace downloads the trace of the policy's lane.
func policyTrace(p *Page) []byte {
	p.Click("button", "Trace")
	_, trace := p.Download("button", "Download JSON: Your policy")
	return trace
}

func TestPlaygroundEditsAWorldAndExportsIt(t *testing.T) {
	p := openPlayground(t)
	p.Fill("textbox", "Policy code", eastward)

	dragCells(p, "x 4, y 0", "x 4, y 3")
	p.See("Walled 4,0 to 4,3.")
	p.Focus("gridcell", "x 4, y 2: wall")
	p.Click("button", "Undo")
	p.Focus("gridcell", "x 4, y 0: floor")
	p.Press("y", chromedp.ModifierCtrl)
	p.Focus("gridcell", "x 4, y 0: wall")
	dragCells(p, "x 6, y 2", "x 6, y 4")
	p.See("The dock is at 6,4.")

	p.Click("button", "Start")
	p.Click("gridcell", "x 4, y 1")
	p.See("Not changed: Start: cell [4, 1] is inside a wall")
	p.Press(kb.ArrowLeft + kb.ArrowLeft + kb.ArrowLeft + kb.ArrowDown + kb.ArrowDown + kb.ArrowDown + kb.Enter)
	p.See("The start is at 1,4.")

	p.Click("button", "Settings")
	p.Fill("spinbutton", "Size, first", "0")
	p.Press(kb.Tab)
	p.See("Not changed. Size: 0 is out of range")
	p.Fill("spinbutton", "Size, first", "6")
	p.Press(kb.Tab)
	p.See("The dock moved to 5,4.")
	p.SeeNo("Not changed")

	p.Click("button", "Events")
	p.Click("button", "Remove pallet at 3,2")
	p.Fill("spinbutton", "At, first", "1")
	p.Fill("spinbutton", "At, second", "4")
	p.Fill("spinbutton", "After round", "0")
	p.Click("button", "Add to the timeline")
	p.See("Nothing was added, because the courier is on that cell.")
	p.Choose("Event", "no effect")
	p.Fill("spinbutton", "After round", "1")
	p.Click("button", "Add to the timeline")
	p.See("Added: no effect, after 1 round.")

	p.Click("button", "Contract")
	p.Fill("spinbutton", "Max effects", "-3")
	p.Press(kb.Tab)
	p.See("Not changed. Max effects: -3 is out of range")
	p.Fill("spinbutton", "Max effects", "4")
	p.Press(kb.Tab)
	p.Click("button", "Policy")
	p.Click("button", "Run")
	p.See("Your policy ends ✕ Budget exhausted after 4 effects")

	p.Click("button", "Share or download")
	folder := t.TempDir()
	for _, control := range []string{"Download scenario", "Download policy"} {
		name, data := p.Download("button", control)
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	native := runIn(t, "../../..", nil, "go", "run", "./cmd/build", "run", filepath.Join(folder, "scenario.json"), "--policy", filepath.Join(folder, "policy.star"), "--format", "json")
	if got, want := canonical(t, []byte(native)), canonical(t, policyTrace(p)); !bytes.Equal(got, want) {
		t.Errorf("readback run gives\n%s\nand the page\n%s", got, want)
	}

	p.Choose("World", "Heated room")
	p.SeeNo("Disturb")
	p.See("Choose up to 4")
	p.Click("button", "Undo")
	p.See("Reference: Warehouse floor")
	p.Reload()
	p.Focus("gridcell", "x 5, y 4: dock")
	wantCode(t, p, eastward)
}

func canonical(t *testing.T, text []byte) []byte {
	t.Helper()
	var value any
	if err := json.Unmarshal(text, &value); err != nil {
		t.Fatal(err)
	}
	return []byte(quote(value))
}

func TestPlaygroundEditorAndBadCode(t *testing.T) {
	p := openPlayground(t)
	p.Fill("textbox", "Policy code", "def policy(obs, memory):\n\tprint(“can’t”, \"it’s\")\n\tif obs.tick:")
	p.Press(kb.Enter + "x")
	const typed = "def policy(obs, memory):\n    print(\"can’t\", \"it’s\")\n    if obs.tick:\n        x"
	wantCode(t, p, typed)
	p.Press(kb.Tab, chromedp.ModifierShift)
	wantCode(t, p, strings.Replace(typed, "        x", "    x", 1))
	Eval[any](p, `document.execCommand("undo")`)
	wantCode(t, p, typed)
	p.Press(kb.Escape + kb.Tab)
	p.WaitFor(`document.activeElement.matches("summary")`)

	p.Click("button", "Run")
	p.Click("button", "Line 4")

	editor := p.Within(".editor")
	p.Fill("textbox", "Policy code", "def policy(obs, memory):\n    return \"east\"\n")
	p.Click("button", "Run")
	editor.See(`Line 2 "east" is not an action; write "E"`)
	editor.See("The oracle objects to this run: it ended at 0,2")
	editor.See("The gate refused east 48 times")

	// No step limit ends this, since the time goes inside one built-in.
	const endless = "def policy(obs, memory):\n    return max(range(1 << 40))\n"
	p.Fill("textbox", "Policy code", endless)
	editor.SeeNo("The gate refused")
	p.Press(kb.Enter, chromedp.ModifierCtrl)
	p.Click("button", "Stop")
	p.See("Stopped. Your code is kept.")
	p.Click("button", "Run")
	p.Reload()
	p.See("Open loop ends")
	p.SeeNo("Your policy ends")
	wantCode(t, p, endless)

	Eval[any](p, `self.confirm = () => false`)
	p.Click("button", "Starter code")
	wantCode(t, p, endless)
	Eval[any](p, `self.confirm = () => true`)
	p.Click("button", "Starter code")
	p.Click("button", "Run")
	p.See("Your policy ends ✓ Success in 8 effects")
	p.Click("button", "Run the closure test")
	p.See("Verdict: agent")
	p.Click("button", "Fill in a closure card")
	p.See("my policy in Pallet")
}

func TestPlaygroundKeepsEveryEditedScenario(t *testing.T) {
	p := openPlayground(t)
	wall := func(cell string) {
		p.Click("gridcell", cell+": floor")
		p.Focus("gridcell", cell+": wall")
	}
	wall("x 1, y 0")
	// It stays the student's floor when a search finds it to be a counterexample as it is.
	p.Choose("Test", "Open loop")
	p.Click("button", "Break")
	p.Click("button", "Break it")
	p.Within(".counterexamples").See("Pallet, edited: pallet at 3,2")
	p.Choose("World", "Heated room")
	p.See("Reference: Heated room")
	p.Reload()
	p.Choose("World", "Warehouse floor")
	p.Focus("gridcell", "x 1, y 0: wall")
	wall("x 2, y 0")

	// A second floor from the same source does not displace the first.
	p.Choose("Scenario", "Pallet")
	wall("x 1, y 4")
	p.Choose("Scenario", "Fog")
	const yours = `[...document.querySelectorAll('optgroup[label="Yours"] option')].map((option) => option.label)`
	p.Focus("gridcell", "x 4, y 2: wall")
	p.Reload()
	p.WaitFor(yours + `.length === 2`)
	kept := Eval[[]string](p, yours)
	p.Choose("Scenario", kept[1])
	p.Focus("gridcell", "x 1, y 0: wall")
	p.Focus("gridcell", "x 2, y 0: wall")
	Eval[any](p, `self.confirm = () => true`)
	p.Click("button", "Delete this scenario")
	p.WaitFor(yours + `.length === 1`)
	p.Choose("Scenario", "Pallet, edited")
	p.Focus("gridcell", "x 1, y 4: wall")
}

func TestPlaygroundShowsNoRunOfAnEarlierFloor(t *testing.T) {
	p := openPlayground(t)
	p.Click("button", "Settings")
	p.Fill("spinbutton", "Size, first", "460")
	p.Press(kb.Tab)
	p.Fill("spinbutton", "Size, second", "9")
	p.Press(kb.Tab)
	floor := p.Within(".floor-panel")
	floor.See("a page shows up to 4096")
	floor.SeeNo("Open loop")
	p.Click("button", "Undo")
	floor.See("Open loop ends")
}

func TestPlaygroundRemovesOneEventOnADoubleClick(t *testing.T) {
	const scenario = `{"events": [{"after": 1, "block": [1, 0]}, {"after": 2, "block": [2, 0]}, {"after": 3, "block": [3, 0]}]}`
	p := Open(t, BuiltIn(t)+"playground.html"+packedLink(`{"scenario": `+scenario+`, "controllers": ["open-loop"]}`))
	p.Click("button", "Events")
	p.Focus("button", "Remove pallet at 1,0")
	at := Eval[[2]float64](p, `(({x, y}) => [x + 9, y + 9])(document.activeElement.getBoundingClientRect())`)
	for clicks := range int64(2) {
		for _, kind := range []input.DispatchMouseEventType{"mousePressed", "mouseReleased"} {
			Call(p, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: kind, X: at[0], Y: at[1], Button: "left", ClickCount: clicks + 1})
		}
		p.See("Removed: pallet at 1,0")
	}
	p.Click("button", "Remove pallet at 3,0")
	p.See("Removed: pallet at 3,0")
	p.See("pallet at 2,0, after 2 rounds")
}

func TestPlaygroundHasFieldsForGrantsAndLimits(t *testing.T) {
	p := openPlayground(t)
	p.Choose("World", "Failed data job")
	p.See("ends ✓ Success in 6 effects")
	p.Click("button", "Contract")
	set := func(role, name, value string) {
		p.Fill(role, name, value)
		p.Press(kb.Tab)
	}
	set("textbox", "Resource", "partition 3")
	p.SeeNo("ends ✓ Success")
	p.Click("button", "Add a grant")
	p.See("ends ✓ Success in 6 effects")
	p.Click("button", "Remove grant 1")
	set("spinbutton", "Expires", "-1")
	p.See("Not changed. Grants 1, Expires: -1 is out of range")
	set("spinbutton", "Expires", "9")
	set("spinbutton", "Limits: restart", "0")
	p.SeeNo("ends ✓ Success")
	p.Click("button", "Share or download")
	_, file := p.Download("button", "Download scenario")
	const want = `{"grants":[{"action":"restart","expires":9,"identity":"the operations account","purpose":"restore the orders table","resource":"partition 4"}],"limits":{"restart":0}}`
	if !strings.Contains(string(file), want) {
		t.Errorf("the scenario is %s", file)
	}
}

func TestPlaygroundShowsPicturesAndTimelineTogether(t *testing.T) {
	p := openPlayground(t)
	p.Resize(1366, 768)
	fits := func(lanes string) {
		t.Helper()
		p.WaitFor(`(() => {
			scrollTo(0, 0);
			const boxes = (part) => [...document.querySelectorAll(".floor-panel " + part)].map((each) => each.getBoundingClientRect());
			const [pictures, [timeline]] = [boxes(".picture-frame"), boxes(".timeline")];
			return pictures.length === ` + lanes + ` && timeline.bottom <= innerHeight &&
				pictures.every(({bottom, width}) => bottom <= timeline.top && width > 200);
		})()`)
	}
	fits("1")
	for _, controller := range []string{"Static", "Clockwork", "Careful"} {
		p.Click("button", controller)
	}
	fits("4")
	for _, world := range []string{"Failed data job", "Repository"} {
		p.Choose("World", world)
		p.See("Reference: " + world)
		fits("1")
		p.Click("button", "Run")
		fits("2")
	}
}

func TestPlaygroundDrivenByHandOnAPhone(t *testing.T) {
	p := openPlayground(t)
	p.Resize(360, 740)
	p.Choose("Scenario", "Fog")
	p.Focus("gridcell", "x 4, y 2: wall")
	p.Click("button", "Drive by hand")
	p.See("Your move, with 24 effects left")
	p.Focus("gridcell", "x 4, y 2: floor, in fog")
	p.Focus("button", "East")
	p.Press(strings.Repeat(kb.ArrowRight, 3))
	p.See("Your move, with 21 effects left")
	p.Focus("gridcell", "x 4, y 2: wall")
	p.Click("button", "Record")
	p.See("it opens when the run has ended")
	p.Click("button", "Unload")
	p.See("Action not permitted after 3 effects")
	p.Within(".records").See("It then proposes unload.")
	p.Click("button", "Take back")
	p.See("Your move, with 21 effects left")
	if Eval[bool](p, `document.documentElement.scrollWidth > innerWidth`) {
		t.Error("the page scrolls sideways")
	}
}
