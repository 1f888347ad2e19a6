package enginetest

import (
	"context"
	"net"

	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
	rpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/emptypb"
)

// Serve runs a Go program in the test's own process, as the Automation API does, for each `up` or `preview` that gets
// the flag which it returns. Such a run starts no language host and loads no schema, and so costs a third of a YAML one.
func (s *Stack) Serve(program pulumi.RunFunc) (flag string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	s.must(err)
	server := grpc.NewServer()
	rpc.RegisterLanguageRuntimeServer(server, languageHost{program: program})
	go func() { _ = server.Serve(listener) }()
	s.t.Cleanup(server.Stop)
	return "--client=" + listener.Addr().String()
}

type languageHost struct {
	rpc.UnimplementedLanguageRuntimeServer
	program pulumi.RunFunc
}

func (languageHost) GetRequiredPackages(context.Context, *rpc.GetRequiredPackagesRequest) (*rpc.GetRequiredPackagesResponse, error) {
	return &rpc.GetRequiredPackagesResponse{}, nil
}

func (languageHost) GetPluginInfo(context.Context, *emptypb.Empty) (*rpc.PluginInfo, error) {
	return &rpc.PluginInfo{Version: "1.0.0"}, nil
}

func (h languageHost) Run(ctx context.Context, req *rpc.RunRequest) (*rpc.RunResponse, error) {
	run, err := pulumi.NewContext(ctx, pulumi.RunInfo{
		MonitorAddr: req.GetMonitorAddress(), Organization: req.GetOrganization(), Project: req.GetProject(), Stack: req.GetStack(),
		Parallel: req.GetParallel(), DryRun: req.GetDryRun(),
	})
	if err != nil {
		return nil, err
	}
	defer func() { _ = run.Close() }()
	if err := pulumi.RunWithContext(run, h.program); err != nil {
		return &rpc.RunResponse{Error: err.Error()}, nil
	}
	return &rpc.RunResponse{}, nil
}
