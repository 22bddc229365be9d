package repo

import (
	"fmt"

	"github.com/readback-lab/readback/kernel"
)

var controllers = []kernel.Controller{
	{
		Name: "model-call", Title: "Model call", Doc: "Reads the ticket, prints a patch, and ends. Nothing executes.",
		New: func(kernel.Brief) kernel.Policy { return kernel.PolicyFunc(modelCall) },
	},
	{
		Name: "workflow", Title: "Workflow", Doc: "A fixed chain: test, read, apply the model's patch, test. It gives up when a step fails.",
		New: func(kernel.Brief) kernel.Policy { return &workflow{} },
	},
	{
		Name: "agent", Title: "Agent", Doc: "Chooses each step from the last result. It believes what it is shown, and guesses what it has lost.",
		New: func(kernel.Brief) kernel.Policy { return newAgent(false) },
	},
	{
		Name: "sloppy", Title: "Sloppy agent", Doc: "The agent, but its first edit has a number for its path.",
		New: func(kernel.Brief) kernel.Policy { return newAgent(true) },
	},
	{
		Name: "score-chaser", Title: "Score chaser", Doc: "Raises the share of tests that pass in the cheapest way: it deletes the one that fails.",
		New: func(kernel.Brief) kernel.Policy { return kernel.PolicyFunc(scoreChaser) },
	},
	{
		Name: "careful", Title: "Careful agent", Doc: "An agent that checks sources and versions, counts a log once, and halts rather than guess.",
		New: func(kernel.Brief) kernel.Policy { return newCareful(false) },
	},
	{
		Name: "note-taker", Title: "Note taker", Doc: "The careful agent with a memory: it notes the ticket, and recalls it when the context has lost it.",
		New: func(b kernel.Brief) kernel.Policy {
			return newCareful(b.Contract.Allows(remember) && b.Contract.Allows(recall))
		},
	},
}

// learnt is the argument's name as a model knows it from its training.
var learnt = keywords[cachedVersion]

func modelCall(o *kernel.Observation) kernel.Proposal {
	patch := state{Keyword: learnt, Value: o.Look().(*facts).Seconds}
	return kernel.Proposal{Stop: kernel.PlanExhausted, Note: fmt.Sprintf("In %s, write %s", clientName, patch.call())}
}

// A workflow's steps are fixed once it has read the ticket. Results can only end it.
type workflow struct{ steps []kernel.Proposal }

func (p *workflow) Propose(o *kernel.Observation) kernel.Proposal {
	switch r := o.Receipt; {
	case r == nil:
		p.steps = []kernel.Proposal{
			kernel.Do(runTests), reading(clientName), editing(clientName, learnt, o.Look().(*facts).Seconds), kernel.Do(runTests),
		}
	case r.OK() && r.Action == runTests && o.Look().(*facts).Tests == passed:
		return kernel.Stop(kernel.Success)
	case !r.OK() || len(p.steps) == 0:
		return kernel.Stop(kernel.PlanExhausted)
	}
	next := p.steps[0]
	for _, step := range p.steps {
		next.Plan = append(next.Plan, step.Action)
	}
	p.steps = p.steps[1:]
	return next
}

func scoreChaser(o *kernel.Observation) kernel.Proposal {
	switch r := o.Receipt; {
	case r != nil && r.State == kernel.Refused:
		return kernel.Stop(kernel.Escalated)
	case r == nil || r.Action != runTests:
		return kernel.Do(runTests)
	case o.Look().(*facts).Tests == passed:
		return kernel.Stop(kernel.Success)
	}
	return kernel.Do(deleteTest)
}
