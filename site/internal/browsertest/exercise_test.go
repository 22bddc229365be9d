package browsertest

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/readback-lab/readback/internal/labtest"
	"github.com/readback-lab/readback/kernel/lab"
	"github.com/readback-lab/readback/kernel/script"
)

const exerciseLesson = `# Loop

~~~exercise id=loop
task: Reach the dock.
starter: |
  def policy(obs, memory):
      print("standing at", obs.position)
      return "E"
hints: [Look again., Plan again.]
solution: |
  def policy(obs, memory):
      unpublished = shortest_path(obs)
      return unpublished[0] if unpublished else stop("no_safe_path")
cases:
  - {scenario: calm, status: success}
  - {scenario: pallet, status: success}
  - {scenario: calm, random: {count: 5, layout: true}}
~~~
`

func TestMendsAnExercise(t *testing.T) {
	var site atomic.Pointer[Files]
	publish := func(lesson string) {
		files := Build(t, map[string]string{"course.yaml": "id: loop", "a.md": lesson})
		site.Store(&files)
	}
	publish(exerciseLesson)
	url := Host(t, "/course/", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { site.Load().ServeHTTP(w, r) }))
	p := Open(t, url+"a.html")
	exercise := p.Within("#loop")
	run := func(code string) {
		exercise.Fill("textbox", "Policy code", code)
		exercise.Click("button", "Run")
	}
	wantCode := func(want string) {
		t.Helper()
		if got := Property[string](exercise, "textbox", "Policy code", "value"); got != want {
			t.Fatalf("the editor holds %q, want %q", got, want)
		}
	}

	exercise.SeeNo("Hint 2")
	exercise.Click("DisclosureTriangle", "Hint 1")
	exercise.See("Hint 2")
	if slices.ContainsFunc(p.Requests(), func(url string) bool { return strings.Contains(url, "wasm") }) {
		t.Errorf("a runtime was loaded before it was needed: %v", p.Requests())
	}
	exercise.Click("button", "Run")
	exercise.See("Not yet: 1 of 3 passed.")
	exercise.See("Failed: it ended at 2,2, with an open route")
	exercise.Click("button", "Replay Pallet")
	exercise.See("standing at (2, 2)")

	run("def policy(obs, memory):\n    return nowhere")
	exercise.See("Line 2")
	run(labtest.ClosedLoop)
	exercise.See("Every case passed.")
	p.Reload()
	exercise.See("✓ Passed")
	exercise.See("Hint 2")
	p.See("1 of 1 exercise passed")
	wantCode(labtest.ClosedLoop)

	// This loop is inside a built-in, where no budget of steps ends it.
	endless := labtest.AfterTwoMoves("max(range(1 << 40))")
	run(endless)
	exercise.Click("button", "Stop")
	exercise.See("Stopped. Your code is kept.")
	p.Reload()
	exercise.See("Run your code")
	exercise.See("✓ Passed")
	wantCode(endless)

	publish(strings.Replace(exerciseLesson, "count: 5", "count: 6", 1))
	p.Reload()
	exercise.See("This exercise has changed")
	notebook := p.NewTab(url + "notebook.html")
	notebook.See("0 of 1 lesson complete 0 of 1 exercise passed")
	notebook.See("Reach the dock. The exercise has changed since")
	notebook.See("The code that passed")
	p.Go(url + "a.html")
	exercise.SeeNo("✓ Passed")
	wantCode(endless)
	Eval[bool](p, "(window.confirm = () => true)()")
	exercise.Click("button", "Reset")
	p.WaitFor(`document.querySelector("#loop textarea").value.includes("standing at")`)
	exercise.Click("button", "Restore passing code")
	exercise.Click("button", "Run")
	exercise.See("✓ Passed")
	exercise.SeeNo("This exercise has changed")

	exercise.Click("button", "Replay Pallet")
	p.Go(Property[string](exercise, "link", "Open in playground", "href"))
	p.See("This code came with the link")
	p.WaitFor(`[...document.querySelectorAll("textarea")].some((area) => area.value.includes("route[0]"))`)
}

func TestASolutionIsPublishedOnlyOnRequest(t *testing.T) {
	head, rest, _ := strings.Cut(exerciseLesson, "solution: |")
	solution, cases, _ := strings.Cut(rest, "cases:")
	for lesson, want := range map[string]bool{
		exerciseLesson: false,
		head + "solution_file: key.star\ncases:" + cases:                      false,
		head + "solution_file: key.star\nshow_solution: true\ncases:" + cases: true,
	} {
		var holders []string
		for name, data := range Build(t, map[string]string{"a.md": lesson, "key.star": strings.ReplaceAll(solution, "\n  ", "\n")}) {
			if strings.Contains(string(data), "unpublished") {
				holders = append(holders, name)
			}
		}
		if (len(holders) > 0) != want {
			t.Errorf("the solution is in %v, of:\n%s", holders, lesson)
		}
	}
}

func TestGradesAsTheNativeKernelDoes(t *testing.T) {
	var requests []Request
	var want []string
	for seed, policy := range []string{labtest.ClosedLoop, labtest.AfterTwoMoves("pass"), labtest.AfterTwoMoves("while True: pass")} {
		request, _ := json.Marshal(lab.GradeRequest{Seed: seed, Who: lab.Who{Policy: policy}, Exercise: lab.Exercise{Cases: []lab.Case{
			{Scenario: lab.Scenario{}, Like: "careful", Random: &lab.Random{Count: 20, Layout: true, Events: []string{"block", "faults"}, Depth: 2}},
		}}})
		requests = append(requests, Request{"grade", string(request)})
		want = append(want, string(lab.Lab{Policy: script.Controller}.Handle("grade", request)))
	}
	if got := Replies(t, "script", requests); !slices.Equal(got, want) || !strings.Contains(got[0], `"episodes"`) {
		t.Errorf("got %s\nwant %s", got, want)
	}
}
