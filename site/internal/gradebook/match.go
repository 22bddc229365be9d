package gradebook

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
)

// A Match sets a class beside a roster.
type Match struct {
	roster *Roster
	class  *Class
	sheet  sheet
	// rows holds the hand-ins that bear each student's id.
	rows map[*entry][]*Row
	// Lists says who needs a person's attention, and leaves out empty lists.
	Lists []List
}

// A List is a heading with a line for each student.
type List struct {
	Title string
	Lines []string
}

// Match finds each hand-in's student. It needs no marks, so a fault of the roster
// shows before any code is run.
func (r *Roster) Match(c *Class) (*Match, error) {
	layout, err := r.platform.sheet(r, c.Name, c.OutOf())
	if err != nil {
		return nil, err
	}
	m := &Match{roster: r, class: c, sheet: layout, rows: map[*entry][]*Row{}}
	var missing, unknown, duplicate, doubtful []string
	index := r.index()
	for _, row := range c.Graded() {
		who := fmt.Sprintf("%s (%s), in %s", row.Name, row.Student, row.File)
		switch found := index[idKey(row.Student)]; len(found) {
		case 0:
			unknown = append(unknown, who)
		case 1:
			m.rows[found[0]] = append(m.rows[found[0]], row)
			if listed := words(found[0].name()); !slices.ContainsFunc(words(row.Name), func(word string) bool { return slices.Contains(listed, word) }) {
				doubtful = append(doubtful, fmt.Sprintf("%s, has the id of %s", who, found[0].name()))
			}
		default:
			duplicate = append(duplicate, fmt.Sprintf("%s: lines %d and %d of the roster both have this id, so no mark is entered", who, found[0].line, found[1].line))
		}
	}
	for _, e := range r.students {
		switch rows := m.rows[e]; {
		case len(rows) == 0 && e.name() != testStudent:
			missing = append(missing, e.String())
		case len(rows) > 1:
			duplicate = append(duplicate, fmt.Sprintf("%s: %s and %s differ in name or id, so no mark is entered; remove one", e, rows[0].File, rows[1].File))
		case len(rows) == 1 && len(rows[0].Earlier) > 0:
			duplicate = append(duplicate, fmt.Sprintf("%s: the latest counts, which is %s", e, rows[0].File))
		}
	}
	m.Lists = slices.DeleteFunc([]List{
		{"Missing: on the roster, with no graded hand-in", missing},
		{"Unknown: the id is not on the roster", unknown},
		{"Duplicate", duplicate},
		{"Entered, but the name differs", doubtful},
	}, func(list List) bool { return len(list.Lines) == 0 })
	return m, nil
}

func (e *entry) String() string {
	for _, column := range e.roster.platform.ids {
		if id := e.get(column); id != "" {
			return fmt.Sprintf("%s (%s)", e.name(), id)
		}
	}
	return e.name()
}

// index finds students by any of their ids, or by an address up to its @. A key
// belongs to the likeliest column that has it.
func (r *Roster) index() map[string][]*entry {
	index := map[string][]*entry{}
	for _, whole := range []bool{true, false} {
		for _, column := range r.platform.ids {
			inColumn := map[string][]*entry{}
			for _, e := range r.students {
				id := e.get(column)
				if !whole {
					id, _, _ = strings.Cut(id, "@")
				}
				if key := idKey(id); key != "" && index[key] == nil {
					inColumn[key] = append(inColumn[key], e)
				}
			}
			maps.Copy(index, inColumn)
		}
	}
	return index
}

// WriteCSV writes what the platform imports. A student without a mark has no
// row, since an empty cell would erase a mark that is already there.
func (m *Match) WriteCSV(w io.Writer) error {
	records := slices.Clone(m.sheet.head)
	for _, e := range m.roster.students {
		if rows := m.rows[e]; len(rows) == 1 {
			share := float64(rows[0].Score.Points) / float64(max(rows[0].Score.OutOf, 1))
			records = append(records, m.sheet.row(e, decimal(share*m.sheet.outOf)))
		}
	}
	return writeCSV(w, records)
}

// WriteLists writes the lists. With notes, it adds all else that the platform's
// CSV has no place for.
func (m *Match) WriteLists(w io.Writer, notes bool) error {
	var text strings.Builder
	if notes {
		fmt.Fprintln(&text, m.class.Summary())
		if outOf := m.class.OutOf(); float64(outOf) != m.sheet.outOf {
			fmt.Fprintf(&text, "Marks are scaled from %d points to the roster's %s.\n", outOf, decimal(m.sheet.outOf))
		}
		for _, row := range m.class.Rows {
			row.writeNotes(&text)
		}
	}
	for _, list := range m.Lists {
		fmt.Fprintf(&text, "\n%s (%d)\n  %s\n", list.Title, len(list.Lines), strings.Join(list.Lines, "\n  "))
	}
	_, err := io.WriteString(w, text.String())
	return err
}
