package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/pulumi/pulumi-harness/upstream"
	"github.com/pulumi/pulumi-harness/upstream/lifecycle"
)

const (
	scratchName = "the scratch organization"
	stepLimit   = 3 * time.Minute
)

// session is the provider, pointed through a relay at one server.
type session struct {
	*lifecycle.Driver
	provider     *schema.Provider
	relay        *relay
	account, org string
	report       *report
}

func connect(server target, org string, found *report) (*session, error) {
	s := &session{provider: upstream.New(upstream.Host{}), account: server.account(), org: org, report: found}
	s.relay = startRelay(server.endpoint, org)
	endpoint := s.relay.URL + server.endpoint.Path
	var err error
	// Every setting is given, since the provider would take a missing one from its usual variable.
	s.Driver, err = lifecycle.NewDriver(context.Background(), s.provider, lifecycle.Doc{
		"endpoint": endpoint, "fme_admin_api_endpoint": strings.TrimSuffix(endpoint, "/gateway") + "/fme",
		"account_id": s.account, "platform_api_key": server.key, "api_key": "no-firstgen-key",
		"requests_per_minute": server.pace, "max_retries": 5, "retry_wait_seconds": server.retryWait, "request_timeout_seconds": 60,
	})
	if err != nil {
		s.relay.Close()
		return nil, errors.New(found.safe(err.Error()))
	}
	return s, nil
}

// trial is what happened to one example on one server.
type trial struct {
	*session
	made      []lifecycle.State
	findings  []finding
	exchanges []exchange
	refused   []string
	finished  bool
}

func (t *trial) note(section, format string, args ...any) {
	t.findings = append(t.findings, finding{section, fmt.Sprintf(format, args...)})
}

// step runs an operation to its end even after Ctrl-C, so that nothing is made without our knowing.
func (t *trial) step(name string, operation func() error) error {
	ctx, cancel := context.WithTimeout(context.Background(), stepLimit)
	defer cancel()
	t.Context = ctx
	err := operation()
	for _, e := range t.relay.take() {
		if e.step = name; e.refused {
			t.refused = append(t.refused, e.method+" "+e.path)
		}
		t.report.hideCredentialsIn(e.reply)
		t.exchanges = append(t.exchanges, e)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// keep remembers the credentials of a state, which the report must not show.
func (t *trial) keep(state lifecycle.State, err error) (lifecycle.State, error) {
	if state.Exists() {
		t.report.secrets.Add(lifecycle.Credentials(state.Type, state.Values)...)
	}
	return state, err
}

func (t *trial) create(typeName string, config lifecycle.Doc) (state lifecycle.State, err error) {
	err = t.step("create "+typeName, func() (err error) {
		if _, err = t.Validate(typeName, config); err == nil {
			state, err = t.keep(t.Create(typeName, config))
		}
		return err
	})
	if state.Exists() {
		t.made = append(t.made, state)
	}
	return state, err
}

// cleanUp deletes what was made, latest first.
func (t *trial) cleanUp() {
	for _, state := range slices.Backward(t.made) {
		if err := t.step("delete "+state.Type, func() error { _, err := t.Delete(state); return err }); err != nil {
			t.note(notRemoved, "%s, %v", state.ID(), err)
		}
	}
}

// inOrganization makes the scratch organization, does some work if that succeeds, and removes it.
func (s *session) inOrganization(work func()) *trial {
	const typeName = "harness_platform_organization"
	t := &trial{session: s}
	defer t.cleanUp()
	config := lifecycle.Doc{"identifier": s.org, "name": s.org, "description": "Made by make test-live. Safe to delete."}
	state, err := t.create(typeName, config)
	if err == nil {
		work()
		return t
	}
	t.note(failed, "%v", err)
	// Unless Harness refused it, the create may have happened. Nobody else can have drawn this identifier.
	if state.Exists() || !slices.ContainsFunc(t.exchanges, func(e exchange) bool { return e.method == "POST" && e.status/100 != 4 }) {
		return t
	}
	if err := t.step("look for it", func() (err error) { state, err = t.Import(typeName, s.org); return err }); err != nil {
		t.note(notRemoved, "%s may exist, %v", s.org, err)
	} else if state.Exists() {
		t.made = append(t.made, state)
	}
	return t
}

// try takes an example through its life in a project of its own, and stops between two steps if ctx has ended.
func (s *session) try(ctx context.Context, e example) *trial {
	t := &trial{session: s}
	defer t.cleanUp()
	err := t.live(ctx, e)
	if t.finished = err == nil; err != nil && !errors.Is(err, context.Canceled) {
		t.note(failed, "%v", err)
	}
	return t
}

func (t *trial) live(ctx context.Context, e example) error {
	create := func(typeName string, config lifecycle.Doc) (lifecycle.State, error) {
		if ctx.Err() != nil {
			return lifecycle.State{}, ctx.Err()
		}
		return t.create(typeName, config)
	}
	if _, err := create("harness_platform_project", lifecycle.Doc{"identifier": e.project, "name": e.project, "org_id": t.org}); err != nil {
		return err
	}
	prepared, err := t.PrepareText(e.name+".tf", e.text, create)
	if err != nil {
		return err
	}
	if _, err := create(prepared.Type, prepared.Config); err != nil {
		return err
	}
	l := &life{t, upstream.Find(prepared.Type), &t.made[len(t.made)-1], prepared.Config}
	for _, step := range []struct {
		name string
		run  func(step string) error
	}{{"refresh", l.refresh}, {"update", l.update}, {"refresh after the update", l.refresh}, {"import", l.adopt}, {"delete", l.destroy}} {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err := t.step(step.name, func() error { return step.run(step.name) }); err != nil {
			return err
		}
	}
	return nil
}
