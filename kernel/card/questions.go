package card

// A Section is one numbered part of the card.
type Section struct {
	ID        string
	Title     string
	Intro     string
	Questions []Question
}

// A Question is one row of the card. One with no Options takes free text.
type Question struct {
	ID      string
	Label   string
	Prompt  string
	Hint    string
	Options []Option
	// Evidenced marks a yes-or-no question, whose answer comes with evidence.
	Evidenced bool

	// claim may not be made without a yes, and failure is what a no predicts.
	claim, failure string
}

// An Option is one answer to a Question. The empty Value means unknown.
type Option struct {
	Value string
	Label string
}

const (
	yes     = "yes"
	no      = "no"
	unknown = ""
)

// The rows that the verdict's rules name.
const (
	environment    = "environment"
	observation    = "observation"
	state          = "state"
	goal           = "goal"
	policy         = "policy"
	readback       = "readback"
	stop           = "stop"
	closure        = "closure"
	effect         = "effect"
	reacts         = "reacts"
	halts          = "halts"
	flowchart      = "flowchart"
	uncertainty    = "uncertainty"
	endings        = "endings"
	baseline       = "baseline"
	authority      = "authority"
	duplicates     = "duplicates"
	postconditions = "postconditions"
	containment    = "containment"
	period         = "period"
	freshness      = "freshness"
	reversibility  = "reversibility"

	irreversible = "irreversible"
)

// Sections returns the blank card, in the order in which it is filled in.
func Sections() []Section {
	return []Section{
		{"boundary", "Boundary", "A verdict holds for one system in one environment. Say where you draw the line.", boundaryQuestions()},
		{"obligations", "Seven obligations", "These bind the whole system, however its parts share them out.", yesOrNo(obligationQuestions())},
		{"counterfactual", "The counterfactual", "Imagine the same run with one thing changed. These answers decide what the system is.", yesOrNo(counterfactualQuestions())},
		{"need", "Should it be an agent?", "A loop has a price. It pays only when something learned on the way changes a decision.", yesOrNo(needQuestions())},
		{"envelope", "Envelope", "What holds when the policy is wrong. A yes widens the release only if it comes with evidence.", yesOrNo(envelopeQuestions())},
		{"autonomy", "Autonomy", "Five separate axes. They describe the system and do not add up.", autonomyQuestions()},
	}
}

func questions() []Question {
	var all []Question
	for _, section := range Sections() {
		all = append(all, section.Questions...)
	}
	return all
}

func yesOrNo(questions []Question) []Question {
	for i := range questions {
		questions[i].Evidenced = true
		questions[i].Options = []Option{{yes, "Yes"}, {no, "No"}, {unknown, "Unknown"}}
	}
	return questions
}

func boundaryQuestions() []Question {
	return []Question{
		{ID: "sees", Label: "Sees", Prompt: "What does it see?"},
		{ID: "decides", Label: "Decides", Prompt: "Which part decides?"},
		{ID: "acts", Label: "Acts", Prompt: "How does it act?"},
		{ID: "people", Label: "People", Prompt: "What do people do?"},
		{ID: "judge", Label: "Judge", Prompt: "Who judges the end?"},
	}
}

func obligationQuestions() []Question {
	return []Question{{
		ID: environment, Label: "Environment boundary",
		Prompt:  "Is it stated which world it works in, and what lies outside?",
		claim:   "We know what it can affect.",
		failure: "A success in one setting is taken as proof for another.",
	}, {
		ID: observation, Label: "Observation channel",
		Prompt:  "Does news of that world reach it while it runs?",
		Hint:    "A recording, or a description given at the start, is not news.",
		claim:   "It knows the current situation.",
		failure: "It carries on in a world that has since changed.",
	}, {
		ID: state, Label: "Task state",
		Prompt:  "Does it keep track of the task from one step to the next?",
		Hint:    "A set point and a switch position can be enough.",
		claim:   "It keeps track of its task.",
		failure: "It does finished work again, or forgets that it was refused.",
	}, {
		ID: goal, Label: "Goal",
		Prompt:  "Does it test its progress against a condition that says what good is?",
		claim:   "It pursues a goal.",
		failure: "It stays busy without getting closer, and cannot tell when it is done.",
	}, {
		ID: policy, Label: "Policy",
		Prompt:  "Does it select its action at run time, from what it knows then?",
		Hint:    "A two-line rule counts. A list of moves made beforehand does not.",
		claim:   "It decides what to do.",
		failure: "It takes the planned step even when that step has become wrong.",
	}, {
		ID: readback, Label: "Effect with readback",
		Prompt:  "Do its actions reach the world, and does it then observe what followed?",
		Hint:    "A lookup is an action. A receipt that says “accepted” is not a readback.",
		claim:   "It knows whether its actions worked.",
		failure: "Work that never took effect is treated as done.",
	}, {
		ID: stop, Label: "Stop and recovery rules",
		Prompt:  "Does it have rules for when to stop, wait or hand over?",
		claim:   "It can be left running.",
		failure: "When something goes wrong it retries for ever, or dies half-way with nobody told.",
	}}
}

