package main

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/signal"
)

type serveCommand struct {
	courseArgument
	Port uint16 `default:"8080" placeholder:"N" help:"The port, on this computer only (default: 8080; 0 picks a free one)."`
}

func (serveCommand) Help() string {
	return `Examples:

	readback serve
	readback serve my-course --port 3000`
}

func (c serveCommand) Run() error {
	course, err := c.open()
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", c.Port))
	if err != nil {
		return fmt.Errorf("%w; choose another port with --port", err)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	context.AfterFunc(ctx, stop) // so that a second Ctrl-C need not wait for a build
	return course.Serve(ctx, listener, stdout)
}
