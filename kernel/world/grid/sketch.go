package grid

import (
	"fmt"
	"strconv"
	"strings"
)

// Sketch draws the end of a run in characters, for a terminal.
func (s *setup) Sketch(states []any) string {
	end := states[len(states)-1].(*state)
	floor := end.Blocked
	marks := []rune(strings.Repeat("·", floor.width*floor.height))
	for i := 1; i < len(states); i++ {
		from, to := states[i-1].(*state).Position, states[i].(*state).Position
		for d, move := range moves {
			if step(from, move) == to {
				marks[floor.index(from)] = []rune("↑↓→←")[d]
			}
		}
	}
	marks[floor.index(*end.Goal)] = 'G'
	for _, at := range floor.without(nil) {
		marks[floor.index(at)] = '#'
	}
	marks[floor.index(end.Position)] = '@'

	var text strings.Builder
	gutter := len(strconv.Itoa(floor.height - 1))
	text.WriteString(strings.Repeat(" ", gutter))
	for x := range floor.width {
		text.WriteString(" " + strconv.Itoa(x%10))
	}
	for i, mark := range marks {
		if i%floor.width == 0 {
			fmt.Fprintf(&text, "\n%*d", gutter, i/floor.width)
		}
		text.WriteString(" " + string(mark))
	}
	fmt.Fprintf(&text, "\n\n@ courier at %s   G dock at %s   # blocked   arrows: route taken", end.Position, end.Goal)
	return text.String()
}
