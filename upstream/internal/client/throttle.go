package client

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v5"
)

// Harness counts requests by the minute, and its 429 does not say when the minute ends.
const (
	limitWindow  = time.Minute
	windowMargin = 200 * time.Millisecond
)

// throttle holds every request back after a 429, and lets one through now and then to see whether the limit has lifted.
// Until the first 429 it costs nothing.
type throttle struct {
	mu       sync.Mutex
	waits    *backoff.ExponentialBackOff
	changed  chan struct{} // closed, and made anew, when a probe is answered
	refusal  *Error        // nil while requests flow
	refusals int
	probeAt  time.Time
	probing  bool
	openedAt time.Time // when requests last began to flow: the best guess at the start of a window
}

func newThrottle(waits *backoff.ExponentialBackOff) *throttle {
	return &throttle{waits: waits, changed: make(chan struct{})}
}

// turn is one request's dealings with the throttle.
type turn struct {
	*throttle
	joinedAt int // the count of refusals when the request came
	patience int
	sent     time.Time
	isProbe  bool
}

// join starts a request that gives up once more than patience probes, its own or others', have been refused.
func (t *throttle) join(patience int) *turn {
	t.mu.Lock()
	defer t.mu.Unlock()
	return &turn{throttle: t, joinedAt: t.refusals, patience: patience}
}

// wait returns when the request may be sent. Then report or abandon must be called.
func (t *turn) wait(ctx context.Context, announce func(context.Context, time.Duration, error)) error {
	for announced := -1; ; {
		t.mu.Lock()
		t.sent = time.Now()
		if t.openedAt.IsZero() {
			t.openedAt = t.sent
		}
		refusal, seen, changed, pause := t.refusal, t.refusals-t.joinedAt, t.changed, t.probeAt.Sub(t.sent)
		t.isProbe = refusal != nil && seen <= t.patience && !t.probing && pause <= 0
		t.probing = t.probing || t.isProbe
		t.mu.Unlock()

		switch {
		case refusal == nil || t.isProbe:
			return nil
		case seen > t.patience:
			return afterAttempts(seen, refusal)
		}
		var due <-chan time.Time
		if pause > 0 {
			due = time.After(pause)
			if announced != seen {
				announced = seen
				announce(ctx, pause, refusal)
			}
		}
		select {
		case <-ctx.Done():
			return stopped(ctx, refusal)
		case <-changed:
		case <-due:
		}
	}
}

// report records how the request fared, and returns whether the rate limit refused it.
func (t *turn) report(failure *Error) bool {
	refused := failure != nil && (failure.Status == http.StatusTooManyRequests || failure.Code == "TOO_MANY_REQUESTS")
	t.mu.Lock()
	// A refusal of a request that was already under way when the throttle closed or opened is old news.
	if refused && (t.isProbe || t.refusal == nil && !t.sent.Before(t.openedAt)) {
		windowEnds := limitWindow - time.Since(t.openedAt)%limitWindow + windowMargin
		t.refusal, t.probeAt = failure, time.Now().Add(max(min(t.waits.NextBackOff(), windowEnds), failure.retryAfter))
		t.refusals++
	} else if t.isProbe {
		t.refusal, t.openedAt = nil, t.sent
		t.waits.Reset()
	}
	t.mu.Unlock()
	t.abandon()
	return refused
}

// abandon lets another request be the probe.
func (t *turn) abandon() {
	if !t.isProbe {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.probing = false
	close(t.changed)
	t.changed = make(chan struct{})
}
