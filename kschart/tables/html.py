"""Tables as HTML."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from kschart.tables import palette
from kschart.tables.cells import Cells, Columns, cell_marks, figure_columns, row_marks


def html_table(table: Columns, cells: Cells) -> str:
    return (
        environment()
        .get_template("table.html")
        .render(frame=table, columns=list(table), cells=cells)
    )


def table_style() -> str:
    return environment().get_template("tables.css").render()


@cache
def environment() -> Environment:
    templates = Environment(
        loader=PackageLoader("kschart.tables"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.globals |= {
        "palette": palette,
        "figure_columns": figure_columns,
        "cell_marks": cell_marks,
        "row_marks": row_marks,
        "zip": zip,
    }
    return templates
