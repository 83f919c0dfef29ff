"""Write api.md from the signatures and docstrings: python docs/make_api.py"""

import inspect
import re
import textwrap
from functools import cached_property
from pathlib import Path

import kschart as kc
from kschart import Result
from kschart.parameters import PARAMETERS


def call(name, function):
    signature = inspect.signature(function)
    bare = [
        each.replace(annotation=each.empty)
        for each in signature.parameters.values()
        if each.name != "self"
    ]
    return f"{name}{signature.replace(parameters=bare, return_annotation=signature.empty)}"


def described(thing):
    """The opening of a docstring, and what it returns or holds."""
    opening, *parts = re.split(r"\n+(\w+)\n-{3,}\n", inspect.getdoc(thing))
    sections = dict(zip(parts[::2], parts[1::2], strict=True))
    text = [opening]
    if "Returns" in sections:
        kind, _, rest = sections["Returns"].partition("\n")
        text.append(f"Returns a `{kind}`. {' '.join(rest.split())}".strip())
    entries = re.findall(r"^(\S.*)((?:\n +.*)*)", sections.get("Attributes", ""), re.MULTILINE)
    bullets = [bullet(names.split(" : ")[0], meaning) for names, meaning in entries]
    return "\n\n".join(text), bullets


def bullet(name, meaning):
    return f"- `{name}`: {' '.join(meaning.split())}".removesuffix(": ")


def function_entry(name, function):
    signature = textwrap.fill(call(name, function), 96, subsequent_indent="    ")
    return f"### {name}\n\n```text\n{signature}\n```\n\n{described(function)[0]}"


def members(kind):
    own = [each for each in kind.__mro__ if each.__module__.startswith("kschart")]
    for base in own if kind is Result else (each for each in own if each is not Result):
        for name, member in vars(base).items():
            if not name.startswith("_") and member.__doc__:
                if inspect.isfunction(member):
                    yield bullet(call(name, member), member.__doc__)
                elif isinstance(member, property | cached_property):
                    yield bullet(name, member.__doc__)


def class_entry(kind):
    text, attributes = described(kind)
    shared = ["- what [every result](#every-result) has"] * issubclass(kind, Result)
    listed = "\n".join([*attributes, *members(kind), *shared])
    return f"### {kind.__name__}\n\n{text}\n\n{listed}".strip()


def page():
    public = {name: getattr(kc, name) for name in sorted(kc.__all__)}
    public |= {f"datasets.{name}": getattr(kc.datasets, name) for name in kc.datasets.__all__}
    classes = [each for each in public.values() if inspect.isclass(each)]
    arguments = (
        f"| `{name}` | {' | '.join(text.splitlines())} |" for name, text in PARAMETERS.items()
    )
    parts = [
        "# API reference\n\n<!-- Written by make_api.py. -->",
        "[Arguments](#arguments) · [Functions](#functions) · [Classes](#classes)",
        "## Arguments\n\nAn argument means the same in every function that has it.",
        "\n".join(["| name | takes | meaning |", "| --- | --- | --- |", *arguments]),
        "## Functions",
        *(function_entry(name, each) for name, each in public.items() if inspect.isfunction(each)),
        "## Classes\n\n### Every result\n\nThe result of one score on one labelled sample has:",
        "\n".join(members(Result)),
        *map(class_entry, (each for each in classes if each is not Result)),
    ]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    Path(__file__).with_name("api.md").write_text(page(), "utf-8")
