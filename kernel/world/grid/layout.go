package grid

import (
	"math/rand/v2"
	"strings"
)

// layoutTries bounds the search for a floor worth crossing. The last is bare.
const layoutTries = 50

// Layout draws another floor of this size, as a scenario's keys. A sixth of it
// is wall, and a route of some length leads from its start to its dock.
func (s *setup) Layout(draw *rand.Rand) map[string]any {
	width, height := s.walls.width, s.walls.height
	anywhere := func() cell { return cell{draw.IntN(width), draw.IntN(height)} }
	for range layoutTries {
		floor, start, goal := newWalls(width, height), anywhere(), anywhere()
		for range width * height / 6 {
			if at := anywhere(); at != start {
				floor.set(at, true)
			}
		}
		if route := shortestPath(floor, start, &goal, anyWay); len(route) > (width+height)/3 {
			return layoutKeys(floor, start, goal)
		}
	}
	return layoutKeys(newWalls(width, height), cell{}, cell{width - 1, height - 1})
}

func layoutKeys(floor *walls, start, goal cell) map[string]any {
	var picture strings.Builder
	for i := range floor.width * floor.height {
		mark := "."
		if floor.at(i) {
			mark = "#"
		}
		if (i+1)%floor.width == 0 {
			mark += "\n"
		}
		picture.WriteString(mark)
	}
	return map[string]any{
		"map": picture.String(), "size": nil, "blocked": nil,
		"start": []any{start[0], start[1]}, "goal": []any{goal[0], goal[1]},
	}
}
