// Package pattern handles the templates in which routes, IDs and import forms are declared.
// {name} stands for a value, and [...] is left out when a value directly inside it is empty.
package pattern

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Forms lists the templates without brackets that a template stands for, the shortest first.
func Forms(template string) []string {
	before, inside, after, found := cutGroup(template)
	if !found {
		return []string{template}
	}
	forms := Forms(before + after)
	for _, inner := range Forms(inside) {
		forms = append(forms, Forms(before+inner+after)...)
	}
	return forms
}

// cutGroup splits a template around its first outermost pair of brackets.
func cutGroup(template string) (before, inside, after string, found bool) {
	start, depth := strings.IndexByte(template, '['), 0
	for i := start; start >= 0 && i < len(template); i++ {
		switch template[i] {
		case '[':
			depth++
		case ']':
			if depth--; depth == 0 {
				return template[:start], template[start+1 : i], template[i+1:], true
			}
		}
	}
	return template, "", "", false
}

// split returns a form's literal texts and the names between them.
func split(form string) (literals, names []string) {
	for {
		literal, rest, found := strings.Cut(form, "{")
		literals = append(literals, literal)
		if !found {
			return literals, names
		}
		var name string
		name, form, _ = strings.Cut(rest, "}")
		names = append(names, name)
	}
}

// Names lists a template's placeholders.
func Names(template string) []string {
	_, names := split(template)
	return names
}

// Expand fills in the fullest form of a template for which value gives every placeholder.
func Expand(template string, value func(name string) string) (string, error) {
	var missing string
	for _, form := range slices.Backward(Forms(template)) {
		literals, names := split(form)
		text := literals[0]
		missing = ""
		for i, name := range names {
			filled := value(name)
			if filled == "" {
				missing = name
			}
			text += filled + literals[i+1]
		}
		if missing == "" {
			return text, nil
		}
	}
	return "", fmt.Errorf("`%s` is not set", missing)
}

// Match reads the values out of text. A value holds no slash, unless its name ends in "...",
// and is not empty, unless mayBeEmpty names it. Where several forms fit, the one with the most literal text wins.
func Match(template, text string, mayBeEmpty ...string) (map[string]string, bool) {
	var best map[string]string
	bestScore := -1
	for _, form := range Forms(template) {
		literals, names := split(form)
		expression := "(?s)^" + regexp.QuoteMeta(literals[0])
		for i, name := range names {
			group := "([^/]+?)"
			if strings.HasSuffix(name, "...") {
				group = "(.+?)"
			} else if slices.Contains(mayBeEmpty, name) {
				group = "([^/]*?)"
			}
			expression += group + regexp.QuoteMeta(literals[i+1])
		}
		found := regexp.MustCompile(expression + "$").FindStringSubmatch(text)
		if score := len(strings.Join(literals, "")); found != nil && score > bestScore {
			best, bestScore = map[string]string{}, score
			for i, name := range names {
				best[strings.TrimSuffix(name, "...")] = found[i+1]
			}
		}
	}
	return best, best != nil
}
