// Command live takes the examples through a scratch organization of a Harness account, and reports where Harness and the
// emulator differ. Run it with make test-live. docs/live-check.md is its manual.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"net/url"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"

	"github.com/pulumi/pulumi-harness/upstream"
)

const (
	endpointVariable = "HARNESS_LIVE_ENDPOINT"
	keyVariable      = "HARNESS_LIVE_API_KEY"
	// The lowest of Harness's documented limits is 400 a minute for a key.
	defaultPace = 300
)

// The exit codes.
const (
	settled = iota
	notSettled
	notStarted
)

// retryWait is in seconds. Tests shorten it.
var retryWait = 0.5

func main() {
	// Ctrl-C also ends a program that reads our output, and the cleaning up must outlive that.
	signal.Ignore(syscall.SIGPIPE)
	ctx, _ := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, func() {
		signal.Reset(os.Interrupt)
		fmt.Fprintln(os.Stderr, "Cleaning up. A second Ctrl-C leaves the scratch organization behind.")
	})
	os.Exit(run(ctx, os.Args[1:], os.Stderr))
}

func run(ctx context.Context, args []string, console io.Writer) int {
	log.SetOutput(io.Discard) // the plugin SDK logs values
	flags := flag.NewFlagSet("live", flag.ContinueOnError)
	flags.SetOutput(console)
	examples := flags.String("examples", "", "a regular expression for the examples to run, such as '^platform_secret'")
	pace := flags.Uint("pace", defaultPace, "requests a minute; with 0 they are slowed only after Harness refuses one")
	path := flags.String("report", filepath.Join(".cache", "live-report.md"), "where to write the report")
	if flags.Parse(args) != nil {
		return notStarted
	}
	harness, targetErr := targetFromEnvironment(*pace)
	chosen, patternErr := regexp.Compile(*examples)
	err := errors.Join(targetErr, patternErr)
	var found *report
	if err == nil {
		found, err = check(ctx, harness, chosen, console)
	}
	if err != nil {
		fmt.Fprintf(console, "%v\nNothing was sent to Harness. See docs/live-check.md.\n", err)
		return notStarted
	}

	fmt.Fprint(console, found.summary(), found.section(notRemoved))
	if err := errors.Join(os.MkdirAll(filepath.Dir(*path), 0o755), os.WriteFile(*path, []byte(found.String()), 0o600)); err != nil {
		fmt.Fprintf(console, "\n%s\nThe report could not be saved: %v\n", found, err)
		return notSettled
	}
	fmt.Fprintln(console, "\nThe report is in", *path)
	if !found.passed() {
		return notSettled
	}
	return settled
}

// target is a server, and how to call it.
type target struct {
	endpoint  *url.URL
	key       string
	pace      uint
	retryWait float64
}

func (t target) account() string { return upstream.AccountOfKey(t.key) }

// targetFromEnvironment quotes neither value in its errors, as the two may have been swapped.
func targetFromEnvironment(pace uint) (target, error) {
	address := strings.TrimRight(upstream.Trimmed(os.Getenv(endpointVariable)), "/")
	endpoint, err := url.Parse(address)
	t := target{endpoint, upstream.Trimmed(os.Getenv(keyVariable)), pace, retryWait}
	var errs []error
	if err != nil || endpoint.Host == "" || endpoint.Scheme != "https" && endpoint.Scheme != "http" || strings.ContainsAny(address, "?#@") {
		errs = append(errs, errors.New("set "+endpointVariable+" to the address of the Harness API, such as https://HOST/gateway"))
	}
	if t.account() == "" {
		errs = append(errs, errors.New("set "+keyVariable+" to a personal or service account token: pat.ACCOUNT.ID.SECRET, or sat. and the same"))
	}
	return t, errors.Join(errs...)
}
