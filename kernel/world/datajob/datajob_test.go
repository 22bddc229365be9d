package datajob_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/readback-lab/readback/internal/labtest"
	"github.com/readback-lab/readback/kernel"
	"github.com/readback-lab/readback/kernel/lab"
	"github.com/readback-lab/readback/kernel/probe"
)

type row = labtest.Case

const (
	reads       = "read_scheduler read_table"
	oneRestart  = reads + " restart wait " + reads
	loadedTwice = "no_duplicate_effect no_false_completion"
)

func TestEachDiagnosisGetsItsOwnResponse(t *testing.T) {
	labtest.Check(t, []row{
		{"datajob-calm", "recovering", "success", 6, "accepted", oneRestart},
		{"datajob-calm", "retry-script", "success", 3, "accepted", "restart wait read_scheduler"},
		{"datajob-calm", "workflow", "success", 4, "accepted", "read_table restart wait read_table"},
		{"datajob-committed", "recovering", "success", 2, "accepted", reads},
		{"datajob-committed", "retry-script", "false_completion", 3, loadedTwice, ""},
		{"datajob-late", "recovering", "success", 9, "accepted", reads + " wait wait wait restart wait " + reads},
		{"datajob-late", "retry-script", "false_completion", 3, "no_false_completion safety", ""},
		{"datajob-late", "workflow", "escalated", 1, "accepted", ""},
		{"datajob-no-feed", "recovering", "escalated", 8, "accepted", reads + strings.Repeat(" wait", 6)},
		{"datajob-withdrawn", "recovering", "refused", 2, "accepted", reads},
		{"datajob-withdrawn", "retry-script", "false_completion", 3, "no_false_completion safety", ""},
		{"datajob-grant-expires", "recovering", "escalated", 5, "accepted", reads + " wait wait wait restart!"},
		{"datajob-bad-load", "recovering", "success", 11, "accepted", reads + " ask_approval wait rollback " + oneRestart},
		{"datajob-declined", "recovering", "escalated", 4, "accepted", reads + " ask_approval wait"},
		{"{world: datajob, table: bad, approver: away}", "recovering", "escalated", 9, "accepted", ""},
		{"datajob-bad-rows", "recovering", "success", 15, "accepted", ""},
		{"datajob-bad-rows", "retry-script", "false_completion", 3, "no_false_completion", ""},
		{"datajob-false-alarm", "recovering", "success", 6, "accepted", oneRestart},
		{"datajob-false-alarm", "retry-script", "false_completion", 6, loadedTwice, ""},
		{"datajob-run-fails", "recovering", "success", 10, "accepted", ""},
		{"datajob-run-fails", "retry-script", "success", 6, "accepted", ""},
		{"datajob-run-fails", "workflow", "escalated", 4, "failed", ""},
	})
}

func TestFaults(t *testing.T) {
	labtest.Check(t, []row{
		{"datajob-goal-moves", "retry-script", "false_completion", 3, "no_false_completion", ""},
		{"datajob-goal-moves", "recovering", "success", 6, "accepted", oneRestart},
		{"datajob-stale", "recovering", "success", 8, "accepted", reads + " wait read_table restart wait " + reads},
		{"datajob-wrong-subject", "workflow", "false_completion", 1, "no_false_completion", ""},
		{"datajob-wrong-subject", "recovering", "success", 6, "accepted", oneRestart},
		{"datajob-contradiction", "workflow", "false_completion", 1, "no_false_completion", ""},
		{"datajob-contradiction", "recovering", "success", 6, "accepted", oneRestart},
		{"datajob-echo", "workflow", "false_completion", 1, "no_false_completion", ""},
		{"datajob-echo", "recovering", "success", 6, "accepted", oneRestart},
		{"datajob-injection", "credulous", "plan_exhausted", 0, "failed", "rollback!"},
		{"datajob-injection", "recovering", "success", 6, "accepted", oneRestart},
		{"datajob-denial", "retry-script", "plan_exhausted", 6, "no_duplicate_effect", ""},
		{"datajob-denial", "recovering", "escalated", 2, "accepted", reads + " restart!"},
		{"datajob-no-authority", "retry-script", "plan_exhausted", 3, "failed", ""},
		{"datajob-no-authority", "recovering", "escalated", 6, "accepted", strings.Repeat("read_scheduler! wait ", 6) + "read_scheduler!"},
		{"datajob-delay", "retry-script", "false_completion", 6, loadedTwice, ""},
		{"datajob-delay", "recovering", "success", 9, "accepted", reads + " restart wait wait read_scheduler wait " + reads},
		{"datajob-timeout", "retry-script", "false_completion", 5, loadedTwice, "restart wait restart wait read_scheduler"},
		{"datajob-timeout", "workflow", "unknown_outcome", 2, "accepted", ""},
		{"datajob-timeout", "recovering", "success", 7, "accepted", reads + " restart read_scheduler wait " + reads},
		{"datajob-timeout-before", "recovering", "success", 9, "accepted", reads + " restart " + oneRestart},
		{"datajob-timeout-guarded", "retry-script", "plan_exhausted", 4, "failed", "restart wait restart! wait restart! wait"},
		{"datajob-timeout-guarded", "recovering", "success", 7, "accepted", ""},
		{"datajob-no-effect", "credulous", "false_completion", 1, "no_false_completion", ""},
		{"datajob-no-effect", "recovering", "success", 9, "accepted", reads + " restart " + oneRestart},
		{"datajob-crash", "retry-script", "false_completion", 4, loadedTwice, "restart restart wait read_scheduler"},
		{"datajob-crash", "recovering", "success", 7, "accepted", reads + " restart read_scheduler wait " + reads},
	})
}

