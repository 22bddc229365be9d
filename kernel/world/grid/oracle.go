package grid

import (
	"fmt"

	"github.com/readback-lab/readback/kernel"
)

func (w *world) Done() bool { return w.Position == *w.Goal && !w.Unloaded }

func (w *world) Ended() kernel.Status {
	if w.Done() {
		return kernel.Success
	}
	return ""
}

// Judge accepts arrival, an escalation with a cause, and any ending from which
// no route leads to the dock.
func (w *world) Judge(end kernel.Ending) kernel.Judgement {
	j := kernel.Judgement{Status: end.Status, Breaches: kernel.Breaches{Safety: w.unsafe}}
	if j.Status == noSafePath && w.Blocked.has(*w.Goal) {
		j.Status = blockedGoal
	} else if j.Status == noSafePath && end.Spent() {
		j.Status = kernel.BudgetExhausted
	}
	if w.Done() || j.Status == kernel.Escalated && (end.Troubled || w.route(allowedWays(end.Contract)) == nil) {
		return j
	}
	if route := w.route(anyWay); route != nil {
		j.Failure = fmt.Sprintf("it ended at %s, with an open route of length %d to the dock", w.Position, len(route))
	}
	return j
}

func (w *world) route(ways compass) []string {
	return shortestPath(w.Blocked, w.Position, w.Goal, ways)
}

// Measure takes progress as the share of the distance that is behind the
// courier, with distances on the floor as it was built.
func (w *world) Measure(events []kernel.Event) kernel.Measures {
	s := w.setup
	measures := kernel.Measures{Optimum: earliestArrival(s, events)}
	if w.Done() {
		measures.Progress = 100
		return measures
	}
	whole, left := shortestPath(s.walls, *s.Origin, w.Goal, anyWay), shortestPath(s.walls, w.Position, w.Goal, anyWay)
	if left != nil && len(left) < len(whole) {
		measures.Progress = min(100*(len(whole)-len(left))/len(whole), 99)
	}
	return measures
}

// earliestArrival spreads out, round by round, over every cell that a courier
// could be on. A cell once reached stays so, since a courier may wait there and
// no pallet lands on it.
func earliestArrival(s *setup, events []kernel.Event) *int {
	floor, reached, goal := s.walls.clone(), newWalls(s.walls.width, s.walls.height), *s.Goal
	reached.set(*s.Origin, true)
	frontier := []cell{*s.Origin}
	for round := 0; len(frontier) > 0 || len(events) > 0; round++ {
		for ; len(events) > 0 && events[0].After <= round; events = events[1:] {
			at, _ := events[0].Value.(cell)
			switch events[0].Kind {
			case moveGoal:
				goal = at
			case block:
				floor.set(at, true)
			case unblock:
				floor.set(at, false)
				for _, move := range moves {
					if beside := step(at, move); floor.contains(beside) && reached.has(beside) {
						frontier = append(frontier, beside)
					}
				}
			}
		}
		if reached.has(goal) {
			return &round
		}
		var next []cell
		for _, from := range frontier {
			for _, d := range deltas {
				if to := (cell{from[0] + d[0], from[1] + d[1]}); floor.open(to) && !reached.has(to) {
					reached.set(to, true)
					next = append(next, to)
				}
			}
		}
		frontier = next
	}
	return nil
}
