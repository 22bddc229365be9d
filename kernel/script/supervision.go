package script

import (
	"errors"
	"fmt"

	"github.com/readback-lab/readback/kernel"
	"github.com/readback-lab/readback/kernel/lab"
)

// The backstop that a host enforces by ending the process or worker in which a
// policy runs. static/runtime/protocol.ts has the same figures.
const (
	MaxCallSeconds = 5
	MaxMemoryBytes = 512 << 20
)

// An Overrun names the limit for which a host ended a call.
type Overrun string

// Anything that brings down the process from within a call counts as memory.
const (
	OutOfTime   Overrun = "time"
	OutOfMemory Overrun = "memory"
)

func (o Overrun) Error() string {
	if o == OutOfTime {
		return fmt.Sprintf("one call ran for more than %d seconds; look for a huge range, list or number", MaxCallSeconds)
	}
	return fmt.Sprintf("it ran out of memory (the limit is %d MiB); look for a list, text or number that grows without end", MaxMemoryBytes>>20)
}

// A Supervisor stands around each call of a policy, and answers in its place.
// It returns an error if the call had to be ended from outside.
type Supervisor func(policy kernel.Policy, o *kernel.Observation) (kernel.Proposal, error)

// Supervise returns l for one request, with every policy that it is handed under
// the supervisor. After the first error no policy is called again and the
// instruments are cut short, so a search pays for an overrun only once.
func Supervise(l lab.Lab, supervisor Supervisor) lab.Lab {
	s := &supervision{supervisor: supervisor, watch: l.Watch}
	l.Watch, l.Policy, l.Exec = s.allows, s.wrap(l.Policy), s.wrap(l.Exec)
	return l
}

type supervision struct {
	supervisor Supervisor
	watch      func(lab.Progress) bool
	// ended is why no policy is called any more.
	ended error
}

func (s *supervision) allows(progress lab.Progress) bool {
	if s.ended == nil && s.watch != nil && !s.watch(progress) {
		s.ended = errors.New("the work was cut short")
	}
	return s.ended == nil
}

func (s *supervision) wrap(factory lab.Factory) lab.Factory {
	if factory == nil {
		return nil
	}
	return func(world *kernel.Definition, source string) kernel.Controller {
		inner := factory(world, source)
		return kernel.Controller{New: func(brief kernel.Brief) kernel.Policy {
			policy := inner.New(brief)
			return kernel.PolicyFunc(func(o *kernel.Observation) kernel.Proposal { return s.propose(policy, o) })
		}}
	}
}

func (s *supervision) propose(policy kernel.Policy, o *kernel.Observation) kernel.Proposal {
	if s.ended != nil {
		return kernel.Proposal{Err: mistake(0, "not run, because in an earlier episode "+s.ended.Error())}
	}
	var proposal kernel.Proposal
	if proposal, s.ended = s.supervisor(policy, o); s.ended != nil {
		return kernel.Proposal{Err: mistake(0, s.ended.Error())}
	}
	return proposal
}

// Numbered is the Supervisor of a host that can only start a request afresh.
// Runs are deterministic, so the calls have the same numbers, from 1, each time,
// and enter can answer for the one that was ended without running it.
func Numbered(enter func(call int) error, leave func(call int)) Supervisor {
	call := 0
	return func(policy kernel.Policy, o *kernel.Observation) (kernel.Proposal, error) {
		call++
		defer leave(call)
		if err := enter(call); err != nil {
			return kernel.Proposal{}, err
		}
		return policy.Propose(o), nil
	}
}
