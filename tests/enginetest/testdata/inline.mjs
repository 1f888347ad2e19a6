// Applies the program in the working folder to the stack in STACK_DIR.
import { createRequire } from "node:module";
import { resolve } from "node:path";

const entry = resolve("index.js");
const require = createRequire(entry);
const { LocalWorkspace } = require("@pulumi/pulumi/automation");

async function program() {
  delete require.cache[entry];
  return require(entry);
}

const stack = await LocalWorkspace.selectStack(
  { stackName: "test", projectName: "test", program },
  { workDir: process.env.STACK_DIR },
);
await stack.up({ onOutput: console.log });
await stack.preview({ onOutput: console.log, expectNoChanges: true });
