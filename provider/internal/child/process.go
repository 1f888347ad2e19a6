package child

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/go-hclog"
	goplugin "github.com/hashicorp/go-plugin"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/vendored/opentofu/plugin"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/vendored/opentofu/providers"
	"google.golang.org/grpc"
)

// startLimit bounds the wait for a program that neither greets us nor exits.
var startLimit = 15 * time.Second

func init() {
	// Importing OpenTofu's client silences the standard logger, log.Fatal included.
	log.SetOutput(os.Stderr)
}

// process is one run of the binary.
type process struct {
	provider providers.Interface
	client   *goplugin.Client
	cmd      *exec.Cmd
	output   tail
	stop     func()
	// waiting counts the calls whose callers still want an answer. Child.mu guards it.
	waiting int
}

func launch(ctx context.Context, path string) (*process, error) {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, errors.New("does not exist")
	case err != nil:
		return nil, fmt.Errorf("cannot be read: %w", errors.Unwrap(err))
	case info.IsDir():
		return nil, errors.New("is a directory; name the terraform-provider-harness file itself")
	}
	scratch, err := os.MkdirTemp("", "harness")
	if err != nil {
		return nil, fmt.Errorf("cannot be started: %w", err)
	}
	p := &process{cmd: exec.Command(path)}
	p.cmd.Env = append(environment(), goplugin.EnvUnixSocketDir+"="+scratch)
	cut, err := tether(p.cmd, scratch)
	if err != nil {
		return nil, fmt.Errorf("cannot be started: %w", errors.Join(err, os.Remove(scratch)))
	}
	cut = sync.OnceFunc(cut)
	p.client = goplugin.NewClient(&goplugin.ClientConfig{
		Cmd: p.cmd, SkipHostEnv: true, AutoMTLS: true, StartTimeout: startLimit,
		HandshakeConfig: plugin.Handshake, VersionedPlugins: plugin.VersionedPlugins,
		AllowedProtocols: []goplugin.Protocol{goplugin.ProtocolGRPC},
		GRPCDialOptions:  []grpc.DialOption{grpc.WithChainUnaryInterceptor(intercept)},
		Logger:           hclog.New(&hclog.LoggerOptions{Level: hclog.Off}), Stderr: &p.output,
	})
	p.stop = sync.OnceFunc(func() {
		cut()
		p.client.Kill()
	})
	defer context.AfterFunc(ctx, cut)()
	if err := p.connect(); err != nil {
		p.stop()
		return nil, p.notAProvider(ctx, err)
	}
	return p, nil
}

func (p *process) connect() error {
	rpc, err := p.client.Client()
	if err != nil {
		return err
	}
	raw, err := rpc.Dispense(plugin.ProviderPluginName)
	if err != nil {
		return err
	}
	p.provider = raw.(providers.Interface)
	return nil
}

func (p *process) notAProvider(ctx context.Context, err error) error {
	var refused *fs.PathError
	switch {
	case ctx.Err() != nil:
		return fmt.Errorf("did not start: %w", context.Cause(ctx))
	case errors.As(err, &refused):
		return fmt.Errorf("cannot be run (%w); it must be an unpacked, executable provider built for this system", refused.Err)
	}
	return fmt.Errorf("is not a Terraform provider: it did not begin the plugin handshake%s", p.output.report())
}

// environment is ours without Terraform's logging switches, under which a provider prints requests and their secrets.
func environment() []string {
	kept := slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(strings.ToUpper(entry), "TF_") })
	// The plugin SDK traces every call unless it is told not to.
	return append(kept, "TF_LOG_SDK=off", "TF_LOG_SDK_PROTO=off", "TF_LOG_SDK_HELPER_SCHEMA=off")
}
