package repo_test

import (
	"runtime"
	"testing"

	"github.com/readback-lab/readback/kernel"
	"github.com/readback-lab/readback/kernel/lab"
)

func TestALongRedRunKeepsItsLogsOnce(t *testing.T) {
	const rounds = 20_000
	retry := kernel.PolicyFunc(func(*kernel.Observation) kernel.Proposal {
		return kernel.Proposal{Choice: kernel.Choice{Action: "run_tests"}}
	})
	l := lab.Lab{Policy: func(*kernel.Definition, string) kernel.Controller {
		return kernel.Controller{New: func(kernel.Brief) kernel.Policy { return retry }}
	}}
	scenario := lab.Scenario{"world": "repo", "contract": map[string]any{"max_effects": rounds}}
	report, err := l.Run(lab.RunRequest{Trial: lab.Trial{Scenario: scenario, Who: lab.Who{Policy: "retry"}}})
	if err != nil {
		t.Fatal(err)
	}
	runtime.GC()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	if report.Effects != rounds || memory.HeapAlloc > 100<<20 {
		t.Errorf("%d effects hold %d MB", report.Effects, memory.HeapAlloc>>20)
	}
}
