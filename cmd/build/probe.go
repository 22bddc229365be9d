package main

import (
	"cmp"
	"fmt"

	"github.com/readback-lab/readback/kernel/lab"
)

type probeCommand struct {
	trialArguments
	Format string `default:"text" enum:"text,json" help:"One of: ${enum}."`
}

func (probeCommand) Help() string {
	return `Example:

	readback probe pallet --controller workflow`
}

func (c probeCommand) Run() error {
	trial, err := c.trial()
	if err != nil {
		return err
	}
	progress := startProgress("replays")
	report, err := lab.Lab{Watch: progress.watch}.Probe(trial)
	interrupted := progress.end()
	if err != nil {
		return err
	}
	if c.Format == "json" {
		return cmp.Or(printJSON(report), interrupted)
	}
	fmt.Print(report.Text())
	return interrupted
}
