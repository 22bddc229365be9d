package gradebook

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A platform is a kind of roster. docs/grading.md says where its columns come from.
type platform struct {
	wrote func(*Roster) bool
	// ids lists the columns that a student may have typed, the likeliest first.
	ids []string
	// sheet lays out the CSV that the platform imports.
	sheet func(r *Roster, assignment string, outOf int) (sheet, error)
}

type sheet struct {
	head [][]string
	row  func(e *entry, mark string) []string
	// outOf is the most points that the platform gives for the assignment.
	outOf float64
}

const (
	pointsPossible = "Points Possible"
	lastModified   = "Last modified (grade)"
	// testStudent is whom Canvas adds for an instructor's Student View.
	testStudent = "Student, Test"
)

var moodleIDs = []string{"ID number", "Email address", "Username"}

var platforms = []platform{
	{
		wrote: func(r *Roster) bool { return r.has("ID") && r.has("Section") },
		ids:   []string{"SIS User ID", "SIS Login ID", "Integration ID", "ID"},
		sheet: canvasSheet,
	},
	{wrote: func(r *Roster) bool { return r.has("Identifier") && r.has("Grade") }, ids: moodleIDs, sheet: worksheet},
	{wrote: func(r *Roster) bool { return slices.ContainsFunc(moodleIDs, r.has) }, ids: moodleIDs, sheet: moodleSheet},
}

func (e *entry) name() string {
	parts := []string{e.get("LastName", "Last name", "Surname"), e.get("FirstName", "First name")}
	return cmp.Or(e.get("Student", "Full name"), strings.Trim(strings.Join(parts, ", "), ", "), e.get("Identifier"))
}

// canvasColumn is an assignment's title with Canvas's number for it.
var canvasColumn = regexp.MustCompile(`^(.*)\(\d+\)$`)

// canvasSheet fills the assignment's column, or has Canvas make one.
func canvasSheet(r *Roster, assignment string, outOf int) (s sheet, err error) {
	for _, e := range r.students {
		if nonDigit.MatchString(e.get("ID")) {
			return s, r.problem(e.line, "the ID %q is not a number, so this row's cells may have shifted; export it again", e.get("ID"))
		}
	}
	titled := slices.DeleteFunc(slices.Clone(r.header), func(column string) bool {
		title := canvasColumn.FindStringSubmatch(fold(column))
		return title == nil || strings.TrimSpace(title[1]) != fold(assignment)
	})
	column := assignment
	s.outOf = float64(outOf)
	switch {
	case len(titled) > 1:
		return s, r.problem(0, "both %q and %q could be this assignment; delete the other's column", titled[0], titled[1])
	case len(titled) == 1 && r.possible == nil:
		return s, r.problem(0, "the row %q is missing, so it is not known what %q is out of; export it again", pointsPossible, titled[0])
	case len(titled) == 1:
		column = titled[0]
		if s.outOf, err = r.possible.maximum(column); err != nil {
			return s, err
		}
	}
	s.head = [][]string{
		{"Student", "ID", "SIS User ID", "SIS Login ID", "Section", column},
		{pointsPossible, "", "", "", "", decimal(s.outOf)},
	}
	s.row = func(e *entry, mark string) []string {
		return []string{e.name(), e.get("ID"), e.get("SIS User ID"), e.get("SIS Login ID"), e.get("Section"), mark}
	}
	return s, nil
}

// worksheet is the offline grading worksheet of one Moodle assignment.
func worksheet(r *Roster, _ string, _ int) (s sheet, err error) {
	if !r.has(lastModified) || !r.has("Maximum grade") {
		return s, r.problem(0, "the column %q or \"Maximum grade\" is missing; grade the assignment in points, and download the worksheet again", lastModified)
	}
	if !slices.ContainsFunc(moodleIDs, r.has) {
		return s, r.problem(0, "the worksheet is anonymous; reveal students' identities, and download it again")
	}
	s.head = [][]string{{"Identifier", "Full name", "Grade", lastModified}}
	s.row = func(e *entry, mark string) []string {
		return []string{e.get("Identifier"), e.name(), mark, e.get(lastModified)}
	}
	s.outOf, err = r.students[0].maximum("Maximum grade")
	return s, err
}

// moodleSheet is for the gradebook's CSV import. It names each student by one
// column, and prefers those that no spreadsheet takes for a number.
func moodleSheet(r *Roster, assignment string, outOf int) (sheet, error) {
	for _, column := range []string{"Email address", "Username", "ID number"} {
		if !slices.ContainsFunc(r.students, func(e *entry) bool { return e.get(column) == "" }) {
			row := func(e *entry, mark string) []string { return []string{e.get(column), e.name(), mark} }
			return sheet{[][]string{{column, "Name", assignment}}, row, float64(outOf)}, nil
		}
	}
	return sheet{}, r.problem(0, "no column names every student; export it again, with Email address")
}

// plainNumber has at most two decimals, so 1,000 is not taken for 1.
var plainNumber = regexp.MustCompile(`^\d+([.,]\d\d?)?$`)

func (e *entry) maximum(column string) (float64, error) {
	text := e.get(column)
	points, _ := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if !plainNumber.MatchString(text) || points == 0 {
		return 0, e.roster.problem(e.line, "%q is out of %q; write a plain number above 0, such as 100", column, text)
	}
	return points, nil
}

// decimal keeps the two places that the platforms show.
func decimal(points float64) string {
	return strconv.FormatFloat(math.Round(points*100)/100, 'f', -1, 64)
}
