package blocks

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/readback-lab/readback/site/internal/course"
)

// readWithFloor reads a lesson, fenced with ~~~, beside the scenario "floor".
func readWithFloor(reader *course.Reader, lesson, floor string) *course.Course {
	return reader.Read(fstest.MapFS{
		"a.md":                 {Data: []byte(lesson)},
		"scenarios/floor.yaml": {Data: []byte("world: grid\n" + floor)},
	}, "test", "")
}

func TestFiguresReadEveryInstrument(t *testing.T) {
	for query, want := range map[string]string{
		"effects of closed-loop on pallet":                                             "8",
		"effects of closed-loop on floor":                                              "6",
		"effects of closed-loop on pallet with cut=selection":                          "6",
		"probe.verdict of clockwork on pallet as words":                                "open loop actuator",
		"break.failures of open-loop on floor with events=block horizon=6 depth=1":     "10",
		"break.schedules of open-loop on floor with events=[block] horizon=6 depth=2":  "22,155",
		"sweep.points[controller=open-loop].success on floor with values=0 as percent": "100%",
		"sweep.points.count of closed-loop on floor with values=[0,10] seeds=3":        "2",
	} {
		c := readWithFloor(&course.Reader{Syntax: Syntax}, "{{"+query+"}}", "")
		if len(c.Problems) > 0 || c.Lessons[0].Prose[0] != "<p>"+want+"</p>\n" {
			t.Errorf("%s: got %q, %v; want %s", query, c.Lessons[0].Prose, c.Problems, want)
		}
	}
}

func TestQuestionFaultsAreLocated(t *testing.T) {
	const options = "- [x] a\n- [ ] b\n"
	const predict = "~~~predict id=q\nscenario: floor\ncontrollers: [careful]\n"
	for lesson, want := range map[string]string{
		predict + "Q\n~~~":                     "a.md:1: this predict has no line of ---",
		predict + "autoply: true\n---\nQ\n~~~": "a.md:4: ",
		predict + "---\nQ\n- [?] a\n when: probe.verdict is agent\n- [?] b\n when: effects is 6\n~~~": "a.md:9: this condition holds, and so does",

		"~~~check\nQ\n" + options + "~~~":                          "a.md:1: this check has no id",
		strings.Repeat("~~~check id=q\nQ\n"+options+"~~~\n", 2):    `a.md:6: the id "q" is already used`,
		"\n~~~check id=q\nQ\n- [ ] a\n- [ ] b\n~~~":                "a.md:2: no option is right",
		"~~~check id=q\nQ\n" + options + "> a\n> $\\oops$\n~~~":    "a.md:6: unknown TeX command",
		"~~~check id=q\nQ\n= {{effects of careful on flor}}\n~~~":  `a.md:1: unknown scenario "flor"; did you mean "floor"?`,
		"~~~check id=q\nQ\n= {{effects of carful on floor}}\n~~~":  `a.md:3: unknown controller "carful"`,
		"~~~reflect id=q\nQ\n\n> {{effects of careful}}\n~~~":      "a.md:4: the query must name",
		"a\n{{break.failures of careful on floor with deph=1}}":    `a.md:2: unknown setting "deph"; did you mean "depth"?`,
		"a\n{{break.failures of careful on floor with depth=two}}": "a.md:2: a setting has the wrong sort of value",
	} {
		problems := readWithFloor(&course.Reader{Syntax: Syntax}, lesson, "").Problems
		if len(problems) != 1 || !strings.HasPrefix(problems[0].Error(), want) {
			t.Errorf("%q: got %v, want only %s", lesson, problems, want)
		}
	}
}

func TestAScenarioDecidesFiguresAndKeys(t *testing.T) {
	const lesson = `It takes {{effects of closed-loop on floor}}.

~~~check id=count
How many?
= {{effects of closed-loop on floor}}
> Count to {{effects of closed-loop on floor}}.
~~~

~~~predict id=fate
scenario: floor
controllers: [open-loop]
---
What happens?
- [?] It arrives
  when: status is success
- [?] It halts
  when: otherwise
~~~
`
	// One reader, as in the preview, which must not reuse the blocks.
	reader := &course.Reader{Syntax: Syntax}
	var fingerprints []string
	for floor, want := range map[string]string{
		"":                                    "<p>It takes 6.</p>\n6 Count to 6. It arrives ",
		"events: [{after: 2, block: [3, 2]}]": "<p>It takes 8.</p>\n8 Count to 8. It halts ",
	} {
		c := readWithFloor(reader, lesson, floor)
		if len(c.Problems) > 0 {
			t.Fatal(c.Problems)
		}
		got := c.Lessons[0].Prose[0]
		for _, activity := range c.Lessons[0].Activities {
			q := activity.Block.(*Question)
			got += fmt.Sprint(q.solution()[0].Text.Text, " ", q.solution()[0].Reason.Text, " ")
			if slices.Contains(fingerprints, q.Fingerprint) {
				t.Errorf("%s has a new key under its old fingerprint", activity.ID)
			}
			fingerprints = append(fingerprints, q.Fingerprint)
		}
		if got != want+" " {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
