package prose

import (
	"bytes"

	"github.com/yuin/goldmark/text"
)

// A span is text gathered from the lines of a block. The lines need not be
// next to each other in the source: a quotation's markers lie between them.
type span struct {
	text  []byte
	lines []text.Segment
}

func (s *span) add(line []byte, segment text.Segment) {
	s.text, s.lines = append(s.text, line...), append(s.lines, segment)
}

// offset turns a position in the span into one in the source.
func (s *span) offset(position int) int {
	for _, line := range s.lines {
		if position < line.Len() {
			return line.Start + max(0, position-line.Padding)
		}
		position -= line.Len()
	}
	return s.lines[len(s.lines)-1].Start
}

// maxSpanLines keeps the search for a closing mark short.
const maxSpanLines = 20

// enclosed reads from an opening mark to the next closing mark of the same
// length that no backslash escapes, and leaves the reader after it. If there is
// none, goldmark puts the reader back.
func enclosed(reader text.Reader, closer string) (inside span, closed bool) {
	reader.Advance(len(closer))
	for range maxSpanLines {
		line, segment := reader.PeekLine()
		for i := 0; i < len(line); i++ {
			if bytes.HasPrefix(line[i:], []byte(closer)) {
				inside.add(line[:i], segment)
				reader.Advance(i + len(closer))
				return inside, true
			}
			if line[i] == '\\' {
				i++
			}
		}
		if line == nil {
			break
		}
		inside.add(line, segment)
		reader.AdvanceLine()
	}
	return span{}, false
}
