package official

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"
)

// The toy provider plays both sides. Its "server" is the directory named by endpoint, with a file for each box,
// and a box's note can make an operation misbehave.

const (
	box      = "harness_box"
	crate    = "harness_crate"
	barrel   = "harness_barrel"
	toyKey   = "pat.acct.id.hush"
	roleVar  = "TOY_ROLE"
	ourSide  = "built-in"
	theirs   = "official"
	nextSide = "next"
)

type fields = map[string]*schema.Schema

func text() *schema.Schema { return &schema.Schema{Type: schema.TypeString, Optional: true} }

func lazy(kind schema.ValueType, inner fields) *schema.Schema {
	return &schema.Schema{Type: kind, Optional: true, Elem: &schema.Resource{SchemaFunc: func() fields { return inner }}}
}

func boxFields(side string) fields {
	lid := fields{"colour": text(), "pin": text(), "pin_wo": {Type: schema.TypeString, Optional: true, WriteOnly: true}}
	strap := fields{"label": text()}
	f := fields{
		"name":  {Type: schema.TypeString, Required: true, ForceNew: true},
		"note":  text(),
		"shelf": text(),
		"kind":  {Type: schema.TypeString, Optional: true, ValidateFunc: validation.StringInSlice([]string{"wood", "tin"}, false)},
		"size":  {Type: schema.TypeInt, Optional: true, Default: 3},
		"tags":  {Type: schema.TypeSet, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}},
		"marks": {Type: schema.TypeMap, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}},
		"lid":   lazy(schema.TypeList, lid),
		"strap": lazy(schema.TypeSet, strap),
		"maker": {Type: schema.TypeString, Computed: true},
	}
	if side == ourSide {
		lid["pin"].Sensitive = true
		for _, block := range []fields{f, lid, strap} {
			block["extra"] = &schema.Schema{Type: schema.TypeString, Optional: true, Computed: true}
		}
	} else {
		f["shelf"].ForceNew, lid["colour"].ForceNew = true, true
	}
	if side == nextSide {
		f["name"].Required, f["name"].Optional = false, true
		f["finish"] = &schema.Schema{Type: schema.TypeString, Optional: true, Default: "matt"}
		lid["hinges"] = &schema.Schema{Type: schema.TypeInt, Optional: true, Default: 2, ForceNew: true}
		f["motto"] = text()
		f["motto"].DiffSuppressFunc = func(_, a, b string, _ *schema.ResourceData) bool { return strings.EqualFold(a, b) }
	}
	return f
}

func toy(side string) *schema.Provider {
	resource := func() *schema.Resource {
		return toyResource(side, sync.OnceValue(func() fields { return boxFields(side) }))
	}
	p := &schema.Provider{
		Schema:       fields{"endpoint": text(), "platform_api_key": text()},
		ResourcesMap: map[string]*schema.Resource{box: resource()},
		DataSourcesMap: map[string]*schema.Resource{box: {
			Schema: fields{"name": text(), "maker": {Type: schema.TypeString, Computed: true}},
			ReadContext: func(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
				d.SetId(d.Get("name").(string))
				return diag.FromErr(d.Set("maker", side+" with "+meta.(Settings).PlatformAPIKey))
			},
		}},
		ConfigureContextFunc: func(_ context.Context, d *schema.ResourceData) (any, diag.Diagnostics) {
			s := Settings{Endpoint: d.Get("endpoint").(string), PlatformAPIKey: d.Get("platform_api_key").(string)}
			return s, diag.FromErr(os.WriteFile(filepath.Join(s.Endpoint, side+".pid"), []byte(strconv.Itoa(os.Getpid())), 0o600))
		},
	}
	if side == ourSide {
		p.ResourcesMap[crate] = resource()
	}
	if side == nextSide {
		p.ResourcesMap[barrel], p.DataSourcesMap[barrel] = resource(), p.DataSourcesMap[box]
	}
	return p
}

func toyResource(side string, declared func() fields) *schema.Resource {
	file := func(d *schema.ResourceData, meta any) string { return filepath.Join(meta.(Settings).Endpoint, d.Id()) }
	write := func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
		d.SetId(d.Get("name").(string))
		_ = d.Set("maker", side)
		if side == ourSide {
			_ = d.Set("extra", "kept")
			for _, name := range []string{"lid", "strap"} {
				blocks, _ := d.Get(name).([]any)
				if set, ok := d.Get(name).(*schema.Set); ok {
					blocks = set.List()
				}
				for _, block := range blocks {
					block.(map[string]any)["extra"] = fmt.Sprint("kept ", block.(map[string]any)["label"])
				}
				_ = d.Set(name, blocks)
			}
		}
		held := d.State().Attributes
		held["limit"], held["tf_log"] = d.Timeout(schema.TimeoutCreate).Round(time.Minute).String(), os.Getenv("TF_LOG")
		for _, lid := range items(attribute(d.GetRawConfig(), "lid")) {
			if pin := lid.GetAttr("pin_wo"); !pin.IsNull() {
				held["pin_wo"] = pin.AsString()
			}
		}
		raw, _ := json.Marshal(held)
		if err := os.WriteFile(file(d, meta), raw, 0o600); err != nil {
			return diag.FromErr(err)
		}
		said := fmt.Sprintf("%s %q %s", meta.(Settings).PlatformAPIKey, d.Get("lid.0.pin"), held["pin_wo"])
		switch d.Get("note") {
		case "fail":
			return diag.Errorf("100%% refused: %s", said)
		case "crash":
			panic("dropped it: " + said)
		case "wait":
			<-ctx.Done()
			return diag.FromErr(ctx.Err())
		case "deaf":
			time.Sleep(time.Hour)
		}
		return nil
	}
	return &schema.Resource{
		SchemaFunc:    declared,
		Timeouts:      &schema.ResourceTimeout{Create: schema.DefaultTimeout(20 * time.Minute)},
		CreateContext: write,
		UpdateContext: write,
		ReadContext: func(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
			raw, err := os.ReadFile(file(d, meta))
			if err != nil {
				d.SetId("")
				return nil
			}
			var held map[string]string
			_ = json.Unmarshal(raw, &held)
			_ = d.Set("name", held["name"])
			return diag.FromErr(d.Set("note", held["note"]))
		},
		DeleteContext: func(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
			return diag.FromErr(os.Remove(file(d, meta)))
		},
		Importer: &schema.ResourceImporter{
			StateContext: func(_ context.Context, d *schema.ResourceData, _ any) ([]*schema.ResourceData, error) {
				shelf, name, ok := strings.Cut(d.Id(), "/")
				if !ok {
					return nil, fmt.Errorf("%s wants shelf/name", side)
				}
				d.SetId(name)
				return []*schema.ResourceData{d}, d.Set("shelf", shelf)
			},
		},
		CustomizeDiff: func(_ context.Context, d *schema.ResourceDiff, _ any) error {
			if d.Get("note") == "refused by "+side {
				return fmt.Errorf("%s will not plan this", side)
			}
			return nil
		},
	}
}
