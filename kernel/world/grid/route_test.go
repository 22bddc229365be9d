package grid

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAnElbowIsTheRouteThatASearchFinds(t *testing.T) {
	draw, elbows := rand.New(rand.NewPCG(1, 1)), 0
	for range 5000 {
		floor := newWalls(1+draw.IntN(14), 1+draw.IntN(14))
		anywhere := func() cell { return cell{draw.IntN(floor.width), draw.IntN(floor.height)} }
		for range draw.IntN(8) {
			floor.set(anywhere(), true)
		}
		from, goal, ways := anywhere(), anywhere(), anyWay
		ways[draw.IntN(len(ways))] = draw.IntN(2) == 0
		if route := elbow(floor, from, goal, ways); len(route) > 0 {
			elbows++
			if searched := breadthFirst(floor, floor.index(from), floor.index(goal), ways); !slices.Equal(route, searched) {
				t.Fatalf("from %v to %v round %v: the elbow is %v, but a search gives %v", from, goal, floor.Plain(), route, searched)
			}
		}
	}
	if elbows < 1000 {
		t.Errorf("only %d routes were elbows", elbows)
	}
}
