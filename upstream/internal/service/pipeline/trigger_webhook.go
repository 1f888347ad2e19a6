package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

const (
	registrationLooks   = 5 // about 15 s, with the default waits
	registrationTimeout = time.Minute
)

var (
	gitHosts         = []string{"Github", "Gitlab", "Bitbucket", "AzureRepo", "AwsCodeCommit", "Harness"}
	errNotRegistered = errors.New("the webhook was not registered")
)

// inTurnForWebhook saves a trigger. After its reply to a Git trigger, Harness lists the repository's webhooks and adds its own
// if that is missing. Two at once would add two, and each push would start every pipeline twice.
// So a repository's first trigger waits for its webhook, and the others wait for that one.
func inTurnForWebhook(ctx context.Context, call *Call, trigger Doc, save func() error) error {
	host := tree.Text(trigger, "source.spec.type")
	if tree.Text(trigger, "source.type") != "Webhook" || !slices.Contains(gitHosts, host) {
		return save()
	}
	connector, repo := tree.Text(trigger, "source.spec.spec.spec.connectorRef"), tree.Text(trigger, "source.spec.spec.spec.repoName")
	webhook, wasFirst := fmt.Sprintln("webhook", call.Text("org_id"), call.Text("project_id"), host, connector, repo), false
	_, err := call.Once(ctx, webhook, func() (string, error) {
		// Other projects and connectors may reach the same repository, by a name that ends in the same way.
		unlock, err := call.Lock(ctx, "repository "+host+" "+strings.ToLower(path.Base(repo)))
		if err != nil {
			return "", err
		}
		defer unlock()
		wasFirst = true
		if err := save(); err != nil {
			return "", err
		}
		return "", awaitWebhook(ctx, call)
	})
	switch {
	case errors.Is(err, errNotRegistered): // the next trigger is then the first
		return nil
	case err != nil || wasFirst:
		return err
	}
	return save()
}

// awaitWebhook only warns, since the trigger is saved whatever becomes of its webhook.
func awaitWebhook(ctx context.Context, call *Call) error {
	bounded, cancel := context.WithTimeout(ctx, registrationTimeout)
	defer cancel()
	var registration any
	looks := 0
	_ = call.Poll(bounded, "Harness to register the repository's webhook", func() (bool, error) {
		status, err := triggerStatus(bounded, call)
		registration, looks = status["webhookAutoRegistrationStatus"], looks+1
		return tree.Text(registration, "registrationResult") != "" || looks == registrationLooks, err
	})
	switch result := tree.Text(registration, "registrationResult"); result {
	case "SUCCESS":
	case "":
		call.Client.Warn(ctx, fmt.Sprintf("trigger %q was saved, but Harness has not said whether it registered its webhook. "+
			"Check that the repository has exactly one.", call.ID))
	default:
		call.Client.Warn(ctx, fmt.Sprintf("trigger %q was saved, but Harness could not register its webhook: %s",
			call.ID, cmp.Or(tree.Text(registration, "detailedMessage"), result)))
		return errNotRegistered
	}
	return nil
}
