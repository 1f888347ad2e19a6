package firstgen

import (
	"context"
	"maps"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
)

// secretAPI serves one type of secret, which every request must name.
type secretAPI struct{ objects }

// secretsOfType adds what all types of secret have in common.
func secretsOfType(secretType string, o objects) secretAPI {
	o.noun, o.variable, o.idKey, o.beside = "Secret", "secret", "secretId", Doc{"secretType": secretType}
	o.selection = "id name " + usageScopeSelection + " " + o.selection
	return secretAPI{o}
}

// Delete tries again while Harness has yet to notice that the secret's last user is gone.
func (s secretAPI) Delete(ctx context.Context, call *Call) error {
	for retrier := call.Client.NewRetrier(); ; {
		err := s.remove(ctx, call, maps.Clone(s.beside))
		if !failedWith(err, "still being used") {
			return err
		}
		if err := retrier.After(ctx, err); err != nil {
			return err
		}
	}
}

// lookup is the data source of a secret, which tells little more than its ID.
func (s secretAPI) lookup(doc string, omit ...string) *Lookup {
	return &Lookup{
		Doc: doc, Optional: []string{"id", "name"}, Omit: omit, Find: s.lookUp,
		Extra: func() Fields { return Fields{usageScope()} },
	}
}
