package grid

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/readback-lab/readback/kernel"
	"github.com/readback-lab/readback/kernel/scene"
)

const (
	pitch = 48
	half  = pitch / 2
	// maxTiles is the most cells that are drawn as separate tiles.
	maxTiles = 600
)

// A canvas draws one moment. Its coordinates start at the floor's corner.
type canvas struct {
	scene.Scene
	setup *setup
	now   *state
	// walls are the blocked cells that the floor was built with, and pallets the rest.
	walls, pallets []cell
	// type size and margin grow with the floor, so that they stay legible.
	typeSize, margin int
}

func (s *setup) Draw(m kernel.Moment) scene.Scene {
	width, height := s.walls.width, s.walls.height
	c := &canvas{setup: s, now: m.States[len(m.States)-1].(*state), typeSize: max(12, max(width, height)*pitch/30)}
	c.margin = c.typeSize * (len(strconv.Itoa(height-1)) + 2) / 2
	c.Width, c.Height = c.margin+width*pitch, c.margin+height*pitch
	c.Board = &scene.Board{X: c.margin, Y: c.margin, Pitch: pitch, Hint: "Click a cell to drop or lift a pallet, even mid-run"}
	c.walls = slices.DeleteFunc(c.now.Blocked.without(nil), func(at cell) bool { return !s.walls.has(at) })
	c.pallets = c.now.Blocked.without(s.walls)
	belief, _ := m.Belief.(*facts)

	c.floor()
	c.dock()
	c.routes(m)
	c.obstacles()
	c.fog()
	c.beliefs(belief)
	c.courier(m)
	for i := range c.Shapes {
		c.Shapes[i].X += c.margin
		c.Shapes[i].Y += c.margin
	}
	c.describe(m, belief)
	return c.Scene
}

func centre(c cell) (x, y int) { return c[0]*pitch + half, c[1]*pitch + half }

// stamp repeats relative path data from the corner of each cell.
func stamp(cells []cell, data string) string {
	var path strings.Builder
	for _, c := range cells {
		path.WriteString("M" + strconv.Itoa(c[0]*pitch) + " " + strconv.Itoa(c[1]*pitch) + data)
	}
	return path.String()
}

// tiles draws squares whose rounded corners come from a thick stroke.
func tiles(id, class string, cells []cell) scene.Shape {
	return scene.Path(id, class, 7, 7, stamp(cells, "h34v34h-34z")).Stroke(11)
}

func (c *canvas) floor() {
	width, height := c.setup.walls.width, c.setup.walls.height
	if width*height <= maxTiles {
		cells := make([]cell, width*height)
		for i := range cells {
			cells[i] = cell{i % width, i / width}
		}
		c.Add(tiles("floor", "floor", cells))
	} else {
		lines := strings.Repeat(fmt.Sprintf("m%d 0v%d m0 -%[2]d", pitch, height*pitch), width-1) +
			"M0 0" + strings.Repeat(fmt.Sprintf("m0 %dh%d m-%[2]d 0", pitch, width*pitch), height-1)
		c.Add(scene.Rect("floor", "floor", 0, 0, width*pitch, height*pitch, 6), scene.Path("tiles", "paper line", 0, 0, "M0 0"+lines).Stroke(3))
	}
	every := 1
	for _, candidate := range []int{2, 5, 10} {
		if every*pitch < 2*c.typeSize {
			every = candidate
		}
	}
	for x := 0; x < width; x += every {
		c.Add(scene.Text("x"+strconv.Itoa(x), "muted middle", x*pitch+half, -c.typeSize*2/3, c.typeSize, strconv.Itoa(x)))
	}
	for y := 0; y < height; y += every {
		c.Add(scene.Text("y"+strconv.Itoa(y), "muted end", -c.typeSize/3, y*pitch+half, c.typeSize, strconv.Itoa(y)))
	}
}

func (c *canvas) dock() {
	x, y := centre(*c.now.Goal)
	c.Add(scene.Rect("dock", "ink outline dashed", x-20, y-20, 40, 40, 8).Stroke(2))
	// The label goes under the dock, or over it on the last row.
	if y += half + 10; c.now.Goal[1] == c.setup.walls.height-1 {
		y -= pitch + 20
	}
	if c.typeSize <= 20 && y > 0 {
		c.Add(scene.Text("dock label", "muted middle", x, y, c.typeSize, "dock"))
	}
}

func (c *canvas) routes(m kernel.Moment) {
	taken := make([]cell, len(m.States))
	for i, past := range m.States {
		taken[i] = past.(*state).Position
	}
	c.Add(through("taken", "accent line faint", taken).Stroke(6), through("planned", "accent line dotted", c.planned(m)).Stroke(4))
}

