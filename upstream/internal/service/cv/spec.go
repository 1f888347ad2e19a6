package cv

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// spec declares a JSON object whose keys depend on a sibling `type`. All of it is sent, so new types and keys need no release.
func spec(name, doc string) *Field {
	return String(name, doc+" It is a JSON object, with keys in camel case.").Always().Via(specJSON{}).
		Same(func(a, b string) bool { return canonicalSpec(a) == canonicalSpec(b) }).
		Check(func(value any, _ Doc) error {
			parsed, err := parseSpec(tree.Text(value, ""))
			if err != nil {
				return Warning("cannot be applied: " + err.Error())
			}
			for _, key := range slices.Sorted(maps.Keys(parsed)) {
				if strings.Contains(key, "_") {
					return Warning(fmt.Sprintf("has the key %q, which Harness does not know: its keys are in camel case", key))
				}
			}
			return nil
		})
}

// unparsedSpec stands in a document for text that is no JSON object. The official provider let such text pass, so a
// working program may have it: a read keeps it, and only a write refuses it.
type unparsedSpec struct {
	text string
	why  error
}

type specJSON struct{}

func (specJSON) Encode(value any) (any, error) {
	parsed, err := parseSpec(tree.Text(value, ""))
	if err != nil {
		return unparsedSpec{tree.Text(value, ""), err}, nil
	}
	return parsed, nil
}

func parseSpec(text string) (Doc, error) {
	value, err := tree.ParseJSON(cmp.Or(strings.TrimSpace(strings.TrimPrefix(text, "\ufeff")), "{}"))
	if err != nil {
		return nil, fmt.Errorf("it is not valid JSON: %w", err)
	}
	parsed, isObject := value.(Doc)
	if !isObject {
		return nil, errors.New("it is not a JSON object")
	}
	// The official provider takes these switches only as text, so programs spell them that way.
	for _, query := range tree.Objects(parsed, "queryDefinitions") {
		for _, key := range []string{"liveMonitoringEnabled", "continuousVerificationEnabled", "sliEnabled"} {
			if on, err := strconv.ParseBool(tree.Text(query, key)); err == nil {
				query[key] = on
			}
		}
	}
	return parsed, nil
}

func (specJSON) Decode(raw any) (any, error) {
	if unparsed, is := raw.(unparsedSpec); is {
		return unparsed.text, nil
	} else if tree.IsZero(raw) {
		return "", nil
	}
	text, err := json.Marshal(raw)
	return string(text), err
}

// canonicalSpec gives all spellings of a spec one text. Text that is no spec stays as it is.
func canonicalSpec(text string) string {
	parsed, err := parseSpec(text)
	if err != nil {
		return text
	}
	compact, _ := json.Marshal(parsed)
	return string(compact)
}

// specSet makes a set of blocks in which another spelling of a spec is not another item.
func specSet(blocks *Field, specName string) *Field {
	return blocks.Set().Tune(func(s *schema.Schema) {
		s.Set = func(item any) int {
			block := tree.Clone(tree.Object(item))
			block[specName] = canonicalSpec(tree.Text(block, specName))
			return schema.HashString(fmt.Sprint(block))
		}
	})
}

// agrees reports whether nothing that the server holds contradicts what was written.
// The server adds defaults, leaves out keys that it does not know or that are secret, and reorders lists.
func agrees(written, held any) bool {
	if held == nil || written == nil {
		return true
	}
	switch written := written.(type) {
	case unparsedSpec:
		return true
	case Doc:
		for key, value := range written {
			if !agrees(value, tree.Object(held)[key]) {
				return false
			}
		}
		return true
	case []any:
		heldItems, _ := held.([]any)
		// Only objects, such as a metric pack's thresholds, are the server's to add. One more recipient is a change.
		if len(heldItems) > len(written) && len(tree.Objects(heldItems, "")) == 0 {
			return false
		}
		return !slices.ContainsFunc(written, func(item any) bool {
			return !slices.ContainsFunc(heldItems, func(heldItem any) bool { return agrees(item, heldItem) })
		})
	}
	ours, theirs := tree.Text(written, ""), tree.Text(held, "")
	ourNumber, ourErr := strconv.ParseFloat(ours, 64)
	theirNumber, theirErr := strconv.ParseFloat(theirs, 64)
	return ours == theirs || ourErr == nil && theirErr == nil && ourNumber == theirNumber
}
