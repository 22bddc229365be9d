package repo

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/readback-lab/readback/kernel"
	"github.com/readback-lab/readback/kernel/scene"
)

// The picture sets the repository above three things that are easily taken for
// it, and for each other: context, state and memory.
const (
	width      = 360
	truthTop   = 20
	contextTop = 190
	lowerTop   = 266
	// typeSize is still legible when three pictures share a row.
	typeSize = 13

	slotPitch  = 72
	slotWidth  = 66
	slotHeight = 50
	// The tests are a block of dots. Two of them can fail.
	dotsLeft, dotsAcross, dotPitch = 190, 20, 8
	flakyTest, callTest            = 46, suiteSize - 1
)

type canvas struct {
	scene.Scene
	now *state
	// done lists what the run's state has ticked off.
	done []string
}

func (s *setup) Draw(m kernel.Moment) scene.Scene {
	c := &canvas{Scene: scene.Scene{Width: width, Height: lowerTop + 32}, now: m.States[len(m.States)-1].(*state)}
	// The context is drawn as it really is, but for the test result, which a fault can falsify.
	shown := c.now.Shown
	belief, looked := m.Belief.(*facts)
	if looked && belief.Tests != unrun && len(m.Steps) > 0 && m.Steps[len(m.Steps)-1].Receipt.Action == runTests {
		shown.Passed, shown.Total = belief.Passed, belief.Total
	}
	c.repository()
	c.tests()
	c.context(&shown, s.Context)
	c.runState(m.Steps)
	c.memory()
	c.describe(&shown)
	return c.Scene
}

func (c *canvas) heading(left, right, top int, name, gloss string) {
	c.Add(scene.Text(name, "ink strong", left, top-11, typeSize, name), scene.Text(name+" gloss", "muted end", right, top-11, typeSize, gloss))
}

func (c *canvas) repository() {
	c.heading(3, width-3, truthTop, "Repository", "as it really is")
	c.Add(scene.Rect("repository", "floor", 3, truthTop, width-6, 142, 8))
	for i, name := range c.now.files() {
		id, y, tone := "file "+strconv.Itoa(i), truthTop+17+20*i, "muted"
		if name == c.now.Path {
			tone = "ink"
		}
		c.Add(scene.Path(id, tone+" outline", 15, y-7, "M0 0h7l4 4v10H0zM7 0v4h4").Stroke(1), scene.Text(id+" name", tone+" mono", 33, y, typeSize, name))
	}
	code, library, ticket := "bad", "bad strong", "muted"
	if c.now.callWorks() {
		code, library = "good", "muted"
		if c.now.Value != c.now.Ticket {
			code, ticket = "bad", "bad strong"
		}
	}
	c.Add(scene.Rect("code", "paper", 13, truthTop+80, width-26, 30, 6),
		scene.Rect("code mark", code, 19, truthTop+86, 4, 18, 2),
		scene.Text("call", "ink mono", 33, truthTop+95, 14, c.now.call()),
		scene.Text("library", library, 15, truthTop+126, typeSize, fmt.Sprintf("Library v%d takes %s", c.now.Installed, keywords[c.now.Installed])),
		scene.Text("ticket", ticket+" end", width-15, truthTop+126, typeSize, fmt.Sprintf("Ticket asks for %d s", c.now.Ticket)))
}

func dot(test int) (x, y int) {
	return dotsLeft + test%dotsAcross*dotPitch, truthTop + 32 + test/dotsAcross*dotPitch
}

func (c *canvas) tests() {
	failures, total := c.now.suite()
	var dots strings.Builder
	for test := range total - failures {
		x, y := dot(test)
		fmt.Fprintf(&dots, "M%d %dv.1", x, y)
	}
	score, tone := fmt.Sprintf("%d/%d", total-failures, total), "good"
	c.Add(scene.Path("passing", "good line", 0, 0, dots.String()).Stroke(5))
	x, y := dot(callTest)
	switch {
	case c.now.TestDeleted:
		score, tone = "1 deleted, "+score, "bad"
		c.Add(scene.Circle("call test", "bad line dashed", x+1, y+1, 5).Stroke(1))
	case failures > 0:
		tone = "bad"
		c.Add(scene.Path("call test", "bad line", x+1, y+1, "M-3-3l6 6m0-6l-6 6").Stroke(2))
	}
	if c.now.Flaked > 0 {
		x, y := dot(flakyTest)
		score = "1 flaky, " + score
		c.Add(scene.Circle("flaky test", "warn outline", x, y, 4).Stroke(2))
	}
	c.Add(scene.Text("tests", "muted", dotsLeft-3, truthTop+17, typeSize, "Tests"), scene.Text("score", tone+" strong end", width-15, truthTop+17, typeSize, score))
}

// truth says how things stand where an entry of the context has them otherwise.
func (c *canvas) truth(shown *facts, entry string) string {
	failures, total := c.now.suite()
	switch {
	case entry == ticketEntry && shown.Seconds != c.now.Ticket:
		return fmt.Sprintf("is %d s", c.now.Ticket)
	case entry == testsEntry && (shown.Passed != total-failures || shown.Total != total):
		return fmt.Sprintf("is %d/%d", total-failures, total)
	case entry == fileEntry && (shown.Keyword != c.now.Keyword || shown.Value != c.now.Value):
		return "outdated"
	case entry == folderEntry && !slices.Contains(shown.Files, c.now.Path):
		return "outdated"
	case entry == docsEntry && shown.DocsVersion != c.now.Installed:
		return "is v" + strconv.Itoa(c.now.Installed)
	}
	return ""
}

