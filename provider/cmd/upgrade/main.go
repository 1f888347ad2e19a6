// Command upgrade is the first half of `make upgrade`: it writes patches/ and the version, and prints a report in Markdown.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"

	"github.com/pulumi/pulumi-harness/provider"
	"github.com/pulumi/pulumi-harness/provider/internal/upgrade"
	"github.com/pulumi/pulumi-harness/upstream"
)

func main() {
	options := upgrade.Options{
		Root: ".", Upstream: upstream.New(upstream.Host{}),
		ResourceToken: provider.ResourceTokenByRule, FunctionToken: provider.FunctionTokenByRule,
	}
	flag.StringVar(&options.Binary, "release", "", "the official provider's `binary`")
	flag.StringVar(&options.Version, "version", "", "its version, where the binary does not tell")
	flag.BoolVar(&options.AcceptBreaks, "accept-breaks", false, "go on though existing programs may break")
	flag.Parse()
	if options.Binary == "" {
		flag.Usage()
		os.Exit(2)
	}
	report, err := upgrade.Run(context.Background(), options)
	if err == nil || errors.Is(err, upgrade.ErrBreaks) {
		fmt.Print(report.Markdown())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "error:", err)
		os.Exit(1)
	}
}
