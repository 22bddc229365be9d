package grid

import (
	"github.com/readback-lab/readback/kernel"
	"github.com/readback-lab/readback/kernel/internal/schema"
)

// moves is in the order that breaks ties between routes of equal length.
var (
	moves  = [4]string{"N", "S", "E", "W"}
	deltas = [4]cell{{0, -1}, {0, 1}, {1, 0}, {-1, 0}}
)

// step returns the cell that an action aims at.
func step(from cell, action string) cell {
	for d, name := range moves {
		if name == action {
			return cell{from[0] + deltas[d][0], from[1] + deltas[d][1]}
		}
	}
	return from
}

// A compass says which of the moves a route may use.
type compass [4]bool

var anyWay = compass{true, true, true, true}

func allowedWays(contract *kernel.Contract) (ways compass) {
	for d, name := range moves {
		ways[d] = contract.Allows(name)
	}
	return ways
}

// smallFloor is the number of cells that a search handles without allocating.
const smallFloor = 128

// shortestPath is a breadth-first search. It returns nil if there is no route,
// and an empty route if from is the goal.
func shortestPath(floor *walls, from cell, goal *cell, ways compass) []string {
	switch {
	case goal == nil:
		return nil
	case from == *goal:
		return []string{}
	case floor.has(*goal):
		return nil
	}
	type point struct{ x, y int16 }
	// enteredBy holds 1 + the move that first reached each cell.
	enteredBy, queue := make([]uint8, smallFloor), make([]point, 0, smallFloor)
	if cells := floor.width * floor.height; cells > smallFloor {
		enteredBy, queue = make([]uint8, cells), make([]point, 0, 2*(floor.width+floor.height))
	}
	target := floor.index(*goal)
	enteredBy[floor.index(from)] = 1
	queue = append(queue, point{int16(from[0]), int16(from[1])})
	for length := 1; len(queue) > 0; length++ {
		frontier := len(queue)
		for _, p := range queue[:frontier] {
			for d := range deltas {
				next := cell{int(p.x) + deltas[d][0], int(p.y) + deltas[d][1]}
				i := floor.index(next)
				if !ways[d] || !floor.contains(next) || enteredBy[i] != 0 || floor.at(i) {
					continue
				}
				enteredBy[i] = uint8(d + 1)
				if i == target {
					return retrace(enteredBy, floor.width, target, length)
				}
				queue = append(queue, point{int16(next[0]), int16(next[1])})
			}
		}
		queue = queue[:copy(queue, queue[frontier:])]
	}
	return nil
}

func retrace(enteredBy []uint8, width, index, length int) []string {
	route := make([]string, length)
	for i := length - 1; i >= 0; i-- {
		d := enteredBy[index] - 1
		route[i] = moves[d]
		index -= deltas[d][1]*width + deltas[d][0]
	}
	return route
}

// A planner returns what shortestPath would, but searches only when the facts
// differ from what its last route led it to expect. That is sound because the
// rest of a first shortest route is itself the first shortest route.
type planner struct {
	ways  compass
	from  facts
	route []string
}

func (p *planner) plan(f *facts) []string {
	switch {
	case len(p.route) == 0 || f.Blocked != p.from.Blocked || f.Goal != p.from.Goal:
		p.route = shortestPath(f.Blocked, f.Position, f.Goal, p.ways)
	case f.Position == step(p.from.Position, p.route[0]):
		p.route = p.route[1:]
	case f.Position != p.from.Position:
		p.route = shortestPath(f.Blocked, f.Position, f.Goal, p.ways)
	}
	p.from = *f
	return p.route
}

// help is shortest_path, as students' policies call it.
func (p *planner) help(seen any, options map[string]any) (any, error) {
	f := *seen.(*facts)
	if len(options) > 0 {
		var given struct {
			Avoid []cell `json:"avoid"`
		}
		if err := schema.Decode(options, &given); err != nil {
			return nil, err
		}
		f.Blocked = avoiding(f.Blocked, given.Avoid)
	}
	if route := p.plan(&f); route != nil {
		return route, nil
	}
	return nil, nil
}

func avoiding(floor *walls, cells []cell) *walls {
	if len(cells) == 0 {
		return floor
	}
	floor = floor.clone()
	for _, c := range cells {
		if floor.contains(c) {
			floor.set(c, true)
		}
	}
	return floor
}
