package browsertest

import (
	"strings"
	"testing"
)

// cutOff lists what is wider than its place and has no shadow to say so. Players have tests of their own.
const cutOff = `(() => {
	for (const details of document.querySelectorAll("details")) details.open = true;
	const cut = [...document.querySelectorAll("main *:not(.player *, .visually-hidden, .visually-hidden *)")].filter((part) => {
		const {overflowX, backgroundAttachment} = getComputedStyle(part);
		return part.clientWidth > 1 && part.scrollWidth > part.clientWidth + 1 && overflowX !== "visible" && !backgroundAttachment.includes("local");
	});
	return [...cut, ...(document.documentElement.scrollWidth > innerWidth ? [document.body] : [])].map((part) => part.cloneNode().outerHTML);
})()`

func TestNothingIsCutOffOnAPhoneWithoutASign(t *testing.T) {
	sum := strings.Repeat("a_1 + ", 20) + "b"
	wide := Fixture(t, map[string]string{"a.md": "So $" + sum + "$ holds.\n\n$$" + sum + "$$\n\n    " + sum +
		"\n\n" + strings.Repeat("|word", 20) + "\n" + strings.Repeat("|-", 20) + "\n\n~~~check id=q\nWhich?\n- [x] $" + sum + "$\n- [ ] No\n~~~"})
	p := Blank(t)
	p.Resize(360, 740)
	p.Go(wide + "a.html")
	if got := Eval[int](p, `[...document.querySelectorAll(".formula, .code, .scroll")].filter((part) => part.scrollWidth > part.clientWidth + 1 && part.tabIndex === 0).length`); got < 5 {
		t.Errorf("only %d wide parts scroll", got)
	}
	top := BuiltIn(t)
	for _, url := range []string{wide + "a.html", top + "06-proposal-not-permission.html", top + "09-goals-and-rewards.html", top + "card.html", top + "notebook.html"} {
		p.Go(url)
		if cut := Eval[[]string](p, cutOff); len(cut) > 0 {
			t.Errorf("%s cuts off %q", url, cut)
		}
	}
}

func TestAFailedCaseShowsRefusalsAndTheirLine(t *testing.T) {
	p := Open(t, Fixture(t, map[string]string{"loop.md": exerciseLesson})+"loop.html")
	p.Fill("textbox", "Policy code", "def policy(obs, memory):\n    return 'east'")
	p.Click("button", "Run")
	p.Within(".exercise-cases").See(`The gate refused east 48 times: unknown action "east"`)
	p.Within(".editor-mistake").See(`Line 2 "east" is not an action; write "E"`)
	p.Click("button", "Replay")
	p.Within(".exercise-replay").See(`line 2: "east" is not an action`)

	p.Fill("textbox", "Policy code", "def policy(obs, memory):\n    return 'E'")
	p.Click("button", "Run")
	p.See("Not yet")
	p.SeeNo("The gate refused east")
}
