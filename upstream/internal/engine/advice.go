package engine

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/pulumi/pulumi-harness/upstream/internal/client"
	"github.com/pulumi/pulumi-harness/upstream/internal/pattern"
)

func (c *Call) explainDuplicate(err error) error {
	if failure, ok := errors.AsType[*client.Error](err); ok && c.resource.Import != "" &&
		(failure.Status == http.StatusConflict || failure.Says(failure.Status, "duplicate", "already exists", "already_exists")) {
		return fmt.Errorf("%s. %s", strings.TrimSuffix(err.Error(), "."), c.importAdvice("To manage the one that exists"))
	}
	return err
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
