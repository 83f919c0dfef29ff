"""The report as one HTML file."""

from base64 import b64encode
from functools import cache
from uuid import uuid4

from jinja2 import ChoiceLoader, Environment, PackageLoader

from kschart.reporting.content import Document
from kschart.tables.html import environment


def html_text(document: Document, *, whole_page: bool) -> str:
    template = _templates().get_template("page.html" if whole_page else "report.html")
    # A notebook may show several reports, each with links to its own sections.
    prefix = "kschart" if whole_page else f"kschart-{uuid4().hex[:8]}"
    return template.render(document=document, say=document.say, prefix=prefix)


@cache
def _templates() -> Environment:
    loaders = [PackageLoader(f"kschart.{package}") for package in ("reporting", "tables")]
    templates = environment().overlay(loader=ChoiceLoader(loaders))
    templates.filters["base64"] = lambda content: b64encode(content).decode()
    templates.filters["kind"] = lambda block: type(block).__name__
    return templates
