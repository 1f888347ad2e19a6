package sdkgen

import (
	"encoding/json"
	"path"
	"strconv"
	"strings"

	"github.com/pulumi/pulumi/pkg/v3/codegen/nodejs"
	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
)

// nodeSDK makes the folder itself a package, which npm compiles into bin/ when it packs or installs it.
func nodeSDK(pkg *schema.Package) (Files, error) {
	var files Files
	files, err := nodejs.GeneratePackage(tool, pkg, nil, nil, false, nil)
	if err != nil {
		return nil, err
	}
	var manifest map[string]any
	if err := json.Unmarshal(files["package.json"], &manifest); err != nil {
		return nil, err
	}
	manifest["main"] = "bin/index.js"
	manifest["files"] = []string{"bin"}
	manifest["scripts"] = map[string]string{
		"build": "tsc --sourceMap false --declarationMap false",
		// npm installs no dependencies for a folder that it packs or links.
		"prepare": "npm install --silent --include=dev --ignore-scripts --no-package-lock --no-audit && npm run --silent build",
	}
	// Programs import "@pulumi/harness/platform" and "@pulumi/harness/types/input" too.
	exports := map[string]string{"./package.json": "./package.json", "./*": "./bin/*.js", "./*.js": "./bin/*.js"}
	for name := range files {
		if path.Base(name) == "index.ts" {
			exports[strings.TrimSuffix("./"+name, "/index.ts")] = "./" + path.Join("bin", path.Dir(name), "index.js")
		}
	}
	manifest["exports"] = exports
	manifest["typesVersions"] = map[string]any{"*": map[string][]string{"*": {"bin/*", "*"}}}

	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "    ")
	if err := encoder.Encode(manifest); err != nil {
		return nil, err
	}
	files["package.json"] = []byte(text.String())
	files[".gitignore"] = []byte("/bin/\n/node_modules/\n/*.tgz\n")
	return files, files.replace("utilities.ts", `require\('./package.json'\).version`, strconv.Quote(pkg.Version.String()))
}
