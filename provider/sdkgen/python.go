package sdkgen

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/pulumi/pulumi/pkg/v3/codegen/python"
	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
)

var stubVariable = regexp.MustCompile(`(?m)^[a-z]+[A-Z]\w*: `)

func pythonSDK(pkg *schema.Package) (Files, error) {
	var files Files
	files, err := python.GeneratePackage(tool, pkg, nil, nil)
	if err != nil {
		return nil, err
	}
	root := python.PyPack(pkg.Namespace, pkg.Name)
	files[".gitignore"] = []byte("/build/\n/dist/\n/*.egg-info/\n")
	// The stub that Pulumi writes for the settings has them in camel case, which the module itself does not.
	stub := path.Join(root, "config", "__init__.pyi")
	files[stub] = stubVariable.ReplaceAllFunc(files[stub], func(name []byte) []byte {
		return []byte(python.PyName(strings.TrimSuffix(string(name), ": ")) + ": ")
	})
	utilities := path.Join(root, "_utilities.py")
	return files, errors.Join(
		// Finding the installed version and parsing it would cost more than the rest of the import.
		files.replace(utilities, `(?s)def _get_semver_version\(\):.*?\n_version = _get_semver_version\(\)`,
			fmt.Sprintf("_version = SemverVersion.parse(%q)", pkg.Version)),
		files.replace(utilities, `import importlib.metadata\n`, ""),
		files.replace(utilities, `from parver import .*\n`, ""),
		files.replace("pyproject.toml", `"parver[^"]*", `, ""),
		// setuptools has deprecated the licence as a table, and reads it as an expression from version 77.
		files.replace("pyproject.toml", `\[project\.license\]\s+text =`, "license ="),
		files.replace("pyproject.toml", `setuptools>=[\d.]+`, "setuptools>=77"),
		// The packages load their own members lazily, which importlib's LazyLoader would undo.
		files.replace(utilities, `getattr\(lazy_import\(`, "getattr(importlib.import_module("),
		makeLazy(files, root),
	)
}
