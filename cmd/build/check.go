package main

import "fmt"

type checkCommand struct {
	courseArgument
}

func (checkCommand) Help() string {
	return `Exits with 1 if the course has faults. Example:

	readback check my-course`
}

func (c checkCommand) Run() error {
	course, err := c.open()
	if err != nil {
		return err
	}
	if _, err := course.Render(""); err != nil {
		return err
	}
	fmt.Fprintln(stdout, "The course has no faults.")
	return nil
}
