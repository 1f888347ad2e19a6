package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/pulumi/pulumi-harness/upstream/internal/client"
	"github.com/pulumi/pulumi-harness/upstream/internal/pattern"
)

func (c *Call) explainDuplicate(ctx context.Context, err error) error {
	if failure, ok := errors.AsType[*client.Error](err); ok &&
		(failure.Status == http.StatusConflict || failure.Says(failure.Status, "duplicate", "already exists", "already_exists")) {
		return fmt.Errorf("%s. %s", strings.TrimSuffix(err.Error(), "."), c.duplicateAdvice(ctx))
	}
	return err
}

// duplicateAdvice puts an import last. For an object that is already managed, it would make a second entry in state,
// and removing either would delete the object.
func (c *Call) duplicateAdvice(ctx context.Context) string {
	advice, certain := "If this configuration already manages it under another address, add a `moved` block.", false
	if ask := c.Client.Host.DuplicateAdvice; ask != nil {
		advice, certain = ask(ctx)
	}
	if certain {
		return advice
	}
	return advice + " " + c.importAdvice("Otherwise, to manage the one that exists")
}

// importAdvice completes a sentence with the command that imports the call's object.
func (c *Call) importAdvice(opening string) string {
	r := c.resource
	if r.Import == "" {
		return opening + ", delete it in Harness and run again: this resource cannot be imported"
	}
	id, err := r.ImportID(c.Account(), cmp.Or(c.ID, "<id>"), c.Attrs)
	if err != nil {
		value := placeholders(c.Account(), cmp.Or(c.ID, "<id>"), c.Attrs)
		required := pattern.Forms(r.Import)[0]
		id, _ = pattern.Expand(r.Import, func(name string) string {
			if text := value(name); text != "" || !strings.Contains(required, "{"+name+"}") {
				return text
			}
			return "<" + name + ">"
		})
	}
	if command := c.Client.Host.ImportCommand; command != nil {
		return opening + ", run: " + command(r.Name, id)
	}
	return fmt.Sprintf("%s, import it as %q", opening, id)
}