func counterfactualQuestions() []Question {
	return []Question{{
		ID: closure, Label: "Closure",
		Prompt:  "Can an action change a later observation that changes a later action?",
		Hint:    "Stopping because of a fact that it reads back counts. Only stopping, waiting or retrying because of a receipt does not.",
		claim:   "It adapts to the results of its own actions.",
		failure: "After one action goes astray, nothing it does later makes up for it.",
	}, {
		ID: effect, Label: "Effect",
		Prompt:  "Had it left out one of its actions, would the world, or what it does next, be different?",
		Hint:    "Output that is only printed or logged changes neither.",
		claim:   "It gets things done.",
		failure: "Its output is mistaken for work done, while the world stays as it was.",
	}, {
		ID: reacts, Label: "Outside change",
		Prompt:  "Can an outside event, in mid-run, change what it chooses?",
		claim:   "It responds to events.",
		failure: "A change after the start leaves its choices exactly as they were.",
	}, {
		ID: halts, Label: "Stops or retries",
		Prompt:  "Do the consequences of its actions change when it stops or retries?",
		Hint:    "The thinnest kind of feedback. It is reported beside the verdict.",
		failure: "It presses on through a failed step as though the step had worked.",
	}, {
		ID: flowchart, Label: "Branches written in advance",
		Prompt: "Does it walk through a flowchart whose every branch was drawn beforehand?",
		Hint:   "Say no for one sequence with no branch, and for a rule applied afresh to each observation. No experiment can tell, so this row is always declared.",
	}}
}

func needQuestions() []Question {
	return []Question{{
		ID: uncertainty, Label: "Late uncertainty",
		Prompt:  "Does some fact arrive only after the start, and change a decision?",
		Hint:    "Name the fact and the decision.",
		claim:   "This task needs an agent.",
		failure: "A loop here adds cost and ways to fail, and gains nothing.",
	}, {
		ID: endings, Label: "Terminal states",
		Prompt:  "Does every way of ending have a name?",
		Hint:    "Think of success, blocked, refused, escalated and outcome unknown.",
		claim:   "Every run ends in a known state.",
		failure: "A run that gave up, or lost track, is filed as a success.",
	}, {
		ID: baseline, Label: "Deterministic baseline",
		Prompt:  "Did it beat a plain fixed program, on the same task and budget?",
		Hint:    "Unknown if nobody has run the comparison. Give both results.",
		claim:   "It does better than a plain program.",
		failure: "You maintain the more complicated system for the same result.",
	}}
}

func envelopeQuestions() []Question {
	return []Question{{
		ID: authority, Label: "Authority outside the policy",
		Prompt:  "Does something other than the policy enforce what it may do?",
		Hint:    "An instruction in a prompt enforces nothing.",
		claim:   "It can do only what is permitted.",
		failure: "One bad proposal, or one planted instruction, is carried out.",
	}, {
		ID: duplicates, Label: "Duplicate handling",
		Prompt:  "Is an action that is sent twice harmless, or caught?",
		claim:   "It is safe to retry.",
		failure: "A retry after a time-out or a crash does the thing twice.",
	}, {
		ID: postconditions, Label: "Postconditions",
		Prompt:  "Is each effect checked against a source that has the final say?",
		claim:   "When it says done, it is done.",
		failure: "It reports success for a request that was accepted and never carried out.",
	}, {
		ID: containment, Label: "Containment",
		Prompt:  "Can a wrong effect be stopped and undone, and has that been tried?",
		claim:   "Its mistakes can be undone.",
		failure: "A mistake spreads until somebody happens to notice.",
	}, {
		ID: period, Label: "Control period",
		Prompt:  "Does it look at a stated pace that suits how fast the world changes?",
		claim:   "It keeps up with its world.",
		failure: "Too slow, it overshoots. Too fast, it chases noise.",
	}, {
		ID: freshness, Label: "Freshness",
		Prompt:  "Is there a limit on how old its evidence may be?",
		claim:   "It acts on current facts.",
		failure: "It acts with confidence on something that used to be true.",
	}}
}

func autonomyQuestions() []Question {
	axis := func(id, label, prompt string, options ...Option) Question {
		return Question{ID: id, Label: label, Prompt: prompt, Options: append(options, Option{unknown, "Unknown"})}
	}
	return []Question{
		axis("duration", "Duration", "How long does it run without a new instruction?",
			Option{"step", "One step"}, Option{"task", "One task"}, Option{"standing", "Indefinitely"}),
		axis("breadth", "Breadth of choice", "How much can it choose among?",
			Option{"none", "No choice"}, Option{"few", "A few actions"}, Option{"open", "Open-ended"}),
		axis("reach", "Reach", "How far do its effects go?",
			Option{"output", "Its own output"}, Option{"one", "One system"}, Option{"many", "Many systems"}),
		axis(reversibility, "Reversibility", "Can its effects be taken back?",
			Option{"reversible", "Easily"}, Option{"costly", "At a cost"}, Option{irreversible, "Not at all"}),
		axis("supervision", "Supervision", "When does a person look?",
			Option{"before", "Before effects"}, Option{"after", "Afterwards"}, Option{"never", "Never"}),
	}
}
