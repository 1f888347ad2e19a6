package server

import (
	"context"
	"fmt"
	"sync"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
	engine "github.com/pulumi/pulumi/pkg/v3/resource/provider"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	rpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/protobuf/types/known/emptypb"

	"github.com/pulumi/pulumi-harness/provider/official"
	"github.com/pulumi/pulumi-harness/provider/version"
)

// NewServer returns the plugin's gRPC service. pulumiSchema is only handed out, never parsed.
// host is nil until the engine attaches, and where there is no engine.
func NewServer(host *engine.HostClient, pulumiSchema string) (rpc.ResourceProviderServer, error) {
	wrapped := wrappedProvider()
	s, err := newServer(host, wrapped.Provider, pulumiSchema)
	if err != nil {
		return nil, err
	}
	s.official = wrapped
	return s, nil
}

// server wraps the bridge's service with what it lacks: cancellation, lazy mapping, and the methods in this package.
type server struct {
	rpc.ResourceProviderServer
	*mapping
	host         *engine.HostClient
	pulumiSchema string
	askedVersion string // the version of the plugin that the program's SDK asked for
	official     *official.Wrapper
	running      context.Context // done after Cancel
	cancel       context.CancelFunc
	warned       sync.Map // the warnings already shown
}

func newServer(host *engine.HostClient, tf *schema.Provider, pulumiSchema string) (*server, error) {
	m, err := newMapping(tf)
	if err != nil {
		return nil, err
	}
	s := &server{mapping: m, host: host, pulumiSchema: pulumiSchema}
	s.running, s.cancel = context.WithCancel(context.Background())
	bridged := wordedProvider{deferringProvider{m.info.P.(shim.ProviderWithRawStateSupport), m.deferred}}
	bridge := tfbridge.NewProvider(s.running, host, version.Name, version.Version, bridged, m.info, nil)
	s.ResourceProviderServer = newGuard(&remakeGuard{ResourceProviderServer: importMarker{bridge}}, tf)
	return s, nil
}

// An operation is one call from the engine. It travels in the context, for the code that the bridge calls back.
type operation struct {
	server *server
	urn    resource.URN   // empty for a function
	entity *entity        // nil for the provider itself
	config map[string]any // the inputs in Terraform's form, once the bridge has converted them
}

type operationKey struct{}

func operationOf(ctx context.Context) *operation { return ctx.Value(operationKey{}).(*operation) }

// run makes one call on the resource, provider or function that the request names. Cancel ends it, and a panic fails
// it alone; the bridge has by then logged the stack.
func run[Request, Response any](
	ctx context.Context, s *server, request Request, call func(context.Context, Request) (Response, error),
) (_ Response, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error in the Harness provider, please report it: %v", cause)
		}
	}()
	op := &operation{server: s}
	switch named := any(request).(type) {
	case interface{ GetUrn() string }:
		if op.urn = resource.URN(named.GetUrn()); op.urn.IsValid() {
			op.entity = s.entity(string(op.urn.Type()))
		}
	case interface{ GetTok() string }:
		op.entity = s.entity(named.GetTok())
	}
	ctx, cancel := context.WithCancel(context.WithValue(ctx, operationKey{}, op))
	defer cancel()
	defer context.AfterFunc(s.running, cancel)()
	if s.running.Err() != nil {
		cancel() // AfterFunc would do so too late to hold back a first request
	}
	return withSecrets(ctx, op.entity, request, call)
}

// Cancel is how Ctrl-C reaches a plugin.
func (s *server) Cancel(ctx context.Context, req *emptypb.Empty) (*emptypb.Empty, error) {
	s.cancel()
	return s.ResourceProviderServer.Cancel(ctx, req)
}

func (s *server) Attach(ctx context.Context, req *rpc.PluginAttach) (_ *emptypb.Empty, err error) {
	if s.host, err = engine.NewHostClient(req.GetAddress()); err != nil {
		return nil, err
	}
	return s.ResourceProviderServer.Attach(ctx, req)
}

func (s *server) GetSchema(ctx context.Context, req *rpc.GetSchemaRequest) (*rpc.GetSchemaResponse, error) {
	if _, err := s.ResourceProviderServer.GetSchema(ctx, req); err != nil {
		return nil, err
	}
	return &rpc.GetSchemaResponse{Schema: s.pulumiSchema}, nil
}

func (s *server) GetMapping(ctx context.Context, req *rpc.GetMappingRequest) (*rpc.GetMappingResponse, error) {
	s.completeAll()
	return run(ctx, s, req, s.ResourceProviderServer.GetMapping)
}

func (s *server) GetMappings(_ context.Context, req *rpc.GetMappingsRequest) (*rpc.GetMappingsResponse, error) {
	if req.GetKey() != "terraform" && req.GetKey() != "tf" {
		return &rpc.GetMappingsResponse{}, nil
	}
	return &rpc.GetMappingsResponse{Providers: []string{version.Name}}, nil
}

func (s *server) CheckConfig(ctx context.Context, req *rpc.CheckRequest) (*rpc.CheckResponse, error) {
	return run(ctx, s, req, s.checkConfig)
}

func (s *server) DiffConfig(ctx context.Context, req *rpc.DiffRequest) (*rpc.DiffResponse, error) {
	return run(ctx, s, req, s.diffConfig)
}

func (s *server) Configure(ctx context.Context, req *rpc.ConfigureRequest) (*rpc.ConfigureResponse, error) {
	s.askedVersion = input(req.GetArgs(), "version")
	return run(ctx, s, req, s.ResourceProviderServer.Configure)
}

func (s *server) Check(ctx context.Context, req *rpc.CheckRequest) (*rpc.CheckResponse, error) {
	return run(ctx, s, req, s.check)
}

func (s *server) Diff(ctx context.Context, req *rpc.DiffRequest) (*rpc.DiffResponse, error) {
	return run(ctx, s, req, s.diff)
}

func (s *server) Create(ctx context.Context, req *rpc.CreateRequest) (*rpc.CreateResponse, error) {
	return run(ctx, s, req, s.ResourceProviderServer.Create)
}

func (s *server) Read(ctx context.Context, req *rpc.ReadRequest) (*rpc.ReadResponse, error) {
	return run(ctx, s, req, s.read)
}

func (s *server) Update(ctx context.Context, req *rpc.UpdateRequest) (*rpc.UpdateResponse, error) {
	return run(ctx, s, req, s.update)
}

func (s *server) Delete(ctx context.Context, req *rpc.DeleteRequest) (*emptypb.Empty, error) {
	return run(ctx, s, req, s.ResourceProviderServer.Delete)
}

func (s *server) Invoke(ctx context.Context, req *rpc.InvokeRequest) (*rpc.InvokeResponse, error) {
	return run(ctx, s, req, s.invoke)
}

func (s *server) Call(ctx context.Context, req *rpc.CallRequest) (*rpc.CallResponse, error) {
	return run(ctx, s, req, s.ResourceProviderServer.Call)
}