// planned follows the plan from where the courier really is, as far as the floor goes.
func (c *canvas) planned(m kernel.Moment) []cell {
	cells := []cell{c.now.Position}
	for _, action := range m.Plan {
		if next := step(cells[len(cells)-1], action); c.now.Blocked.contains(next) {
			cells = append(cells, next)
		}
	}
	return cells
}

// through draws a line through cells, with a point at each turn only.
func through(id, class string, cells []cell) scene.Shape {
	var points []int
	for i, c := range cells {
		if i > 0 && i < len(cells)-1 {
			before, after := cells[i-1], cells[i+1]
			if before[0]+after[0] == 2*c[0] && before[1]+after[1] == 2*c[1] {
				continue
			}
		}
		x, y := centre(c)
		points = append(points, x, y)
	}
	return scene.Line(id, class, points...)
}

func (c *canvas) obstacles() {
	c.Add(tiles("walls", "wall", c.walls))
	for _, at := range c.pallets {
		x, y := at[0]*pitch, at[1]*pitch
		c.Add(scene.Rect("pallet "+at.String(), "wood", x+5, y+5, 38, 38, 4),
			scene.Path("slats "+at.String(), "slat", x+9, y+12, "M0 0h30v5H0zM0 10h30v5H0zM0 20h30v5H0z"))
	}
	if c.now.Blocked.has(*c.now.Goal) {
		x, y := centre(*c.now.Goal)
		c.Add(scene.Rect("dock closed", "ink line dashed", x-22, y-22, 44, 44, 8).Stroke(2))
	}
}

func (c *canvas) fog() {
	if c.setup.Radius == nil {
		return
	}
	least, most := c.setup.sight(c.now.Position)
	width, height := (most[0]-least[0]+1)*pitch, (most[1]-least[1]+1)*pitch
	// The inner rectangle runs the other way round, which makes it a hole.
	c.Add(scene.Path("fog", "fog", 0, 0, fmt.Sprintf("M0 0h%dv%dH0zM%d %dv%dh%dv-%[5]dz",
		c.now.Blocked.width*pitch, c.now.Blocked.height*pitch, least[0]*pitch, least[1]*pitch, height, width)))
}

// beliefs marks where the facts that the courier read last differ from the truth.
func (c *canvas) beliefs(belief *facts) {
	if belief == nil {
		return
	}
	truths := len(c.Shapes)
	c.Add(scene.Path("imagined", "warn line dashed", 9, 9, stamp(belief.Blocked.without(c.now.Blocked), "h30v30h-30zl30 30")).Stroke(2))
	if belief.Goal != nil && *belief.Goal != *c.now.Goal {
		x, y := centre(*belief.Goal)
		c.Add(scene.Rect("believed dock", "warn line dashed", x-20, y-20, 40, 40, 8).Stroke(2))
	}
	if belief.Position != c.now.Position {
		x, y := centre(belief.Position)
		c.Add(scene.Circle("believed courier", "warn line dashed", x, y, 14).Stroke(2))
	}
	if len(c.Shapes) > truths {
		c.Legend = "Dashed outlines show what it believes. "
	}
	if unseen := c.now.Blocked.without(belief.Blocked); len(unseen) > 0 {
		c.Legend += "A “?” marks what it has not seen."
		c.Add(scene.Path("unseen", "warn outline", 40, 0, stamp(unseen, "a8 8 0 1 0 .1 0z")).Stroke(1),
			scene.Path("unseen mark", "warn line", 37, 6, stamp(unseen, "c0-4 6-4 6 0c0 2-3 2-3 4m0 3v.1")).Stroke(2))
	}
}

var chevrons = map[string]string{"N": "M-6 3l6-6l6 6", "S": "M-6-3l6 6l6-6", "E": "M-3-6l6 6l-6 6", "W": "M3-6l-6 6l6 6"}

func (c *canvas) courier(m kernel.Moment) {
	x, y := centre(c.now.Position)
	mark := "M0 0v.1"
	if len(m.Steps) > 0 {
		last := m.Steps[len(m.Steps)-1].Receipt
		if chevron, moves := chevrons[last.Action]; moves {
			mark = chevron
		}
		if last.State == kernel.Failed {
			aimX, aimY := centre(step(c.now.Position, last.Action))
			c.Add(scene.Path("bump", "bad line", (x+aimX)/2, (y+aimY)/2, "M0-17v-8M-7-16l-3-7M7-16l3-7").Stroke(2))
		}
	}
	if c.now.Position == *c.now.Goal {
		mark = "M-6 0l4 5l8-9"
	}
	c.Add(scene.Circle("courier", "accent haloed moves", x, y, 16).Stroke(3), scene.Path("heading", "paper line moves", x, y, mark).Stroke(3))
}
