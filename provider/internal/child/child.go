// Package child runs a Terraform provider's binary: it starts it, restarts it after a crash, passes cancellation
// on, and sees that it never outlives this process.
//
// Its errors are clauses that follow the binary's name, such as "does not exist".
package child

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/vendored/opentofu/providers"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/vendored/opentofu/tfdiags"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

// grace is how long an interrupted call may take to answer, so that what it has made is still recorded.
const grace = time.Second

// ErrNoAnswer marks a call whose outcome is unknown.
var ErrNoAnswer = errors.New("gave no answer")

// A Call is one request to the provider.
type Call func(context.Context, providers.Interface) tfdiags.Diagnostics

// Child is a provider's binary, which runs from the first call until Close.
type Child struct {
	// Path is absolute.
	Path string

	setUp   func(context.Context, providers.Interface) error
	mu      sync.Mutex
	current *process
	closed  bool
}

// New names a binary by a path as a user writes it. setUp runs after each start, before any call.
func New(path string, setUp func(context.Context, providers.Interface) error) (*Child, error) {
	if rest, ok := strings.CutPrefix(filepath.ToSlash(path), "~/"); ok {
		home, err := os.UserHomeDir()
		if err != nil {
			return nil, err
		}
		path = filepath.Join(home, rest)
	}
	path, err := filepath.Abs(path)
	return &Child{Path: path, setUp: setUp}, err
}

// Start starts the binary now, so that a bad one is reported once and not by every call.
func (c *Child) Start(ctx context.Context) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.ensureRunning(ctx)
}

// Close ends the binary for good.
func (c *Child) Close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.closed = true
	c.discard(c.current)
}

// Do makes one call. The error is about the process; what the provider says is in the diagnostics.
func (c *Child) Do(ctx context.Context, call Call) (tfdiags.Diagnostics, error) {
	p, err := c.enter(ctx)
	if err != nil {
		return nil, err
	}
	rpc, abort := context.WithCancel(context.Background())
	defer abort()
	sent := &exchange{ctx: rpc}
	answer := make(chan tfdiags.Diagnostics, 1)
	go func() { answer <- call(context.WithValue(rpc, exchangeKey{}, sent), p.provider) }()

	var diags tfdiags.Diagnostics
	select {
	case diags = <-answer:
		c.locked(func() { p.waiting-- })
	case <-ctx.Done():
		giveUp := time.AfterFunc(grace, abort)
		defer giveUp.Stop()
		c.locked(func() {
			// Stop interrupts every call, so it waits for the last caller to give up.
			if p.waiting--; p.waiting == 0 {
				_ = p.provider.Stop(rpc)
			}
		})
		diags = <-answer
	}
	switch {
	case sent.err != nil && ctx.Err() != nil:
		c.locked(func() {
			if p.waiting == 0 {
				c.discard(p) // It may be deaf to cancellation and still sending requests.
			}
		})
		return nil, fmt.Errorf("%w: %w", ErrNoAnswer, context.Cause(ctx))
	case status.Code(sent.err) == codes.Unavailable:
		c.locked(func() { c.discard(p) })
		return nil, fmt.Errorf("%w: it crashed (%s)%s", ErrNoAnswer, p.cmd.ProcessState, p.output.report())
	}
	return diags, nil
}

func (c *Child) enter(ctx context.Context) (*process, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if ctx.Err() != nil {
		return nil, fmt.Errorf("was not called: %w", context.Cause(ctx))
	}
	if err := c.ensureRunning(ctx); err != nil {
		return nil, err
	}
	c.current.waiting++
	return c.current, nil
}

func (c *Child) ensureRunning(ctx context.Context) error {
	if c.closed {
		return errors.New("has been stopped")
	}
	if c.current != nil && !c.current.client.Exited() {
		return nil
	}
	c.discard(c.current)
	p, err := launch(ctx, c.Path)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	if err := c.setUp(ctx, p.provider); err != nil {
		p.stop()
		return fmt.Errorf("%w%s", err, p.output.report())
	}
	c.current = p
	return nil
}

func (c *Child) discard(p *process) {
	if p != nil {
		p.stop()
	}
	if c.current == p {
		c.current = nil
	}
}

func (c *Child) locked(f func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	f()
}

// exchange travels in a call's context, because OpenTofu's client detaches an apply from cancellation and
// turns a transport error into prose.
type exchange struct {
	ctx context.Context
	err error
}

type exchangeKey struct{}

func intercept(
	ctx context.Context, method string, req, reply any, conn *grpc.ClientConn, invoke grpc.UnaryInvoker, opts ...grpc.CallOption,
) error {
	sent, ok := ctx.Value(exchangeKey{}).(*exchange)
	if !ok {
		return invoke(ctx, method, req, reply, conn, opts...)
	}
	sent.err = invoke(sent.ctx, method, req, reply, conn, opts...)
	return sent.err
}
