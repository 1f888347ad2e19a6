package ccm

import (
	"cmp"
	"net/http"
	"strconv"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

var alerts = &kit.Collection{
	Family: lightwing, Kind: "autostopping_alert", IDField: "id", NewID: kit.UUID,
	Routes:   kit.Routes{Read: "GET" + lw + "/alerts/{id}"},
	Required: []string{"name", "entity_type", "recipients", "events", "associated_entities"},
	Reply:    kit.CreatedAtAsDate.Reply,
}

func init() {
	alerts.Serve()
	lightwing.Handle("POST"+lw+"/alerts", func(c *kit.Call) (any, error) {
		reply, err := alerts.Create(c)
		alert, _ := reply.(kit.Doc)
		return alert["id"], err
	})
	lightwing.Handle("PUT"+lw+"/alerts", kit.ReplyWith(http.StatusOK, kit.Doc{"message": "alert updated"}, alerts.Update))
	lightwing.Handle("DELETE"+lw+"/alerts/{id}", kit.ReplyWith(http.StatusOK, kit.Doc{"message": "alert deleted"}, alerts.Delete))
	lightwing.Handle("POST"+lw+"/alerts/list", func(c *kit.Call) (any, error) {
		search, err := c.JSON()
		found, limit := alerts.Unpaged(c, nil), cmp.Or(pagingNumber(search, "limit"), defaultLimit)
		return kit.Doc{
			"records": pageOf(found, max(pagingNumber(search, "page")-1, 0)*limit, limit),
			"total":   len(found), "pages": (len(found) + limit - 1) / limit,
		}, err
	})
}

// defaultLimit is the size of a page where a search's body gives none.
const defaultLimit = 10

func pagingNumber(search kit.Doc, name string) int {
	number, _ := strconv.ParseUint(kit.Text(search, name), 10, 31)
	return int(number)
}

func pageOf(items []any, offset, limit int) []any {
	return items[min(offset, len(items)):min(offset+limit, len(items))]
}
