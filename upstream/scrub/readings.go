package scrub

import (
	"encoding/json"
	"html"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A text can be escaped in too many ways to list, so it is the message that is unescaped.
var escapings = []struct {
	escape   *regexp.Regexp
	unescape func(string) string
}{
	{regexp.MustCompile(`\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\u\w{4}|\\U\w{8}|\\x\w\w|\\.`), unquote},
	{regexp.MustCompile(`%[[:xdigit:]]{2}`), unescapeURL},
	{regexp.MustCompile(`%[[:xdigit:]]{2}|\+`), unescapeURL},
	{regexp.MustCompile(`&#?\w+;`), html.UnescapeString},
	{regexp.MustCompile(`''`), func(string) string { return "'" }}, // YAML's single quotes
}

// unquote reads one escape of JSON's or Go's.
func unquote(escape string) (text string) {
	if json.Unmarshal([]byte(`"`+escape+`"`), &text) == nil {
		return text
	}
	if text, err := strconv.Unquote(`"` + escape + `"`); err == nil {
		return text
	}
	return escape[1:]
}

func unescapeURL(escape string) string {
	text, _ := url.QueryUnescape(escape) // the patterns match only what is valid
	return text
}

// deepest allows for JSON inside JSON, which a message then quotes.
const deepest = 3

// A reading is a message with some layers of escapes undone.
type reading struct {
	text    string
	origins []int32 // for each byte and the end, its place in the message; nil for the message itself
	depth   int
}

func (r reading) origin(at int) int {
	if r.origins == nil {
		return at
	}
	return int(r.origins[at])
}

func readings(message string) []reading {
	all := []reading{{text: message}}
	for i := 0; i < len(all) && all[i].depth < deepest; i++ {
		for _, escaping := range escapings {
			escapes := escaping.escape.FindAllStringIndex(all[i].text, -1)
			if escapes == nil {
				continue
			}
			next := all[i].unescaped(escapes, escaping.unescape)
			if !slices.ContainsFunc(all, func(known reading) bool { return known.text == next.text }) {
				all = append(all, next)
			}
		}
	}
	return all
}

func (r reading) unescaped(escapes [][]int, unescape func(string) string) reading {
	var text strings.Builder
	origins := make([]int32, 0, len(r.text)+1)
	done := 0
	copyUpTo := func(end int) {
		for text.WriteString(r.text[done:end]); done < end; done++ {
			origins = append(origins, int32(r.origin(done)))
		}
	}
	for _, escape := range escapes {
		copyUpTo(escape[0])
		written, _ := text.WriteString(unescape(r.text[escape[0]:escape[1]]))
		for range written {
			origins = append(origins, int32(r.origin(escape[0])))
		}
		done = escape[1]
	}
	copyUpTo(len(r.text))
	return reading{text.String(), append(origins, int32(r.origin(done))), r.depth + 1}
}
