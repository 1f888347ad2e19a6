package server

import (
	"context"
	"errors"
	"strings"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-multierror"
	"github.com/hashicorp/terraform-plugin-log/tfsdklog"
	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
)

// rewordingProvider sits between the bridge and upstream. Each error comes out once, in Pulumi's terms.
type rewordingProvider struct {
	shim.ProviderWithRawStateSupport
}

// withoutErrorLog stops the bridge from logging an error that it also returns.
func withoutErrorLog(ctx context.Context) context.Context {
	return tfsdklog.NewSubsystem(ctx, "helper_schema", tfsdklog.WithLevel(hclog.Off))
}

// rewordError rewords an error, and drops the bridge's "1 error occurred" frame.
func rewordError(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}
	if list := (*multierror.Error)(nil); errors.As(err, &list) {
		err = errors.Join(list.Errors...)
	}
	return errors.New(operationOf(ctx).reword(strings.TrimSpace(err.Error())))
}

// NewResourceConfig keeps the converted inputs for check: the bridge offers no other way to them.
func (p rewordingProvider) NewResourceConfig(ctx context.Context, config map[string]any) shim.ResourceConfig {
	operationOf(ctx).config = config
	return p.ProviderWithRawStateSupport.NewResourceConfig(ctx, config)
}

func (p rewordingProvider) Configure(ctx context.Context, config shim.ResourceConfig) error {
	return rewordError(ctx, p.ProviderWithRawStateSupport.Configure(ctx, config))
}

func (p rewordingProvider) Diff(
	ctx context.Context, name string, state shim.InstanceState, config shim.ResourceConfig, options shim.DiffOptions,
) (shim.InstanceDiff, error) {
	diff, err := p.ProviderWithRawStateSupport.Diff(withoutErrorLog(ctx), name, state, config, options)
	return diff, rewordError(ctx, err)
}

func (p rewordingProvider) Apply(
	ctx context.Context, name string, state shim.InstanceState, diff shim.InstanceDiff,
) (shim.InstanceState, error) {
	state, err := p.ProviderWithRawStateSupport.Apply(withoutErrorLog(ctx), name, state, diff)
	return state, rewordError(ctx, err)
}

func (p rewordingProvider) Refresh(
	ctx context.Context, name string, state shim.InstanceState, config shim.ResourceConfig,
) (shim.InstanceState, error) {
	state, err := p.ProviderWithRawStateSupport.Refresh(withoutErrorLog(ctx), name, state, config)
	return state, rewordError(ctx, err)
}

func (p rewordingProvider) ReadDataApply(ctx context.Context, name string, diff shim.InstanceDiff) (shim.InstanceState, error) {
	state, err := p.ProviderWithRawStateSupport.ReadDataApply(ctx, name, diff)
	return state, rewordError(ctx, err)
}
