package browsertest

import (
	"bytes"
	"encoding/json"
	"os"
	"testing"

	"github.com/readback-lab/readback/internal/labtest"
	"github.com/readback-lab/readback/internal/scenario"
	"github.com/readback-lab/readback/kernel/lab"
)

func TestWebAssemblyAndNativeTracesAreIdentical(t *testing.T) {
	var requests []Request
	ask := func(op string, body any) {
		encoded, err := json.Marshal(body)
		if err != nil {
			t.Fatal(err)
		}
		requests = append(requests, Request{op, string(encoded)})
	}
	reference, err := os.ReadFile("../../../kernel/lab/testdata/courier.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(reference) {
		var trial lab.Trial
		if err := json.Unmarshal(line, &trial); err != nil {
			t.Fatal(err)
		}
		ask("run", trial)
	}
	for seed := range 300 {
		s := labtest.RandomGrid(t, seed)
		controller := s.Definition.Controllers[seed%len(s.Definition.Controllers)]
		ask("run", lab.Trial{Scenario: s.Document(), Who: lab.Who{Controller: controller.Name}})
	}
	worlds := map[string]bool{}
	for _, name := range scenario.Names() {
		world := labtest.Scenario(t, name).Definition
		for _, controller := range world.Controllers {
			ask("run", labtest.Trial(t, name, controller.Name))
		}
		if trial := labtest.Trial(t, name, world.Controllers[len(world.Controllers)-1].Name); !worlds[world.Name] {
			worlds[world.Name] = true
			ask("view", lab.ViewRequest{Runs: []lab.RunRequest{{Trial: trial}}})
			ask("probe", trial)
			ask("break", trial)
			ask("sweep.view", map[string]any{"scenario": trial.Scenario, "who": []lab.Who{trial.Who}, "seeds": 30})
		}
	}
	for i, reply := range Replies(t, "base", requests) {
		native := string(lab.Lab{}.Handle(requests[i].Op, []byte(requests[i].Body)))
		if reply != native || !bytes.HasPrefix([]byte(reply), []byte(`{"result":`)) {
			t.Fatalf("%+v\nWebAssembly: %.2000s\nnative: %.2000s", requests[i], reply, native)
		}
	}
}
