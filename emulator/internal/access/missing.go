package access

import (
	"net/http"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

// refusingMissing is the family of a route that answers for a missing object as for any bad request.
// In the text, %[1]s is the object's kind and %[2]s its ID.
func refusingMissing(family kit.Family, code, text string) kit.Family {
	family.NotFoundText = text
	return family.WithMissing(http.StatusBadRequest, code)
}

// failingOnMissing is the family of a route that only asserts that its object exists. GenericExceptionMapperV2 hides the cause.
func failingOnMissing(family kit.Family) kit.Family {
	family.NotFoundText = "Something went wrong%.0[1]s"
	return family.WithMissing(http.StatusInternalServerError, "UNKNOWN_ERROR")
}
