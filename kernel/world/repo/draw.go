package repo

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/readback-lab/readback/kernel"
	"github.com/readback-lab/readback/kernel/scene"
)

// The picture has a row for each of three things that are easily confused.
const (
	width      = 360
	stateTop   = 20
	contextTop = 190
	memoryTop  = 260

	slotPitch = 72
	slotWidth = 66
	// The tests are a block of dots. Two of them can fail.
	dotsLeft, dotsAcross, dotPitch = 190, 20, 8
	flakyTest, callTest            = 46, suiteSize - 1
)

type canvas struct {
	scene.Scene
	now *state
}

func (s *setup) Draw(m kernel.Moment) scene.Scene {
	c := &canvas{Scene: scene.Scene{Width: width, Height: memoryTop + 32}, now: m.States[len(m.States)-1].(*state)}
	// The context is drawn as it really is, but for the test result, which a fault can falsify.
	shown := c.now.Shown
	belief, looked := m.Belief.(*facts)
	if looked && belief.Tests != unrun && len(m.Steps) > 0 && m.Steps[len(m.Steps)-1].Receipt.Action == runTests {
		shown.Passed, shown.Total = belief.Passed, belief.Total
	}
	c.repository()
	c.tests()
	c.context(&shown, s.Context)
	c.memory()
	c.describe(&shown)
	return c.Scene
}

func (c *canvas) heading(top int, name, gloss string) {
	c.Add(scene.Text(name, "ink strong", 3, top-11, 12, name), scene.Text(name+" gloss", "muted end", width-3, top-11, 11, gloss))
}

func (c *canvas) repository() {
	c.heading(stateTop, "State", "the repository as it really is")
	c.Add(scene.Rect("repository", "floor", 3, stateTop, width-6, 142, 8))
	for i, name := range c.now.files() {
		id, y, tone := "file "+strconv.Itoa(i), stateTop+17+20*i, "muted"
		if name == c.now.Path {
			tone = "ink"
		}
		c.Add(scene.Path(id, tone+" outline", 15, y-7, "M0 0h7l4 4v10H0zM7 0v4h4").Stroke(1), scene.Text(id+" name", tone+" mono", 33, y, 12, name))
	}
	code, library, ticket := "bad", "bad strong", "muted"
	if c.now.callWorks() {
		code, library = "good", "muted"
		if c.now.Value != c.now.Ticket {
			code, ticket = "bad", "bad strong"
		}
	}
	c.Add(scene.Rect("code", "paper", 13, stateTop+80, width-26, 30, 6),
		scene.Rect("code mark", code, 19, stateTop+86, 4, 18, 2),
		scene.Text("call", "ink mono", 33, stateTop+95, 13, c.now.call()),
		scene.Text("library", library, 15, stateTop+126, 11, fmt.Sprintf("Library v%d takes %s", c.now.Installed, keywords[c.now.Installed])),
		scene.Text("ticket", ticket+" end", width-15, stateTop+126, 11, fmt.Sprintf("Ticket asks for %d s", c.now.Ticket)))
}

func dot(test int) (x, y int) {
	return dotsLeft + test%dotsAcross*dotPitch, stateTop + 32 + test/dotsAcross*dotPitch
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
	c.Add(scene.Text("tests", "muted", dotsLeft-3, stateTop+17, 11, "Tests"), scene.Text("score", tone+" strong end", width-15, stateTop+17, 11, score))
}

// truth says how things stand where an entry of the context has them otherwise.
func (c *canvas) truth(shown *facts, entry string) string {
	failures, total := c.now.suite()
	switch {
	case entry == ticketEntry && shown.Seconds != c.now.Ticket:
		return strconv.Itoa(c.now.Ticket) + " s"
	case entry == testsEntry && (shown.Passed != total-failures || shown.Total != total):
		return fmt.Sprintf("%d/%d", total-failures, total)
	case entry == fileEntry && (shown.Keyword != c.now.Keyword || shown.Value != c.now.Value):
		return "edited"
	case entry == folderEntry && !slices.Contains(shown.Files, c.now.Path):
		return "moved"
	case entry == docsEntry && shown.DocsVersion != c.now.Installed:
		return "v" + strconv.Itoa(c.now.Installed)
	}
	return ""
}

func (c *canvas) context(shown *facts, room int) {
	gloss := "what the policy is shown"
	if logs := len(slices.Compact(slices.Clone(shown.RedLogs))); len(shown.RedLogs) > logs {
		gloss = fmt.Sprintf("%d red reports, from logs: %d", len(shown.RedLogs), logs)
	}
	c.heading(contextTop, "Context", gloss)
	for slot := range room {
		c.Add(scene.Rect("slot "+strconv.Itoa(slot), "muted line dashed faint", 3+slot*slotPitch, contextTop, slotWidth, 44, 8).Stroke(1))
	}
	for slot, entry := range shown.Context {
		id, x := "entry "+entry, 3+slot*slotPitch
		box, lines := "accent outline", []int{14, 30}
		if truth := c.truth(shown, entry); truth != "" {
			box, lines = "warn outline dashed", []int{9, 22, 35}
			c.Add(scene.Rect(id, box+" moves", x, contextTop, slotWidth, 44, 8).Stroke(1),
				scene.Text(id+" truth", "warn middle moves", x+slotWidth/2, contextTop+lines[2], 11, "is "+truth))
		} else {
			c.Add(scene.Rect(id, box+" moves", x, contextTop, slotWidth, 44, 8).Stroke(1))
		}
		c.Add(scene.Text(id+" name", "muted middle moves", x+slotWidth/2, contextTop+lines[0], 11, entry),
			scene.Text(id+" gist", "ink strong middle moves", x+slotWidth/2, contextTop+lines[1], 11, shown.gist(entry)))
	}
	if shown.Seconds == 0 {
		c.Add(scene.Text("lost", "bad strong end", width-3, contextTop+22, 11, "ticket lost"))
	}
}

func (c *canvas) memory() {
	c.heading(memoryTop, "Memory", "kept until it is recalled")
	box, tone := "muted line dashed faint", "muted"
	if c.now.Memory != 0 {
		box, tone = "accent soft", "ink strong"
	}
	c.Add(scene.Rect("memory", box, 3, memoryTop, width-6, 28, 8).Stroke(1), scene.Text("note", tone, 15, memoryTop+14, 12, c.note()))
}

func (c *canvas) note() string {
	if c.now.Memory == 0 {
		return "empty"
	}
	return fmt.Sprintf("The ticket asks for %d s", c.now.Memory)
}

func (c *canvas) describe(shown *facts) {
	failures, total := c.now.suite()
	score := fmt.Sprintf("%d/%d pass", total-failures, total)
	c.Summary = fmt.Sprintf("%s calls %s, and the library takes %s. Of %d tests, %d pass. The context holds: %s.",
		c.now.Path, c.now.call(), keywords[c.now.Installed], total, total-failures, strings.Join(shown.Context, ", "))
	c.Twin.Columns = []string{"State", "Context"}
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
	c.Twin.Add("Memory", c.note(), "—")
}
