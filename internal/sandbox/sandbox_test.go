package sandbox

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/readback-lab/readback/internal/labtest"
	"github.com/readback-lab/readback/kernel"
	"github.com/readback-lab/readback/kernel/lab"
	"github.com/readback-lab/readback/kernel/probe"
	"github.com/readback-lab/readback/kernel/script"
)

const hang = "max(range(1 << 40))"

var pallets = probe.Bounds{Events: []string{"block"}, Horizon: 6}

func ask[Request, Reply any](t *testing.T, method func(lab.Lab, Request) (Reply, error), request Request) Reply {
	t.Helper()
	reply, err := Call(t.Context(), lab.Lab{}, method, request)
	if err != nil {
		t.Fatal(err)
	}
	return reply
}

func run(t *testing.T, source string) *lab.RunReport {
	t.Helper()
	return ask(t, lab.Lab.Run, lab.RunRequest{Trial: labtest.PolicyTrial(t, "calm", source)})
}

// impatience is a limit that only a call which hangs will meet, and patience one
// that none will, even on a busy machine.
const impatience, patience = time.Second, time.Minute

func limitCalls(t *testing.T, limit time.Duration) {
	usual := callLimit
	callLimit = limit
	t.Cleanup(func() { callLimit = usual })
}

// agrees checks that the child changes nothing in a reply.
func agrees[Request, Reply any](t *testing.T, method func(lab.Lab, Request) (Reply, error), request Request) {
	t.Helper()
	direct, err := method(lab.Lab{Policy: script.Controller}, request)
	want, _ := json.Marshal(direct)
	if got, _ := json.Marshal(ask(t, method, request)); err != nil || string(got) != string(want) {
		t.Errorf("got %s\nwant %s, %v", got, want, err)
	}
}

func TestOneChildAnswersAsTheLabItselfWould(t *testing.T) {
	Close()
	run(t, labtest.ClosedLoop)
	first := idle.children[0]
	for _, source := range []string{labtest.ClosedLoop, labtest.AfterTwoMoves(`print(obs); return {"action": "E", "to": [x, None, 0.5]}`), labtest.AfterTwoMoves("x // 0"), ""} {
		trial := labtest.PolicyTrial(t, "crash", source)
		agrees(t, lab.Lab.Run, lab.RunRequest{Trial: trial})
		agrees(t, lab.Lab.View, lab.ViewRequest{Runs: []lab.RunRequest{{Trial: trial}, {Trial: labtest.Trial(t, "calm", "careful")}, {Trial: trial, Cut: probe.Selection}}})
		agrees(t, lab.Lab.Probe, trial)
		agrees(t, lab.Lab.Break, lab.BreakRequest{Trial: trial, All: true})
		agrees(t, lab.Lab.Sweep, lab.SweepRequest{Scenario: trial.Scenario, Who: []lab.Who{trial.Who}, SweepSettings: probe.SweepSettings{Seeds: 5}})
	}
	if len(idle.children) != 1 || idle.children[0] != first {
		t.Error("the child was not kept")
	}
	if Close(); first.command.ProcessState == nil {
		t.Error("Close left the child running")
	}
}

func TestCodeThatEscapesTheStepBudgetLosesNothing(t *testing.T) {
	for statement, says := range labtest.Runaways {
		t.Run(statement, func(t *testing.T) {
			if limitCalls(t, impatience); says == "ran out of memory" {
				limitCalls(t, patience)
			}
			report := run(t, labtest.AfterTwoMoves(statement))
			if report.Status != kernel.PolicyError || !strings.Contains(report.Error.Message, says) || report.Effects != 2 {
				t.Errorf("got %s after %d effects, with %v", report.Status, report.Effects, report.Error)
			}
			if next := run(t, labtest.ClosedLoop); next.Status != kernel.Success {
				t.Errorf("the next run ended as %s", next.Status)
			}
		})
	}
}

func TestInstrumentsPayForOneOverrun(t *testing.T) {
	limitCalls(t, impatience)
	hangsAtAPallet := labtest.PolicyTrial(t, "calm", "def policy(obs, memory):\n  if (3, 2) in obs.blocked: "+hang+"\n  return shortest_path(obs)[0]")
	for _, all := range []bool{false, true} {
		found := ask(t, lab.Lab.Break, lab.BreakRequest{Trial: hangsAtAPallet, Bounds: pallets, All: all})
		if found.Failures != 1 || found.CutShort != all || !strings.Contains(found.Summary, "pallet at 3,2") || !strings.Contains(found.Summary, "seconds") {
			t.Errorf("got %+v", found)
		}
	}
	probed := ask(t, lab.Lab.Probe, labtest.PolicyTrial(t, "calm", labtest.AfterTwoMoves(hang)))
	if probed.Verdict != probe.Undetermined || !strings.Contains(probed.Summary, "seconds") {
		t.Errorf("got %s: %s", probed.Verdict, probed.Summary)
	}
}

func TestWorkCanBeCutShortOrAbandoned(t *testing.T) {
	search := lab.BreakRequest{Trial: labtest.PolicyTrial(t, "calm", labtest.ClosedLoop), Bounds: pallets}
	search.Depth = 4
	found, err := Call(t.Context(), lab.Lab{Watch: func(p lab.Progress) bool { return p.Done < 30 }}, lab.Lab.Break, search)
	if err != nil || !found.CutShort || found.Schedules != 30 {
		t.Errorf("got %+v, %v", found, err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if _, err := Call(ctx, lab.Lab{}, lab.Lab.Probe, labtest.PolicyTrial(t, "calm", hang)); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
	if next := run(t, labtest.ClosedLoop); next.Status != kernel.Success {
		t.Errorf("the next run ended as %s", next.Status)
	}
}

func TestAChildThatDiedIdleIsReplaced(t *testing.T) {
	run(t, labtest.ClosedLoop)
	for _, c := range idle.children {
		c.kill()
	}
	if next := run(t, labtest.ClosedLoop); next.Status != kernel.Success {
		t.Errorf("the next run ended as %s", next.Status)
	}
}
