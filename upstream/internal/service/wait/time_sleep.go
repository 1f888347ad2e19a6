package wait

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/pulumi/pulumi-harness/upstream/internal/client"
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
)

var _ = Register(Resource{
	Name:   "harness_time_sleep",
	Doc:    "A pause between the resources that it depends on and those that depend on it. It sends nothing to Harness.",
	Family: &client.Family{},
	Fields: func() Fields {
		duration := func(name, when string) *Field {
			return String(name, "How long to wait when it is "+when+`, such as "30s". A change alone causes no wait.`).Local().
				Matching(`^[0-9]+(\.[0-9]+)?(ms|s|m|h)$`, `a duration is a number followed by ms, s, m or h, such as "30s"`)
		}
		return Fields{
			AnyOf(duration("create_duration", "created"), duration("destroy_duration", "deleted")),
			String("triggers", "Values whose change replaces it, so that it waits again.").Map().Replace().Local(),
		}
	},
	API:      timer{},
	ServerID: "id",
})

type timer struct{ Unlisted }

func (timer) Create(ctx context.Context, call *Call) (Doc, error) {
	err := sleep(ctx, call, "create_duration")
	return Doc{"id": time.Now().UTC().Format(time.RFC3339Nano)}, err
}

func (timer) Read(context.Context, *Call) (Doc, error) { return Doc{}, nil }

func (timer) Update(context.Context, *Call) (Doc, error) { return nil, nil }

func (timer) Delete(ctx context.Context, call *Call) error {
	return sleep(ctx, call, "destroy_duration")
}

func sleep(ctx context.Context, call *Call, attribute string) error {
	duration, err := time.ParseDuration(cmp.Or(call.Text(attribute), "0s"))
	if err != nil {
		return fmt.Errorf("`%s`: %w", attribute, err)
	}
	if deadline, limited := ctx.Deadline(); limited && time.Until(deadline) < duration {
		return fmt.Errorf("`%s` is longer than the operation's time limit of %v: raise that with customTimeouts",
			attribute, time.Until(deadline).Round(time.Second))
	}
	return client.Sleep(ctx, duration)
}
