package yamldoc

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

func TestValues(t *testing.T) {
	for text, want := range map[string]string{
		"":                                 `null`,
		"# only a comment\n":               `null`,
		"---\na: 1\n...\n":                 `{"a":1}`,
		"a: [N, no, 010, 0x10, -3, 1.5]":   `{"a":["N","no",10,16,-3,1.5]}`,
		"{\n\t\"a\": [1, null, true]\n}\n": `{"a":[1,null,true]}`,
		"a: &x {b: 1}\nc: {<<: *x, d: 2}":  `{"a":{"b":1},"c":{"b":1,"d":2}}`,
		"a: |\n  #.\n  .#\n":               `{"a":"#.\n.#\n"}`,
	} {
		d, err := Parse("f", 1, text)
		if err != nil {
			t.Errorf("%q: %v", text, err)
			continue
		}
		if got, _ := json.Marshal(d.Value); string(got) != want {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}

func TestLongListsAreNotTakenForWideMaps(t *testing.T) {
	for _, text := range []string{
		strings.Repeat("- {a: 1, b: 2}\n", 2000),
		strings.Repeat("- a: 1\n  b: 2\n", 2000),
		"[" + strings.Repeat("\n  {\n    \"a\": 1\n  },", 2000) + "1]",
	} {
		if _, err := Parse("f", 1, text); err != nil {
			t.Errorf("%.30q: %v", text, err)
		}
	}
}

func TestErrorsHaveTheFilesLine(t *testing.T) {
	bomb := "a0: &a0 [1, 1, 1, 1, 1, 1, 1, 1, 1, 1]\n"
	for i := 1; i < 9; i++ {
		bomb += fmt.Sprintf("a%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d,", i-1), 10))
	}
	for text, want := range map[string]string{
		"size: 1\nsize: 2":                  "f:11: mapping key",
		"size: 1\n---\nsize: 2":             "f:12: a second document",
		"size:\u00a01\nitems: []":           "f:10: this line has a no-break space",
		"```yaml\nsize: 1\n```":             "f:10: this line is a Markdown fence",
		"// mine\n{\"size\": 1}":            "f:10: a comment begins with #",
		strings.Repeat("size: 1\n", 50_000): "f:1010: more than 1000 keys",
		"size: *x":                          "f:10: *x names no earlier &x",
		"size: 1\nitms: []":                 `f:11: itms: unknown key "itms"; did you mean "items"?`,
		"items:\n  - 1\n  - two":            `f:12: items[1]: found "two"; write a whole number`,
		"size: 99":                          "f:10: size: 99 is out of range; use a number from 1 to 9",
		bomb:                                "f:14: aliases expand",
		"a: " + strings.Repeat("[", 50_000): "f:10: values are nested",
		strings.Repeat("- ", 50_000):        "f:10: values are nested",
	} {
		var into struct {
			Size  int   `json:"size" range:"1..9"`
			Items []int `json:"items"`
		}
		d, err := Parse("f", 10, text)
		if err == nil {
			err = d.Decode(&into)
		}
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}
