package lab

import (
	"slices"

	"github.com/readback-lab/readback/kernel"
	"github.com/readback-lab/readback/kernel/internal/schema"
	"github.com/readback-lab/readback/kernel/scene"
	"github.com/readback-lab/readback/kernel/view"
)

const maxLanes = 4

// A ViewRequest asks for episodes to show side by side.
type ViewRequest struct {
	Runs []RunRequest `json:"runs"`
}

// View plays the episodes and draws each of their rounds.
func (l Lab) View(request ViewRequest) ([]view.Lane, error) {
	if len(request.Runs) < 1 || len(request.Runs) > maxLanes {
		return nil, schema.Errorf("%d runs cannot be shown side by side; choose 1 to %d", len(request.Runs), maxLanes)
	}
	lanes := make([]view.Lane, len(request.Runs))
	for i, run := range request.Runs {
		replay, err := l.replay(run)
		if err != nil {
			return nil, err
		}
		if lanes[i], err = view.LaneOf(replay, replay.Run()); err != nil {
			return nil, err
		}
	}
	return lanes, nil
}

// A pokeRequest adds to a run's scenario what a student did to it in Round: an
// event from the menu, or a click on a cell of the board.
type pokeRequest struct {
	Run   RunRequest     `json:"run"`
	Round int            `json:"round"`
	Event map[string]any `json:"event"`
	Cell  *scene.Cell    `json:"cell"`
}

// A poker is the setup of a world that has a board.
type poker interface {
	// Poke returns the event that a click means, and the one that would undo it.
	Poke(state any, at scene.Cell) (event, opposite kernel.Event, err error)
}

type poked struct {
	Scenario Scenario `json:"scenario"`
	// Said tells the student what the poke did.
	Said string `json:"said"`
}

func (l Lab) poke(request pokeRequest) (poked, error) {
	replay, err := l.replay(request.Run)
	if err != nil {
		return poked{}, err
	}
	scenario, round := *replay.Scenario, max(request.Round, 0)
	var event kernel.Event
	if board, ok := scenario.Setup.(poker); ok && request.Cell != nil {
		rounds := replay.Run().Trace.Rounds
		var opposite kernel.Event
		if event, opposite, err = board.Poke(rounds[min(round, len(rounds)-1)].State, *request.Cell); err != nil {
			return poked{}, err
		}
		// A second click takes the first one back.
		opposite.After = round
		if i := slices.Index(scenario.Events, opposite); i >= 0 {
			scenario.Events = slices.Delete(slices.Clone(scenario.Events), i, i+1)
			return poked{scenario.Document(), "Removed: " + view.Tell(scenario.Definition, opposite) + "."}, nil
		}
	} else {
		entry := map[string]any{"after": round}
		for key, value := range request.Event {
			entry[key] = value
		}
		if event, err = scenario.ParseEvent(entry); err != nil {
			return poked{}, err
		}
	}
	event.After = round
	if !slices.Contains(scenario.Events, event) {
		scenario = *scenario.With(event)
	}
	return poked{scenario.Document(), "Added: " + view.Tell(scenario.Definition, event) + "."}, nil
}
