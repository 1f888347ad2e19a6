package client

import (
	"context"
	"net/http"
	"sync/atomic"
)

type writesKey struct{}

// WatchWrites returns a function that reports whether any request of the context may have changed something.
func WatchWrites(ctx context.Context) (context.Context, func() bool) {
	wrote := new(atomic.Bool)
	return context.WithValue(ctx, writesKey{}, wrote), wrote.Load
}

// noteWrite counts a write that succeeded, and one that got no answer.
func noteWrite(ctx context.Context, request Request, failure *Error) {
	wrote, isWatched := ctx.Value(writesKey{}).(*atomic.Bool)
	if isWatched && request.Method != http.MethodGet && (failure == nil || failure.unanswered) {
		wrote.Store(true)
	}
}
