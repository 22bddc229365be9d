package sandbox

import (
	"bufio"
	"encoding/gob"
	"encoding/json"
	"errors"
	"os"
	"os/signal"
	"reflect"
	"runtime"
	"sync"
	"time"

	"github.com/readback-lab/readback/kernel"
	"github.com/readback-lab/readback/kernel/lab"
	"github.com/readback-lab/readback/kernel/script"
)

const tick = 10 * time.Millisecond

// A server is the child's end. Its lock is free while a policy runs.
type server struct {
	sync.Mutex
	output  *bufio.Writer
	answers *gob.Encoder
	job     job
	memory  meter
	calls   int
	inCall  bool
	// spent is how long the watchdog has seen the current call run.
	spent time.Duration
}

// serve plays jobs until its input ends, which it does however the parent dies.
func serve() {
	signal.Ignore(os.Interrupt) // Ctrl-C is for the parent to answer
	runtime.GOMAXPROCS(2)       // one for the policy, and one for the watchdog
	s := &server{output: bufio.NewWriterSize(os.Stdout, 32<<10)}
	s.answers = gob.NewEncoder(s.output)
	for jobs := gob.NewDecoder(os.Stdin); ; {
		var next job
		if jobs.Decode(&next) != nil {
			os.Exit(0)
		}
		go s.play(next)
	}
}

func (s *server) play(j job) {
	s.Lock()
	s.job, s.calls, s.memory = j, 0, newMeter(j.MemoryLimit)
	s.Unlock()
	done := make(chan struct{})
	go s.watchdog(done)
	method := reflect.ValueOf(script.Supervise(lab.Lab{Policy: script.Controller}, s.record)).MethodByName(j.Method)
	if request := reflect.New(method.Type().In(0)); json.Unmarshal(j.Request, request.Interface()) == nil {
		method.Call([]reflect.Value{request.Elem()})
	}
	done <- struct{}{}
	s.Lock()
	defer s.Unlock()
	s.send(answer{Done: true}, true)
}

func (s *server) record(policy kernel.Policy, o *kernel.Observation) (kernel.Proposal, error) {
	s.Lock()
	s.calls, s.inCall, s.spent = s.calls+1, true, 0
	s.Unlock()
	proposal := policy.Propose(o)
	s.Lock()
	defer s.Unlock()
	s.inCall = false
	a := answer{Round: o.Round, Looked: o.Looked(), Action: proposal.Action, Stop: proposal.Stop, Note: proposal.Note, Plan: proposal.Plan}
	a.Advice, a.Mistake = proposal.Advice, kernel.Result{Cause: proposal.Err}.Mistake()
	if proposal.Args != nil {
		a.Args, _ = json.Marshal(proposal.Args) // plain values always encode
	}
	if s.calls > s.job.Heard {
		s.send(a, s.job.Eager)
	}
	return proposal, nil
}

func (s *server) send(a answer, now bool) {
	err := s.answers.Encode(a)
	if now {
		err = errors.Join(err, s.output.Flush())
	}
	if err != nil {
		os.Exit(0) // nobody listens any more
	}
}

// watchdog keeps the answers flowing, and ends the process when a call overruns.
func (s *server) watchdog(done <-chan struct{}) {
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for before := time.Now(); ; before = time.Now() {
		select {
		case <-done:
			return
		case <-ticker.C:
		}
		// Time in which the process was suspended is not the policy's.
		s.check(min(time.Since(before), 20*tick))
	}
}

func (s *server) check(passed time.Duration) {
	s.Lock()
	defer s.Unlock()
	_ = s.output.Flush() // the next send notices
	tooMuch := s.memory.isOver()
	if !s.inCall {
		return
	}
	overrun := script.OutOfTime
	if tooMuch {
		overrun = script.OutOfMemory
	} else if s.spent += passed; s.spent <= s.job.CallLimit {
		return
	}
	s.send(answer{Overrun: overrun}, true)
	os.Exit(0)
}
