package engine

import (
	"context"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

func updateObject(ctx context.Context, call *Call, d *schema.ResourceData) error {
	// Until the write succeeds, state keeps the old values, so that the next run tries again.
	d.Partial(true)
	if err := call.keepAdded(ctx, valuesOf(d.GetRawConfig())); err != nil {
		return err
	}
	if err := call.encode(); err != nil {
		return err
	}
	doc, err := call.resource.API.Update(ctx, call)
	if errors.Is(err, ErrNotFound) {
		return fmt.Errorf("%w. If it was deleted in Harness, refresh and run again to create it anew", err)
	} else if err != nil {
		return err
	}
	d.Partial(false)
	call.absorb(doc)
	return call.settle(ctx, d, doc)
}

// keepAdded reads the server's present values of the Added inputs that the user left unset.
func (c *Call) keepAdded(ctx context.Context, config Doc) error {
	var current Doc
	for _, f := range c.resource.Declared().Active(c.Attrs) {
		if !f.Has(IsAdded) || config[f.Name] != nil {
			continue
		}
		if current == nil {
			doc, err := c.Peek(ctx)
			if err != nil {
				return err
			}
			current, _ = c.resource.Decode(doc, c.Prior)
		}
		if current[f.Name] != nil {
			c.Attrs[f.Name] = current[f.Name]
		}
	}
	return nil
}
