package browsertest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/readback-lab/readback/internal/labtest"
	"github.com/readback-lab/readback/internal/scenario"
	"github.com/readback-lab/readback/kernel"
	"github.com/readback-lab/readback/kernel/lab"
	"github.com/readback-lab/readback/kernel/probe"
	"github.com/readback-lab/readback/kernel/script"
)

func TestPoliciesGiveTheSameTraceInTheBrowser(t *testing.T) {
	var requests []Request
	add := func(op string, request any) { requests = append(requests, Request{op, quote(request)}) }
	for _, name := range scenario.Names() {
		s := labtest.Scenario(t, name)
		last := s.Definition.Controllers[len(s.Definition.Controllers)-1]
		add("run", labtest.PolicyTrial(t, name, labtest.Imitation(labtest.Play(s, last))))
	}
	for _, mistake := range labtest.Mistakes() {
		add("run", labtest.PolicyTrial(t, "contract: {max_effects: 500}", mistake.Source))
	}
	closedLoop := labtest.PolicyTrial(t, "calm", labtest.ClosedLoop)
	add("probe", closedLoop)
	add("break", lab.BreakRequest{Trial: closedLoop, All: true, Bounds: probe.Bounds{Events: []string{"block", "faults"}}})
	add("run", labtest.PolicyTrial(t, "calm", labtest.AfterTwoMoves(`print(1 << 70, 0.1 * x + 0.2, pow(1.1, 99), hash("a" * 99), set(["b" * 40, "a" * 40]))`)))
	for i, got := range Replies(t, "script", requests) {
		if want := string(lab.Lab{Policy: script.Controller}.Handle(requests[i].Op, []byte(requests[i].Body))); got != want || !strings.HasPrefix(got, `{"result"`) {
			t.Errorf("%.300s\n got %.600s\nwant %.600s", requests[i].Body, got, want)
		}
	}
}

func TestSandboxEndsCodeThatEscapesTheStepBudget(t *testing.T) {
	p := Open(t, Host(t, "/", clientSite(t, "a")))
	if Eval[bool](p, `performance.getEntriesByType("resource").some(({name}) => name.includes("runtime-script"))`) {
		t.Error("Starlark loaded before any code was run")
	}
	type reply struct {
		lab.Outcome
		Summary  string
		CutShort bool `json:"cut_short"`
	}
	ask := func(op string, request any) reply {
		return Eval[reply](p, fmt.Sprintf("sandbox.call(%q, %s)", op, quote(request)))
	}
	for _, statement := range []string{"max(range(1 << 40))", "while True: memory[0] = 2 * memory.get(0, 'x')", "list(range(1000000000))"} {
		got := ask("run", labtest.PolicyTrial(t, "calm", labtest.AfterTwoMoves(statement)))
		if got.Status != kernel.PolicyError || got.Effects != 2 || !strings.Contains(got.Error.Message, labtest.Runaways[statement]) {
			t.Errorf("%s: got %+v, %v", statement, got, got.Error)
		}
	}
	// This overflows the browser's own stack, which Go cannot recover from.
	deep := "def policy(obs, memory):\n  x = []\n  for i in range(50000): x = [x]\n  return str(x)"
	if got := ask("run", labtest.PolicyTrial(t, "calm", deep)); got.Status != kernel.PolicyError {
		t.Errorf("a deep list: got %+v", got)
	}
	// By the last round of pallets, calls are no longer announced one by one.
	late := "def policy(obs, memory):\n  if obs.tick == 5 and (0, 4) in obs.blocked and not memory: 'x' * 700000000\n  if obs.blocked: memory[0] = 1\n  return shortest_path(obs)[0] if obs.goal not in obs.blocked else stop('no_safe_path')"
	got := ask("break", lab.BreakRequest{Trial: labtest.PolicyTrial(t, "calm", late), All: true, Bounds: probe.Bounds{Events: []string{"block"}}})
	if !got.CutShort || !strings.Contains(got.Summary, "pallet at 0,4, after 5 rounds") || !strings.Contains(got.Summary, "ran out of memory") {
		t.Errorf("a search: got %+v", got)
	}

	closedLoop := labtest.PolicyTrial(t, "calm", labtest.ClosedLoop)
	search := quote(lab.BreakRequest{Trial: closedLoop, All: true, Bounds: probe.Bounds{Events: []string{"block"}, Depth: 3}})
	wantValue(t, p, `await outcome((self.job = sandbox.job("break", `+search+`, () => job.cancel())).result)`, `"cancelled"`)
	if got := ask("run", closedLoop); got.Status != kernel.Success {
		t.Errorf("the next run: got %+v", got)
	}
	p.SeeNo("The lab stopped")
}
