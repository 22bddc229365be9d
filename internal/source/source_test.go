package source

import "testing"

func TestTextGivesTheCleanFile(t *testing.T) {
	for name, saved := range map[string]string{
		"clean":           "é\nb",
		"byte order mark": "\xef\xbb\xbfé\nb",
		"CR":              "é\rb",
		"CRLF":            "é\r\nb",
		"UTF-16 LE":       "\xff\xfe\xe9\x00\r\x00\n\x00b\x00",
		"UTF-16 BE":       "\xfe\xff\x00\xe9\x00\n\x00b",
	} {
		if got, err := Text([]byte(saved)); got != "é\nb" || err != nil {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}
