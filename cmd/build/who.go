package main

import (
	"github.com/readback-lab/readback/internal/scenario"
	"github.com/readback-lab/readback/kernel/lab"
)

type scenarioArgument struct {
	Scenario string `arg:"" help:"A scenario file, or the name of a built-in one."`
	Seed     *int   `placeholder:"N" help:"Use this seed in place of the scenario's."`
}

func (a scenarioArgument) scenario() (lab.Scenario, error) {
	document, err := scenario.Open(a.Scenario)
	if err == nil && a.Seed != nil {
		document["seed"] = *a.Seed
	}
	return document, err
}

// trialArguments are SCENARIO and WHO.
type trialArguments struct {
	scenarioArgument
	Controller string `required:"" placeholder:"NAME" help:"A built-in controller of the scenario's world."`
}

func (a trialArguments) trial() (lab.Trial, error) {
	document, err := a.scenario()
	return lab.Trial{Scenario: document, Who: lab.Who{Controller: a.Controller}}, err
}
