"""Data and imports go one way."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parent.parent / "kschart"
LAYERS = [
    "__init__ errors points typing parameters",
    "stats",
    "inputs datasets",
    "config files progress wording",
    "metrics",
    "tables figure",
    "charts",
    "reporting widgets",
    "demo __main__",
]
LEVELS = {name: level for level, names in enumerate(LAYERS) for name in names.split()}
TREES = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts).removesuffix(".__init__"): ast.parse(
        path.read_text("utf-8")
    )
    for path in PACKAGE.rglob("*.py")
}


def imports_of(module):
    """Inside functions too."""
    for node in ast.walk(TREES[module]):
        if isinstance(node, ast.Import):
            names = [each.name for each in node.names]
        elif isinstance(node, ast.ImportFrom):
            names = [f"{node.module}.{each.name}" for each in node.names]
        else:
            continue
        for name in (
            each.removeprefix("kschart.") for each in names if each.startswith("kschart.")
        ):
            yield name if name in TREES else name.rpartition(".")[0] or "__init__"


def layer(module):
    return module.partition(".")[0]


def test_no_import_makes_a_cycle():
    order = list(TopologicalSorter({name: imports_of(name) for name in TREES}).static_order())
    assert set(order) == set(TREES)


def test_imports_point_down():
    upward = [
        (module, imported)
        for module in TREES
        for imported in imports_of(module)
        if LEVELS[layer(imported)] > LEVELS[layer(module)]
        or (layer(module), layer(imported)) == ("figure", "metrics")
    ]
    assert not upward


def test_only_the_entry_to_metrics_sees_the_request():
    readers = {module for module in TREES if "inputs.request" in imports_of(module)}
    assert {each for each in readers if layer(each) != "inputs"} == {"metrics.study"}


def test_explorers_never_see_the_study():
    used = {each for module in TREES if layer(module) == "widgets" for each in imports_of(module)}
    assert not {each for each in used if layer(each) == "stats" or each == "metrics.study"}


@pytest.mark.parametrize("folder", ["charts", "widgets", "reporting"])
def test_results_are_read_through_public_attributes(folder):
    private = {
        node.attr
        for module, tree in TREES.items()
        if layer(module) == "metrics"
        for node in ast.walk(tree)
        if isinstance(node, ast.Attribute) and node.attr[0] == "_" and node.attr[1] != "_"
    }
    used = [
        (module, node.attr)
        for module, tree in TREES.items()
        if layer(module) == folder
        for node in ast.walk(tree)
        if isinstance(node, ast.Attribute)
        and node.attr in private
        and getattr(node.value, "id", None) != "self"
    ]
    assert "_part" in private
    assert not used
