import numpy as np
import pytest
from matplotlib.colors import to_hex

import kschart as kc
from kschart.figure.canvas import drawing
from kschart.figure.heat_map import GREYED, by_class, by_scale, heat_map, heat_map_size
from kschart.figure.look import read_look
from tests.charts.looking import assert_tidy, words

VALUES = np.array([[0, 0.5, 1], [np.nan, 0.25, 0.75]])
TEXTS = [["0%\nn = 1,200", "50%\nn = 300", "100%\nn = 45"], ["", "25%\nn = 4", "75%\nn = 8,000"]]


def draw(fills, rows="ab", *wordings, figsize=None, **options):
    look = read_look({"figsize": figsize})
    with drawing(look, "title.csi", size=heat_map_size(len(rows), 3, lines=2)) as canvas:
        heat_map(canvas.panels[0], fills, list(rows), ["x", "y", "z"], *wordings, **options)
    ax = canvas.panels[0].ax
    assert_tidy(ax.figure)
    return ax, [to_hex(each, keep_alpha=True) for each in ax.collections[0].get_facecolor()]


def test_a_scale_with_blank_and_greyed_cells_and_two_lines():
    fills = by_scale(VALUES, ["white", "black"], (0, 1), "{:.0%}".format)
    ax, colors = draw(fills, "ab", TEXTS, greyed=VALUES == 0.25, greyed_label="Few")
    assert colors[:5] == ["#ffffffff", "#7f7f7fff", "#000000ff", "#00000000", f"{GREYED}ff".lower()]
    inks = {text.get_text(): to_hex(text.get_color()) for text in ax.texts}
    assert (inks[TEXTS[0][0]], inks[TEXTS[0][2]]) == ("#1f1f1f", "#ffffff")
    keys = [text.get_text() for text in ax.get_legend().get_texts()]
    assert keys == ["0%", "20%", "40%", "60%", "80%", "100%", "Few"]


def test_classes_that_no_cell_has_can_be_left_out_of_the_legend():
    classes = {"low": "#ff0000", "mid": "#00ff00", "high": "#0000ff", "odd": "#000000"}
    ax, colors = draw(by_class(np.array([[0, 2, -1]]), classes, listed=2), "a")
    assert colors == ["#ff0000ff", "#0000ffff", "#00000000"]
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["low", "mid", "high"]


def test_second_lines_give_way_but_the_names_of_rows_do_not():
    def tall(rows):
        fills = by_class(np.zeros((rows, 3), int), {"all": "white"})
        names = [f"row {at}" for at in range(rows)]
        return draw(fills, names, [TEXTS[0]] * rows, figsize=(7.3, 6, "cm"))[0]

    assert "50% n = 300" in words(tall(4).figure)
    assert {"50%", "row 11"} <= set(words(tall(12).figure))
    with pytest.raises(kc.InputError, match=r"smallest that works is figsize=\(7.3, "):
        tall(40)
