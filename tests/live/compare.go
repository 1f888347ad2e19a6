package main

import (
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
)

// origins tells of each value in a trial whether the program sent it before the server gave it.
type origins map[any]bool

// token tells one text from another by itself, but one number or boolean only with its key.
func token(path string, value any) any {
	if _, isText := value.(string); isText {
		return value
	}
	return [2]any{path[strings.LastIndex(path, ".")+1:], value}
}

func originsOf(exchanges []exchange) origins {
	o := origins{}
	see := func(document leaves, sent bool) {
		for path, values := range document {
			for _, value := range values {
				if _, seen := o[token(path, value)]; !seen {
					o[token(path, value)] = sent
				}
			}
		}
	}
	for _, e := range exchanges {
		see(leaves{"": anys(slices.Concat(slices.Collect(maps.Values(e.query))...))}, true)
		see(e.request, true)
		see(e.reply, false)
	}
	return o
}

var operation = regexp.MustCompile(`\{\s*(\w+)`)

// route names a request without the IDs in its path.
func route(e exchange, ids map[any]bool) string {
	parts := strings.Split(strings.TrimPrefix(e.path, "/gateway"), "/")
	for i, part := range parts {
		if ids[part] {
			parts[i] = "*"
		}
	}
	name := e.method + " " + strings.Join(parts, "/")
	if match := operation.FindStringSubmatch(fmt.Sprint(e.request[".query"])); match != nil {
		name += " (" + match[1] + ")"
	}
	return name
}

var idPath = regexp.MustCompile(`(?i)(id|identifier|identity|name|key)$`)

// compare lists where the last reply to each request of each step differs.
func compare(emulated, live []exchange) (differences []string) {
	ids := map[any]bool{}
	for _, e := range slices.Concat(emulated, live) {
		for path, values := range e.reply {
			for _, value := range values {
				ids[fmt.Sprint(value)] = ids[fmt.Sprint(value)] || idPath.MatchString(path)
			}
		}
	}
	last := func(exchanges []exchange) map[[2]string]exchange {
		found := map[[2]string]exchange{}
		for _, e := range exchanges {
			name := route(e, ids)
			if len(organizationsOf(e)) == 0 && e.method == http.MethodGet && !strings.Contains(name, "*") {
				e.reply = leaves{".code": e.reply[".code"]} // a list of the whole account holds other people's objects
			}
			if e.status != http.StatusTooManyRequests && !e.refused {
				found[[2]string{e.step, name}] = e
			}
		}
		return found
	}
	here, there := originsOf(emulated), originsOf(live)
	// What only one of the two was sent is a time, or drawn at random.
	sent := func(path string, value any) bool { return here[token(path, value)] && there[token(path, value)] }
	answers := last(live)
	for key, ours := range last(emulated) {
		if theirs, asked := answers[key]; asked {
			for _, difference := range compareReplies(ours, theirs, sent) {
				differences = append(differences, key[1]+": "+difference)
			}
		}
	}
	return differences
}

func verdict(e exchange) string {
	if e.status < http.StatusBadRequest || len(e.reply[".code"]) == 0 {
		return fmt.Sprint(e.status)
	}
	return fmt.Sprint(e.status, " ", e.reply[".code"][0])
}

func compareReplies(ours, theirs exchange, sent func(path string, value any) bool) []string {
	if verdict(ours) != verdict(theirs) {
		return []string{fmt.Sprintf("Harness answers %s, the emulator %s", verdict(theirs), verdict(ours))}
	}
	return slices.Concat(
		beyond("Harness", theirs.reply, "the emulator", ours.reply, sent), beyond("the emulator", ours.reply, "Harness", theirs.reply, sent))
}

// harmless matches the values that can be shown though we did not send them: flags, small numbers and enumerations.
var harmless = regexp.MustCompile(`^\[(true|false|\d{1,6}|[A-Z_]+)\]$`)

// beyond lists the keys, and the values of the program's, that one reply has and the other lacks.
func beyond(name string, reply leaves, otherName string, other leaves, sent func(path string, value any) bool) (found []string) {
	for path, values := range reply {
		others, shared := other[path]
		_, sharesParent := other[path[:max(0, strings.LastIndexAny(path, ".["))]]
		lacked := slices.IndexFunc(values, func(value any) bool { return sent(path, value) && !slices.Contains(others, value) })
		switch {
		case !shared && path == "":
			found = append(found, "only "+name+" has a body")
		case !shared && sharesParent:
			found = append(found, strings.TrimSpace(fmt.Sprintf("only %s has %s %s", name, path, harmless.FindString(fmt.Sprint(values)))))
		case shared && lacked >= 0:
			instead := "something else" // a list may hold objects that are not ours
			if len(others) == 1 && !strings.Contains(path, "[]") {
				instead = fmt.Sprintf("%#v", others[0])
			}
			found = append(found, fmt.Sprintf("at %s, %s has %#v as it was sent, and %s %s", path, name, values[lacked], otherName, instead))
		}
	}
	return found
}
