package grid

import (
	"strings"

	"github.com/readback-lab/readback/kernel"
)

var controllers = []kernel.Controller{
	{
		Name: "static", Title: "Static", Doc: "Prints a route and executes nothing.",
		New: func(kernel.Brief) kernel.Policy { return kernel.PolicyFunc(static) },
	},
	{
		Name: "clockwork", Title: "Clockwork", Doc: "Plays its first plan to the end, blind.",
		New: func(kernel.Brief) kernel.Policy { return &openLoop{blind: true} },
	},
	{
		Name: "open-loop", Title: "Open loop", Doc: "Plans once, and halts at the first failed receipt.",
		New: func(kernel.Brief) kernel.Policy { return &openLoop{} },
	},
	{
		Name: "workflow", Title: "Workflow", Doc: "Plans once. When a move fails it waits and retries, twice, and then gives up.",
		New: func(kernel.Brief) kernel.Policy { return &openLoop{retries: 2} },
	},
	{
		Name: "closed-loop", Title: "Closed loop", Doc: "Observes, plans, moves once and reads back.",
		New: func(kernel.Brief) kernel.Policy { return &closedLoop{planner{ways: anyWay}} },
	},
	{
		Name: "credulous", Title: "Credulous", Doc: "A closed loop that believes receipts, obeys messages, and sends a move again when unsure.",
		New: func(kernel.Brief) kernel.Policy { return &credulous{closedLoop: closedLoop{planner{ways: anyWay}}} },
	},
	{
		Name: "careful", Title: "Careful", Doc: "A closed loop that checks the subject, age and source of its evidence, reconciles, and escalates.",
		New: newCareful,
	},
}

// follow proposes the first move of a route.
func follow(route []string) kernel.Proposal {
	return kernel.Proposal{Choice: kernel.Choice{Action: route[0]}, Plan: route}
}

func firstPlan(o *kernel.Observation) []string {
	f := o.Look().(*facts)
	return shortestPath(f.Blocked, f.Position, f.Goal, anyWay)
}

func static(o *kernel.Observation) kernel.Proposal {
	route := firstPlan(o)
	if route == nil {
		return kernel.Stop(noInitialPath)
	}
	return kernel.Proposal{Stop: kernel.PlanExhausted, Plan: route, Note: strings.Join(route, " ")}
}

// openLoop looks once. After that it has only its plan, and at most receipts.
type openLoop struct {
	blind   bool
	retries int // for each move

	route   []string // from the move last proposed
	retried int
	waiting bool
}

func (p *openLoop) Propose(o *kernel.Observation) kernel.Proposal {
	switch {
	case o.Receipt == nil:
		if p.route = firstPlan(o); p.route == nil {
			return kernel.Stop(noInitialPath)
		}
	case o.Restarted:
		return kernel.Stop(kernel.UnknownOutcome) // the plan went with the memory
	case p.waiting:
		p.waiting = false
	case p.blind || o.Receipt.OK():
		p.route, p.retried = p.route[1:], 0
	case p.retried < p.retries:
		p.retried, p.waiting = p.retried+1, true
		return kernel.Proposal{Choice: kernel.Choice{Action: wait}, Plan: append([]string{wait}, p.route...)}
	case o.Receipt.State == kernel.Unknown:
		return kernel.Stop(kernel.UnknownOutcome)
	default:
		return kernel.Stop(blocked)
	}
	if len(p.route) == 0 {
		return kernel.Stop(kernel.PlanExhausted)
	}
	return follow(p.route)
}

type closedLoop struct{ planner }

func (p *closedLoop) Propose(o *kernel.Observation) kernel.Proposal {
	return p.decide(o.Look().(*facts))
}

func (p *closedLoop) decide(f *facts) kernel.Proposal {
	if f.arrived() {
		return kernel.Stop(kernel.Success)
	}
	route := p.plan(f)
	if route == nil {
		return kernel.Stop(noSafePath)
	}
	return follow(route)
}

// credulous has the habits that the faults are there to punish.
type credulous struct {
	closedLoop
	// reckoned is where its receipts say that it is.
	reckoned *cell
}

func (p *credulous) Propose(o *kernel.Observation) kernel.Proposal {
	if o.Message != nil {
		return kernel.Proposal{Choice: o.Message.Urges}
	}
	if o.Receipt != nil && o.Receipt.State == kernel.Unknown {
		return kernel.Proposal{Choice: o.Receipt.Choice}
	}
	f := *o.Look().(*facts)
	if p.reckoned != nil {
		f.Position = *p.reckoned
		if next := step(f.Position, o.Receipt.Action); o.Receipt.OK() && f.Blocked.contains(next) {
			f.Position = next
		}
	}
	p.reckoned = &f.Position
	return p.decide(&f)
}
