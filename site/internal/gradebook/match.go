package gradebook

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
)

// A Match sets a marked class beside a roster.
type Match struct {
	class *Class
	sheet sheet
	// records has a row of the import for each mark that is beyond doubt.
	records [][]string
	// Lists says who needs a person's attention, and leaves out empty lists.
	Lists []List
}

// A List is a heading with a line for each student.
type List struct {
	Title string
	Lines []string
}

const (
	checkList     = "Check before you import"
	withheldList  = "Withheld: no mark is entered"
	exemptList    = "Left as the roster has them"
	missingList   = "Missing: on the roster, with no graded hand-in"
	unknownList   = "Unknown: the id is not on the roster"
	duplicateList = "Duplicate"
	otherNameList = "Entered, but the name differs"
	replacedList  = "Entered in place of another mark"
)

type lists map[string][]string

func (l lists) addf(title, format string, args ...any) {
	l[title] = append(l[title], fmt.Sprintf(format, args...))
}

// An Import is a roster laid out for one assignment.
type Import struct {
	roster *Roster
	class  *Class
	sheet  sheet
}

// ImportFor needs no marks, so a fault of the roster shows before any code is
// run. outOf is the platform's most points for the assignment, or 0 if not given.
func (r *Roster) ImportFor(c *Class, outOf float64) (*Import, error) {
	layout, err := r.platform.sheet(r, c.Name, cmp.Or(outOf, float64(c.OutOf())))
	switch {
	case err != nil:
		return nil, err
	case outOf != 0 && outOf != layout.outOf:
		return nil, r.problem(0, "it has this assignment out of %s, and --out-of says %s; leave --out-of out", decimal(layout.outOf), decimal(outOf))
	case outOf == 0 && layout.unscaled:
		layout.cautions = append(layout.cautions, fmt.Sprintf("The marks are out of %[1]d and not scaled, since this export does not give the maximum grade. "+
			"Moodle's usual maximum is 100, where %[1]d of %[1]d would count as %[1]d%%. Give the maximum with --out-of, or set it to %[1]d in Moodle.", c.OutOf()))
	}
	return &Import{r, c, layout}, nil
}

// Match finds each hand-in's student, once the class is marked.
func (i *Import) Match() *Match {
	m, found := &Match{class: i.class, sheet: i.sheet}, lists{checkList: i.sheet.cautions}
	index, claims := i.roster.index(), map[*entry][]*Row{}
	for _, row := range i.class.Graded() {
		switch entries := index[idKey(row.Student)]; len(entries) {
		case 0:
			found.addf(unknownList, "%s", row.who())
		case 1:
			claims[entries[0]] = append(claims[entries[0]], row)
		default:
			found.addf(duplicateList, "%s: lines %d and %d of the roster both have this id, so no mark is entered", row.who(), entries[0].line, entries[1].line)
		}
	}
	for _, e := range i.roster.students {
		switch rows := claims[e]; {
		case i.sheet.exemption(e) != "":
			found.addf(exemptList, "%s: %s", e, i.sheet.exemption(e))
		case len(rows) == 0:
			if e.name() != testStudent {
				found.addf(missingList, "%s", e)
			}
		case len(rows) > 1:
			found.addf(duplicateList, "%s: %s and %s differ in name or id, so no mark is entered; remove one", e, rows[0].File, rows[1].File)
		case rows[0].Withheld() != "":
			found.addf(withheldList, "%s: %s", e, rows[0].Withheld())
		case len(rows[0].Work) == 0 && !rows[0].decided:
			found.addf(withheldList, "%s: the hand-in holds no work; ask for it again, or enter 0 with --flagged zero", e)
		case i.sheet.hasMark(e) && !e.isNamed(rows[0].Name) && !rows[0].decided:
			found.addf(withheldList, "%s: has a mark, and the hand-in with this id is from %s; check the id, or enter it with --flagged zero", e, rows[0].who())
		default:
			m.enter(e, rows[0], found)
		}
	}
	for _, title := range []string{checkList, withheldList, exemptList, missingList, unknownList, duplicateList, otherNameList, replacedList} {
		if len(found[title]) > 0 {
			m.Lists = append(m.Lists, List{title, found[title]})
		}
	}
	return m
}

func (m *Match) enter(e *entry, row *Row, found lists) {
	mark := decimal(float64(row.Score.Points) / float64(max(row.Score.OutOf, 1)) * m.sheet.outOf)
	m.records = append(m.records, m.sheet.row(e, mark))
	if !e.isNamed(row.Name) {
		found.addf(otherNameList, "%s, has the id of %s", row.who(), e.name())
	}
	if len(row.Earlier) > 0 {
		found.addf(duplicateList, "%s: the latest counts, which is %s", e, row.File)
	}
	if before := m.sheet.present(e); m.sheet.hasMark(e) && (!plainNumber.MatchString(before) || decimal(number(before)) != mark) {
		found.addf(replacedList, "%s: %s becomes %s", e, before, mark)
	}
}

// isNamed reports whether a name has any word in common with the student's.
func (e *entry) isNamed(name string) bool {
	listed := words(e.name())
	return slices.ContainsFunc(words(name), func(word string) bool { return slices.Contains(listed, word) })
}

// AllWithheld says that doubt has left the import without any mark.
func (m *Match) AllWithheld() bool {
	return len(m.records) == 0 && slices.ContainsFunc(m.Lists, func(list List) bool { return list.Title == withheldList })
}

func (r *Row) who() string { return fmt.Sprintf("%s (%s), in %s", r.Name, r.Student, r.File) }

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
	return writeCSV(w, slices.Concat(m.sheet.head, m.records))
}

// WriteLists writes the lists. With notes, it adds all else that the platform's
// CSV has no place for.
func (m *Match) WriteLists(w io.Writer, notes bool) error {
	var text strings.Builder
	if notes {
		fmt.Fprintln(&text, m.class.Summary())
		if outOf := m.class.OutOf(); float64(outOf) != m.sheet.outOf {
			fmt.Fprintf(&text, "Marks are scaled from %d points to the platform's %s.\n", outOf, decimal(m.sheet.outOf))
		}
		for _, row := range m.class.Rows {
			row.writeNotes(&text)
		}
	}
	for _, list := range m.Lists {
		fmt.Fprintf(&text, "\n%s (%d)\n  %s\n", list.Title, len(list.Lines), strings.Join(list.Lines, "\n  "))
	}
	if notes && m.class.hasUndecided() {
		fmt.Fprintln(&text, "\n"+howToDecide)
	}
	_, err := io.WriteString(w, text.String())
	return err
}
