package main

import (
	"errors"

	"github.com/pulumi/pulumi-harness/upstream"
	"github.com/pulumi/pulumi-harness/upstream/lifecycle"
)

// life holds the steps that follow the create of an example's last resource.
type life struct {
	*trial
	resource *upstream.Resource
	state    *lifecycle.State // the last of what the trial has made
	config   lifecycle.Doc
}

func (l *life) wantNone(step string, changes []string) {
	for _, change := range changes {
		l.note(unsettled, "%s: a plan shows %s", step, change)
	}
}

func (l *life) refresh(step string) error {
	state, err := l.keep(l.Refresh(*l.state))
	if err != nil {
		return err
	}
	if !state.Exists() {
		return errors.New("it is not found")
	}
	*l.state = state
	plan, err := l.Plan(state, l.config)
	l.wantNone(step, plan.Changes)
	return err
}

func (l *life) update(string) (err error) {
	if l.resource.Immutable || lifecycle.Skips(l.resource.Name, lifecycle.Update) {
		return nil
	}
	description := l.provider.ResourcesMap[l.resource.Name].SchemaMap()["description"]
	for _, config := range edits(l.config, description != nil && (description.Optional || description.Required)) {
		warnings, invalid := l.Validate(l.resource.Name, config)
		usual, _ := l.Validate(l.resource.Name, l.config)
		if plan, err := l.Plan(*l.state, config); invalid == nil && len(warnings) <= len(usual) && err == nil && !plan.Replaces {
			l.config = config
			break
		}
	}
	*l.state, err = l.keep(l.Apply(*l.state, l.config))
	return err
}

func (l *life) adopt(step string) error {
	if l.resource.Import == "" {
		return nil
	}
	id, err := l.resource.ImportID(l.account, l.state.ID(), l.state.Values)
	if err != nil {
		return err
	}
	imported, err := l.keep(l.Import(l.resource.Name, id))
	if err != nil {
		return err
	}
	if imported.ID() != l.state.ID() {
		return errors.New("it is not found, or has another ID")
	}
	plan, err := l.Plan(imported, l.config)
	if err != nil {
		return err
	}
	plan.Values["id"] = imported.ID()
	l.wantNone(step, lifecycle.Differences(lifecycle.Returned(l.resource, imported.Values), lifecycle.Returned(l.resource, plan.Values)))
	return nil
}

func (l *life) destroy(step string) error {
	if _, err := l.Delete(*l.state); err != nil {
		return err
	}
	l.made = l.made[:len(l.made)-1]
	if lifecycle.Skips(l.resource.Name, lifecycle.Gone) {
		return nil
	}
	after, err := l.Refresh(*l.state)
	if err == nil && after.Exists() {
		l.note(unsettled, "%s: a refresh still finds it", step)
	}
	return err
}
