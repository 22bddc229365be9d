package card

// stages runs from narrowest to widest, each needing those before it. None
// asks about closure: a plain program can earn every stage, and an agent none.
var stages = []struct {
	Finding
	needs []string
}{
	{Finding{"simulation", "Simulation", "Keep it away from live systems."}, nil},
	{Finding{"read_only", "Read-only", "It may look at live systems and change nothing."}, []string{environment, stop, authority}},
	{Finding{"drafts", "Drafts", "It may prepare changes for a person to carry out."}, []string{goal, endings, freshness}},
	{
		Finding{"reversible_effect", "One reversible effect", "It may carry out one narrow operation that can be undone."},
		[]string{state, readback, duplicates, postconditions, containment, period},
	},
}

// release finds the widest stage that the evidence supports, and what the
// stage after it lacks.
func (s sheet) release() (stage Finding, next string, lacking []Remark) {
	for i, candidate := range stages {
		for _, row := range candidate.needs {
			if lack := s.lack(row); lack != "" {
				lacking = append(lacking, s.remark(row, lack))
			}
		}
		if i == len(stages)-1 && s.values[reversibility] == irreversible {
			lacking = append(lacking, s.remark(reversibility, "Choose an operation that can be taken back."))
		}
		if lacking != nil {
			return stage, candidate.Title, lacking
		}
		stage = candidate.Finding
	}
	return stage, "", nil
}

// lack says why a row cannot support a release, if it cannot.
func (s sheet) lack(row string) string {
	_, measured := s.measured[row]
	switch {
	case s.values[row] == no:
		return "Put this in place."
	case s.values[row] == unknown:
		return "Find out."
	case !measured && s.card.Answers[row].isBare():
		return "Give evidence for the yes."
	}
	return ""
}

// need says whether the task calls for a loop, whatever the system is today.
func (v values) need() Finding {
	switch {
	case v[uncertainty] == no:
		return Finding{no, "No", "Nothing that matters arrives after the start, so a plain program is enough."}
	case v[baseline] == no:
		return Finding{no, "Not on this evidence", "It has not beaten the plain program."}
	case v[uncertainty] == yes && v[baseline] == yes:
		return Finding{yes, "Yes", "Late facts change its decisions, and it beat the plain program."}
	case v[uncertainty] == yes:
		return Finding{undetermined, "Not shown yet", "Late facts matter. Now compare it with a plain program."}
	}
	return Finding{undetermined, "Not shown yet", "First name a fact that arrives after the start."}
}
