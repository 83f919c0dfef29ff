"""The report as one HTML file."""

from base64 import b64encode
from functools import cache

from jinja2 import ChoiceLoader, Environment, PackageLoader

from kschart.reporting.content import Document
from kschart.tables.html import environment


def html_text(document: Document, *, whole_page: bool) -> str:
    template = _templates().get_template("page.html" if whole_page else "report.html")
    return template.render(document=document, cells=document.cells, say=document.cells.say)


@cache
def _templates() -> Environment:
    loaders = [PackageLoader(f"kschart.{package}") for package in ("reporting", "tables")]
    templates = environment().overlay(loader=ChoiceLoader(loaders))
    templates.filters["base64"] = lambda content: b64encode(content).decode()
    return templates
