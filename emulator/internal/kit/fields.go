package kit

import (
	"encoding/json"

	"github.com/pulumi/pulumi-harness/emulator/internal/shapes"
)

// Learn makes every key in a value known on all routes. It is for an object that no request made, whose fields may be newer than the shapes.
func (s *Store) Learn(value any) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			s.Learn(item)
		}
	case Doc:
		for key, item := range value {
			s.learned[key] = true
			s.Learn(item)
		}
	}
}

// dropUnknownFields takes from a JSON body the keys that Harness's model lacks, and returns their paths. It refuses none:
// the Java services turn FAIL_ON_UNKNOWN_PROPERTIES off (HObjectMapper), and Go's decoder skips such keys by default.
func (c *Call) dropUnknownFields(pattern string) []string {
	var body any
	shape := shapes.Of(pattern)
	if shape == nil || DecodeJSON(c.Body, &body) != nil {
		return nil
	}
	dropped := shape.Prune(body, c.Store.learned)
	if len(dropped) > 0 {
		c.Body, _ = json.Marshal(body) // it was JSON
	}
	return dropped
}
