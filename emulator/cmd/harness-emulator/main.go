// Command harness-emulator serves an emulated Harness API on loopback.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/pulumi/pulumi-harness/emulator"
)

const usage = `Usage: harness-emulator [flags]

Serves an emulated Harness API on 127.0.0.1 until it is interrupted. It prints the variables
to export on standard output, and a line for each request on standard error.

`

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "harness-emulator:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	options := emulator.Options{Log: stderr, MaxRequests: 1} // nothing here reads them
	flags := flag.NewFlagSet("harness-emulator", flag.ContinueOnError)
	flags.IntVar(&options.Port, "port", 0, "the `port` to listen on (default: a free one)")
	flags.StringVar(&options.DataFile, "data", "", "keep the objects in this `file` between runs (default: in memory)")
	flags.IntVar(&options.RequestsPerMinute, "requests-per-minute", 0, "answer 429 past this `number` of requests a minute for a key")
	flags.DurationVar(&options.Latency, "latency", 0, "delay each reply by this `duration`, such as 50ms")
	flags.BoolVar(&options.Strict, "strict", false, "refuse a write that names a missing secret, secret manager or template, and not only log it")
	flags.SetOutput(io.Discard)
	switch err := flags.Parse(args); {
	case errors.Is(err, flag.ErrHelp):
		_, err = io.WriteString(stdout, usage)
		flags.SetOutput(stdout)
		flags.PrintDefaults()
		return err
	case err != nil:
		return fmt.Errorf("%w; see --help", err)
	case flags.NArg() > 0:
		return fmt.Errorf("unexpected argument %q; see --help", flags.Arg(0))
	}

	server, err := emulator.Start(options)
	if err != nil {
		return err
	}
	// One write, so that a script that waits for output finds all of it.
	var exports []byte
	for _, variable := range server.Env() {
		exports = fmt.Appendln(exports, "export", variable)
	}
	if _, err = stdout.Write(exports); err == nil {
		<-ctx.Done()
	}
	return errors.Join(err, server.Close())
}
