// Command terraform-provider-harness serves the provider over Terraform's plugin protocol.
package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-log/tflog"
	"github.com/hashicorp/terraform-plugin-sdk/v2/plugin"

	"github.com/pulumi/pulumi-harness/upstream"
)

func main() {
	host := upstream.Host{Warn: func(ctx context.Context, message string) { tflog.Warn(ctx, message) }}
	plugin.Serve(&plugin.ServeOpts{GRPCProviderFunc: func() tfprotov5.ProviderServer { return newServer(upstream.New(host)) }})
}
