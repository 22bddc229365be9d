package lab

import (
	"github.com/readback-lab/readback/kernel"
	"github.com/readback-lab/readback/kernel/probe"
	"github.com/readback-lab/readback/kernel/view"
)

// A reviewedLane also has what an editor tells the author of its policy.
type reviewedLane struct {
	view.Lane
	// Failure is the oracle's reason for not accepting the ending.
	Failure string          `json:"failure,omitempty"`
	Refused []Refused       `json:"refused,omitempty"`
	Advice  *kernel.Mistake `json:"advice,omitempty"`
}

// review is View for a page with an editor.
func (l Lab) review(request ViewRequest) ([]reviewedLane, error) {
	return show(l, request, func(replay probe.Replay, result kernel.Result) (reviewedLane, error) {
		lane, err := view.LaneOf(replay, result)
		refused, advice := setbacksIn(result)
		return reviewedLane{lane, result.Failure, refused, advice}, err
	})
}
