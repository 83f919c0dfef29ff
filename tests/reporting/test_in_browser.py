"""Reports and styled tables as JupyterLab and a phone show them."""

import pytest
from playwright.sync_api import expect

from tests.jupyterlab import THEMES, jupyterlab, keep_screenshot

pytestmark = pytest.mark.xdist_group("report in browser")

CELLS = [
    """import pandas as pd
import kschart as kc
from kschart import progress

progress.DELAY = 0
book = kc.datasets.make_portfolio(6000)
given = {"data": book, "by": "sample", "sections": ["summary", "ranking", "method"]}
long = kc.ks_table("bad", "champion", bins=50, data=book)
report = kc.report("bad", "champion", **given).add("Long", long)
report.save("report.html")
report""",
    'kc.report("bad", "points", lang="zh", **given)',
    "kc.style(long)",
]
OVERFLOWING = """root => [...root.querySelectorAll('th, td')]
    .filter(cell => cell.scrollWidth > cell.clientWidth + 1).map(cell => cell.textContent)"""
FILLS = "cells => cells.map(each => getComputedStyle(each).backgroundColor)"
# The least contrast of any text, as WCAG defines it.
CONTRAST = """root => {
    const parts = colour => colour.match(/[\\d.]+/g).map(Number)
    const light = colour => parts(colour).slice(0, 3)
        .map(c => ((c / 255 + 0.055) / 1.055) ** 2.4)
        .reduce((sum, c, at) => sum + c * [0.2126, 0.7152, 0.0722][at], 0.05)
    const behind = node => {
        const colour = getComputedStyle(node).backgroundColor
        return parts(colour)[3] === 0 ? behind(node.parentElement) : colour
    }
    const texts = [...root.querySelectorAll('h1, h2, h3, p, li, b, nav a, th, td')]
    return Math.min(...texts.map(node => {
        const ratio = light(getComputedStyle(node).color) / light(behind(node))
        return Math.max(ratio, 1 / ratio)
    }))
}"""
DRIFT = """frame => {
    frame.scrollTo(10000, 10000)
    const edge = frame.getBoundingClientRect()
    const at = name => frame.querySelector(name).getBoundingClientRect()
    return [frame.scrollLeft > 0, frame.scrollTop > 0,
        Math.round(at('th:last-child').top - edge.top), Math.round(at('td').left - edge.left)]
}"""


@pytest.fixture(scope="module")
def shown(tmp_path_factory):
    with jupyterlab(tmp_path_factory.mktemp("lab")) as lab:
        lab.page.set_viewport_size({"width": 1440, "height": 900})
        cells = lab.run(CELLS)
        outputs = [cell.locator(".jp-OutputArea-output:has(table)") for cell in cells]
        expect(outputs[-1]).to_have_count(1)
        yield lab, outputs


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("width", [1440, 900])
def test_tables_can_be_read(shown, theme, width):
    lab, outputs = shown
    lab.set_theme(theme)
    lab.page.set_viewport_size({"width": width, "height": 900})
    for at, output in enumerate(outputs):
        lab.page.evaluate(
            "at => window.jupyterapp.shell.currentWidget.content.scrollToItem(at, 'start')", at
        )
        expect(output).to_be_visible()
        assert output.evaluate(OVERFLOWING) == []
        assert output.evaluate(CONTRAST) >= 4.5
        assert "rgb(223, 240, 223)" in output.locator("td").evaluate_all(FILLS)
        if at != 1 and width == 900:
            assert output.locator(".kschart-scroll").last.evaluate(DRIFT) == [True, True, 0, 0]
        keep_screenshot(lab.page, f"report_{theme}_{width}_{at}")


def test_contents_lead_into_their_own_report(shown):
    _, (_, second, _) = shown
    second.locator("nav a").last.click()
    expect(second.locator("h2").last).to_be_in_viewport(timeout=20_000)


def test_the_progress_bar_leaves_nothing_in_the_notebook(shown):
    outputs = shown[0].saved().cells[0].outputs
    assert len(outputs) > 1
    assert [each.data for each in outputs[:-1]] == [{}] * (len(outputs) - 1)


def test_on_a_phone_only_the_tables_scroll_sideways(shown):
    page = shown[0].page.context.browser.new_page(viewport={"width": 375, "height": 700})
    page.goto((shown[0].folder / "report.html").as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    assert page.locator("body").evaluate(OVERFLOWING) == []
    keep_screenshot(page, "report_phone")
    assert page.locator(".kschart-scroll").last.evaluate(DRIFT) == [True, True, 0, 0]
