package card

import (
	"maps"
	"slices"
)

// The first four classes are the closure test's verdicts.
const (
	agent        = "agent"
	actuator     = "open_loop_actuator"
	monitor      = "monitor"
	calculation  = "calculation"
	workflow     = "fixed_workflow"
	undetermined = "undetermined"
)

var classes = []Finding{
	{agent, "Agent", "What it does changes what it sees, and that changes what it does next."},
	{workflow, "Fixed workflow", "It acts, but only along paths that were drawn beforehand."},
	{actuator, "Open-loop actuator", "It changes the world, but the results never change which action it chooses."},
	{monitor, "Monitor", "The world changes what it chooses, but its choices do not reach the world."},
	{calculation, "Calculation", "It turns input into output. It neither follows the world nor changes it."},
}

func className(id string) Finding {
	return classes[slices.IndexFunc(classes, func(class Finding) bool { return class.ID == id })]
}

// values holds yes, no or unknown for each row.
type values map[string]string

// prerequisites lists the rows whose yes is impossible without another's yes.
// A row comes after every row that needs it.
var prerequisites = []struct{ row, needs string }{
	{closure, observation},
	{closure, policy},
	{closure, readback},
	{closure, effect},
	{reacts, observation},
	{reacts, policy},
	{readback, effect},
}

// infer fills in the unknowns that the other answers leave no choice about.
// Where a yes and a no cannot both hold, the no stands: a card errs towards
// claiming less.
func (v values) infer() values {
	v = maps.Clone(v)
	for _, rule := range slices.Backward(prerequisites) {
		if v[rule.needs] == no {
			v[rule.row] = no
		}
	}
	for _, rule := range prerequisites {
		if v[rule.row] == yes {
			v[rule.needs] = yes
		}
	}
	return v
}

// behaviour applies the closure test's table, first match first. It returns
// every class that the unknowns leave open, and the unknowns that choose
// between them. Its receiver has been through infer.
func (v values) behaviour() (possible, deciding []string) {
	for _, test := range []struct{ row, class string }{{closure, agent}, {effect, actuator}, {reacts, monitor}} {
		switch v[test.row] {
		case yes:
			return append(possible, test.class), deciding
		case unknown:
			possible, deciding = append(possible, test.class), append(deciding, test.row)
		}
	}
	return append(possible, calculation), deciding
}

// classify names the class, or returns the unknowns that stand in the way.
// "Fixed workflow" is only ever declared, so silence on that row decides nothing.
func (v values) classify() (class Finding, deciding []string) {
	possible, deciding := v.behaviour()
	if v[flowchart] == yes {
		for i, id := range possible {
			if id == agent || id == actuator {
				possible[i] = workflow
			}
		}
		possible = slices.Compact(possible)
		deciding = slices.DeleteFunc(deciding, func(row string) bool { return row == closure })
	}
	if len(possible) == 1 {
		return className(possible[0]), nil
	}
	titles := make([]string, len(possible))
	for i, id := range possible {
		titles[i] = className(id).Title
	}
	return Finding{undetermined, "Undetermined", "Still possible: " + listed(titles) + "."}, deciding
}
