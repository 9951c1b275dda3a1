"""Renders the dbt macros that Python must follow too, so that each rule is written once."""

import os
from collections.abc import Sequence

from warehouse.paths import project_directory


def render_macro(name: str, *arguments: object, files: Sequence[str] = ()) -> str:
    """`files`, under macros/, hold it and those that it calls. By default, hooks/NAME.sql."""
    from jinja2 import Template

    paths = (project_directory() / "macros" / file for file in files or [f"hooks/{name}.sql"])
    text = "".join(path.read_text(encoding="utf-8") for path in paths)
    return str(getattr(Template(text).make_module({"env_var": os.getenv}), name)(*arguments))
