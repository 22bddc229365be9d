package scenario

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/readback-lab/readback/internal/source"
)

// maxSide is the grid's own limit, checked here to point into the map file.
const maxSide = 512

// picture turns a Moving AI map into the rows that a scenario's map takes.
func picture(file, text string) (string, error) {
	fault := func(index int, format string, args ...any) (string, error) {
		return "", source.Problem{File: file, Line: index + 1, Message: fmt.Sprintf(format, args...)}
	}
	lines := strings.Split(strings.TrimRight(text, " \t\n"), "\n")
	sides := map[string]int{}
	first := 0
	for ; ; first++ {
		if first == len(lines) {
			return fault(first-1, `the header has no end; add the line "map" before the rows`)
		}
		words := strings.Fields(strings.ToLower(lines[first]))
		if len(words) == 1 && words[0] == "map" {
			break
		}
		switch {
		case len(words) == 0 || words[0] == "type":
		case len(words) == 2 && (words[0] == "height" || words[0] == "width"):
			side, err := strconv.Atoi(words[1])
			if err != nil || side < 1 || side > maxSide {
				return fault(first, "the %s is %.20s; use a number from 1 to %d", words[0], words[1], maxSide)
			}
			sides[words[0]] = side
		default:
			return fault(first, `this is no header of a Moving AI map; begin with the lines "type octile", "height H", "width W" and "map"`)
		}
	}
	if len(sides) < 2 {
		return fault(first, `the size is missing; put the lines "height H" and "width W" before "map"`)
	}
	rows := lines[first+1:]
	if len(rows) != sides["height"] {
		return fault(min(first+1+sides["height"], len(lines)-1), "the map has %d rows and its height is %d; make the two agree", len(rows), sides["height"])
	}
	var drawn strings.Builder
	for y, line := range rows {
		row := []rune(strings.TrimSpace(line))
		if len(row) != sides["width"] {
			return fault(first+1+y, "this row has %d cells and the width is %d; make the two agree", len(row), sides["width"])
		}
		for x, mark := range row {
			switch {
			case strings.ContainsRune(".GS", mark):
				drawn.WriteByte('.')
			case strings.ContainsRune("@OTW", mark):
				drawn.WriteByte('#')
			default:
				return fault(first+1+y, "cell [%d, %d] is %q; use . G S for open cells and @ O T W for blocked ones", x, y, mark)
			}
		}
		drawn.WriteByte('\n')
	}
	return drawn.String(), nil
}
