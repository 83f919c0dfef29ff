"""What a reader would see on a figure."""

from itertools import combinations
from unittest.mock import patch

import numpy as np
from matplotlib.text import Text


def drawn_texts(figure):
    drawn, draw = [], Text.draw
    with patch.object(Text, "draw", lambda text, on: drawn.append(text) or draw(text, on)):
        figure.draw_without_rendering()
    return [text for text in dict.fromkeys(drawn) if text.get_visible() and text.get_text().strip()]


def words(figure):
    return [" ".join(text.get_text().split()) for text in drawn_texts(figure)]


def assert_tidy(figure):
    """No text is under 6 pt, meets other text or leaves the figure."""
    boxes = [(text, Text.get_window_extent(text).padded(-1)) for text in drawn_texts(figure)]
    assert len(boxes) >= 5
    for text, box in boxes:
        assert text.get_fontsize() >= 6, text
        assert figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max), text  # noqa: PT018
    for (one, first), (other, second) in combinations(boxes, 2):
        if not first.overlaps(second):
            continue
        assert one.get_rotation() == other.get_rotation() == 40, (one, other)
        apart = abs(first.x1 - second.x1) * np.sin(np.radians(40))
        assert apart > one.get_fontsize() * figure.dpi / 72, (one, other)


def panel_share(chart):
    """How much of the figure's area the panels cover."""
    return sum(ax.bbox.size.prod() for ax in chart.axes) / chart.figure.bbox.size.prod()
