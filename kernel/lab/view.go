package lab

import (
	"github.com/readback-lab/readback/kernel/internal/schema"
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
