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
		if got, err := WholeText("f", []byte(saved)); got != "é\nb" || err != nil {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestAnOlderEncodingIsRefusedAtItsLine(t *testing.T) {
	if _, err := WholeText("f", []byte("# A\r\nCaf\xe9")); err == nil || err.Error() != "f:2: this line is not UTF-8 text; save the file as UTF-8" {
		t.Errorf("got %v", err)
	}
	if got, err := WholeText("f", []byte("\ufffd")); got != "\ufffd" || err != nil {
		t.Errorf("a replacement character that was typed gives %q, %v", got, err)
	}
}
