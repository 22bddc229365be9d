package blocks

import (
	"cmp"
	"slices"

	"github.com/readback-lab/readback/internal/yamldoc"
	"github.com/readback-lab/readback/kernel/lab"
	"github.com/readback-lab/readback/kernel/probe"
	"github.com/readback-lab/readback/kernel/scene"
	"github.com/readback-lab/readback/kernel/view"
	"github.com/readback-lab/readback/site/internal/course"
)

// demoFields are what an author writes in a demo.
type demoFields struct {
	// Scenario is the one shown first, and Scenarios those on offer.
	Scenario    string   `json:"scenario"`
	Scenarios   []string `json:"scenarios"`
	Controllers []string `json:"controllers" required:"true"`
	Autoplay    bool     `json:"autoplay"`
	Faults      bool     `json:"faults"`
	Guards      bool     `json:"guards"`
	Cables      bool     `json:"cables"`
}

// A Demo plays controllers side by side.
type Demo struct {
	data demoData
	// lanes and endings are the outcome, for a page without scripts.
	lanes   []view.Lane
	endings scene.Table
}

// demoData is the Data of static/widgets/demo.
type demoData struct {
	Tabs        []demoTab   `json:"tabs"`
	Selected    int         `json:"selected"`
	Controllers []string    `json:"controllers"`
	Poster      []view.Lane `json:"poster"`
	Autoplay    bool        `json:"autoplay"`
	// Held keeps it at round 0 until a prediction releases it.
	Held   bool        `json:"held,omitempty"`
	Menu   bool        `json:"menu"`
	Cables []demoCable `json:"cables,omitempty"`
	Guards []demoGuard `json:"guards,omitempty"`
}

type demoTab struct {
	Title    string       `json:"title"`
	Scenario lab.Scenario `json:"scenario"`
}

type demoCable struct {
	Name probe.Cable `json:"name"`
	Doc  string      `json:"doc"`
}

type demoGuard struct {
	Label string `json:"label"`
	Term  string `json:"term"`
	Value any    `json:"value"`
}

var guards = []demoGuard{
	{"Verify claims", "verify_claims", true},
	{"Hold writes until resolved", "hold_writes", true},
	{"Cap retries at 2", "max_retries", 2},
}

func readDemo(f *course.Fence) course.Block {
	var fields demoFields
	if document := f.Decode(&fields); document != nil {
		return newDemo(f.Place, document, fields)
	}
	return &Demo{}
}

// newDemo runs every controller on every scenario, and reports what cannot run.
func newDemo(place course.Place, document *yamldoc.Document, fields demoFields) *Demo {
	d := &Demo{data: demoData{Controllers: fields.Controllers, Autoplay: fields.Autoplay}}
	at := func(path ...any) course.Place { return place.At(document.Line(path...)) }
	names := fields.Scenarios
	if fields.Scenario != "" && !slices.Contains(names, fields.Scenario) {
		names = slices.Insert(names, 0, fields.Scenario)
	}
	if len(names) == 0 {
		place.Problemf("this demo names no scenario; add a line such as scenario: pallet")
	}
	if fields.Cables && !d.addCables(at("controllers")) {
		return d
	}
	if fields.Guards {
		d.data.Guards = guards
	}
	d.data.Selected = max(slices.Index(names, fields.Scenario), 0)
	for i, name := range names {
		line := at("scenarios", slices.Index(fields.Scenarios, name))
		if !slices.Contains(fields.Scenarios, name) {
			line = at("scenario")
		}
		if scenario := line.Scenario(name); scenario != nil && !d.addTab(at("controllers"), name, scenario, i == d.data.Selected) {
			break
		}
	}
	d.data.Menu = fields.Faults || len(d.lanes) > 0 && d.lanes[0].Scene.Board == nil
	return d
}

func (d *Demo) addCables(place course.Place) bool {
	if len(d.data.Controllers) != 1 {
		place.Problemf("a demo with cables shows one controller, whole and cut; name exactly one")
		return false
	}
	d.data.Controllers = slices.Repeat(d.data.Controllers, 2)
	// The diagram's order: one cable into each box, and then the way back.
	for _, cable := range []probe.Cable{probe.Observation, probe.Criterion, probe.Selection, probe.Effect, probe.Readback} {
		d.data.Cables = append(d.data.Cables, demoCable{cable, cable.Doc()})
	}
	return true
}

func (d *Demo) addTab(place course.Place, name string, scenario lab.Scenario, selected bool) bool {
	var request lab.ViewRequest
	for _, controller := range d.data.Controllers {
		request.Runs = append(request.Runs, lab.RunRequest{Trial: lab.Trial{Scenario: scenario, Who: lab.Who{Controller: controller}}})
	}
	lanes, err := lab.Lab{}.View(request)
	if place.Report(err) {
		return false
	}
	title, _ := scenario["title"].(string)
	title = cmp.Or(title, name)
	d.data.Tabs = append(d.data.Tabs, demoTab{title, scenario})
	if selected {
		for _, lane := range lanes {
			d.data.Poster = append(d.data.Poster, view.Lane{Title: lane.Title, Scene: lane.Scene, Frames: lane.Frames[:1]})
		}
	}
	if d.data.Cables != nil {
		lanes = lanes[:1]
	}
	if selected {
		d.lanes = lanes
	}
	d.endings.Rows, d.endings.Columns = append(d.endings.Rows, title), nil
	for _, lane := range lanes {
		d.endings.Columns = append(d.endings.Columns, lane.Title)
		d.endings.Cells = append(d.endings.Cells, ending(lane).Text)
	}
	return true
}

func ending(lane view.Lane) view.Remark { return lane.Frames[len(lane.Frames)-1].Badge }
