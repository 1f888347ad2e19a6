// Package patches holds what the followed official release has beyond upstream/. `make upgrade` writes patches.json.
package patches

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"sync"
)

//go:embed patches.json
var embedded []byte

// Embedded returns the patches that were compiled in.
var Embedded = sync.OnceValue(func() (set Set) {
	if err := json.Unmarshal(embedded, &set); err != nil {
		panic(fmt.Errorf("patches/patches.json: %w", err))
	}
	return set
})

// Set holds patches by Terraform name.
type Set struct {
	Resources   map[string]Patch `json:"resources,omitempty"`
	DataSources map[string]Patch `json:"dataSources,omitempty"`
}

// Patch is a whole resource or data source, or the attributes to add to or relax in one of upstream's.
type Patch struct {
	// Token is the Pulumi token of a whole one. Once written, it outranks the token rule.
	Token      string     `json:"token,omitempty"`
	Attributes Attributes `json:"attributes"`
}

// Attributes are keyed by path: names joined by dots.
type Attributes map[string]Attribute

// Attribute is written as its type and flags, such as "list(block) optional max=1".
type Attribute struct {
	// Type is string, bool, int or number, or list(T), set(T) or map(T), where T may also be block.
	Type                                               string
	Required, Optional, Computed, Sensitive, WriteOnly bool
	MaxItems                                           int
}

// IsInput reports whether a program may set it.
func (a Attribute) IsInput() bool { return a.Required || a.Optional }

// IsBlock reports whether it has attributes of its own.
func (a Attribute) IsBlock() bool { return strings.HasSuffix(a.Type, "(block)") }

type flag struct {
	name string
	set  *bool
}

func (a *Attribute) flags() []flag {
	return []flag{
		{"required", &a.Required}, {"optional", &a.Optional}, {"computed", &a.Computed},
		{"sensitive", &a.Sensitive}, {"write-only", &a.WriteOnly},
	}
}

func (a Attribute) String() string {
	text := a.Type
	for _, f := range a.flags() {
		if *f.set {
			text += " " + f.name
		}
	}
	if a.MaxItems > 0 {
		text += " max=" + strconv.Itoa(a.MaxItems)
	}
	return text
}

// MarshalText writes the form that Attribute describes.
func (a Attribute) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// UnmarshalText reads exactly what MarshalText writes.
func (a *Attribute) UnmarshalText(text []byte) error {
	*a = Attribute{}
	a.Type, _, _ = strings.Cut(string(text), " ")
	for _, f := range a.flags() {
		*f.set = strings.Contains(string(text), " "+f.name)
	}
	_, limit, _ := strings.Cut(string(text), " max=")
	a.MaxItems, _ = strconv.Atoi(limit)
	if a.String() != string(text) {
		return fmt.Errorf("%q is not an attribute's type and flags", text)
	}
	return nil
}
