// Package scene is how a world describes its picture, once, for both painters:
// the one that builds pages and the one that runs in them.
package scene

import (
	"fmt"
	"strconv"
)

// A Scene is a picture with its text twin. Pictures are shown about 360 pixels
// wide, so a Width near that makes one unit a pixel.
type Scene struct {
	Width  int `json:"width"`
	Height int `json:"height"`
	// Shapes are painted in order.
	Shapes []Shape `json:"shapes"`
	// Summary says in a sentence or two what the picture shows.
	Summary string `json:"summary"`
	// Legend explains any marks in it that need explaining just now.
	Legend string `json:"-"`
	Twin   Table  `json:"twin"`
	// Board is set if the twin's cells lie on the picture and can be clicked.
	Board *Board `json:"board,omitempty"`
}

// A Table is a picture in words. Its Rows and Columns stay the same throughout
// an episode.
type Table struct {
	Columns []string `json:"columns"`
	Rows    []string `json:"rows"`
	// Cells runs row by row.
	Cells []string `json:"cells"`
}

// Add appends a row.
func (t *Table) Add(row string, cells ...string) {
	t.Rows = append(t.Rows, row)
	t.Cells = append(t.Cells, cells...)
}

// A Board places the twin's cells on the picture, as squares from X, Y.
type Board struct {
	X     int `json:"x"`
	Y     int `json:"y"`
	Pitch int `json:"pitch"`
	// Hint says what a click does.
	Hint string `json:"hint"`
}

// A Tool is a way to draw on a board.
type Tool struct {
	Name string `json:"name"`
	Hint string `json:"hint"`
}

// A Cell is a place on a board: x grows east and y south, from 0.
type Cell [2]int

func (c Cell) String() string { return strconv.Itoa(c[0]) + "," + strconv.Itoa(c[1]) }

// A Shape is a path or a line of text, drawn from its X, Y.
type Shape struct {
	// ID is the same from round to round, so that a thing moves rather than
	// vanishes and returns. No two shapes of a scene share one.
	ID string `json:"id"`
	// Class picks from the painters' palette, which docs/worlds.md lists.
	Class string `json:"class"`
	X     int    `json:"x,omitempty"`
	Y     int    `json:"y,omitempty"`
	// Path is SVG path data. A shape without it is Text.
	Path string `json:"path,omitempty"`
	Text string `json:"text,omitempty"`
	// Size is the height of text, or the width of a path's stroke.
	Size int `json:"size,omitempty"`
}

// Add appends shapes, apart from those with nothing to draw.
func (s *Scene) Add(shapes ...Shape) {
	for _, shape := range shapes {
		if shape.Path != "" || shape.Text != "" {
			s.Shapes = append(s.Shapes, shape)
		}
	}
}

// Stroke returns the shape with a stroke of that width.
func (s Shape) Stroke(width int) Shape {
	s.Size = width
	return s
}

// Path makes a shape of SVG path data.
func Path(id, class string, x, y int, data string) Shape {
	return Shape{ID: id, Class: class, X: x, Y: y, Path: data}
}

// Text makes a line of text whose middle is at the height y.
func Text(id, class string, x, y, size int, text string) Shape {
	return Shape{ID: id, Class: class, X: x, Y: y, Size: size, Text: text}
}

// Rect makes a rectangle from its top left corner, with rounded corners.
func Rect(id, class string, x, y, width, height, radius int) Shape {
	r := min(radius, width/2, height/2)
	arc := func(dx, dy int) string { return fmt.Sprintf("a%d %d 0 0 1 %d %d", r, r, dx, dy) }
	w, h := width-2*r, height-2*r
	return Path(id, class, x, y, fmt.Sprintf("M%d 0h%d%sv%d%sh%d%sv%d%sz", r, w, arc(r, r), h, arc(-r, r), -w, arc(-r, -r), -h, arc(r, -r)))
}

// Circle makes a circle around x, y.
func Circle(id, class string, x, y, radius int) Shape {
	return Path(id, class, x, y, fmt.Sprintf("M-%[1]d 0a%[1]d %[1]d 0 1 0 %[2]d 0a%[1]d %[1]d 0 1 0 -%[2]d 0z", radius, 2*radius))
}

// Line makes a line through points, given as x, y, x, y and so on.
func Line(id, class string, points ...int) Shape {
	var data []byte
	for i := 0; len(points) >= 4 && i+1 < len(points); i += 2 {
		data = fmt.Appendf(data, "%c%d %d", "ML"[min(i, 1)], points[i], points[i+1])
	}
	return Path(id, class, 0, 0, string(data))
}
