package official

import (
	"encoding/base64"
	"encoding/json"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"

	hcty "github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// Blanking shorter text would garble every message, and give the text away by where the blanks fall.
const shortestSecret = 4

// secrets are all the secret values that a release has been given: a crash may print another resource's.
type secrets struct {
	mu sync.Mutex
	// spellings is sorted longest first, so that a secret inside another does not leave the rest of that one.
	spellings []string
}

func (s *secrets) add(secret string) {
	if len(secret) < shortestSecret {
		return
	}
	inJSON, _ := json.Marshal(secret)
	unquote := func(quoted string) string { return quoted[1 : len(quoted)-1] }
	spellings := append(strings.Split(secret, "\n"), secret, unquote(string(inJSON)), unquote(strconv.Quote(secret)),
		url.QueryEscape(secret), base64.StdEncoding.EncodeToString([]byte(secret)))
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, text := range spellings {
		text = strings.TrimSpace(text)
		if at, known := slices.BinarySearchFunc(s.spellings, text, longestFirst); !known && len(text) >= shortestSecret {
			s.spellings = slices.Insert(s.spellings, at, text)
		}
	}
}

func longestFirst(a, b string) int {
	if len(a) != len(b) {
		return len(b) - len(a)
	}
	return strings.Compare(a, b)
}

// collect adds what fields mark as secret in object.
func (s *secrets) collect(fields map[string]*schema.Schema, object hcty.Value) {
	for name, field := range fields {
		value := attribute(object, name)
		if field.Sensitive || field.WriteOnly {
			_ = hcty.Walk(value, func(_ hcty.Path, v hcty.Value) (bool, error) {
				if present(v) && v.Type() == hcty.String {
					s.add(v.AsString())
				}
				return true, nil
			})
		} else if block, ok := field.Elem.(*schema.Resource); ok {
			for _, item := range items(value) {
				s.collect(block.SchemaMap(), item)
			}
		}
	}
}

func (s *secrets) scrub(text string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, spelling := range s.spellings {
		text = strings.ReplaceAll(text, spelling, "[secret]")
	}
	return text
}
