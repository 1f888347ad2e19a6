package cd

import "github.com/pulumi/pulumi-harness/emulator/internal/kit"

// refusingMissing is a delete that calls a missing object an invalid request, where a read says "not found"
// (ServiceEntityServiceImpl, and its like for infrastructures, environment groups, overrides and files).
func refusingMissing(col *kit.Collection, remove kit.Handler) kit.Handler {
	return func(c *kit.Call) (any, error) {
		if key := col.Key(c); !c.Store.Has(key) {
			return nil, kit.Invalid("there is no %s [%s] to delete", key.Kind, key.ID)
		}
		return remove(c)
	}
}

// checkUnchanged refuses another value at any of the paths. One that either side lacks is no change.
func checkUnchanged(before, after kit.Doc, paths ...string) error {
	if path := firstConflict(before, after, paths); path != "" {
		return kit.Invalid("%s cannot change from [%s] to [%s]", path, kit.Text(before, path), kit.Text(after, path))
	}
	return nil
}

// checkAgreement refuses a request that contradicts its YAML in any of the fields.
func checkAgreement(request, stated kit.Doc, fields ...string) error {
	if field := firstConflict(request, stated, fields); field != "" {
		return kit.Invalid("%s is [%s] in the YAML but [%s] in the request", field, kit.Text(stated, field), kit.Text(request, field))
	}
	return nil
}

func firstConflict(a, b kit.Doc, paths []string) string {
	for _, path := range paths {
		if left, right := kit.Text(a, path), kit.Text(b, path); left != "" && right != "" && left != right {
			return path
		}
	}
	return ""
}
