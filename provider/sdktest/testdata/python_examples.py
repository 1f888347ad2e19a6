"""Runs each program in examples/ under Pulumi's mocks."""

import runpy
import sys
import traceback
import warnings
from pathlib import Path

import pulumi

created: list[str] = []


class Mocks(pulumi.runtime.Mocks):
    def new_resource(self, args):
        created.append(args.name)
        return args.name, args.inputs

    def call(self, args):
        raise AssertionError(f"an example called {args.token}")


@pulumi.runtime.test
def run(example, declared):
    declared += [value for value in runpy.run_path(str(example)).values() if isinstance(value, pulumi.Resource)]


warnings.filterwarnings("error", "invalid escape sequence")
pulumi.runtime.set_mocks(Mocks(), preview=False)
failed = False
for example in sorted(Path("examples").glob("*.py")):
    created.clear()
    declared: list[pulumi.Resource] = []
    try:
        run(example, declared)
        assert 0 < len(declared) == len(created), f"declared {len(declared)} resources and created {created}"
    except Exception:
        print(example, traceback.format_exc(), sep="\n")
        failed = True
sys.exit(failed)
