package kernel

import (
	"reflect"
	"strings"
	"testing"
)

var testActions = map[string]*Action{
	"send":  {Name: "send", Class: Communicate},
	"other": {Name: "other", Class: Communicate},
	"load":  {Name: "load", Class: Commit, Reconcile: "check"},
	"set":   {Name: "set", Class: Commit, Repeatable: true},
	"check": {Name: "check", Class: Inspect},
	"wait":  {Name: "wait", Class: Inspect},
}

// audited plays rounds written as "[READING] ACTION[:RECEIPT] [lost]". A reading
// is sound, stale or foreign, and an open write is due two rounds later.
func audited(history string) (*audit, *evidence) {
	a, e := new(audit), new(evidence)
	for round, text := range strings.Split(history, ", ") {
		words := strings.Fields(text)
		a.otherSubject = ""
		if reading := words[0]; reading == "sound" || reading == "stale" || reading == "foreign" {
			e.noteReading("facts", reading == "sound", round)
			if words = words[1:]; reading == "foreign" {
				a.otherSubject = "another"
			}
		}
		name, state, _ := strings.Cut(words[0]+":done", ":")
		state, _, _ = strings.Cut(state, ":")
		call := &Call{Choice: Choice{Action: name}, Spec: testActions[name]}
		receipt, fate := &Receipt{State: ReceiptState(state), Round: round, Due: round + 2}, Took
		if len(words) > 1 {
			fate = Missed
		}
		a.noteCall(call, receipt, fate, e)
		e.noteReceipt(call, receipt)
	}
	return a, e
}

func TestTheAuditFollowsEachWrite(t *testing.T) {
	for history, want := range map[string]string{
		"send, send":                             "",
		"send:accepted":                          "on its way, awaits a reading",
		"send:unknown":                           "in doubt, awaits a reading",
		"send:accepted, sound wait":              "in doubt, awaits a reading",
		"send:accepted, wait, stale wait":        "in doubt, awaits a reading",
		"send:unknown, wait, sound wait":         "",
		"load:unknown, wait, sound wait":         "in doubt, awaits its lookup",
		"load:unknown, check, sound wait":        "in doubt, awaits its lookup",
		"load:unknown, wait, check:failed":       "in doubt, awaits its lookup",
		"load:unknown, wait, check":              "in doubt, awaits a reading",
		"load:unknown, wait, check, sound wait":  "",
		"send:accepted, send":                    "on its way, awaits a reading",
		"send:accepted, sound send":              "duplicate; in doubt, awaits a reading",
		"send:unknown, send":                     "duplicate; in doubt, awaits a reading",
		"send:unknown lost, send":                "in doubt, awaits a reading",
		"send:unknown, other":                    "in doubt, awaits a reading",
		"set:unknown, set":                       "in doubt, awaits a reading",
		"send:unknown, wait, sound send":         "",
		"foreign send":                           "other subject; ",
		"foreign check, send":                    "",
		"send:unknown lost, wait, foreign other": "other subject; in doubt, awaits a reading",
	} {
		a, e := audited(history)
		got := ""
		if a.Duplicate != "" {
			got += "duplicate; "
		}
		if a.Subject != "" {
			got += "other subject; "
		}
		for _, write := range e.unresolved {
			got += map[belief]string{onItsWay: "on its way", inDoubt: "in doubt"}[write.belief]
			got += map[awaited]string{itsLookup: ", awaits its lookup", aSoundReading: ", awaits a reading"}[write.awaits]
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", history, got, want)
		}
	}
}

func TestAClaimNeedsASoundReadingAfterTheLastWrite(t *testing.T) {
	for history, want := range map[string]string{
		"wait":                                "has not read",
		"stale wait":                          "has not read",
		"sound wait":                          "",
		"sound send":                          "has not read",
		"sound send:failed":                   "",
		"send, sound wait":                    "",
		"send:accepted, sound wait":           "has not been read back",
		"load, sound wait":                    "no check since",
		"load, sound check":                   "has not read",
		"load, check, sound wait":             "",
		"load, check, sound load, sound wait": "no check since",
	} {
		_, e := audited(history)
		if got := e.gap(nil); !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("%s: got %q, want %q", history, got, want)
		}
	}
}

// The gate's fields lead to no world, link, scenario or audit.
func TestTheGateCannotReachTheOracle(t *testing.T) {
	forbidden := []reflect.Type{
		reflect.TypeFor[World](), reflect.TypeFor[Link](), reflect.TypeFor[Setup](), reflect.TypeFor[audit](), reflect.TypeFor[Fate](),
	}
	seen := map[reflect.Type]bool{}
	var walk func(of reflect.Type)
	walk = func(of reflect.Type) {
		if seen[of] {
			return
		}
		seen[of] = true
		switch of.Kind() {
		case reflect.Pointer, reflect.Slice, reflect.Map:
			walk(of.Elem())
		case reflect.Struct:
			for field := range of.Fields() {
				walk(field.Type)
			}
		}
	}
	walk(reflect.TypeFor[gate]())
	for _, of := range forbidden {
		if seen[of] {
			t.Errorf("the gate can reach %s", of)
		}
	}
}
