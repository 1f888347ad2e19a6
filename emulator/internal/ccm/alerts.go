package ccm

import (
	"cmp"
	"strconv"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

var alerts = &kit.Collection{
	Family: lightwing, Kind: "autostopping_alert", IDField: "id", NewID: kit.UUID,
	Routes:   kit.Routes{Read: "GET" + lw + "/alerts/{id}"},
	Required: []string{"name", "entity_type", "recipients", "events", "associated_entities"},
	Reply:    dated,
}

func init() {
	alerts.Serve()
	lightwing.Handle("POST"+lw+"/alerts", func(c *kit.Call) (any, error) {
		reply, err := alerts.Create(c)
		alert, _ := reply.(kit.Doc)
		return alert["id"], err
	})
	lightwing.Handle("PUT"+lw+"/alerts", saying("alert updated", alerts.Update))
	lightwing.Handle("DELETE"+lw+"/alerts/{id}", saying("alert deleted", alerts.Delete))
	lightwing.Handle("POST"+lw+"/alerts/list", func(c *kit.Call) (any, error) {
		search, err := c.JSON()
		found, limit := all(c, alerts, nil), cmp.Or(count(search, "limit"), defaultLimit)
		return kit.Doc{
			"records": window(found, max(count(search, "page")-1, 0)*limit, limit),
			"total":   len(found), "pages": (len(found) + limit - 1) / limit,
		}, err
	})
}

func saying(message string, handler kit.Handler) kit.Handler {
	return func(c *kit.Call) (any, error) {
		_, err := handler(c)
		return kit.Doc{"message": message}, err
	}
}

// defaultLimit is the size of a page where a search's body gives none.
const defaultLimit = 10

func count(search kit.Doc, name string) int {
	number, _ := strconv.ParseUint(kit.Text(search, name), 10, 31)
	return int(number)
}

func window(items []any, offset, limit int) []any {
	return items[min(offset, len(items)):min(offset+limit, len(items))]
}
