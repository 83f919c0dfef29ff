"""The bin editor in JupyterLab."""

import re
from pathlib import Path

from playwright.sync_api import expect

import kschart as kc
from tests.jupyterlab import jupyterlab, keep_screenshot
from tests.widgets.test_browser import assert_fits, drag_to_end, enter, in_view

CELLS = [
    "import kschart as kc\n\nbook = kc.datasets.make_portfolio(12_000)\n"
    'editor = kc.explore_bins("bad", ["utilisation", "channel"], by="sample", data=book)\neditor',
    'kc.explore_bins("bad", ["income", "region"], by="sample", data=book, lang="zh")',
    "editor.bins",
]


def test_edits_show_at_once_and_come_back_as_a_dict(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(Path(__file__).parents[2]))  # for Chinese glyphs
    book = kc.datasets.make_portfolio(12_000)
    with jupyterlab(tmp_path, viewport={"width": 1440, "height": 900}) as lab:
        cells = lab.run(CELLS)
        expect(cells[2].locator(".jp-OutputArea")).to_contain_text("{}")
        lab.page.add_style_tag(content=".Toastify { display: none; }")
        for cell, name in ((cells[1], "explore_bins_zh"), (cells[0], "explore_bins")):
            editor = in_view(cell).locator(".kschart-explorer")
            expect(editor.locator("img")).to_be_visible()
            keep_screenshot(editor, name)
            assert_fits(editor)

        edges, before = editor.get_by_label("Edges"), editor.locator("img").screenshot()
        enter(edges, "0.6 0.3")
        table = kc.feature_summary("bad", "utilisation", by="sample", bins=[0.3, 0.6], data=book)
        for iv in table["iv"]:
            expect(editor).to_contain_text(f"{iv:.4f}")
        assert editor.locator("img").screenshot() != before
        drag_to_end(lab.page, editor.locator(".noUi-handle").first)
        lab.page.mouse.up()
        expect(edges).to_have_value(re.compile(r"^0\.5[89]\d*, 0\.6$"))
        editor.get_by_role("button", name="Remove this edge").click()
        expect(edges).to_have_value("0.6")
        editor.get_by_role("button", name="Add an edge").click()
        expect(edges).to_have_value(re.compile(r"^0\.3\d*, 0\.6$"))
        enter(edges, "half")
        expect(editor.get_by_role("alert")).to_be_visible()
        expect(edges).to_have_value(re.compile(r"^0\.3\d*, 0\.6$"))
        enter(edges, "0.5")

        editor.get_by_label("Feature").select_option("channel")
        editor.get_by_label("Categories").select_option(["branch", "online"])
        editor.get_by_role("button", name="Put in one bin").click()
        expect(editor.locator("table").last).to_contain_text("branch | online")
        keep_screenshot(editor, "explore_bins_groups")
        assert_fits(editor)
        cells[2].locator(".cm-content").click()
        lab.command("notebook:run-cell")
        expect(cells[2].locator(".jp-OutputArea")).to_contain_text(
            "{'utilisation': [0.5], 'channel': [['branch', 'online'], ['partner']]}"
        )
