"""Controls, and rows of them."""

from typing import Any

import ipywidgets as widgets

from kschart.errors import InputError
from kschart.inputs.options import BinRule
from kschart.wording import Words

MOST_BINS = 1_000


def labelled(kind: Any, description: str, width: int = 0, **options: Any) -> Any:
    """A control whose label is never cut short."""
    layout = {
        "width": f"{width}px" if width else "auto",
        "max_width": "100%",
        "margin": "2px 14px 2px 2px",
    }
    return kind(
        description=description, style={"description_width": "initial"}, layout=layout, **options
    )


def row(*children: Any) -> Any:
    """Side by side where there is room. A drop-down with one choice is left out."""
    shown = [
        each for each in children if not isinstance(each, widgets.Dropdown) or len(each.options) > 1
    ]
    return widgets.HBox(shown, layout={"flex_flow": "row wrap", "align_items": "flex-start"})


def bins_slider(rule: BinRule, usual_most: int, say: Words) -> Any:
    if rule.given or rule.by_column or rule.count > MOST_BINS:
        raise InputError(
            f"bins starts a slider here, so it must be a count of at most {MOST_BINS:,}."
        )
    ends = {"min": min(2, rule.count), "max": max(usual_most, rule.count)}
    return labelled(widgets.IntSlider, say("explore.bins"), 290, value=rule.count, **ends)
