package chaos

import (
	"strconv"
	"strings"
	"time"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

// ChaosGuard's REST and GraphQL routes serve the same conditions and rules.

func guardCollection(noun string, required ...string) *kit.Collection {
	return &kit.Collection{
		Family: missingAs500(restFamily(noun+"s"), "mongo: no documents in result"), Kind: "chaos_" + noun,
		Path: manager + "/v3/chaosguard-" + noun + "s", IDField: noun + "Id",
		Required: append(required, "name"),
		Filter:   matchesSearch,
		Reply:    timesInSeconds.Reply,
	}
}

var (
	conditions = guardCollection("condition", "infraType", "faultSpec.faults", "faultSpec.operator")
	rules      = guardCollection("rule", "conditionIds", "timeWindows")
)

func init() {
	rules.Prepare = prepareRule
	conditions.Serve()
	rules.Serve()
	serveGraph(conditions, "Condition", func(r *kit.Record) kit.Doc { return r.Data }, func(items []any) any {
		return kit.Doc{"totalConditions": len(items), "conditions": items}
	})
	serveGraph(rules, "Rule", graphRule, func(items []any) any { return items })
}

// prepareRule works out each window's end or duration from the other.
func prepareRule(c *kit.Call, r, _ *kit.Record) error {
	for _, id := range kit.Items(r.Data, "conditionIds") {
		if id, _ := id.(string); !c.Store.Has(r.Scope.Key(conditions.Kind, id)) {
			return kit.Invalid("the rule names an unknown condition [%s]", id)
		}
	}
	for _, window := range kit.Children(r.Data, "timeWindows") {
		start, end := kit.Int(window, "startTime"), kit.Int(window, "endTime")
		duration, err := time.ParseDuration(kit.Text(window, "duration"))
		switch {
		case err == nil && end == 0:
			window["endTime"] = start + duration.Milliseconds()
		case kit.Text(window, "duration") == "" && end > start:
			window["duration"] = strconv.FormatInt((end-start)/1000, 10) + "s"
		default:
			return kit.Invalid("a time window needs either a duration or an end after its start")
		}
	}
	return nil
}

func graphRule(r *kit.Record) kit.Doc {
	named := []any{}
	for _, id := range kit.Items(r.Data, "conditionIds") {
		named = append(named, kit.Doc{"conditionId": id})
	}
	rule := merged(r.Data, kit.Doc{"conditions": named})
	delete(rule, "conditionIds")
	return rule
}

// serveGraph adds the GraphQL routes of conditions or rules. view shapes one object, and list the reply that holds all.
func serveGraph(col *kit.Collection, name string, view func(*kit.Record) kit.Doc, list func([]any) any) {
	entries := *col
	entries.Reply = func(_ *kit.Call, r *kit.Record) any {
		return kit.Doc{strings.ToLower(name): view(r), "identifiers": r.Identifiers(), "createdAt": r.CreatedAt, "updatedAt": r.UpdatedAt}
	}
	find := func(c *kit.Call) (*kit.Record, error) {
		return c.Find(c.Scope.Key(col.Kind, kit.Text(c.Args, col.IDField)))
	}
	done := kit.Doc{"message": "done", "response": ""}
	for verb, handler := range map[string]kit.Handler{
		"add": func(c *kit.Call) (any, error) {
			_, err := col.Insert(c, graphRequest(c))
			return done, err
		},
		"update": func(c *kit.Call) (any, error) {
			_, err := col.Replace(c, graphRequest(c))
			return done, err
		},
		"get": kit.WithRecord(find, func(c *kit.Call, r *kit.Record) (any, error) {
			return entries.Render(c, r), nil
		}),
		"delete": func(c *kit.Call) (any, error) {
			r, err := find(c)
			if err == nil {
				c.Store.Delete(r.Key)
			}
			return done, err
		},
		"list": func(c *kit.Call) (any, error) { return list(entries.Unpaged(c, nil)), nil },
	} {
		graph.HandleGraphQL(graphPath, verb+name, handler)
	}
}
