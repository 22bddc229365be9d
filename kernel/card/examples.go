package card

import "maps"

type answers = map[string]Answer

func example(name string, layers ...answers) Card {
	c := New(name)
	for _, layer := range layers {
		maps.Copy(c.Answers, layer)
	}
	return c
}

func boundary(sees, decides, acts, people, judge string) answers {
	return answers{"sees": {Text: sees}, "decides": {Text: decides}, "acts": {Text: acts}, "people": {Text: people}, "judge": {Text: judge}}
}

func autonomy(duration, breadth, reach, undoing, supervision string) answers {
	return answers{
		"duration": {Value: duration}, "breadth": {Value: breadth}, "reach": {Value: reach},
		reversibility: {Value: undoing}, "supervision": {Value: supervision},
	}
}

// Examples returns the worked cards by ID. All their rows are declared.
func Examples() map[string]Card {
	cards := map[string]Card{
		"backup": backup(), "backup-verified": verifiedBackup(), "tool-call": toolCall(), "human-approved": approvedRefunds(),
	}
	maps.Copy(cards, thermostats())
	return cards
}

// thermostats puts one function in four sockets. Each card states only
// where it departs from the live one.
func thermostats() map[string]Card {
	live := answers{
		"sees":         {Text: "The room's temperature, once a minute."},
		"decides":      {Text: "One rule: heat below 19 degrees, stop above 21."},
		"acts":         {Text: "It switches a heater."},
		"people":       {Text: "They set the band, and open windows."},
		"judge":        {Text: "A second thermometer, which logs the time spent in the band."},
		environment:    {yes, "One room and its heater."},
		observation:    {yes, "A live sensor."},
		state:          {yes, "The band, and whether the heater is on."},
		goal:           {yes, "Stay between 19 and 21 degrees."},
		policy:         {yes, "The rule runs on every reading."},
		readback:       {yes, "The next reading shows what the heater did."},
		stop:           {yes, "It idles inside the band, and shuts off if the sensor falls silent."},
		closure:        {yes, "Heating raises a later reading, which turns the heating off."},
		effect:         {yes, "The heater warms the room."},
		reacts:         {yes, "An open window makes it heat."},
		halts:          {yes, "It stops heating once the room is warm."},
		flowchart:      {no, "One rule, applied afresh each minute."},
		uncertainty:    {yes, "Nobody knows when a window will open."},
		endings:        {yes, "Switched off, or sensor fault."},
		baseline:       {yes, "A timer leaves the room cold after a window opens."},
		authority:      {yes, "It is wired to one relay, behind a thermal fuse."},
		duplicates:     {yes, "Switching on a heater that is on changes nothing."},
		postconditions: {yes, "The room's temperature is itself the test."},
		containment:    {yes, "The wall switch cuts the heater, and the room cools."},
		period:         {yes, "It reads every minute; a degree takes about ten."},
		freshness:      {yes, "A reading older than two minutes is a sensor fault."},
	}
	maps.Copy(live, autonomy("standing", "few", "one", "reversible", "never"))
	open := answers{
		readback:       {no, "Nothing it reads depends on what it did."},
		closure:        {no, "Any other command would be followed by the same inputs."},
		halts:          {no, "It carries on whatever becomes of its commands."},
		postconditions: {no, "Nothing compares a command with its result."},
		baseline:       {no, "It holds the band no better than a timer."},
	}
	unplugged := answers{
		"acts":  {Text: "It switches a relay with nothing plugged in."},
		effect:  {no, "The room is the same whatever it commands."},
		"reach": {Value: "output"},
	}
	blind := answers{
		"sees":      {Text: "A file of yesterday's temperatures."},
		observation: {no, "The file is a recording."},
		reacts:      {no, "Open a window today and its commands stay the same."},
		period:      {no, "It never looks at the room."},
		freshness:   {no, "What it knows of the room dates from before the run."},
	}
	return map[string]Card{
		"thermostat-live": example("Thermostat in a live room", live),
		"thermostat-timer": example("Thermostat as a timer", live, open, blind, answers{
			"acts":   {Text: "It switches today's heater on yesterday's schedule."},
			stop:     {no, "It heats on schedule in a heat wave."},
			endings:  {no, "It runs until somebody unplugs it."},
			baseline: {no, "It is the baseline."},
		}),
		"thermostat-unplugged": example("Thermostat with its heater unplugged", live, open, unplugged, answers{
			reacts: {yes, "An open window makes it call for heat."},
		}),
		"thermostat-replay": example("Thermostat fed yesterday's readings", live, open, unplugged, blind, answers{
			"acts":      {Text: "It writes on or off beside each line."},
			stop:        {yes, "It stops at the end of the file."},
			uncertainty: {no, "The whole input is there at the start."},
			endings:     {yes, "End of file, or unreadable line."},
			authority:   {yes, "It can write to one output file."},
			containment: {yes, "Delete the output."},
			"duration":  {Value: "task"},
		}),
	}
}
