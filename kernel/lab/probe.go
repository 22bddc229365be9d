package lab

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/readback-lab/readback/kernel"
	"github.com/readback-lab/readback/kernel/card"
	"github.com/readback-lab/readback/kernel/probe"
	"github.com/readback-lab/readback/kernel/scene"
	"github.com/readback-lab/readback/kernel/view"
)

// A ProbeReport is the closure test and the ablation of one trial.
type ProbeReport struct {
	Format     int           `json:"format"`
	Controller string        `json:"controller"`
	Verdict    probe.Verdict `json:"verdict"`
	// Summary says what the verdict rests on, or why there is none.
	Summary string   `json:"summary"`
	Witness *Witness `json:"witness"`
	// StopsOrRetries is the second finding's witness, or nil if none was found.
	StopsOrRetries *Witness `json:"stops_or_retries"`
	Tried          struct {
		Swaps    int `json:"swaps"`
		Variants int `json:"variants"`
		Events   int `json:"events"`
	} `json:"tried"`
	// Ablation has the whole loop first, and then each cable cut in turn. It is
	// empty when the verdict is undetermined.
	Ablation []Ablated `json:"ablation"`
	// Card is a closure card with what was measured. Without a verdict it is blank.
	Card card.Card `json:"card"`
}

// A Witness is two runs that fork at one step.
type Witness struct {
	Summary string `json:"summary"`
	// Step counts from 1, and is where the difference shows.
	Step int `json:"step"`
	// Runs replays the two, and Traces has them played.
	Runs   [2]RunRequest `json:"runs"`
	Traces [2]*RunReport `json:"traces"`
}

// Probe runs the closure test and the ablation.
func (l Lab) Probe(trial Trial) (*ProbeReport, error) {
	scenario, controller, err := l.prepare(trial)
	if err != nil {
		return nil, err
	}
	found := probe.TestClosure(scenario, controller, l.Watch)
	r := &ProbeReport{Format: reportFormat, Controller: controller.Name, Verdict: found.Verdict, Ablation: []Ablated{}}
	r.Tried.Swaps, r.Tried.Variants, r.Tried.Events = found.Swaps, found.Variants, found.Events
	r.Summary, r.Card = closureSummary(found), card.New(controller.Name)
	if found.Verdict == probe.Undetermined {
		return r, nil
	}
	r.Witness = witnessOf(found.Witness, trial.Who, controller, found.Verdict == probe.Actuator)
	r.StopsOrRetries = witnessOf(found.Timing, trial.Who, controller, false)
	r.Ablation = ablate(scenario, controller)
	r.Card.Measurement = measurementOf(r, trial.Who, probe.Replay{Scenario: scenario, Controller: controller})
	return r, nil
}

// Text tells the findings for a terminal.
func (r *ProbeReport) Text() string {
	text := fmt.Sprintf("%s: %s\n%s\n", r.Controller, r.Verdict, r.Summary)
	if r.Witness != nil {
		text += "\nWitness. " + r.Witness.Summary + "\n"
	}
	if r.StopsOrRetries != nil {
		text += "\nConsequences do change when it stops or retries. " + r.StopsOrRetries.Summary + "\n"
	} else if r.Verdict == probe.Actuator {
		text += "\nNor did any swap change when it stops or retries.\n"
	}
	if len(r.Ablation) == 0 {
		return text
	}
	table := scene.Table{Columns: []string{"Status", "Effects", "Oracle"}}
	for _, row := range r.Ablation {
		accepted := "accepts this ending"
		table.Add(cmp.Or(string(row.Cable), "none"), string(row.Status), strconv.Itoa(row.Effects), *cmp.Or(row.Failure, &accepted))
	}
	return text + "\n" + view.Columns("Cable cut", table)
}

func closureSummary(found probe.Closure) string {
	swaps := fmt.Sprintf("%d swaps, on the scenario and %d variants of it", found.Swaps, found.Variants)
	switch found.Verdict {
	case probe.Agent:
		return "What an action does to the world changes what it chooses later."
	case probe.Actuator:
		return "Its actions change the world, but no later choice changed in " + swaps + "."
	case probe.Monitor:
		return "An outside event changes what it chooses, but its own actions changed nothing in " + swaps + "."
	case probe.Calculation:
		actions := "Its actions changed nothing in " + swaps
		if found.Swaps == 0 {
			actions = "It took no action that could be swapped"
		}
		return fmt.Sprintf("%s, and none of %d outside events changed what it chooses.", actions, found.Events)
	}
	return "There is no verdict: " + found.Reason + "."
}

func witnessOf(found *probe.Witness, who Who, controller kernel.Controller, ofWorld bool) *Witness {
	if found == nil {
		return nil
	}
	world, changed := found.Scenario.Definition, found.Scenario
	if found.Event != nil {
		changed = changed.With(*found.Event)
	}
	w := &Witness{Step: found.Round + 1}
	for i, replay := range []probe.Replay{{Scenario: found.Scenario}, {Scenario: changed, Swap: found.Swap}} {
		replay.Controller = controller
		w.Traces[i] = report(replay)
		w.Runs[i] = RunRequest{Trial: Trial{w.Traces[i].Scenario, who}, Swap: replay.Swap}
	}
	proposed := func(run, round int) string {
		if decisions := w.Traces[run].result.Trace.Decisions(); round < len(decisions) {
			return view.Name(world, decisions[round].Proposal)
		}
		return "nothing"
	}
	switch {
	case found.Event != nil:
		w.Summary = fmt.Sprintf("The second run has one more event: %s.", view.Tell(world, *found.Event))
	case found.Swap.With.Action == "":
		w.Summary = fmt.Sprintf("In step %d of the second run, nothing executes in place of “%s”.", found.Swap.Round+1, proposed(0, found.Swap.Round))
	default:
		w.Summary = fmt.Sprintf("In step %d of the second run, “%s” executes in place of “%s”.",
			found.Swap.Round+1, view.Name(world, kernel.Proposal{Choice: found.Swap.With}), proposed(0, found.Swap.Round))
	}
	if ofWorld {
		w.Summary += fmt.Sprintf(" After step %d the two worlds differ.", w.Step)
	} else {
		w.Summary += fmt.Sprintf(" In step %d it then proposes “%s”, where the first run has “%s”.", w.Step, proposed(1, found.Round), proposed(0, found.Round))
	}
	return w
}
