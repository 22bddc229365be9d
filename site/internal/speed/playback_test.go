package speed

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/readback-lab/readback/site/internal/browsertest"
)

// Chromium reports only the tasks that are over 50 ms. The longest wait of a
// timer, which may span several tasks, says something of the rest.
const watchTasks = `self.long = []; self.longestWait = 0;
	new PerformanceObserver((list) => long.push(...list.getEntries().map((task) => task.duration))).observe({type: "longtask"});
	let before = performance.now();
	setInterval(() => { longestWait = Math.max(longestWait, performance.now() - before); before = performance.now() }, 4)`

const nextFrame = `new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))`

func BenchmarkPlayback(b *testing.B) {
	scenario := floor(64)
	_, effects := dropPallets(b, scenario, 5)
	p := browsertest.Open(b, browsertest.Fixture(b, map[string]string{
		"scenarios/large.yaml": string(encode(b, scenario)),
		"a.md":                 "```demo\nscenario: large\ncontrollers: [open-loop, closed-loop]\n```",
	})+"a.html")
	p.WaitLive()
	counter := func(round int) {
		// Page.See would itself lay out the page, in a long task.
		p.WaitFor(fmt.Sprintf(`document.querySelector(".timeline-counter").textContent === "Step %d of %d"`, round, effects))
	}
	counter(0)
	browsertest.Eval[any](p, `[...document.querySelectorAll("button")].find((button) => button.textContent === "Trace").click()`)
	// Page.Click would find its control in the accessibility tree, in a long task too.
	browsertest.Eval[any](p, `document.querySelector(".timeline-play").focus(); `+nextFrame)
	browsertest.Eval[any](p, watchTasks)
	p.Press(kb.Enter)
	counter(effects)
	browsertest.Eval[any](p, `document.querySelector(".timeline-track input").focus()`)
	for _, key := range strings.Repeat(kb.Home+kb.End+strings.Repeat(kb.PageDown, 10)+strings.Repeat(kb.ArrowRight, 10), 3) + kb.Home {
		p.Press(string(key))
		browsertest.Eval[any](p, nextFrame)
	}
	counter(0)
	long, wait := browsertest.Eval[[]float64](p, "long"), browsertest.Eval[float64](p, "longestWait")
	browsertest.Eval[any](p, `long.length = 0; setTimeout(() => { for (const end = performance.now() + 60; performance.now() < end; ); })`)
	p.WaitFor("long.length > 0") // so the observer does see a long task
	found := fmt.Sprintf("none; a 4 ms timer waited %.0f ms at most", wait)
	if len(long) > 0 {
		found = fmt.Sprintf("%d, the longest %.0f ms", len(long), slices.Max(long))
	}
	table = append(table, row{"Long tasks in playback and scrubbing, two lanes of 64 × 64, trace open", found, "", "none over 50 ms", len(long) == 0})
}
