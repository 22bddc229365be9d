package main

import (
	"fmt"

	"github.com/readback-lab/readback/site"
)

type newCommand struct {
	Dir  string `arg:"" help:"A new or empty folder."`
	Full bool   `help:"Copy the built-in course, not the small starter."`
}

func (newCommand) Help() string {
	return `Examples:

	readback new my-course
	readback new my-course --full`
}

func (c newCommand) Run() error {
	if err := site.Create(c.Dir, c.Full); err != nil {
		return err
	}
	fmt.Fprintf(stdout, "Made a course in %s. Preview it with: readback serve %[1]q\n", c.Dir)
	return nil
}
