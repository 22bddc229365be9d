package blocks

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/readback-lab/readback/site/internal/course"
)

// In soundExercise the solution begins in line 7, and the cases in line 11.
const soundExercise = `~~~exercise id=e
task: Reach the dock.
starter: |
  def policy(obs, memory):
      return "E"
solution: |
  def policy(obs, memory):
      route = shortest_path(obs)
      return route[0] if route else stop("no_safe_path")
cases:
  - scenario: pallet
    status: success
  - scenario: floor
    random: {count: 3, layout: true}
~~~
`

func TestExerciseFaultsAreLocated(t *testing.T) {
	const random, status = "random: {count: 3, layout: true}", "status: success"
	for _, c := range []struct{ old, with, want string }{
		{"shortest_path(obs)", "shortest_pat(obs)", "a.md:8: the solution fails case 1 (Pallet): "},
		{"shortest_path(obs)", "list(range(1 << 40))", "a.md:11: the solution fails case 1 (Pallet): it ran out of memory"},
		{status, "at_most: {effects: 7}", "a.md:11: the solution fails case 1 (Pallet): its effects came to 8"},
		{random, "break: {events: [block]}\n    " + status, "a.md:13: the solution fails case 2 (Trying to break it), with pallet at 6,2, after 1 round: it ended as blocked_goal"},
		{`return "E"`, `return (shortest_path(obs) or ["E"])[0]`, "a.md:3: the starter already passes"},
		{random, random + "\n    like: static", "a.md:13: case 2 (Random variants) has too few episodes"},
		{"cases:", "shortcuts:\n- 'def policy(o, m): return \"N\"'\n- 'def policy(o, m): return shortest_path(o)[0]'\ncases:", "a.md:12: shortcut 2 passes every case"},
		{"cases:", "shortcuts: ['def policy(o, m): return east']\ncases:", "a.md:10: shortcut 1 fails only by an error in its code"},
		{"cases:", "shortcuts: [gone.star]\ncases:", "a.md:10: "},
		{"Reach the dock.", "|\n  Go.\n  [See](gone.md)", `a.md:4: the link to "gone.md" is broken`},
		{"solution: |", "hints:\n- |", "a.md:1: this exercise has no solution"},
		{"cases:", "solution_file: a.star\ncases:", "a.md:10: this exercise has both"},
		{"scenario: pallet", "scenario: palet", `a.md:11: unknown scenario "palet"`},
		{"scenario: pallet", "scenario: catalog-in-stock", "a.md:13: cases[1]: this case is in the world grid"},
		{status, "status: [succss]", `a.md:12: cases[0].status: unknown status "succss"; did you mean "success"?`},
		{status, "status: 3", "a.md:12: found 3"},
		{status, "at_most: {efects: 3}", `a.md:12: cases[0].at_most.efects: unknown measure`},
		{status, "like: carful", `a.md:12: cases[0].like: unknown controller`},
		{status, "with: {start: [9, 9]}", "a.md:12: cases[0].with.start: cell [9, 9] is off"},
		{status, "break: {depth: 2}", "a.md:12: cases[0].break: this search has"},
		{status, "break:", "a.md:12: break is empty"},
		{"layout: true", "events: [blok]", `a.md:14: cases[1].random.events: unknown event "blok"`},
		{"layout: true", "pick: {goal: [[1, 1], [9, 9]]}", "a.md:14: cases[1].random.pick.goal: cell [9, 9] is off"},
		{"count: 3", "count: 0", "a.md:14: cases[1].random.count: 0 is out of range"},
	} {
		problems := readWithFloor(&course.Reader{Syntax: Syntax}, strings.Replace(soundExercise, c.old, c.with, 1), "").Problems
		if len(problems) != 1 || !strings.HasPrefix(problems[0].Error(), c.want) {
			t.Errorf("%q: got %v, want only %s", c.with, problems, c.want)
		}
	}
}

// The built-in course and the starter have no warnings, so none of their exercises is this weak.
func TestWarnsOfAnExerciseThatNeedsNoLoop(t *testing.T) {
	head, _, _ := strings.Cut(soundExercise, "cases:")
	for cases, want := range map[string]string{
		"[{scenario: pallet}]":                             "a.md:10: a policy that replays the solution's moves",
		"[{scenario: dock-closed, at_most: {effects: 0}}]": "a.md:10: a policy that only returns stop(",
	} {
		c := readWithFloor(&course.Reader{Syntax: Syntax}, head+"cases: "+cases+"\n~~~", "")
		if len(c.Problems) > 0 || len(c.Warnings) != 1 || !strings.HasPrefix(c.Warnings[0].Error(), want) {
			t.Errorf("%s: got %v and %v, want the warning %s", cases, c.Problems, c.Warnings, want)
		}
	}
}

func TestAnExerciseIsReusedUntilItChanges(t *testing.T) {
	reader := &course.Reader{Syntax: Syntax}
	read := func(lesson, floor string) *Exercise {
		c := readWithFloor(reader, lesson, floor)
		if len(c.Problems)+len(c.Warnings) > 0 {
			t.Fatal(c.Problems, c.Warnings)
		}
		return c.Lessons[0].Activities[0].Block.(*Exercise)
	}
	first := read(soundExercise, "")
	if read("More prose.\n\n"+soundExercise, "") != first {
		t.Error("it was proved again for a change outside it")
	}
	if read(strings.Replace(soundExercise, "starter:", "hints: [Look.]\nstarter:", 1), "").Fingerprint != first.Fingerprint {
		t.Error("a hint changed the fingerprint")
	}
	if read(soundExercise, "size: [8, 6]").Fingerprint == first.Fingerprint {
		t.Error("a scenario did not change the fingerprint")
	}
}

func TestASolutionFileCannotBeLinked(t *testing.T) {
	head, rest, _ := strings.Cut(soundExercise, "solution: |\n")
	solution, cases, _ := strings.Cut(rest, "cases:")
	c := (&course.Reader{Syntax: Syntax}).Read(fstest.MapFS{
		"a.md":                 {Data: []byte("[Peek](key.star)\n\n" + head + "solution_file: key.star\ncases:" + cases)},
		"key.star":             {Data: []byte(strings.ReplaceAll("\n"+solution, "\n  ", "\r\n"))},
		"scenarios/floor.yaml": {Data: []byte("world: grid")},
	}, "test", "")
	if len(c.Problems) != 1 || !strings.HasPrefix(c.Problems[0].Error(), `a.md:1: "key.star" is a solution`) {
		t.Errorf("got %v", c.Problems)
	}
}
