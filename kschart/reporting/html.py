"""The report as one HTML file, and tables as HTML for the explorers."""

from base64 import b64encode
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from kschart.reporting import palette
from kschart.reporting.cells import KIND_OF, Cells, Columns, row_marks
from kschart.reporting.content import Document


def html_text(document: Document, *, whole_page: bool) -> str:
    template = _templates().get_template("page.html" if whole_page else "report.html")
    return template.render(document=document, cells=document.cells, say=document.cells.say)


def html_table(table: Columns, cells: Cells) -> str:
    return (
        _templates()
        .get_template("table.html")
        .render(frame=table, columns=list(table), cells=cells)
    )


def table_style() -> str:
    return _templates().get_template("tables.css").render()


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("kschart.reporting"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.globals |= {
        "palette": palette,
        "numeric": KIND_OF,
        "row_marks": row_marks,
        "zip": zip,
    }
    templates.filters["base64"] = lambda content: b64encode(content).decode()
    return templates
