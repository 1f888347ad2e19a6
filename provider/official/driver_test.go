package official

import (
	"context"
	"encoding/json"
	"io"
	"log"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/plugin"
	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
	shimv2 "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim/sdk-v2"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-harness/patches"
)

// TestMain lets the test binary play a release, or the plugin that runs one.
func TestMain(m *testing.M) {
	log.SetOutput(io.Discard)
	role := os.Getenv(roleVar)
	switch {
	case os.Getenv("TF_PLUGIN_MAGIC_COOKIE") != "":
		plugin.Serve(&plugin.ServeOpts{ProviderFunc: func() *schema.Provider { return playRelease(role) }})
	case strings.HasPrefix(role, "plugin "):
		if _, err := open(strings.TrimPrefix(role, "plugin "), os.Args[1]); err == nil {
			time.Sleep(time.Minute)
		}
	default:
		_ = os.Unsetenv(EnvVar)
		os.Exit(m.Run())
	}
}

func playRelease(role string) *schema.Provider {
	p := toy(theirs)
	if role == nextSide {
		p = toy(nextSide)
	}
	if role == "stranger" {
		p.ResourcesMap = map[string]*schema.Resource{"other_box": p.ResourcesMap[box]}
	}
	return p
}

type object = map[string]any

// stack drives a wrapped toy provider through the bridge's own adapter.
type stack struct {
	*Wrapper
	bridge shim.Provider
	server string
	limits shim.TimeoutOptions
}

func open(server, binary string, sets ...patches.Set) (*stack, error) {
	p := toy(ourSide)
	s := &stack{Wrapper: Wrap(p, func(meta any) Settings { return meta.(Settings) }), server: server}
	for _, set := range sets {
		s.Patch(set)
	}
	s.bridge = shimv2.NewProvider(p)
	ctx := context.Background()
	return s, s.bridge.Configure(ctx, s.bridge.NewResourceConfig(ctx, object{
		"endpoint": server, "platform_api_key": toyKey, Setting: binary,
	}))
}

func self(t *testing.T) string {
	path, err := os.Executable()
	require.NoError(t, err)
	return path
}

func mustOpen(t *testing.T, server, binary string, sets ...patches.Set) *stack {
	s, err := open(server, binary, sets...)
	require.NoError(t, err)
	t.Cleanup(s.Close)
	return s
}

func throughRelease(t *testing.T) *stack { return mustOpen(t, t.TempDir(), self(t)) }

func (s *stack) plan(ctx context.Context, kind string, prior shim.InstanceState, config object) (shim.InstanceDiff, error) {
	return s.bridge.Diff(ctx, kind, prior, s.bridge.NewResourceConfig(ctx, config), shim.DiffOptions{TimeoutOptions: s.limits})
}

func (s *stack) up(ctx context.Context, kind string, prior shim.InstanceState, config object) (shim.InstanceState, error) {
	diff, err := s.plan(ctx, kind, prior, config)
	if err != nil {
		return nil, err
	}
	return s.bridge.Apply(ctx, kind, prior, diff)
}

func (s *stack) mustUp(t *testing.T, kind string, prior shim.InstanceState, config object) shim.InstanceState {
	t.Helper()
	state, err := s.up(t.Context(), kind, prior, config)
	require.NoError(t, err)
	return state
}

// step is what a preview shows: same, update or replace.
func (s *stack) step(t *testing.T, kind string, prior shim.InstanceState, config object) string {
	t.Helper()
	diff, err := s.plan(t.Context(), kind, prior, config)
	require.NoError(t, err)
	switch {
	case diff.DiffEqualDecisionOverride() == shim.DiffOverrideNoUpdate:
		return "same"
	case diff.RequiresNew():
		return "replace"
	}
	return "update"
}

func (s *stack) lookUp(t *testing.T, kind string, config object) (object, error) {
	diff, err := s.bridge.ReadDataDiff(t.Context(), kind, s.bridge.NewResourceConfig(t.Context(), config))
	require.NoError(t, err)
	state, err := s.bridge.ReadDataApply(t.Context(), kind, diff)
	if err != nil {
		return nil, err
	}
	return state.Object(s.bridge.DataSourcesMap().Get(kind).Schema())
}

func (s *stack) held(t *testing.T, name string) (held map[string]string) {
	raw, err := os.ReadFile(filepath.Join(s.server, name))
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(raw, &held))
	return held
}

func awaitFile(t *testing.T, path string) (content []byte) {
	require.Eventually(t, func() bool {
		content, _ = os.ReadFile(path)
		return len(content) > 0
	}, time.Minute, 5*time.Millisecond)
	return content
}

func releasePID(t *testing.T, server string) int {
	pid, err := strconv.Atoi(string(awaitFile(t, filepath.Join(server, theirs+".pid"))))
	require.NoError(t, err)
	return pid
}

func values(t *testing.T, state shim.InstanceState) object {
	require.NotNil(t, state)
	out, err := state.Object(nil)
	require.NoError(t, err)
	return out
}
