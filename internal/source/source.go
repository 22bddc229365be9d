// Package source turns users' files into text and says where their faults are.
package source

import (
	"fmt"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text decodes a file as editors save it: UTF-8 or, after a byte order mark,
// UTF-16, with any kind of line ending.
func Text(data []byte) (string, error) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	if err != nil {
		return "", fmt.Errorf("the file is not text; save it as UTF-8: %w", err)
	}
	return lineEndings.Replace(string(decoded)), nil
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
