package schema

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Invalid is a fault in a user's document. The kernel never sees files, so it
// says where by Path, and whoever read the file turns that into a line.
type Invalid struct {
	// Path holds keys (string) and list positions (int), outermost first.
	Path []any
	// Line counts from 1 inside a value of several lines, and is otherwise 0.
	Line int
	// Message says what is wrong and how to mend it.
	Message string
}

func (e *Invalid) Error() string {
	var where strings.Builder
	for _, part := range e.Path {
		if index, ok := part.(int); ok {
			where.WriteString("[" + strconv.Itoa(index) + "]")
		} else {
			fmt.Fprint(&where, ".", part)
		}
	}
	if where.Len() == 0 {
		return e.Message
	}
	return strings.TrimPrefix(where.String(), ".") + ": " + e.Message
}

// Errorf reports a fault in the value at hand.
func Errorf(format string, args ...any) error {
	return &Invalid{Message: fmt.Sprintf(format, args...)}
}

// At places err under path. A nil err stays nil.
func At(err error, path ...any) error {
	if err == nil {
		return nil
	}
	inner, ok := errors.AsType[*Invalid](err)
	if !ok {
		inner = &Invalid{Message: err.Error()}
	}
	return &Invalid{Path: append(path[:len(path):len(path)], inner.Path...), Line: inner.Line, Message: inner.Message}
}

// maxNameLength bounds the work spent on guessing what a name meant.
const maxNameLength = 64

// Unknown reports a name that is not among known, with the nearest one if it
// looks like a slip, and otherwise with the whole list.
func Unknown(what, name string, known []string) error {
	if len(name) > maxNameLength {
		name = strings.ToValidUTF8(name[:maxNameLength], "") + "…"
	}
	nearest, least := "", len(name)/3+2
	for _, candidate := range known {
		if d := distance(strings.ToLower(name), strings.ToLower(candidate)); d < least && d < len(candidate) {
			nearest, least = candidate, d
		}
	}
	switch {
	case nearest != "":
		return Errorf("unknown %s %q; did you mean %q?", what, name, nearest)
	case len(known) == 0:
		return Errorf("unknown %s %q; none is expected here, so remove it", what, name)
	}
	return Errorf("unknown %s %q; use one of: %s", what, name, strings.Join(known, ", "))
}

// distance counts the insertions, deletions and replacements from a to b.
func distance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
