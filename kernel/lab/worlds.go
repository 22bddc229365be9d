package lab

import (
	"github.com/readback-lab/readback/kernel"
	"github.com/readback-lab/readback/kernel/fault"
	"github.com/readback-lab/readback/kernel/internal/schema"
	"github.com/readback-lab/readback/kernel/world/catalog"
	"github.com/readback-lab/readback/kernel/world/grid"
	"github.com/readback-lab/readback/kernel/world/thermostat"
)

// worlds lists every world. The first is that of a scenario which names none.
var worlds = []*kernel.Definition{
	fault.Install(grid.Define()),
	fault.Install(thermostat.Define()),
	fault.Install(catalog.Define()),
}

// A Scenario is a scenario file's content as plain values.
type Scenario = map[string]any

// ParseScenario checks a scenario against its world. Errors are of type *Invalid.
func ParseScenario(document Scenario) (*kernel.Scenario, error) {
	named := struct {
		World string `json:"world"`
	}{worlds[0].Name}
	if err := schema.Decode(Scenario{"world": document["world"]}, &named); err != nil {
		return nil, err
	}
	var names []string
	for _, world := range worlds {
		if world.Name == named.World {
			return kernel.ParseScenario(world, document)
		}
		names = append(names, world.Name)
	}
	return nil, schema.At(Unknown("world", named.World, names), "world")
}

// Who says which policy runs.
type Who struct {
	// Controller names one of the world's own.
	Controller string `json:"controller,omitempty"`
}

// A Trial pairs a scenario with a policy.
type Trial struct {
	Scenario Scenario `json:"scenario"`
	Who
}

func (l Lab) controller(world *kernel.Definition, who Who) (kernel.Controller, error) {
	var names []string
	for _, controller := range world.Controllers {
		if controller.Name == who.Controller {
			return controller, nil
		}
		names = append(names, controller.Name)
	}
	return kernel.Controller{}, Unknown("controller", who.Controller, names)
}

func (l Lab) prepare(trial Trial) (*kernel.Scenario, kernel.Controller, error) {
	scenario, err := ParseScenario(trial.Scenario)
	if err != nil {
		return nil, kernel.Controller{}, err
	}
	controller, err := l.controller(scenario.Definition, trial.Who)
	return scenario, controller, err
}
