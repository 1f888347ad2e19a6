package server

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
	"github.com/pulumi/pulumi/sdk/v3/go/common/diag"

	"github.com/pulumi/pulumi-harness/provider/version"
	"github.com/pulumi/pulumi-harness/upstream/scrub"
)

// showProgress puts a message beside the resource in Pulumi's progress display.
func showProgress(ctx context.Context, message string) {
	op := operationOf(ctx)
	if host := op.server.host; host != nil {
		_ = host.LogStatus(ctx, diag.Info, op.urn, op.reword(scrub.Message(ctx, message))) // a lost status line harms nothing
	}
}

// showWarning shows a warning once, although the engine checks a resource twice when it replaces it.
func showWarning(ctx context.Context, message string) {
	op := operationOf(ctx)
	if _, shown := op.server.warned.LoadOrStore([2]string{string(op.urn), message}, true); shown {
		return
	}
	host, message := op.server.host, op.reword(scrub.Message(ctx, message))
	if host == nil || host.Log(context.WithoutCancel(ctx), diag.Warning, op.urn, message) != nil {
		fmt.Fprintln(os.Stderr, "warning:", message)
	}
}

// importCommand has NAME for the resource's name, which reword fills in.
func importCommand(typeName, id string) string {
	token, _ := resourceToken(typeName) // the plugin does not start with an unmapped resource
	return fmt.Sprintf("pulumi import %s NAME %s", token, shellWord(id))
}

var plainWord = regexp.MustCompile(`^[\w./:@+-]+$`)

func shellWord(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

var quotedPath = regexp.MustCompile("`[a-z][a-z0-9_.]*`")

// reword puts a message of upstream's into Pulumi's terms: `org_id` becomes `orgId`, and `max_retries` becomes
// `harness:maxRetries`. Quoted words that name no attribute or setting stay.
func (op *operation) reword(message string) string {
	message = quotedPath.ReplaceAllStringFunc(message, func(quoted string) string {
		path := strings.Trim(quoted, "`")
		if op.entity != nil {
			if spelled, found := spell(strings.Split(path, "."), op.entity.schema, op.entity.fields); found {
				return "`" + spelled + "`"
			}
		}
		if _, isSetting := op.server.info.P.Schema().GetOk(path); isSetting {
			return "`" + version.Name + ":" + camelCase(path) + "`"
		}
		return quoted
	})
	if op.urn.IsValid() {
		command := fmt.Sprintf("pulumi import %s ", op.urn.Type())
		message = strings.ReplaceAll(message, command+"NAME ", command+shellWord(op.urn.Name())+" ")
	}
	return message
}

// spell returns the Pulumi spelling of a path of attributes that starts in this block or, failing that, in one below.
func spell(path []string, attributes shim.SchemaMap, fields map[string]*tfbridge.SchemaInfo) (string, bool) {
	within := func(name string, path []string) (string, bool) {
		block, isBlock := attributes.Get(name).Elem().(shim.Resource)
		if !isBlock {
			return "", false
		}
		if field := fields[name]; field != nil && field.Elem != nil {
			return spell(path, block.Schema(), field.Elem.Fields)
		}
		return spell(path, block.Schema(), nil)
	}
	if _, has := attributes.GetOk(path[0]); has {
		first, rest := tfbridge.TerraformToPulumiNameV2(path[0], attributes, fields), path[1:]
		if len(rest) > 0 && strings.Trim(rest[0], "0123456789") == "" {
			if !tfbridge.IsMaxItemsOne(attributes.Get(path[0]), fields[path[0]]) {
				first += "[" + rest[0] + "]"
			}
			rest = rest[1:]
		}
		if len(rest) == 0 {
			return first, true
		}
		if spelled, found := within(path[0], rest); found {
			return first + "." + spelled, true
		}
	}
	for name := range attributes.Range {
		if spelled, found := within(name, path); found {
			return spelled, true
		}
	}
	return "", false
}
