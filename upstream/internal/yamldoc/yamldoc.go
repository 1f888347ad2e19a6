// Package yamldoc reads the YAML that users hand to Harness, to check it and to compare it by meaning.
package yamldoc

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

const (
	maxBytes = 16 << 20
	maxDepth = 200
	// maxAliasNodes is how many values aliases may add to a document.
	maxAliasNodes = 1_000_000
)

// Scalar keeps a value's spelling beside its type: Harness reads 1.10 and 1.1 as different labels.
type Scalar struct{ Tag, Text string }

func (s Scalar) String() string { return s.Text }

// Parse returns the non-empty documents of text, as trees of maps, lists and Scalars.
func Parse(text string) ([]any, error) {
	if len(text) > maxBytes {
		return nil, fmt.Errorf("it is larger than the limit of %d MiB", maxBytes>>20)
	}
	var documents []any
	walk := walker{}
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var root yaml.Node
		if err := decoder.Decode(&root); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, withLine(err)
		}
		document, err := walk.value(root.Content[0], 0, false)
		if err != nil {
			return nil, err
		}
		if document != nil {
			documents = append(documents, document)
		}
	}
}

// withLine words the library's error. Its line is where the broken construct begins, and is left out if that is the first.
func withLine(err error) error {
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	if strings.HasSuffix(message, "cannot start any token") {
		message += ", such as a tab in the indentation or a Markdown fence"
	}
	switch {
	case strings.HasPrefix(message, "line "):
		return errors.New("near " + message)
	case strings.Contains(message, "anchor") || strings.Contains(message, "control") || strings.Contains(message, "UTF"):
		return errors.New(message)
	}
	return errors.New("near line 1: " + message)
}

// Same reports whether two texts hold the same documents.
func Same(a, b string) bool {
	if a == b {
		return true
	}
	left, leftErr := Parse(a)
	right, rightErr := Parse(b)
	return leftErr == nil && rightErr == nil && reflect.DeepEqual(left, right)
}

// walker counts what aliases have added.
type walker struct{ aliasNodes, aliasBytes int }

func (w *walker) value(node *yaml.Node, depth int, aliased bool) (any, error) {
	if depth > maxDepth {
		return nil, fmt.Errorf("line %d: it is nested deeper than the limit of %d levels", node.Line, maxDepth)
	}
	if aliased {
		w.aliasNodes++
		w.aliasBytes += len(node.Value)
		if w.aliasNodes > maxAliasNodes || w.aliasBytes > maxBytes {
			return nil, fmt.Errorf("line %d: its aliases expand to more than the limit of %d values or %d MiB",
				node.Line, maxAliasNodes, maxBytes>>20)
		}
	}
	switch node.Kind {
	case yaml.AliasNode:
		return w.value(node.Alias, depth, true)
	case yaml.ScalarNode:
		return scalar(node), nil
	}
	items := make([]any, len(node.Content))
	for i, child := range node.Content {
		var err error
		if items[i], err = w.value(child, depth+1, aliased); err != nil {
			return nil, err
		}
	}
	if node.Kind == yaml.SequenceNode {
		return items, nil
	}
	mapping := make(map[string]any, len(items)/2)
	for pair := range slices.Chunk(items, 2) {
		mapping[fmt.Sprint(pair[0])] = pair[1]
	}
	return mapping, nil
}

func scalar(node *yaml.Node) any {
	switch tag, lower := node.ShortTag(), strings.ToLower(node.Value); {
	case tag == "!!null":
		return nil
	case tag == "!!bool":
		return Scalar{tag, lower}
	case node.Style == 0 && slices.Contains([]string{"yes", "no", "on", "off"}, lower):
		// Harness reads YAML 1.1, where these are booleans unless they are quoted.
		return Scalar{"!!bool", node.Value}
	case tag == "!!timestamp":
		return Scalar{"!!str", node.Value}
	default:
		return Scalar{tag, node.Value}
	}
}
