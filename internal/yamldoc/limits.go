package yamldoc

import (
	"fmt"
	"slices"

	"github.com/goccy/go-yaml/token"
)

const (
	maxDepth = 64
	maxKeys  = 1000
	// maxAliased bounds the values that aliases add, which grow exponentially.
	maxAliased = 100_000
)

var nestingMessage = fmt.Sprintf("values are nested more than %d deep; flatten them", maxDepth)

// pastLimit looks before parsing, which takes quadratic time on deep nesting and
// on many keys at one indentation.
func pastLimit(tokens token.Tokens) (at *token.Token, message string) {
	brackets, dashes := 0, 0
	var open indents
	for _, t := range tokens {
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			brackets++
		case token.SequenceEndType, token.MappingEndType:
			brackets--
		case token.SequenceEntryType:
			if t.Prev == nil || t.Prev.Position.Line != t.Position.Line {
				dashes = 0
			}
			dashes++
			open.closeBeyond(t.Position.Column)
		case token.MappingValueType:
			if brackets == 0 && t.Prev != nil && open.count(t.Prev.Position.Column) > maxKeys {
				return t, fmt.Sprintf("more than %d keys stand under one parent; use a list", maxKeys)
			}
		}
		if max(brackets, dashes, len(open)) > maxDepth {
			return t, nestingMessage
		}
	}
	return nil, ""
}

// indents holds the mappings that are open, outermost first.
type indents []indent

type indent struct{ column, keys int }

func (open *indents) closeBeyond(column int) {
	*open = slices.DeleteFunc(*open, func(i indent) bool { return i.column > column })
}

// count adds a key at column, and returns how many its mapping now has.
func (open *indents) count(column int) int {
	open.closeBeyond(column)
	if len(*open) == 0 || (*open)[len(*open)-1].column < column {
		*open = append(*open, indent{column: column})
	}
	last := &(*open)[len(*open)-1]
	last.keys++
	return last.keys
}
