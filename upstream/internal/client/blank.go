package client

import (
	"context"
	"net/http"
	"sync/atomic"
)

// Blanks watches an operation's writes for a success that anyone could have sent, such as an empty 200 or "{}".
// Some routes really answer so, and only the operation knows how to check them.
type Blanks struct {
	Creating bool        // a blank reply to a request that cannot be repeated then counts as lost
	Seen     atomic.Bool // whether one was let through
}

type blanksKey struct{}

// Watch returns the context whose requests are watched.
func (b *Blanks) Watch(ctx context.Context) context.Context {
	return context.WithValue(ctx, blanksKey{}, b)
}

func judgeBlank(ctx context.Context, request Request, reply *Reply) (*Reply, *Error) {
	if blanks, watched := ctx.Value(blanksKey{}).(*Blanks); watched {
		if blanks.Creating && request.Method == http.MethodPost && !request.Repeatable {
			return nil, &Error{Status: http.StatusOK, Message: "the reply is empty", unanswered: true}
		}
		blanks.Seen.Store(true)
	}
	return reply, nil
}