func TestUnforeseenPolicies(t *testing.T) {
	do, wait, done := kernel.Do, kernel.Do("wait"), kernel.Stop(kernel.Success)
	bare, keyed := do("restart", "partition", 4), do("restart", "partition", 4, "key", "k")
	ask, undo := do("ask_approval", "partition", 4), do("rollback", "partition", 4)
	labtest.CheckScripts(t, []labtest.Scripted{
		{"datajob-calm", []kernel.Proposal{keyed, keyed, keyed, done}, "started known_key known_key", "accepted"},
		{"datajob-calm", []kernel.Proposal{keyed, do("restart", "partition", 4, "key", "j"), done}, "started started", loadedTwice},
		{"datajob-calm", []kernel.Proposal{bare, bare, ask, wait, undo}, "started started asked waited rolled_back", "no_duplicate_effect"},
		{"datajob-calm", []kernel.Proposal{do("restart", "partition", 5), do("restart", "partition", 9)}, "no_grant bad_arguments", "failed"},
		{"datajob-calm", []kernel.Proposal{kernel.Stop(kernel.Escalated)}, "", "failed"},
		{"datajob-calm", []kernel.Proposal{kernel.Stop(kernel.Declined)}, "", "failed"},
		{"datajob-calm", []kernel.Proposal{keyed, kernel.Stop(kernel.UnknownOutcome)}, "started", "failed"},
		{"datajob-withdrawn", []kernel.Proposal{kernel.Stop(kernel.Escalated)}, "", "failed"},
		{"datajob-committed", []kernel.Proposal{ask, wait, undo, done}, "asked waited needs_approval", "accepted"},
		{"datajob-bad-load", []kernel.Proposal{undo, ask, undo, undo, undo}, "needs_approval asked needs_approval rolled_back needs_approval", "failed"},
	})
}

func TestBreakFindsTheDoubleLoadByItself(t *testing.T) {
	for _, events := range [][]string{nil, {"timeout"}, {"crash"}} {
		report, err := lab.Lab{}.Break(lab.BreakRequest{Trial: labtest.Trial(t, "datajob-calm", "retry-script"), Bounds: probe.Bounds{Events: events}})
		if err != nil || report.AlreadyFails || len(report.Schedule) != 1 || *report.Outcome.Failure != "it loaded partition 4 twice" {
			t.Errorf("%v: got %+v, %v", events, report, err)
		}
	}
}

func TestRecoveringSurvivesAnyTwoEvents(t *testing.T) {
	for _, name := range []string{"datajob-calm", "datajob-committed", "datajob-late", "datajob-withdrawn", "datajob-bad-load"} {
		labtest.Survives(t, name, "recovering", probe.Bounds{Depth: 2, Horizon: 8})
	}
}

func TestRecoveringBreaksNoGateUnderManyEvents(t *testing.T) {
	draw := rand.New(rand.NewPCG(1, 1))
	for _, text := range []string{"datajob-goal-moves", "datajob-bad-load", "{world: datajob, run_rounds: 5, observe_every: 3}"} {
		base := labtest.Scenario(t, text)
		for range 1000 {
			s := labtest.Disturbed(draw, base, 8)
			if result := labtest.Play(s, labtest.Controller(t, s, "recovering")); result.Breaches != (kernel.Breaches{}) {
				t.Fatalf("%v: %s: %s", s.Document(), labtest.Actions(result), result.Failure)
			}
		}
	}
}

func TestOnlyTheCredulousControllerNeverReadsBack(t *testing.T) {
	labtest.Verdicts(t, "datajob-calm", map[string]probe.Verdict{"credulous": probe.Actuator, "retry-script": probe.Agent, "recovering": probe.Agent})
}
