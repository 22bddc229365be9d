package quiz

import (
	"maps"
	"strings"
	"testing"
)

func TestTypedAnswers(t *testing.T) {
	for _, c := range []struct{ key, typed, verdict string }{
		{"can't", " Can’t ", "right"},
		{"can't", "cant", "wrong"},
		{"closed loop", "Closed\u00a0 loop.", "right"},
		{"read-only", "read\u2011only\u200b", "right"},
		{"été", "E\u0301te\u0301", "right"},
		{"été", "ete", "wrong"},
		{"οδός", "ΟΔΌΣ", "right"},
		{"Straße", "STRASSE", "right"},
		{"agent", "", "unread"},
		{"agent", "1,234", "wrong"},
		{"agent", strings.Repeat("a", maxTypedBytes+1), "unread"},
		{"8.2", "8,20", "right"},
		{"8.2", "８．２", "right"},
		{"8.2", "41/5", "right"},
		{"8.2", "82e-1", "right"},
		{"8.2", "8.21", "wrong"},
		{"8.2", "about eight", "unread"},
		{"8.2", "8.2.1", "unread"},
		{"8.2", "nan", "unread"},
		{"8.2", "1/0", "unread"},
		{"8.2", "1e999", "unread"},
		{"8.2 ± 0.05", "8.25", "right"},
		{"8.2 +- 0.05", "8.15", "right"},
		{"8.2 +/- 0.05", "8.251", "wrong"},
		{"-0.5", "−,5", "right"},
		{"-0.5", "0.5", "wrong"},
		{"0", "-0.0", "right"},
		{"22", "2²", "unread"},
		{"0.125", "0,125", "right"},
		{"1234", "1,234", "unread"},
		{"1.234", "1,234", "unread"},
		{"7", "1,234", "unread"},
		{"1234", "1.234", "unread"},
		{"1234", "1.2340", "wrong"},
		{"1.234", "1.234", "right"},
		{"1234", "1\u202f234", "right"},
		{"1234", "12 34", "unread"},
		{"1234.5", "1,234.5", "right"},
		{"1234.5", "1.234,5", "right"},
		{"1234567", "1,234,567", "right"},
		{"1234567890", "1234567891", "wrong"},
		{"50%", "50 %", "right"},
		{"50%", "50", "right"},
		{"0.5", "0.5%", "unread"},
		{"8|eight", "Eight", "right"},
		{"8|eight", "8.", "right"},
		{"8|eight", "nine", "wrong"},
		{"8|eight", "8 effects", "unread"},
		{`"3,2"`, "3,2", "right"},
		{`"1.10"`, "1.1", "wrong"},
	} {
		mark, err := Judge(Key{Kind: "typed", Right: strings.Split(c.key, "|")}, []string{c.typed})
		if err != nil || mark.Verdict != c.verdict {
			t.Errorf("key %s, typed %q: got %+v, %v; want %s", c.key, c.typed, mark, err, c.verdict)
		}
	}
}

func TestAmbiguousNumberNamesBothReadings(t *testing.T) {
	mark, _ := Judge(Key{Kind: "typed", Right: []string{"1234"}}, []string{"1,234"})
	if want := "1,234 can be read in two ways. Type 1234 for the whole number, or 1.2340 for the decimal."; mark.Message != want {
		t.Errorf("got %q", mark.Message)
	}
}

func TestFaultyKeys(t *testing.T) {
	for want, key := range map[string]Key{
		"right[0]: \"1,234\" can be read":  {Kind: "typed", Right: []string{"1,234"}},
		"right[0]: \"8,2\" can be read":    {Kind: "typed", Right: []string{"8,2"}},
		"right[1]: an answer is empty":     {Kind: "typed", Right: []string{"8", " "}},
		"not a number with a tolerance":    {Kind: "typed", Right: []string{"8 ± -1"}},
		"wrong[0]: \"8.1\" is also a righ": {Kind: "typed", Right: []string{"8 ± 0.5"}, Wrong: []string{"8.1"}},
		"did you mean \"choice\"":          {Kind: "choise"},
	} {
		if _, err := Judge(key, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %s", key, err, want)
		}
	}
}

func TestVerdictsAndParts(t *testing.T) {
	options := []string{"a", "b", "c"}
	choice := Key{Kind: "choice", Options: options, Right: []string{"b"}}
	multiple := Key{Kind: "multiple", Options: options, Right: []string{"a", "c"}}
	order := Key{Kind: "order", Options: options, Right: []string{"c", "a", "b"}}
	typed := Key{Kind: "typed", Right: []string{"8"}, Wrong: []string{"6"}}
	type parts = map[string]bool
	for _, c := range []struct {
		key             Key
		answer, verdict string
		parts           parts
	}{
		{choice, "b", "right", parts{"b": true}},
		{choice, "a", "wrong", parts{"a": false}},
		{choice, "a b", "unread", nil},
		{choice, "z", "unread", nil},
		{multiple, "c a", "right", parts{"a": true, "c": true}},
		{multiple, "a", "wrong", parts{"a": true}},
		{multiple, "a b c", "wrong", parts{"a": true, "b": false, "c": true}},
		{multiple, "a a", "unread", nil},
		{multiple, "", "unread", nil},
		{order, "c a b", "right", parts{"a": true, "b": true, "c": true}},
		{order, "c b a", "wrong", parts{"a": false, "b": false, "c": true}},
		{order, "c a", "unread", nil},
		{typed, "6,0", "wrong", parts{"6": false}},
		{typed, "7", "wrong", nil},
		{Key{Kind: "reflect"}, "because", "written", nil},
		{Key{Kind: "reflect"}, "", "unread", nil},
	} {
		mark, err := Judge(c.key, strings.Fields(c.answer))
		if err != nil || mark.Verdict != c.verdict || !maps.Equal(mark.Parts, c.parts) {
			t.Errorf("%s, %q: got %+v, %v; want %s %v", c.key.Kind, c.answer, mark, err, c.verdict, c.parts)
		}
	}
}
