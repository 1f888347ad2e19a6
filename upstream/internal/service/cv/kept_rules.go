package cv

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-harness/upstream/internal/client"
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// keepingRules runs an update or a delete, and then makes again the notification rules that it let go of.
// Harness deletes those, though the program may declare them and others may use them.
func keepingRules(ctx context.Context, call *Call, write func() error) error {
	rules, err := readReleasedRules(ctx, call)
	if err != nil {
		return MessageOnly(err)
	}
	err = write() // it may have been applied even if it fails
	for _, rule := range rules {
		if lost := restoreRule(ctx, call, rule); lost != nil {
			err = MessageOnly(errors.Join(err, lost))
		}
	}
	return err
}

func readReleasedRules(ctx context.Context, call *Call) (rules []Doc, _ error) {
	before, _ := call.PriorBody()
	kept := ruleIDs(call.Body)
	for _, id := range ruleIDs(before) {
		if slices.Contains(kept, id) {
			continue
		}
		ruleCall := call.In(missingAs(*family, ruleNoun, id))
		ruleCall.ID = id
		reply, err := ruleCall.Fetch(ctx, ruleRoutes.Get, nil)
		if rule := tree.Object(reply[ruleRoutes.Unwrap]); rule != nil {
			rules = append(rules, rule)
		} else if err != nil && !errors.Is(err, ErrNotFound) {
			return nil, fmt.Errorf("reading the notification rule %q, in order to keep it, failed, so nothing was written: %w", id, err)
		}
	}
	return rules, nil
}

func ruleIDs(doc Doc) (ids []string) {
	for _, ref := range tree.Objects(doc, "notificationRuleRefs") {
		ids = append(ids, tree.Text(ref, "notificationRuleRef"))
	}
	return ids
}

func restoreRule(ctx context.Context, call *Call, rule Doc) error {
	notice := fmt.Sprintf("Harness may have deleted the notification rule %q with this change", rule["identifier"])
	const advice = "If the program declares the rule, refresh and run again"
	for _, value := range tree.Object(tree.At(rule, "notificationMethod.spec")) {
		text, _ := value.(string)
		if strings.HasPrefix(text, "***") {
			call.Client.Warn(ctx, fmt.Sprintf("%s, and hides its credential, so it cannot be made again. %s.", notice, advice))
			return nil
		}
		client.AddSecret(ctx, text)
	}
	_, err := call.In(family).Repeatable().Fetch(ctx, ruleRoutes.Post, rule)
	if failure, ok := errors.AsType[*client.Error](err); err == nil || ok && failure.Says(http.StatusBadRequest, "DUPLICATE_FIELD") {
		return nil
	}
	return fmt.Errorf("%s, and making it again failed: %w. %s", notice, err, advice)
}
