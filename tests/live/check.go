package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"net/url"
	"regexp"
	"strings"

	"github.com/pulumi/pulumi-harness/emulator"
)

// check rehearses the chosen examples on an emulator, and takes those that stay inside the organization to Harness.
// It returns an error only if it has sent Harness nothing.
func check(ctx context.Context, harness target, chosen *regexp.Regexp, console io.Writer) (*report, error) {
	org := "livecheck" + strings.ToLower(rand.Text()[:12])
	found := newReport(harness)
	examples, err := loadExamples(chosen, harness.account(), org, found)
	if err != nil {
		return nil, err
	}
	examples, expected, err := rehearse(ctx, harness.account(), org, examples, found)
	if err != nil {
		return nil, err
	}
	if len(examples) == 0 {
		return nil, fmt.Errorf("no example that matches %q can be run\n%s%s", chosen, found.section(failed), found.section(skipped))
	}

	live, err := connect(harness, org, found)
	if err != nil {
		return nil, err
	}
	defer live.relay.Close()
	fmt.Fprintf(console, "Taking %d examples through the scratch organization %s.\n", len(examples), org)
	found.planned = len(examples)
	own := live.inOrganization(func() {
		for _, e := range examples {
			if ctx.Err() != nil {
				return
			}
			fmt.Fprintln(console, " ", e.name)
			found.record(e.name, live.try(ctx, e), expected[e.name])
		}
	})
	found.record(scratchName, own, expected[scratchName])
	found.interrupted = ctx.Err() != nil
	return found, nil
}

// rehearse returns the examples that fit, and what the emulator made of each.
func rehearse(ctx context.Context, account, org string, examples []example, found *report) ([]example, map[string]*trial, error) {
	server, err := emulator.Start(emulator.Options{Strict: true, MaxRequests: 1})
	if err != nil {
		return nil, nil, err
	}
	defer server.Close()
	endpoint, err := url.Parse(server.Endpoint())
	if err != nil {
		return nil, nil, err
	}
	// With the same account, organization and projects, the two servers get the same requests.
	stage, err := connect(target{endpoint: endpoint, key: "pat." + account + ".rehearsal.rehearsal", retryWait: 0.001}, org, found)
	if err != nil {
		return nil, nil, err
	}
	defer stage.relay.Close()

	var fitting []example
	trials := map[string]*trial{}
	own := stage.inOrganization(func() {
		for _, e := range examples {
			switch t := stage.try(ctx, e); {
			case len(t.refused) > 0:
				found.add(skipped, e.name, "It writes outside the organization: "+t.refused[0])
			case len(t.findings) > 0:
				found.add(failed, e.name, "on the emulator, so it was not sent to Harness: "+t.findings[0].text)
			default:
				fitting, trials[e.name] = append(fitting, e), t
			}
		}
	})
	if len(own.findings) > 0 {
		return nil, nil, fmt.Errorf("on the emulator: %s", own.findings[0].text)
	}
	trials[scratchName] = own
	return fitting, trials, context.Cause(ctx)
}
