//go:build js && wasm && script

package main

import (
	"encoding/json"
	"runtime/debug"
	"time"

	"github.com/hack-pad/safejs"

	"github.com/readback-lab/readback/kernel/lab"
	"github.com/readback-lab/readback/kernel/script"
)

// firstCalls is how many calls are always announced. It covers a run or a view,
// and spares a search two messages for each of its calls.
const firstCalls = 1000

// An attempt is Attempt of static/runtime/protocol.ts.
type attempt struct {
	AnnounceFrom int            `json:"announceFrom"`
	Overrun      script.Overrun `json:"overrun"`

	lastHeard time.Time
}

// equip hands the lab Starlark, and tells the page of its calls through the
// worker's readbackCall, so that the page can end one that overruns.
func equip(l lab.Lab, attemptJSON string) lab.Lab {
	debug.SetMemoryLimit(script.MaxMemoryBytes / 2) // so that garbage does not count against a policy
	l.Policy = script.Controller
	var a attempt
	if json.Unmarshal([]byte(attemptJSON), &a) != nil {
		return l // nobody listens
	}
	return script.Supervise(l, script.Numbered(a.enter, a.leave))
}

func (a *attempt) announces(call int) bool {
	return call <= firstCalls || a.AnnounceFrom > 0 && call >= a.AnnounceFrom
}

func (a *attempt) enter(call int) error {
	if a.Overrun != "" && call == a.AnnounceFrom {
		return a.Overrun
	}
	if a.announces(call) {
		a.say(call)
	}
	return nil
}

func (a *attempt) leave(call int) {
	switch {
	case a.announces(call + 1):
		a.say(0)
	case a.announces(call) || time.Since(a.lastHeard) >= progressInterval:
		a.say(-(call + 1))
	}
}

func (a *attempt) say(call int) {
	a.lastHeard = time.Now()
	_, _ = safejs.Global().Call("readbackCall", call) // the worker defines it
}
