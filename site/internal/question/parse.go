// Package question reads the bodies of the blocks that ask a student something:
// check, order, reflect and predict.
package question

import (
	"fmt"
	"regexp"
	"strings"
)

// A Text is a piece of a block's body.
type Text struct {
	Source string
	// Line is where it starts in its file.
	Line int
}

// add appends a line, padded so that the lines of Source keep their numbers.
func (t *Text) add(line string, number int) {
	if t.Source == "" {
		t.Source, t.Line = line, number
		return
	}
	t.Source += strings.Repeat("\n", number-t.Line-strings.Count(t.Source, "\n")) + line
}

// An entry is an option, an item to order, or a line of typed answers.
type entry struct {
	// marker is one of "[ ]", "[x]", "[?]", "1.", "=" and "!=".
	marker       string
	line         int
	text, reason Text
	when         Text
}

// An outline is the shape that all these blocks share: a prompt, then entries.
type outline struct {
	prompt  Text
	entries []*entry
}

// entryPatterns capture the marker and the text of an entry. An order's items
// are numbered, so only there can a prompt not hold a numbered list.
var (
	optionPattern = regexp.MustCompile(`^ ?(?:[-*+]\s+(\[[ xX?]?\])|(!?=))\s*(.*)$`)
	itemPattern   = regexp.MustCompile(`^ ?[0-9]+([.)])\s+(.*)$`)
	quotePattern  = regexp.MustCompile(`^\s*> ?(.*)$`)
	markers       = strings.NewReplacer("[]", "[ ]", "X", "x", ".", "1.", ")", "1.")
)

// A Fault is an author's mistake. Line is 0 if it is the whole block's.
type Fault struct {
	Line int
	Err  error
}

func (f Fault) Error() string { return f.Err.Error() }

func fault(line int, format string, args ...any) error {
	return Fault{Line: line, Err: fmt.Errorf(format, args...)}
}

// parse splits a body at the lines that match entryPattern.
func parse(body Text, entryPattern *regexp.Regexp) (outline, error) {
	var o outline
	var last *entry
	fenced := false
	for i, line := range strings.Split(strings.TrimRight(body.Source, " \t\n"), "\n") {
		number, trimmed := body.Line+i, strings.TrimSpace(line)
		if last == nil && (strings.HasPrefix(trimmed, "```") || strings.HasPrefix(trimmed, "~~~") || trimmed == "$$") {
			fenced = !fenced
		}
		start, quote := entryPattern.FindStringSubmatch(line), quotePattern.FindStringSubmatch(line)
		condition, conditional := strings.CutPrefix(trimmed, "when:")
		switch {
		case trimmed == "":
		case start != nil && !fenced:
			marker, text := strings.Join(start[1:len(start)-1], ""), strings.TrimSpace(start[len(start)-1])
			if text == "" {
				return o, fault(number, "nothing follows %s; write the answer on the same line", marker)
			}
			last = &entry{marker: markers.Replace(marker), line: number, text: Text{text, number}}
			o.entries = append(o.entries, last)
		case last == nil:
			o.prompt.add(line, number)
		case quote != nil:
			last.reason.add(quote[1], number)
		case conditional && last.when.Source == "" && last.marker == "[?]":
			last.when.add(strings.TrimSpace(condition), number)
		case conditional:
			return o, fault(number, "this when: has no option of its own; write one under each option marked - [?]")
		case last.reason.Source == "" && last.when.Source == "" && !last.typed() && trimmed != strings.TrimRight(line, " \t"):
			last.text.add(trimmed, number)
		default:
			return o, fault(number, "this line belongs to no answer; start it with > if it is part of a reason, or move it up into the question")
		}
	}
	return o, nil
}

func (e *entry) typed() bool { return strings.HasSuffix(e.marker, "=") }

// parseReflection takes the quotation that ends the body as the model answer.
func parseReflection(body Text) (prompt, model Text) {
	lines := strings.Split(strings.TrimRight(body.Source, " \t\n"), "\n")
	start := len(lines)
	for start > 0 && quotePattern.MatchString(lines[start-1]) {
		start--
	}
	for i, line := range lines {
		if i < start {
			prompt.add(line, body.Line+i)
		} else {
			model.add(quotePattern.FindStringSubmatch(line)[1], body.Line+i)
		}
	}
	return prompt, model
}
