package main

import "github.com/readback-lab/readback/kernel/lab"

type classicCommand struct{}

func (classicCommand) Run() error {
	cases, err := lab.Lab{}.Classic()
	if err != nil {
		return err
	}
	return printJSON(cases)
}
