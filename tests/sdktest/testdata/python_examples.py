"""Runs each program in examples/ under Pulumi's mocks."""

import runpy
import unittest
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


class Examples(unittest.TestCase):
    def test_each_creates_what_it_declares(self):
        warnings.filterwarnings("error", "invalid escape sequence")
        pulumi.runtime.set_mocks(Mocks(), preview=False)
        for example in sorted(Path("examples").glob("*.py")):
            with self.subTest(example.stem):
                created.clear()
                declared: list[pulumi.Resource] = []
                run(example, declared)
                self.assertTrue(declared)
                self.assertEqual(len(created), len(declared))


if __name__ == "__main__":
    unittest.main()
