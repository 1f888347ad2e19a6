package access

import (
	"context"
	"errors"
	"net/http"

	"github.com/pulumi/pulumi-harness/upstream/internal/client"
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

// remove sends a delete in the course of an update. Harness refuses one whose object is gone as it does any bad request,
// so the read decides.
func remove(ctx context.Context, call *Call, route, read string) error {
	_, err := call.Send(ctx, route, nil)
	if client.StatusOf(err) == http.StatusBadRequest {
		if _, readErr := call.Fetch(ctx, read, nil); errors.Is(readErr, ErrNotFound) {
			return nil
		}
	}
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	return err
}

// crashesIfGone is an API that answers the delete of a missing object with Harness's general 500, which names no cause.
type crashesIfGone struct{ REST }

// Delete reads after each such answer, so that it is tried again only while the object is there.
func (c crashesIfGone) Delete(ctx context.Context, call *Call) error {
	once := call.In(NG.AlsoMissing(http.StatusInternalServerError, "UNKNOWN_ERROR"))
	for retrier := call.Client.NewRetrier(); ; {
		err := c.REST.Delete(ctx, once)
		if !errors.Is(err, ErrNotFound) || client.StatusOf(err) != http.StatusInternalServerError {
			return err
		}
		if _, readErr := c.Read(ctx, call); readErr != nil {
			return readErr
		}
		if err := retrier.After(ctx, MessageOnly(err)); err != nil {
			return err
		}
	}
}
