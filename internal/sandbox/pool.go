package sandbox

import (
	"encoding/gob"
	"errors"
	"os"
	"os/exec"
	"sync"
)

// A child is the parent's hold on a process that serves jobs.
type child struct {
	command *exec.Cmd
	jobs    *gob.Encoder
	answers *gob.Decoder
}

var idle struct {
	sync.Mutex
	children []*child
}

func acquire(fresh bool) (*child, error) {
	idle.Lock()
	defer idle.Unlock()
	if last := len(idle.children) - 1; last >= 0 && !fresh {
		c := idle.children[last]
		idle.children = idle.children[:last]
		return c, nil
	}
	executable, err := os.Executable()
	if err != nil {
		return nil, err
	}
	command := exec.Command(executable)
	command.Env = append(os.Environ(), childVariable+"=1")
	input, inputErr := command.StdinPipe()
	output, outputErr := command.StdoutPipe()
	if err := errors.Join(inputErr, outputErr); err != nil {
		return nil, err
	}
	return &child{command, gob.NewEncoder(input), gob.NewDecoder(output)}, command.Start()
}

func release(c *child) {
	idle.Lock()
	defer idle.Unlock()
	idle.children = append(idle.children, c)
}

// Close ends the children that are kept for later requests. They would also end
// by themselves, a moment after this process.
func Close() {
	idle.Lock()
	defer idle.Unlock()
	for _, c := range idle.children {
		c.end()
	}
	idle.children = nil
}

func (c *child) kill() { _ = c.command.Process.Kill() } // it may have ended already

func (c *child) end() {
	c.kill()
	_ = c.command.Wait() // it was killed
}

// childVariable tells this executable to be a child instead of what it is.
const childVariable = "READBACK_CHILD"

// Any program that can call this package can thus be its child, test binaries
// included, with nothing to remember in its main function.
func init() {
	if os.Getenv(childVariable) != "" {
		serve()
	}
}
