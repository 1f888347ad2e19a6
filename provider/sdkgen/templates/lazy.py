"""Lets a package import each of its modules when one of the module's names is first used."""

import importlib
import sys
import types
from typing import Any


def attach(package_name: str, exports: dict[str, list[str]]) -> None:
    """Makes the package offer the names in `exports`, which lists them by the module that defines them."""
    homes = {name: module for module, names in exports.items() for name in names}
    submodules = {module for module in exports if "." not in module}

    class LazyPackage(types.ModuleType):
        def __getattr__(self, name: str) -> Any:
            if name in homes:
                value = getattr(importlib.import_module(f"{package_name}.{homes[name]}"), name)
            elif name in submodules:
                value = importlib.import_module(f"{package_name}.{name}")
            else:
                raise AttributeError(f"module {package_name!r} has no attribute {name!r}")
            vars(self)[name] = value
            return value

        def __setattr__(self, name: str, value: Any) -> None:
            # Importing the module get_project would otherwise hide the function get_project.
            if not (name in homes and isinstance(value, types.ModuleType)):
                super().__setattr__(name, value)

        def __dir__(self) -> list[str]:
            return sorted({*vars(self), *homes, *submodules})

    package = sys.modules[package_name]
    vars(package)["__all__"] = sorted({*homes, *(name for name in submodules if not name.startswith("_"))})
    package.__class__ = LazyPackage
