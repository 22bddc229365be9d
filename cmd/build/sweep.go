package main

import (
	"cmp"
	"fmt"

	"github.com/readback-lab/readback/kernel/lab"
	"github.com/readback-lab/readback/kernel/probe"
)

type sweepCommand struct {
	scenarioArgument
	Controller []string `placeholder:"NAME" help:"A controller to compare; repeat it for more. Default: all of the world's."`
	Seeds      positive `placeholder:"N" help:"Episodes at each point. Default: 200."`
	Vary       string   `default:"rate" enum:"rate,period" help:"What varies: the per cent chance of a disturbance each round, or the observation period."`
	Values     []int    `placeholder:"N" help:"The values that it takes."`
	Rate       positive `placeholder:"N" help:"The rate while the period varies. Default: 50."`
	K          positive `placeholder:"K" help:"The k of pass^k. Default: 5."`
	Price      positive `placeholder:"N" help:"What an episode without success costs. Default: 50."`
	Horizon    positive `placeholder:"T" help:"The last round that can be disturbed. Default: the world's."`
	Format     string   `default:"text" enum:"text,json,csv" help:"One of: ${enum}."`
}

func (sweepCommand) Help() string {
	return `Example:

	readback sweep calm --controller open-loop --controller closed-loop --format csv`
}

func (c sweepCommand) Run() error {
	document, err := c.scenario()
	if err != nil {
		return err
	}
	request := lab.SweepRequest{Scenario: document, SweepSettings: probe.SweepSettings{
		Vary: c.Vary, Values: c.Values, Rate: int(c.Rate), Seeds: int(c.Seeds), K: int(c.K), Price: int(c.Price), Horizon: int(c.Horizon),
	}}
	for _, name := range c.Controller {
		request.Who = append(request.Who, lab.Who{Controller: name})
	}
	progress := startProgress("episodes")
	report, err := lab.Lab{Watch: progress.watch}.Sweep(request)
	interrupted := progress.end()
	if err != nil {
		return err
	}
	switch c.Format {
	case "json":
		return cmp.Or(printJSON(report), interrupted)
	case "csv":
		fmt.Fprint(stdout, report.CSV())
	default:
		fmt.Fprint(stdout, report.Text())
	}
	return interrupted
}
