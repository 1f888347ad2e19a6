"""Applies the program in the working folder to the stack in STACK_DIR."""

import os
import runpy

from pulumi import automation


def program() -> None:
    runpy.run_path("__main__.py")


options = automation.LocalWorkspaceOptions(work_dir=os.environ["STACK_DIR"])
stack = automation.select_stack("test", "test", program, opts=options)
stack.up(on_output=print)
stack.preview(on_output=print, expect_no_changes=True)
