import * as assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import * as harness from "@pulumi/harness";
import { Project } from "@pulumi/harness/platform";
import { ProjectArgs } from "@pulumi/harness/platform/project";
import * as inputs from "@pulumi/harness/types/input";
import { getVersion } from "@pulumi/harness/utilities";
import * as pulumi from "@pulumi/pulumi";

const sent: Record<string, unknown> = {};
const mocked = pulumi.runtime.setMocks({
    newResource: (args) => {
        sent[args.name] = args.inputs;
        return { id: args.id || args.name, state: { name: "Stored", ...args.inputs } };
    },
    call: (args) => ({ ...args.inputs, name: args.token }),
});

const valueOf = <T>(output: pulumi.Output<T>) => new Promise((resolve) => output.apply(resolve));

test("every resource and function of the schema is there", () => {
    const schema = JSON.parse(readFileSync(process.env.SCHEMA!, "utf8"));
    for (const token of Object.keys({ ...schema.resources, ...schema.functions }).filter((t) => t.startsWith("harness:"))) {
        const [, path, member] = token.split(":");
        const name = token in schema.functions ? member[0].toLowerCase() + member.slice(1) : member;
        const module = path.split("/")[0].toLowerCase();
        assert.equal(typeof Reflect.get(module === "index" ? harness : Reflect.get(harness, module), name), "function", token);
    }
});

test("an enum and a string are the same input", async () => {
    await mocked;
    const credentials: inputs.platform.GithubConnectorCredentials = { http: { username: "ci", tokenRef: "token" } };
    const args = { identifier: "github", url: "u", credentials, connectionType: "Repo" };
    const connectionType = harness.platform.GithubConnectorConnectionType.Repo;
    await valueOf(new harness.platform.GithubConnector("string", args).urn);
    await valueOf(new harness.platform.GithubConnector("enum", { ...args, connectionType }).urn);
    assert.deepEqual([sent.string, sent.enum], [args, args]);
});

test("get and functions", async () => {
    await mocked;
    const project = Project.get("existing", "acme/web");
    assert.deepEqual(await valueOf(pulumi.all([project.id, project.name])), ["acme/web", "Stored"]);
    // @ts-expect-error: the types are seen, so the missing identifier is too
    const args: ProjectArgs = { orgId: "acme" };
    const found = harness.platform.getProjectOutput({ identifier: "web", orgId: args.orgId });
    assert.equal(await valueOf(found.apply((result) => result.name)), "harness:platform/getProject:getProject");
});

test("the provider keeps the environment out of state", async () => {
    await mocked;
    const provider = new harness.Provider("explicit");
    assert.equal(typeof provider.terraformConfig, "function");
    await valueOf(provider.urn);
    assert.deepEqual(sent.explicit, {});
});

test("config and the package", () => {
    assert.deepEqual([harness.config.endpoint, harness.config.accountId], ["http://127.0.0.1:1", "from_environment"]);
    const manifest = JSON.parse(readFileSync(require.resolve("@pulumi/harness/package.json"), "utf8"));
    assert.deepEqual([manifest.name, manifest.version, getVersion()], ["@pulumi/harness", process.env.VERSION, process.env.VERSION]);
});
