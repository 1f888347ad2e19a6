package engine

import (
	"context"
	"fmt"
)

// Poll asks, ever less often, until done reports true or fails, or the operation's time is up.
func (c *Call) Poll(ctx context.Context, what string, done func() (bool, error)) error {
	for retrier := c.Client.NewRetrier(); ; {
		if finished, err := done(); err != nil && ctx.Err() != nil {
			return fmt.Errorf("waiting for %s: %w", what, err)
		} else if finished || err != nil {
			return err
		}
		c.Client.Progress(ctx, "waiting for "+what)
		if err := retrier.Pause(ctx); err != nil {
			return fmt.Errorf("waiting for %s: %w", what, err)
		}
	}
}
