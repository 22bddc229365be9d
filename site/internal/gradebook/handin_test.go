package gradebook

import (
	"bytes"
	"fmt"
	"html"
	"os"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"
)

func utf16(text string) string {
	return must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text))
}

// sent has the sample as people send it.
var sent = map[string]string{
	"notepad.txt":        "\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n"),
	"unicode.txt":        utf16(sample),
	"mail.eml":           "Hello {name},\nhere it is:\n" + sample + "\nThanks!",
	"onlinetext.html":    "<!DOCTYPE html><style>p {margin: 0}</style><p>" + strings.NewReplacer("\n", "<br>", "  ", "&nbsp; ").Replace(html.EscapeString(sample)),
	"a/b/renamed.pdf":    sample,
	"from-a-mac":         zipped(map[string]string{"work/": "", "work/a.json": sample, "__MACOSX/work/._a.json": "\x00\x05", "work/.DS_Store": "\x00"}),
	"nested.zip":         zipped(map[string]string{"Student One_7_assignsubmission_file/mine.zip": zipped(map[string]string{"./a": sample})}),
	"upward-names.zip":   zipped(map[string]string{"../../a.json": sample}),
	"windows-names.zip":  zipped(map[string]string{`work\a.json`: sample, `work\Thumbs.db`: "x"}),
	"__MACOSX/._ignored": "",
}

func TestReadsHandInsAsPeopleSendThem(t *testing.T) {
	want := must(parseHandIn([]byte(sample)))
	found := must(Collect([]string{saved(t, sent)}))
	if len(found) != len(sent)-1 {
		t.Errorf("found %d hand-ins, want %d", len(found), len(sent)-1)
	}
	for _, got := range found {
		if got.Refusal != nil || !reflect.DeepEqual(got.HandIn, want) {
			t.Errorf("%s gives %+v", got.File, got)
		}
	}
}

func TestNamesWhyAFileIsRefused(t *testing.T) {
	swollen, crowded := map[string]string{}, map[string]string{}
	for i := range maxInnerZipBytes/maxHandInBytes + 1 {
		swollen[fmt.Sprint(i)] = strings.Repeat(" ", maxHandInBytes)
	}
	for i := range maxInnerZipBytes/entryBytes + 1 {
		crowded[fmt.Sprint(i)] = ""
	}
	within := func(file string) string { return zipped(map[string]string{"inner": file}) }
	for file, want := range map[string]string{
		" \n":                                  "empty",
		edited(`"made"`, "made"):               "line 8 is not valid JSON",
		edited(`"`, "“"):                       "word processor",
		edited(`["8"]`, "8"):                   "wrong kind of value",
		edited("00123", ""):                    "student id",
		edited("2026-03-02T", "March"):         "not a time",
		`{"kind": "closure-card"}`:             "not a hand-in",
		within(sample)[:100]:                   "zip is damaged",
		zipped(nil):                            "zip is empty",
		within(zipped(swollen)):                "expands past",
		within(zipped(crowded)):                "expands past",
		within(within(within(within(sample)))): "inside 3 others",
		zipped(map[string]string{"[Content_Types].xml": "<a/>"}): "office document",
	} {
		found := must(Collect([]string{saved(t, map[string]string{"a": file})}))
		if len(found) != 1 || !strings.Contains(fmt.Sprint(found[0].Refusal), want) {
			t.Errorf("got %d rows, the first with %v; want one with %s", len(found), found[0].Refusal, want)
		}
	}
}

// Whatever a file holds, it gives rows that can be scored and printed.
func FuzzHandIn(f *testing.F) {
	f.Add([]byte(sample))
	for _, file := range sent {
		f.Add([]byte(file))
	}
	// A fuzzing process must not run policies, so the exercise is left out.
	lesson := string(must(os.ReadFile("testdata/course/a.md")))
	c := read(fstest.MapFS{"course.yaml": {Data: []byte("id: sample")}, "a.md": {Data: []byte(strings.Replace(lesson, "```exercise id=loop", "```", 1))}})
	f.Fuzz(func(t *testing.T, data []byte) {
		var files collection
		files.refuse("a", files.read("a", bytes.NewReader(data), int64(len(data)), nil))
		class := must(Gather(c, "", files.found))
		must(0, class.Mark(t.Context(), 0, nil))
		class.WrongAnswers()
		text := csvOf(class)
		if len(class.Rows) == 0 || strings.Count(text, "\n") != 1+len(class.Rows) || strings.ContainsAny(text, "\x1b\r\x00") {
			t.Errorf("%d rows give %q", len(class.Rows), text)
		}
	})
}
