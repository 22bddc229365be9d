package lab

import (
	"github.com/readback-lab/readback/kernel"
	"github.com/readback-lab/readback/kernel/probe"
	"github.com/readback-lab/readback/kernel/scene"
	"github.com/readback-lab/readback/kernel/view"
)

// A driveRequest replays what a person has proposed so far, one for each round.
type driveRequest struct {
	Scenario  Scenario `json:"scenario"`
	Proposals []any    `json:"proposals"`
}

type driven struct {
	Lane view.Lane `json:"lane"`
	// Report is nil while the episode waits for the next proposal.
	Report *RunReport `json:"report"`
	// Used counts the proposals that it took to end the episode.
	Used int `json:"used"`
	// Records are the control records, which show the true state and so wait for the end.
	Records scene.Table  `json:"records"`
	Actions []actionForm `json:"actions"`
	Stops   []string     `json:"stops"`
}

type actionForm struct {
	kernel.Action
	Arguments []control `json:"arguments,omitempty"`
}

func (Lab) drive(request driveRequest) (driven, error) {
	scenario, err := ParseScenario(request.Scenario)
	if err != nil {
		return driven{}, err
	}
	waiting := false
	hand := kernel.PolicyFunc(func(o *kernel.Observation) kernel.Proposal {
		o.Look()
		if waiting = o.Round >= len(request.Proposals); waiting {
			return kernel.Stop(kernel.Escalated)
		}
		return kernel.ProposalOf(request.Proposals[o.Round])
	})
	run := report(probe.Replay{Scenario: scenario, Controller: kernel.Controller{
		Name: "by-hand", Title: "You", Doc: "You propose, and the gate decides.",
		New: func(kernel.Brief) kernel.Policy { return hand },
	}})

	reply := driven{Stops: scenario.Definition.StopNames()}
	for _, action := range scenario.Definition.Actions {
		offered := actionForm{Action: action}
		if action.Args != nil {
			offered.Arguments = controlsOf(action.Args)
			for i := range offered.Arguments {
				offered.Arguments[i].Value = nil
			}
		}
		reply.Actions = append(reply.Actions, offered)
	}
	if waiting {
		reply.Records.Columns = []string{"Not yet"}
		reply.Records.Add("still driving", "The record shows the true state, so it opens when the run has ended.")
		reply.Lane, err = view.Waiting(run.replay, run.result)
		return reply, err
	}
	reply.Report, reply.Used = run, len(run.result.Trace.Decisions())
	if reply.Lane, err = view.LaneOf(run.replay, run.result); err == nil {
		reply.Records, err = view.Records(run.replay, run.result)
	}
	return reply, err
}
