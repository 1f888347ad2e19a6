package idp

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// looksForStart is how often to ask for an execution that is due, but is not listed yet.
const looksForStart = 5

func changesAny(reply Doc) bool { return !tree.IsZero(tree.At(reply, "change.instances")) }

// awaitExecutions waits until an environment runs nothing, and fails if one that ran since a time did.
// It looks even when none is due, because a request that was sent twice reports no change the second time.
func awaitExecutions(ctx context.Context, call *Call, since time.Time, due bool) error {
	watched, looks := map[string]bool{}, 0
	return call.Poll(ctx, "the environment's pipelines", func() (bool, error) {
		infrastructure, err := call.Fetch(ctx, "GET /po/api/infrastructures/{id}?{scope}", nil)
		if err != nil && !errors.Is(err, ErrNotFound) {
			return false, err
		}
		var failure error
		for _, execution := range tree.Objects(infrastructure, "activeExecutions") {
			id, progress := tree.Text(execution, "id"), tree.Text(execution, "progress.progress")
			started, _ := strconv.ParseInt(tree.Text(execution, "startedAtMs"), 10, 64)
			running := progress == "pending" || progress == "processing"
			if running || started >= call.Client.ServerTime(since).UnixMilli() {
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
