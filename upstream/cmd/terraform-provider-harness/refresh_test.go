package main

import (
	"context"
	"testing"

	"github.com/hashicorp/go-cty/cty"
	ctyjson "github.com/hashicorp/go-cty/cty/json"
	"github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/stretchr/testify/require"
)

func TestARefreshChangesOnlyWhatHasChanged(t *testing.T) {
	type doc = map[string]any
	block := &schema.Resource{Schema: map[string]*schema.Schema{
		"name":  {Type: schema.TypeString, Optional: true},
		"items": {Type: schema.TypeList, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}},
	}}
	const unset, set = `[{"name": "a", "items": null}]`, `[{"name": "a", "items": ["x"]}]`
	for name, c := range map[string]struct {
		before string
		held   []any
		want   string
	}{
		"still unset": {unset, nil, unset},
		"added":       {unset, []any{"x"}, set},
		"emptied":     {set, nil, `[{"name": "a", "items": []}]`},
	} {
		for _, collection := range []schema.ValueType{schema.TypeList, schema.TypeSet} {
			t.Run(name+" in a "+collection.String(), func(t *testing.T) {
				resource := &schema.Resource{
					Schema: map[string]*schema.Schema{"blocks": {Type: collection, Optional: true, Elem: block}},
					ReadContext: func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
						return diag.FromErr(d.Set("blocks", []any{doc{"name": "a", "items": c.held}}))
					},
				}
				kind := resource.CoreConfigSchema().ImpliedType()
				state := func(blocks string) cty.Value {
					value, err := ctyjson.Unmarshal([]byte(`{"id": "one", "blocks": `+blocks+`}`), kind)
					require.NoError(t, err)
					return value
				}
				packed, err := msgpack.Marshal(state(c.before), kind)
				require.NoError(t, err)
				response, err := newServer(&schema.Provider{ResourcesMap: map[string]*schema.Resource{"thing": resource}}).ReadResource(
					t.Context(), &tfprotov5.ReadResourceRequest{TypeName: "thing", CurrentState: &tfprotov5.DynamicValue{MsgPack: packed}})
				require.NoError(t, err)
				require.Empty(t, response.Diagnostics)
				after, err := msgpack.Unmarshal(response.NewState.MsgPack, kind)
				require.NoError(t, err)
				require.Equal(t, state(c.want).GoString(), after.GoString())
			})
		}
	}
}
