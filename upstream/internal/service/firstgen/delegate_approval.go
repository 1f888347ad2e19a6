package firstgen

import (
	"context"
	"errors"
	"fmt"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

var _ = register(Resource{
	Name: "harness_delegate_approval",
	Doc:  "Approves or rejects a new delegate that waits for that. It cannot be undone, so deleting it changes nothing in Harness.",
	Fields: func() Fields {
		return Fields{
			String("delegate_id", "ID of the delegate.").Required().RefersTo("delegate"),
			Bool("approve", "Whether it may take tasks. Harness deletes a delegate that is rejected.").Required(),
			String("status", "The delegate's status now.").Output(),
		}
	},
	API:       approvals{},
	ID:        "{delegate_id}",
	Import:    "{delegate_id}",
	Immutable: true,
})

const approved, rejected, waiting = "ENABLED", "DELETED", "WAITING_FOR_APPROVAL"

type approvals struct {
	Unlisted
	neverUpdated
}

func (a approvals) Create(ctx context.Context, call *Call) (Doc, error) {
	verdict, wanted := "REJECT", rejected
	if call.Flag("approve") {
		verdict, wanted = "ACTIVATE", approved
	}
	switch status, err := a.status(ctx, call); {
	case err != nil:
		return nil, fmt.Errorf("looking for the delegate: %w", MessageOnly(err))
	case status == wanted:
		return a.describe(call, status), nil
	case status != waiting:
		return nil, fmt.Errorf("the delegate is %s, and no longer waits for approval", status)
	}
	input := Doc{"accountId": call.Account(), "delegateId": call.ID, "delegateApproval": verdict}
	if _, err := mutate(ctx, call.Repeatable(), "delegateApproveReject", "input", input, "delegate { status }"); err != nil {
		// A repeated verdict is refused, though the first was applied.
		if status, _ := a.status(ctx, call); status != wanted {
			return nil, err
		}
	}
	return a.describe(call, wanted), nil
}

func (a approvals) Read(ctx context.Context, call *Call) (Doc, error) {
	status, err := a.status(ctx, call)
	if errors.Is(err, ErrNotFound) && call.Text("status") == rejected {
		status, err = rejected, nil
	}
	return a.describe(call, status), err
}

func (approvals) Delete(context.Context, *Call) error { return nil }

func (approvals) status(ctx context.Context, call *Call) (string, error) {
	// The state's status is no filter.
	delegates, err := findDelegates(ctx, call.With("status", ""), call.Text("delegate_id"))
	return tree.Text(tree.List(delegates), "status"), err
}

func (approvals) describe(call *Call, status string) Doc {
	approve := status == approved || status != rejected && call.Flag("approve")
	return Doc{"delegateId": call.Text("delegate_id"), "status": status, "approve": approve}
}
