package lab

import (
	"github.com/readback-lab/readback/kernel"
	"github.com/readback-lab/readback/kernel/probe"
)

// A SweepRequest asks for controllers' records while one setting varies.
type SweepRequest struct {
	Scenario Scenario `json:"scenario"`
	// Who defaults to all of the world's controllers.
	Who []Who `json:"who"`
	probe.SweepSettings
}

// A SweepReport has a point for each value and controller, in that order.
type SweepReport struct {
	Format int `json:"format"`
	// SweepSettings has its defaults filled in.
	probe.SweepSettings
	Points   []probe.Point `json:"points"`
	CutShort bool          `json:"cut_short"`
}

// Sweep runs the controllers on the same seeded schedules.
func (l Lab) Sweep(request SweepRequest) (*SweepReport, error) {
	scenario, err := ParseScenario(request.Scenario)
	if err != nil {
		return nil, err
	}
	if err := request.Complete(scenario.Definition); err != nil {
		return nil, err
	}
	controllers := scenario.Definition.Controllers
	if len(request.Who) > 0 {
		controllers = make([]kernel.Controller, len(request.Who))
	}
	for i, who := range request.Who {
		if controllers[i], err = l.controller(scenario.Definition, who); err != nil {
			return nil, err
		}
	}
	r := &SweepReport{Format: reportFormat, SweepSettings: request.SweepSettings}
	r.Points, r.CutShort = probe.Sweep(scenario, controllers, request.SweepSettings, l.Watch)
	return r, nil
}
