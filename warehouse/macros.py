"""Renders the dbt macros that Python must follow too, so that each rule is written once."""

import os

from warehouse.paths import project_directory


def render_macro(name: str, *arguments: object) -> str:
    from jinja2 import Template

    text = (project_directory() / "macros" / "hooks" / f"{name}.sql").read_text(encoding="utf-8")
    return str(getattr(Template(text).make_module({"env_var": os.getenv}), name)(*arguments))
