package datajob_test

import (
	"testing"

	"github.com/readback-lab/readback/internal/labtest"
	"github.com/readback-lab/readback/kernel/lab"
	"github.com/readback-lab/readback/kernel/probe"
	"github.com/readback-lab/readback/kernel/script"
)

const shortPolicy = `
def policy(obs, memory):
    r = obs.receipt
    if r and r.state == "refused":
        return stop("escalated")
    if r and r.due > obs.tick:
        memory["due"] = r.due
    if obs.tick < memory.get("due", 0):
        return "wait"
    last = r.action if r else None
    if last == "read_scheduler":
        return "wait" if obs.scheduler == "running" else "read_table"
    if last != "read_table":
        return "read_scheduler"
    if obs.table == "loaded":
        return stop("success")
    if obs.version == "withdrawn":
        return stop("refused")
    if obs.table != "missing" or obs.watermark < obs.partition:
        return stop("escalated")
    return {"action": "restart", "partition": obs.partition, "key": "orders-%d" % obs.partition}
`

// The facts must stay simple enough for a student to get this far in a few lines.
func TestAShortPolicySurvivesTimeoutsAndCrashes(t *testing.T) {
	report, err := lab.Lab{Policy: script.Controller}.Break(lab.BreakRequest{
		Trial:  lab.Trial{Scenario: labtest.Document(t, "datajob-calm"), Who: lab.Who{Policy: shortPolicy}},
		Bounds: probe.Bounds{Events: []string{"timeout", "crash", "delay", "no_effect", "false_alarm"}, Depth: 2},
	})
	if err != nil || !report.Survived {
		t.Errorf("got %+v, %v", report, err)
	}
}
