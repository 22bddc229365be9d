package gradebook

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/readback-lab/readback/internal/source"
)

const maxRosterBytes = 32 << 20

// A Roster is a platform's list of the class.
type Roster struct {
	file     string
	platform *platform
	// header is as the file has it, and columns finds one by its folded name.
	header  []string
	columns map[string]int
	// possible is Canvas's row of the most points for each column.
	possible *entry
	students []*entry
}

// An entry is a row of a roster.
type entry struct {
	roster *Roster
	line   int
	cells  []string
}

// get gives the cell in the first of these columns that the roster has.
func (e *entry) get(columns ...string) string {
	for _, name := range columns {
		if i, ok := e.roster.columns[fold(name)]; ok && i < len(e.cells) {
			return e.cells[i]
		}
	}
	return ""
}

func (r *Roster) has(column string) bool {
	_, ok := r.columns[fold(column)]
	return ok
}

func (r *Roster) problem(line int, format string, args ...any) error {
	return source.Problem{File: r.file, Line: line, Message: fmt.Sprintf(format, args...)}
}

// ReadRoster reads an export from Canvas or Moodle, also after a spreadsheet.
func ReadRoster(name string) (*Roster, error) {
	data, err := source.Head(os.Open, name, maxRosterBytes)
	if err != nil {
		return nil, source.Problem{File: name, Message: err.Error()}
	}
	return parseRoster(name, data)
}

func parseRoster(name string, data []byte) (*Roster, error) {
	r := &Roster{file: name}
	text, err := source.Text(data)
	switch before, _, garbled := strings.Cut(text, "\ufffd"); {
	case len(data) > maxRosterBytes:
		return nil, r.problem(0, "it is over %d MB; export fewer columns", maxRosterBytes>>20)
	case strings.HasPrefix(text, "PK\x03\x04"):
		return nil, r.problem(0, "this is a workbook or a zip; save the roster as CSV UTF-8")
	case garbled || err != nil || strings.Contains(text, "\x00"):
		return nil, r.problem(1+strings.Count(before, "\n"), "this is not UTF-8 text; save the roster as CSV UTF-8")
	}
	// The separator is the one that gives a header, which may lie under a title.
	for _, separator := range ",;\t:|" {
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
		reader.LazyQuotes = true // for ="007", and for O"Neil
		if r.findHeader(reader) {
			return r, r.readStudents(reader)
		}
	}
	return nil, r.problem(0, "there is no header from Canvas (ID, Section), Moodle's grade export (Email address or ID number) "+
		"or its grading worksheet (Identifier, Grade); export it again, with the platform set to English")
}

func (r *Roster) findHeader(reader *csv.Reader) bool {
	const titleLines = 20
	for range titleLines {
		cells, err := reader.Read()
		if err != nil {
			return false
		}
		r.header, r.columns = cells, map[string]int{}
		for i, cell := range slices.Backward(cells) {
			cells[i] = oneLine(cell)
			r.columns[fold(cell)] = i
		}
		if i := slices.IndexFunc(platforms, func(p platform) bool { return p.wrote(r) }); i >= 0 {
			r.platform = &platforms[i]
			return true
		}
	}
	return false
}

func (r *Roster) readStudents(reader *csv.Reader) error {
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return r.problem(0, "%v; export it again", err)
		}
		line, _ := reader.FieldPos(0)
		for i, cell := range cells {
			if len(cells) < len(r.header) && strings.Contains(cell, "\n") {
				return r.problem(line, "a quotation mark here is never closed; remove it, or export the roster again")
			}
			cells[i] = oneLine(cell)
		}
		if err := r.add(&entry{r, line, cells}); err != nil {
			return err
		}
	}
	if len(r.students) == 0 {
		return r.problem(0, "it lists no student with an id; export it again, with %s", strings.Join(r.platform.ids, " or "))
	}
	return nil
}

func (r *Roster) add(e *entry) error {
	if len(e.cells) > len(r.header) && strings.Join(e.cells[len(r.header):], "") != "" {
		return r.problem(e.line, "this row has more cells than the header; put quotation marks around a name with a comma, or export it again")
	}
	if strings.EqualFold(e.get("Student", "LastName"), pointsPossible) {
		r.possible = e
		return nil
	}
	if slices.Equal(e.cells, r.header) { // two exports, one under the other
		return nil
	}
	known := false
	for _, column := range r.platform.ids {
		id := e.get(column)
		if rounded.MatchString(id) {
			return r.problem(e.line, "a spreadsheet has rounded the %s to %s; use the export as it came, or open that column as text", column, id)
		}
		if id != "" {
			e.cells[r.columns[fold(column)]], known = plainID(id), true
		}
	}
	// The other rows are blank, or Canvas's on how marks are posted.
	if known || e.get("Identifier") != "" {
		r.students = append(r.students, e)
	}
	return nil
}
