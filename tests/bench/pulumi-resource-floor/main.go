// Command pulumi-resource-floor is the least that a bridged provider can be: one resource, created with one request.
// It takes the plugin's name and one of its tokens, so that the benchmarks drive both alike.
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"os"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
	shimv2 "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim/sdk-v2"
)

var client = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 512}}

func create(ctx context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
	body, err := json.Marshal(map[string]any{"project": map[string]any{
		"identifier": d.Get("identifier"), "name": d.Get("name"), "orgIdentifier": d.Get("org_id"),
	}})
	if err != nil {
		return diag.FromErr(err)
	}
	address := os.Getenv("HARNESS_ENDPOINT") + "/ng/api/projects?orgIdentifier=default&accountIdentifier=" + os.Getenv("HARNESS_ACCOUNT_ID")
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(body))
	if err != nil {
		return diag.FromErr(err)
	}
	request.Header = http.Header{"Content-Type": {"application/json"}, "X-Api-Key": {os.Getenv("HARNESS_PLATFORM_API_KEY")}}
	reply, err := client.Do(request)
	if err != nil {
		return diag.FromErr(err)
	}
	defer reply.Body.Close()
	if text, err := io.ReadAll(reply.Body); err != nil || reply.StatusCode != http.StatusOK {
		return diag.Errorf("%s: %s %v", reply.Status, text, err)
	}
	d.SetId(d.Get("identifier").(string))
	return nil
}

func main() {
	text := &schema.Schema{Type: schema.TypeString, Required: true, ForceNew: true}
	provider := &schema.Provider{ResourcesMap: map[string]*schema.Resource{"harness_project": {
		Schema:        map[string]*schema.Schema{"identifier": text, "name": text, "org_id": text},
		CreateContext: create, ReadContext: schema.NoopContext, DeleteContext: schema.NoopContext,
	}}}
	tfbridge.Main("harness", "0.0.1", tfbridge.ProviderInfo{
		P: shimv2.NewProvider(provider), Name: "harness",
		Resources: map[string]*tfbridge.ResourceInfo{"harness_project": {Tok: "harness:platform/project:Project"}},
	}, []byte("{}"))
}
