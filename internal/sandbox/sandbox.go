// Package sandbox runs lab requests that hold students' policies, without ever
// running Starlark in this process.
//
// A child, which is this executable again, plays the whole request with Starlark
// and streams out every answer that a policy gives. Meanwhile the caller plays
// the same request, with that stream in the policy's place. Runs are
// deterministic, so the two keep in step and neither waits for a round trip.
// The reply is made here, by a process that no policy can exhaust, and a child
// that has to be ended takes no earlier step with it.
//
// It also runs outside programs as policies; see Program.
package sandbox

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"reflect"
	"runtime"
	"strings"
	"time"

	"github.com/readback-lab/readback/kernel"
	"github.com/readback-lab/readback/kernel/lab"
	"github.com/readback-lab/readback/kernel/script"
)

// The limits are lower in tests.
var (
	callLimit         = script.MaxCallSeconds * time.Second
	memoryLimit int64 = script.MaxMemoryBytes
)

// Call answers a request as method would, with any Who.Policy in it bounded:
//
//	report, err := sandbox.Call(ctx, lab.Lab{Watch: watch}, lab.Lab.Run, request)
//
// Method is an exported method of lab.Lab, and the request must survive JSON. A
// bad policy is a policy error in the reply, and never an error here. Watch cuts
// the work short between episodes; ending ctx abandons it at once, with an error.
// A request that calls no policy starts no child. Call is safe for concurrent
// use, and keeps its child for the next request until Close.
func Call[Request, Reply any](ctx context.Context, l lab.Lab, method func(lab.Lab, Request) (Reply, error), request Request) (reply Reply, err error) {
	name := strings.TrimPrefix(path.Ext(runtime.FuncForPC(reflect.ValueOf(method).Pointer()).Name()), ".")
	if _, ok := reflect.TypeFor[lab.Lab]().MethodByName(name); !ok {
		return reply, fmt.Errorf("sandbox: %s is no exported method of lab.Lab", name)
	}
	t := &tape{ctx: ctx, request: request, job: job{Method: name, CallLimit: callLimit, MemoryLimit: memoryLimit}}
	defer t.finish()
	l.Policy = func(*kernel.Definition, string) kernel.Controller {
		return kernel.Controller{New: func(kernel.Brief) kernel.Policy { return t }}
	}
	if watch := l.Watch; watch != nil {
		l.Watch = func(progress lab.Progress) bool {
			t.cutShort = !watch(progress)
			return !t.cutShort
		}
	}
	reply, err = method(script.Supervise(l, t.supervise), request)
	if t.broken != nil {
		return *new(Reply), t.broken
	}
	return reply, err
}

// A job is what a child is asked to do.
type job struct {
	Method      string
	Request     []byte
	CallLimit   time.Duration
	MemoryLimit int64
	// Heard is how many answers the parent already has, from a child that died.
	Heard int
	// Eager sends each answer at once, so that a death can be pinned on its call.
	Eager bool
}

// An answer is what a policy did in one call, or else the end of the stream.
type answer struct {
	Round   int
	Looked  bool
	Action  string
	Args    []byte // as JSON
	Stop    kernel.Status
	Note    string
	Plan    []string
	Advice  *kernel.Mistake
	Mistake *kernel.Mistake

	Overrun script.Overrun
	Done    bool
}

// A tape is the parent's end of one request.
type tape struct {
	ctx     context.Context
	request any
	job     job
	child   *child
	// unwatch keeps the end of ctx from killing the child.
	unwatch func() bool
	// halt is why the last call has no answer, and broken a fault that is not
	// the policy's.
	halt, broken error
	cutShort     bool
}

// supervise passes on why a policy, or an outside program, had to be ended.
func (t *tape) supervise(policy kernel.Policy, o *kernel.Observation) (kernel.Proposal, error) {
	proposal := policy.Propose(o)
	if ended, ok := errors.AsType[overrun](proposal.Err); ok {
		return proposal, ended
	}
	return proposal, t.halt
}

// An overrun is the error of a program that took too long to answer.
type overrun struct{ error }

func (t *tape) Propose(o *kernel.Observation) kernel.Proposal {
	a, err := t.next()
	if err == nil && a.Overrun == "" && (a.Done || a.Round != o.Round) {
		err = errors.New("the child is out of step")
	}
	proposal := kernel.Proposal{Choice: kernel.Choice{Action: a.Action}, Stop: a.Stop, Note: a.Note, Plan: a.Plan, Advice: a.Advice}
	if err == nil && a.Args != nil {
		err = json.Unmarshal(a.Args, &proposal.Args)
	}
	switch {
	case err != nil:
		t.broken = fmt.Errorf("the policy could not be run: %w", err)
		t.halt = t.broken
	case a.Overrun != "":
		t.halt = a.Overrun
	case a.Mistake != nil:
		proposal.Err = a.Mistake
	}
	if a.Looked {
		o.Look()
	}
	return proposal
}

func (t *tape) next() (a answer, err error) {
	if t.child == nil {
		if err := t.begin(); err != nil {
			return a, err
		}
	}
	if err = t.child.answers.Decode(&a); err == nil {
		t.job.Heard++
		return a, nil
	}
	t.drop()
	switch {
	case t.ctx.Err() != nil:
		return a, context.Cause(t.ctx)
	case t.job.Eager:
		// An allocation that the system refuses ends a Go program on the spot.
		return answer{Overrun: script.OutOfMemory}, nil
	}
	t.job.Eager = true
	return t.next()
}

func (t *tape) begin() (err error) {
	if t.job.Request, err = json.Marshal(t.request); err != nil {
		return err
	}
	// A second attempt gets a new child, in case the idle ones have died too.
	child, err := acquire(t.job.Eager)
	if err != nil {
		return err
	}
	t.child, t.unwatch = child, context.AfterFunc(t.ctx, child.kill)
	_ = child.jobs.Encode(t.job) // a child that cannot be told gives no answer either
	return nil
}

func (t *tape) drop() {
	t.unwatch()
	t.child.end()
	t.child = nil
}

// finish keeps the child if it has played the request to the same end.
func (t *tape) finish() {
	if t.child == nil {
		return
	}
	var last answer
	if t.halt == nil && !t.cutShort && t.child.answers.Decode(&last) == nil && last.Done && t.unwatch() {
		release(t.child)
		return
	}
	t.drop()
}
