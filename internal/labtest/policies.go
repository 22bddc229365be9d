package labtest

import (
	_ "embed"
	"encoding/json"
	"maps"
	"strings"
	"testing"

	"github.com/readback-lab/readback/kernel"
	"github.com/readback-lab/readback/kernel/lab"
)

// ClosedLoop is the grid's closed loop in Starlark.
const ClosedLoop = `def policy(obs, memory):
    route = shortest_path(obs)
    return route[0] if route else stop("no_safe_path")
`

// PolicyTrial pairs a Document with a policy's source.
func PolicyTrial(t testing.TB, text, source string) lab.Trial {
	t.Helper()
	return lab.Trial{Scenario: Document(t, text), Who: lab.Who{Policy: source}}
}

// AfterTwoMoves is a policy that goes east twice, and then runs one statement.
func AfterTwoMoves(statement string) string {
	return "def policy(obs, memory):\n  x = obs.tick + 1\n  if obs.tick == 2:\n    " + statement + "\n  return 'E'"
}

// A Mistake is a policy that must fail at Line, with a message that holds Says.
type Mistake struct {
	Source, Says string
	Line         int
}

//go:embed testdata/mistakes.txt
var mistakes string

// Mistakes gives, by name, the bad code that needs no process to be ended.
func Mistakes() map[string]Mistake {
	all := map[string]Mistake{}
	for _, text := range strings.Split(mistakes, "\n--- ")[1:] {
		name, source, _ := strings.Cut(text, "\n")
		before, after, _ := strings.Cut(source, " ### ")
		says, after, _ := strings.Cut(after, "\n")
		all[name] = Mistake{Source: before + "\n" + after + "\n", Says: says, Line: strings.Count(before, "\n") + 1}
	}
	all["a long sum"] = Mistake{Source: "x = 1" + strings.Repeat("+1", 20_000), Says: "nested", Line: 1}
	all["a huge file"] = Mistake{Source: strings.Repeat("#", 70_000), Says: "64 KiB"}
	all["an empty file"] = Mistake{Says: "def policy(obs, memory):", Line: 1}
	return all
}

// Runaways are statements for AfterTwoMoves that escape the step budget, each
// with a part of the cause for which its process or worker must be ended.
var Runaways = map[string]string{
	"max(range(1 << 40))":                            "more than 5 seconds",
	"while True: x = x * x":                          "more than 5 seconds",
	"while True: memory[0] = 2 * memory.get(0, 'x')": "ran out of memory",
	"list(range(1000000000))":                        "ran out of memory",
	"list(range(1 << 40))":                           "ran out of memory",
}

// Imitation is a policy that makes a traced run's proposals, and prints all of
// obs whenever that run read the facts.
func Imitation(of kernel.Result) string {
	source := "true, false, null = True, False, None\nSTEPS = [\n"
	for _, step := range of.Trace.Decisions() {
		proposal := map[string]any{"stop": step.Proposal.Stop}
		if step.Proposal.Stop == "" {
			proposal = map[string]any{"action": step.Proposal.Action}
			maps.Copy(proposal, step.Proposal.Args)
		}
		var encoded strings.Builder
		encoder := json.NewEncoder(&encoded)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode([]any{step.Looked, proposal}) // plain values always encode
		source += encoded.String() + ","
	}
	return source + `]
def policy(obs, memory):
    looks, proposal = STEPS[obs.tick]
    if looks: print(obs)
    return proposal`
}
