// Package source turns users' files into text and says where their faults are.
package source

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Head reads a file, but no more than one byte past most, so that the caller can
// tell that it is too large. Its error does not name the file.
func Head[File io.ReadCloser](open func(string) (File, error), name string, most int64) ([]byte, error) {
	var data []byte
	file, err := open(name)
	if err == nil {
		defer file.Close()
		data, err = io.ReadAll(io.LimitReader(file, most+1))
	}
	if err != nil {
		return nil, fmt.Errorf("cannot be read (%w); check the path", cmp.Or(errors.Unwrap(err), err))
	}
	return data, nil
}

// Text decodes a file as editors save it: UTF-8 or, after a byte order mark,
// UTF-16, with any kind of line ending.
func Text(data []byte) (string, error) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	if err != nil {
		return "", fmt.Errorf("the file is not text; save it as UTF-8: %w", err)
	}
	return lineEndings.Replace(string(decoded)), nil
}

// WholeText is Text for a file in which every letter matters. It refuses one in
// an older encoding, whose accents could only be guessed at.
func WholeText(file string, data []byte) (string, error) {
	text, err := Text(data)
	if before, _, garbled := strings.Cut(text, "\ufffd"); err != nil || garbled && !utf8.Valid(data) {
		return "", Problem{file, 1 + strings.Count(before, "\n"), "this line is not UTF-8 text; save the file as UTF-8"}
	}
	return text, nil
}

var lineEndings = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// A Problem is a fault in a user's file. Its Message says what is wrong and
// how to mend it. Line counts from 1, and is 0 for the file as a whole.
type Problem struct {
	File    string
	Line    int
	Message string
}

func (p Problem) Error() string {
	if p.Line == 0 {
		return p.File + ": " + p.Message
	}
	return fmt.Sprintf("%s:%d: %s", p.File, p.Line, p.Message)
}
