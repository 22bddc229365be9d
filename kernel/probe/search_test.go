package probe_test

import (
	"math"
	"strings"
	"testing"

	"github.com/readback-lab/readback/internal/labtest"
	"github.com/readback-lab/readback/kernel/lab"
	"github.com/readback-lab/readback/kernel/probe"
)

func search(t testing.TB, l lab.Lab, scenario, controller string, bounds probe.Bounds, all bool) *lab.BreakReport {
	t.Helper()
	report, err := l.Break(lab.BreakRequest{Trial: labtest.Trial(t, scenario, controller), Bounds: bounds, All: all})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func pallets(depth int) probe.Bounds {
	return probe.Bounds{Events: []string{"block"}, Depth: depth, Horizon: 6}
}

func TestBreakCounts(t *testing.T) {
	for _, c := range []struct {
		scenario, controller       string
		depth, failures, schedules int
	}{
		{"calm", "open-loop", 1, 10, 210},
		{"calm", "open-loop", 2, 2015, 22155},
		{"calm", "closed-loop", 1, 0, 210},
		{"calm", "closed-loop", 2, 0, 22155},
		{"contract: {max_effects: 7}", "closed-loop", 1, 10, 210},
	} {
		r := search(t, lab.Lab{}, c.scenario, c.controller, pallets(c.depth), true)
		if r.Failures != c.failures || r.Schedules != c.schedules || r.Total != c.schedules || r.Survived != (c.failures == 0) {
			t.Errorf("%+v: got %s", c, r.Summary)
		}
	}
}

func TestTheCarefulCourierSurvivesAnyTwoFaults(t *testing.T) {
	for _, scenario := range []string{"calm", "pallet", "contract: {allow: [N, S, E, W, WAIT, SURVEY]}"} {
		if r := search(t, lab.Lab{}, scenario, "careful", probe.Bounds{Events: []string{"faults"}, Depth: 2}, false); !r.Survived {
			t.Errorf("%s: %s", scenario, r.Summary)
		}
	}
}

func TestEveryCounterexampleFailsAgain(t *testing.T) {
	s, found := labtest.Scenario(t, "calm"), 0
	for _, controller := range s.Definition.Controllers {
		for _, kind := range s.Definition.Events {
			r := search(t, lab.Lab{}, "calm", controller.Name, probe.Bounds{Events: []string{kind.Name}}, false)
			if r.Counterexample == nil {
				continue
			}
			found++
			again, err := lab.Lab{}.Run(lab.RunRequest{Trial: lab.Trial{Scenario: r.Counterexample, Who: lab.Who{Controller: controller.Name}}})
			if err != nil || again.Failure == nil || *again.Failure != *r.Outcome.Failure {
				t.Errorf("%s: %s\nThe rerun gave %+v, %v", controller.Name, r.Summary, again, err)
			}
		}
	}
	if found < 20 {
		t.Errorf("only %d counterexamples were found", found)
	}
}

func TestAScenarioThatAlreadyFailsIsReportedFirst(t *testing.T) {
	if r := search(t, lab.Lab{}, "pallet", "open-loop", pallets(1), false); !r.AlreadyFails || r.Schedules != 0 || r.Counterexample == nil {
		t.Errorf("got %+v", r)
	}
}

func TestASearchCutShortNeverSaysSurvived(t *testing.T) {
	r := search(t, lab.Lab{Watch: func(p lab.Progress) bool { return p.Done < 100 }}, "calm", "closed-loop", pallets(2), false)
	if r.Survived || !r.CutShort || strings.Contains(r.Summary, "survived") || !strings.Contains(r.Summary, "100 of 22155") {
		t.Errorf("got %+v", r)
	}
}

func TestSweep(t *testing.T) {
	who := []lab.Who{{Controller: "open-loop"}, {Controller: "closed-loop"}}
	r, err := lab.Lab{}.Sweep(lab.SweepRequest{Scenario: lab.Scenario{}, Who: who, SweepSettings: probe.SweepSettings{Values: []int{0, 100}, Seeds: 100, K: 2}})
	if err != nil {
		t.Fatal(err)
	}
	calmOpen, calmClosed, open, closed := r.Points[0], r.Points[1], r.Points[2], r.Points[3]
	if calmOpen.Success != 1 || calmClosed.Success != 1 || calmOpen.Cost != 7 || calmClosed.Cost != 12 {
		t.Errorf("at rate 0 the loop earns nothing and costs more, but got %+v and %+v", calmOpen, calmClosed)
	}
	// The textbook Wilson interval for 100 of 100.
	if calmOpen.Low != 0.963 || calmOpen.High != 1 {
		t.Errorf("the interval is %v to %v", calmOpen.Low, calmOpen.High)
	}
	if open.High >= closed.Low {
		t.Errorf("at rate 100 the loop should win, but got %+v and %+v", open, closed)
	}
	if n := float64(open.Successes); math.Abs(open.PassK-n*(n-1)/(100*99)) > 1e-4 {
		t.Errorf("pass^2 is %v for %v of 100", open.PassK, n)
	}
}

func TestSlowerLooksCostMoreEffects(t *testing.T) {
	r, err := lab.Lab{}.Sweep(lab.SweepRequest{
		Scenario: lab.Scenario{}, Who: []lab.Who{{Controller: "closed-loop"}}, SweepSettings: probe.SweepSettings{Vary: "period", Values: []int{1, 6}},
	})
	if err != nil || r.Points[0].Effects >= r.Points[1].Effects {
		t.Errorf("got %+v, %v", r, err)
	}
}

func BenchmarkBreak(b *testing.B) {
	for b.Loop() {
		search(b, lab.Lab{}, "calm", "closed-loop", pallets(2), true)
	}
}
