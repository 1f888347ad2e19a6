// Command demo takes examples/delivery through the Pulumi CLI and the plugin, against the emulator. Run it with make demo.
package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/tests/enginetest/sandbox"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if err := run(ctx); err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context) error {
	bin, err := filepath.Abs("bin")
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "harness-demo")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	server, err := emulator.Start(emulator.Options{Strict: true})
	if err != nil {
		return err
	}
	defer server.Close()
	d := demo{ctx: ctx, cli: filepath.Join(bin, "pulumi"), program: filepath.Join(dir, "delivery"), server: server}
	if d.environment, err = sandbox.Environment(dir, filepath.Join(bin, "pulumi-resource-harness"), server); err != nil {
		return err
	}
	if err := os.CopyFS(d.program, os.DirFS("examples/delivery")); err != nil {
		return err
	}
	d.show()
	return d.err
}

// demo skips every step after one has failed.
type demo struct {
	ctx          context.Context
	cli, program string
	environment  []string
	server       *emulator.Server
	err          error
}

func (d *demo) show() {
	d.say("A Harness emulator is listening at %s. No account is used.", d.server.Endpoint())
	d.pulumi("stack", "init", "demo")
	d.pulumi("config", "set", "--secret", "githubToken", "not-a-real-token")

	d.say("1. Create the delivery set-up of examples/delivery.")
	d.pulumi("up", "--yes", "--skip-preview")

	d.say("2. The emulator holds %d objects. A second preview finds nothing to do.", len(d.server.Objects()))
	d.pulumi("preview", "--expect-no-changes")

	d.say("3. Someone renames a project in Harness. A refresh finds the drift, and an update undoes it.")
	if project, found := d.server.Object("project", "acme", "", "web"); found {
		project.Data["name"] = "Renamed by hand"
		d.server.Put(project)
	}
	d.pulumi("refresh", "--yes", "--skip-preview", "--diff")
	d.pulumi("up", "--yes", "--skip-preview")

	d.say("4. Someone makes a project in Harness. An import adopts it, and writes its code.")
	d.server.Put(emulator.Object{
		Kind: "project", Account: emulator.AccountID, Org: "default", ID: "legacy",
		Data: map[string]any{"identifier": "legacy", "orgIdentifier": "default", "name": "Legacy", "color": "#0063F7"},
	})
	d.pulumi("import", "harness:platform/project:Project", "legacy", "default/legacy", "--yes", "--skip-preview", "--protect=false")

	d.say("5. Destroy it all.")
	d.pulumi("destroy", "--yes", "--skip-preview")
	if left := len(d.server.Objects()); d.err == nil && left > 0 {
		d.err = fmt.Errorf("%d objects were left behind", left)
	}
	d.say("The emulator is empty again, and stops now.")
}

func (d *demo) say(format string, args ...any) {
	if d.err == nil {
		fmt.Printf("\n== "+format+"\n", args...)
	}
}

func (d *demo) pulumi(args ...string) {
	if d.err != nil {
		return
	}
	fmt.Println("\n$ pulumi", strings.Join(args, " "))
	command := exec.CommandContext(d.ctx, d.cli, append(args, "--non-interactive")...)
	command.Dir, command.Env, command.Stdout, command.Stderr = d.program, d.environment, os.Stdout, os.Stderr
	// An interrupt, unlike a kill, lets Pulumi stop its plugins.
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
	if err := command.Run(); err != nil {
		d.err = fmt.Errorf("pulumi %s: %w", args[0], err)
	}
}