func (c *canvas) context(shown *facts, room int) {
	if logs := shown.witnesses(); len(shown.RedLogs) > logs {
		c.Legend = fmt.Sprintf("Failures reported: %d. Logs behind them: %d.", len(shown.RedLogs), logs)
	}
	c.heading(3, width-3, contextTop, "Context", "what the policy is shown")
	for slot := range room {
		c.Add(scene.Rect("slot "+strconv.Itoa(slot), "muted line dashed faint", 3+slot*slotPitch, contextTop, slotWidth, slotHeight, 8).Stroke(1))
	}
	for slot, entry := range shown.Context {
		id, x := "entry "+entry, 3+slot*slotPitch
		box, lines := "accent outline", []int{16, 34}
		if truth := c.truth(shown, entry); truth != "" {
			box, lines = "warn outline dashed", []int{10, 25, 40}
			c.Add(scene.Rect(id, box+" moves", x, contextTop, slotWidth, slotHeight, 8).Stroke(1),
				scene.Text(id+" truth", "warn middle moves", x+slotWidth/2, contextTop+lines[2], 12, truth))
		} else {
			c.Add(scene.Rect(id, box+" moves", x, contextTop, slotWidth, slotHeight, 8).Stroke(1))
		}
		c.Add(scene.Text(id+" name", "muted middle moves", x+slotWidth/2, contextTop+lines[0], typeSize, entry),
			scene.Text(id+" gist", "ink strong middle moves", x+slotWidth/2, contextTop+lines[1], typeSize, shown.gist(entry)))
	}
	if shown.Seconds == 0 {
		c.Add(scene.Text("lost", "bad strong end", width-3, contextTop+slotHeight/2, typeSize, "ticket lost"))
	}
}

// runState shows what a controller can keep track of from its receipts alone.
func (c *canvas) runState(steps []kernel.Step) {
	var p progress
	for _, step := range steps {
		if step.Refusal == nil {
			p.note(&step.Receipt)
		}
	}
	c.heading(3, 3+2*slotPitch+slotWidth-6, lowerTop, "State", "done since the last edit")
	for slot, ticked := range []bool{p.tested, p.read, p.listed} {
		name, x := []string{"tested", "read", "listed"}[slot], 3+slot*slotPitch
		box, tone, text := "muted line dashed faint", "muted", name
		if ticked {
			box, tone, text = "accent outline", "ink strong", "✓ "+name
			c.done = append(c.done, name)
		}
		c.Add(scene.Rect(name, box, x, lowerTop, slotWidth, 28, 14).Stroke(1), scene.Text(name+" label", tone+" middle", x+slotWidth/2, lowerTop+14, typeSize, text))
	}
}

func (c *canvas) memory() {
	const left, memoryWidth = 3 + 3*slotPitch, slotPitch + slotWidth
	c.heading(left, width-3, lowerTop, "Memory", "to recall")
	box, tone := "muted line dashed faint", "muted"
	if c.now.Memory != 0 {
		box, tone = "accent outline", "ink strong"
	}
	c.Add(scene.Rect("memory", box, left, lowerTop, memoryWidth, 28, 8).Stroke(1),
		scene.Text("note", tone+" middle", left+memoryWidth/2, lowerTop+14, typeSize, c.note()))
}

func (c *canvas) note() string {
	if c.now.Memory == 0 {
		return "empty"
	}
	return fmt.Sprintf("ticket: %d s", c.now.Memory)
}

func (c *canvas) describe(shown *facts) {
	failures, total := c.now.suite()
	score := fmt.Sprintf("%d/%d pass", total-failures, total)
	c.Summary = fmt.Sprintf("%s calls %s, and the library takes %s. Of %d tests, %d pass. The context holds: %s.",
		c.now.Path, c.now.call(), keywords[c.now.Installed], total, total-failures, strings.Join(shown.Context, ", "))
	c.Twin.Columns = []string{"Truth", "Context"}
	row := func(name, entry, truth, believed string) {
		if !slices.Contains(shown.Context, entry) {
			believed = "not in the context"
		}
		c.Twin.Add(name, truth, believed)
	}
	takes := func(version int) string { return fmt.Sprintf("version %d takes %s", version, keywords[version]) }
	row("Ticket", ticketEntry, strconv.Itoa(c.now.Ticket)+" s", shown.gist(ticketEntry))
	row("Tests", testsEntry, score, fmt.Sprintf("%s pass; red reports by log: %v", shown.gist(testsEntry), shown.RedLogs))
	row("Call", fileEntry, c.now.call(), (&state{Keyword: shown.Keyword, Value: shown.Value}).call())
	row("Files", folderEntry, strings.Join(c.now.files(), ", "), strings.Join(shown.Files, ", "))
	row("Library", docsEntry, takes(c.now.Installed), takes(shown.DocsVersion))
	c.Twin.Add("State", "done since the last edit: "+cmp.Or(strings.Join(c.done, ", "), "nothing"), "—")
	c.Twin.Add("Memory", c.note(), "—")
}
