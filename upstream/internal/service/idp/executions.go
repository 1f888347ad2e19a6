package idp

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// looksForStart is how often to ask for an execution that is due, but is not listed yet.
const looksForStart = 5

func changesAny(reply Doc) bool { return !tree.IsZero(tree.At(reply, "change.instances")) }

// executions lists what an environment runs or ran. One that never ran anything may have no infrastructure.
func executions(ctx context.Context, call *Call) ([]Doc, error) {
	infrastructure, err := call.Fetch(ctx, "GET /po/api/infrastructures/{id}?{scope}", nil)
	if errors.Is(err, ErrNotFound) {
		return nil, nil
	}
	return tree.Objects(infrastructure, "activeExecutions"), err
}

// startedSince picks a new environment's executions from any that an earlier one of its identifier left. The time is Harness's.
func startedSince(since time.Time) func(Doc) bool {
	return func(execution Doc) bool {
		started, _ := strconv.ParseInt(tree.Text(execution, "startedAtMs"), 10, 64)
		return started >= since.UnixMilli()
	}
}

// notAmong picks the executions that were not there before.
func notAmong(earlier []Doc) func(Doc) bool {
	return func(execution Doc) bool {
		return !slices.ContainsFunc(earlier, func(other Doc) bool { return tree.Text(other, "id") == tree.Text(execution, "id") })
	}
}

// awaitExecutions waits until an environment runs nothing, and fails if one that it saw running, or that is new, did.
// It looks even when none is due, because a request that was sent twice reports no change the second time.
func awaitExecutions(ctx context.Context, call *Call, isNew func(execution Doc) bool, due bool) error {
	watched, looks := map[string]bool{}, 0
	return call.Poll(ctx, "the environment's pipelines", func() (bool, error) {
		listed, err := executions(ctx, call)
		if err != nil {
			return false, err
		}
		var failure error
		for _, execution := range listed {
			id, progress := tree.Text(execution, "id"), tree.Text(execution, "progress.progress")
			running := progress == "pending" || progress == "processing"
			if running || isNew(execution) {
				watched[id] = true
			}
			if running {
				return false, nil
			} else if watched[id] && (progress == "failed" || progress == "aborted") {
				detail := tree.Text(execution, "message") + " " + tree.Text(execution, "pipelineUrl")
				failure = fmt.Errorf("its execution %s ended as %s. %s", id, progress, strings.TrimSpace(detail))
			}
		}
		looks++
		return !due || len(watched) > 0 || looks >= looksForStart, failure
	})
}
