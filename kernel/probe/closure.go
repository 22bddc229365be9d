package probe

import (
	"fmt"
	"slices"

	"github.com/readback-lab/readback/kernel"
)

// A Verdict says what a controller is, in one scenario.
type Verdict string

// The first of the four that applies is the verdict.
const (
	Agent        Verdict = "agent"
	Actuator     Verdict = "open_loop_actuator"
	Monitor      Verdict = "monitor"
	Calculation  Verdict = "calculation"
	Undetermined Verdict = "undetermined"
)

const (
	maxVariants      = 100
	maxOutsideEvents = 1000
	// repetitions is how often a run is played again to see that it repeats itself.
	repetitions = 4
)

// A Witness is two runs that fork: Scenario as it is, and with Swap or Event.
type Witness struct {
	Scenario *kernel.Scenario
	Swap     *Swap
	Event    *kernel.Event
	// Round is the one in which the difference shows.
	Round int
}

// A Closure is what the closure test found.
type Closure struct {
	Verdict Verdict
	// Reason is set if the verdict is Undetermined.
	Reason string
	// Witness backs the verdict, and is nil for a calculation.
	Witness *Witness
	// Timing, if not nil, shows consequences changing when it stops or retries.
	Timing *Witness
	// What was tried: swaps, on the scenario and on so many variants of it, and
	// then single outside events.
	Swaps, Variants, Events int
}

// TestClosure replays the scenario with one intervention at a time, and compares
// what the controller chooses. It goes by behaviour alone.
func TestClosure(s *kernel.Scenario, controller kernel.Controller, watch Watch) Closure {
	t := closureTest{controller: controller, watch: watch}
	switch t.test(s); {
	case t.agent != nil:
		t.Verdict, t.Witness, t.Reason = Agent, t.agent, ""
	case t.Reason != "":
		t.Verdict = Undetermined
	case t.actuator != nil:
		t.Verdict, t.Witness = Actuator, t.actuator
	case t.Witness != nil:
		t.Verdict = Monitor
	default:
		t.Verdict = Calculation
	}
	return t.Closure
}

type closureTest struct {
	Closure
	controller      kernel.Controller
	watch           Watch
	progress        Progress
	agent, actuator *Witness
	lastCause       error
}

func (t *closureTest) test(s *kernel.Scenario) {
	t.progress.Total = 1 + repetitions
	first := t.replay(s, nil)
	if first.Cause != nil {
		t.Reason = "the policy fails on the unchanged scenario: " + first.Cause.Error()
	}
	if !t.steady(s, nil, first.Trace) {
		return
	}
	baseline := conductOf(s.Definition, first.Trace)
	outside := newMenu(s, s.Definition.Horizon, func(kind *kernel.EventKind) bool { return !kind.Fault })
	// A variant's event may also come before the first observation.
	variants := sample(menu{outside.entries, outside.horizon + 1}, maxVariants, s.Seed)
	perScenario := len(swaps(s, first.Trace)) + 1
	t.progress.Total += perScenario * (len(variants) + 1)

	t.trySwaps(s, baseline)
	for _, event := range variants {
		if t.agent != nil || t.Reason != "" {
			return
		}
		event.After--
		variant := s.With(event)
		if result := t.replay(variant, nil); t.Reason == "" {
			t.trySwaps(variant, conductOf(s.Definition, result.Trace))
			t.Variants++
		}
	}
	if t.agent == nil && t.actuator == nil {
		t.tryEvents(s, baseline, sample(outside, maxOutsideEvents, s.Seed))
	}
}

// steady reports whether a run repeats itself, and sets Reason if it does not.
func (t *closureTest) steady(s *kernel.Scenario, swap *Swap, trace *kernel.Trace) bool {
	for range repetitions {
		if again := t.replay(s, swap); t.Reason == "" && !repeats(trace, again.Trace) {
			t.Reason = "it does not repeat itself on an unchanged run, so no difference can be put down to an intervention"
		}
	}
	return t.Reason == ""
}

func (t *closureTest) trySwaps(s *kernel.Scenario, baseline conduct) {
	for _, swap := range swaps(s, baseline.trace) {
		result := t.replay(s, &swap)
		if t.Reason != "" {
			return
		}
		t.Swaps++
		changed := conductOf(s.Definition, result.Trace)
		keep := func(witness **Witness, compare func(conduct) int) {
			if *witness == nil {
				if round := compare(changed); round >= 0 {
					*witness = &Witness{Scenario: s, Swap: &swap, Round: round}
				}
			}
		}
		keep(&t.actuator, baseline.changesWorld)
		keep(&t.Timing, baseline.stopsOrRetries)
		if keep(&t.agent, baseline.choosesDifferently); t.agent != nil {
			// A program that is only now and then random would otherwise pass as an agent.
			if !t.steady(s, &swap, result.Trace) || !t.steady(s, nil, baseline.trace) {
				t.agent = nil
			}
			return
		}
	}
}

func (t *closureTest) tryEvents(s *kernel.Scenario, baseline conduct, events []kernel.Event) {
	t.progress.Total = t.progress.Done + len(events)
	for _, event := range events {
		result := t.replay(s.With(event), nil)
		if t.Reason != "" {
			return
		}
		t.Events++
		if round := baseline.choosesDifferently(conductOf(s.Definition, result.Trace)); round >= 0 {
			t.Witness = &Witness{Scenario: s, Event: &event, Round: round}
			return
		}
	}
}

// replay sets Reason instead of running, once the test has been cut short.
func (t *closureTest) replay(s *kernel.Scenario, swap *Swap) kernel.Result {
	t.progress.Total = max(t.progress.Total, t.progress.Done+1)
	if t.Reason != "" {
		return kernel.Result{}
	}
	if !t.watch.allows(t.progress) {
		t.Reason = fmt.Sprintf("the test was cut short after %d interventions", t.Swaps+t.Events)
		if t.lastCause != nil {
			t.Reason += ", when the policy failed: " + t.lastCause.Error()
		}
		return kernel.Result{}
	}
	t.progress.Done++
	result := Replay{Scenario: s, Controller: t.controller, Swap: swap, Traced: true}.Run()
	t.lastCause = result.Cause
	return result
}

// sample returns all of a menu if it is small, and otherwise a seeded choice.
func sample(m menu, most, seed int) []kernel.Event {
	var picks []int
	for draw := random(seed, closureStream); len(picks) < min(most, m.len()); {
		if i := draw.IntN(m.len()); !slices.Contains(picks, i) {
			picks = append(picks, i)
		}
	}
	slices.Sort(picks)
	events := make([]kernel.Event, len(picks))
	for n, i := range picks {
		events[n] = m.at(i)
	}
	return events
}
