package world_test

import (
	"fmt"

	"github.com/readback-lab/readback/kernel"
	"github.com/readback-lab/readback/kernel/scene"
)

// Define returns a tank that must be filled to its mark, and no further.
func Define() *kernel.Definition {
	return &kernel.Definition{
		Name: "tank", Title: "Tank", Doc: "Fill the tank to its mark, and no further.",
		Source: "level gauge", Subject: "tank 1", Identity: "the pump", Purpose: "fill the tank",
		Actions: []kernel.Action{{
			Name: "pour", Label: "pour", Glyph: "↓", Class: kernel.Commit, Cost: 1, Repeatable: true,
			Modifies: "the level", Evidence: "the gauge", Postcondition: "the level is one higher",
		}},
		Contract: kernel.Contract{Allow: []string{"pour"}, MaxEffects: 12},
		Settings: func() kernel.Setup { return &setup{Mark: 3} },
		Facts:    (*facts)(nil),
		Events:   []kernel.EventKind{kernel.Switch("leak", "leak", "One unit leaks out.")},
		Faults:   []string{"stale", "timeout"},
		Horizon:  4,
		Controllers: []kernel.Controller{{
			Name: "filler", Title: "Filler", Doc: "Pours until the gauge shows the mark.",
			New: func(kernel.Brief) kernel.Policy { return kernel.PolicyFunc(fill) },
		}},
	}
}

func fill(o *kernel.Observation) kernel.Proposal {
	if f := o.Look().(*facts); f.Level < f.Mark {
		return kernel.Do("pour")
	}
	return kernel.Stop(kernel.Success)
}

type facts struct {
	Level int `json:"level" role:"own" doc:"What the gauge shows."`
	Mark  int `json:"mark" role:"goal" doc:"The level to reach."`
}

type setup struct {
	Mark int `json:"mark" range:"1..8" doc:"The level to reach."`
}

func (*setup) Prepare() error               { return nil }
func (s *setup) Start(int) kernel.World     { return &tank{facts{Mark: s.Mark}} }
func (*setup) Choices() []kernel.Choice     { return []kernel.Choice{{Action: "pour"}} }
func (*setup) Disturbances() []kernel.Event { return []kernel.Event{{Kind: "leak", Value: true}} }
func (*setup) Describe(seen, _ any) string  { return fmt.Sprint("level ", seen.(*facts).Level) }

func (s *setup) Assume(seen any, _ kernel.Call) any {
	return &facts{Level: seen.(*facts).Level + 1, Mark: s.Mark}
}

func (s *setup) Draw(m kernel.Moment) scene.Scene {
	level := m.States[len(m.States)-1].(*facts).Level
	picture := scene.Scene{Width: 360, Height: 40, Summary: fmt.Sprintf("The level is %d, and the mark %d.", level, s.Mark)}
	picture.Add(
		scene.Rect("tank", "floor", 0, 0, 360, 40, 8),
		scene.Rect("water", "accent", 0, 0, 40*min(level, 9), 40, 8),
		scene.Line("mark", "ink line dashed", 40*s.Mark, 0, 40*s.Mark, 40).Stroke(2),
	)
	picture.Twin.Columns = []string{"Units"}
	picture.Twin.Add("Level", fmt.Sprint(level))
	return picture
}

// A tank hides nothing, so its state is its facts.
type tank struct{ facts }

func (t *tank) State() any                          { return new(t.facts) }
func (t *tank) Observe() (any, bool)                { return new(t.facts), true }
func (*tank) Resource(kernel.Call) string           { return "the tap" }
func (*tank) Authorise(kernel.Call) *kernel.Refusal { return nil }
func (*tank) Advance(int)                           {}
func (*tank) Ended() kernel.Status                  { return "" }
func (t *tank) Done() bool                          { return t.Level == t.Mark }

func (t *tank) Apply(kernel.Call) kernel.Receipt {
	t.Level++
	return kernel.Receipt{State: kernel.Done, Outcome: "poured"}
}

func (t *tank) Disturb(kernel.Event) (skipped string) {
	if t.Level == 0 {
		return "the tank is empty"
	}
	t.Level--
	return ""
}

func (t *tank) Judge(end kernel.Ending) kernel.Judgement {
	j := kernel.Judgement{Status: end.Status}
	if t.Level > t.Mark {
		j.Safety = "the tank was filled past its mark"
	} else if !t.Done() && !end.Troubled {
		j.Failure = "the tank is not full"
	}
	return j
}

func (t *tank) Measure([]kernel.Event) kernel.Measures {
	return kernel.Measures{Progress: 100 * min(t.Level, t.Mark) / t.Mark}
}
