package sdkgen

import (
	"errors"
	"fmt"
	"path"

	"github.com/pulumi/pulumi/pkg/v3/codegen/python"
	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
)

func pythonSDK(pkg *schema.Package) (Files, error) {
	var files Files
	files, err := python.GeneratePackage(tool, pkg, nil, nil)
	if err != nil {
		return nil, err
	}
	root := python.PyPack(pkg.Namespace, pkg.Name)
	files[".gitignore"] = []byte("/build/\n/dist/\n/*.egg-info/\n")
	utilities := path.Join(root, "_utilities.py")
	return files, errors.Join(
		// Finding the installed version and parsing it would cost more than the rest of the import.
		files.replace(utilities, `(?s)def _get_semver_version\(\):.*?\n_version = _get_semver_version\(\)`,
			fmt.Sprintf("_version = SemverVersion.parse(%q)", pkg.Version)),
		files.replace(utilities, `import importlib.metadata\n`, ""),
		files.replace(utilities, `from parver import .*\n`, ""),
		files.replace("pyproject.toml", `"parver[^"]*", `, ""),
		// The packages load their own members lazily, which importlib's LazyLoader would undo.
		files.replace(utilities, `getattr\(lazy_import\(`, "getattr(importlib.import_module("),
		makeLazy(files, root),
	)
}
