"""The explorers in JupyterLab, in a window of 1440 by 900. The tests share one notebook."""

from base64 import b64decode
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import kschart as kc
from tests.jupyterlab import THEMES, jupyterlab, keep_screenshot

CELLS = [
    "import kschart as kc\n\nloans = kc.datasets.load_lending_club()\n"
    'kc.explore_ks("Class", "int_rate", data=loans)',
    "book = kc.datasets.make_portfolio(12_000)\n"
    'book["part"] = book["sample"].astype(str).where(book["bad"].notna(), "live")\n'
    'kc.explore_ks("bad", ["points", "champion"], by="part", data=book, cutoff=600, lang="zh")',
    'kc.explore_psi_trend("champion", "month", data=book, lang="zh")',
    'part = book[1:]\nkc.explore_psi_trend(["champion", "points"], "month", "bad", data=part)',
    "part = book[:9]",
]
NAMES = ["explore_ks", "explore_ks_zh", "explore_psi_trend_zh", "explore_psi_trend"]
ROOM = 690  # pixels of the notebook in view, under a browser's own bars


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    window = {"viewport": {"width": 1440, "height": 900}, "device_scale_factor": 2}
    with pytest.MonkeyPatch.context() as patch:
        # The browser finds fonts/ here; without them, Chinese would be narrow boxes.
        patch.setenv("XDG_DATA_HOME", str(Path(__file__).parents[2]))
        with jupyterlab(tmp_path_factory.mktemp("lab"), **window) as opened:
            yield opened


@pytest.fixture(scope="module")
def cells(lab):
    started = lab.run(CELLS)
    expect(started[3].locator(".kschart-period")).to_be_attached()
    lab.page.add_style_tag(content=".Toastify { display: none; }")  # it would cover a corner
    return started[:4]


def in_view(cell):
    cell.evaluate("cell => cell.scrollIntoView({block: 'end'})")
    return cell


def drag_to_end(page, handle):
    box = handle.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + 300, box["y"] + box["height"] / 2, steps=20)


def enter(box, text):
    box.fill(text)
    box.press("Enter")


def contrast(locator):
    """WCAG's ratio, between the lightest and the darkest pixel."""
    light = np.asarray(Image.open(BytesIO(locator.screenshot())).convert("RGB"))[4:-4, 4:-4] / 255
    luminance = light**2.2 @ [0.2126, 0.7152, 0.0722]
    return (luminance.max() + 0.05) / (luminance.min() + 0.05)


def assert_fits(explorer):
    assert explorer.bounding_box()["height"] <= ROOM
    assert not explorer.evaluate(
        "all => [all, ...all.querySelectorAll('.widget-html, .widget-box')]"
        ".filter(each => each.scrollWidth > each.clientWidth + 1).map(each => each.innerText)"
    )


@pytest.mark.parametrize("theme", THEMES)
def test_chart_and_controls_fit_the_window_and_errors_can_be_read(lab, cells, theme):
    lab.set_theme(theme)
    for cell, name in zip(cells, NAMES, strict=True):
        explorer = in_view(cell).locator(".kschart-explorer")
        expect(explorer.locator("img")).to_be_visible()
        keep_screenshot(explorer, name if theme == "Light" else f"{name}_dark")
        assert_fits(explorer)
        expect(cell.locator("img:visible")).to_have_count(1)

    ks = in_view(cells[1])
    sample = ks.get_by_label("样本", exact=True)
    sample.select_option("live")
    expect(ks.get_by_role("alert")).to_have_text("live：尚无表现")
    expect(ks.locator("img:visible, table:visible, .kschart-loss:visible")).to_have_count(0)
    keep_screenshot(ks.locator(".kschart-explorer"), f"no_outcomes_{theme}")
    assert contrast(ks.get_by_role("alert")) > 4.5
    sample.select_option("oot")
    expect(ks.locator(".kschart-explorer code")).to_contain_text("sample='oot'")
    expect(ks.get_by_label("或拒绝评分 ≤")).to_have_value("600")


def test_the_longer_labels_of_a_probability_fit(cells):
    ks = in_view(cells[1]).locator(".kschart-explorer")
    ks.get_by_label("模型").select_option("champion")
    expect(ks.locator("code")).to_contain_text("'champion', by=")
    keep_screenshot(ks, "probability_zh")
    assert_fits(ks)


def test_dragging_changes_the_picture_and_the_figures(lab, cells, loans):
    page, ks = lab.page, in_view(cells[0]).locator(".kschart-explorer")
    loss, picture = ks.locator(".kschart-loss"), ks.locator("img")
    at_ten, at_hundred = (kc.ks("Class", "int_rate", bins=n, data=loans).ks for n in (10, 100))
    expect(loss).to_contain_text(f"KS is {at_ten:.4f}")
    before, size = picture.screenshot(), picture.bounding_box()
    drag_to_end(page, ks.locator(".noUi-handle").first)
    expect(loss).to_contain_text(f"KS is {at_hundred:.4f}")  # with the button still down
    page.mouse.up()
    expect(picture).to_have_js_property("naturalWidth", 2 * round(size["width"]))
    assert picture.screenshot() != before
    assert picture.bounding_box()["height"] == pytest.approx(size["height"], abs=1)

    trend = in_view(cells[2]).locator(".kschart-explorer")
    drag_to_end(page, trend.locator(".noUi-handle").first)
    page.mouse.up()
    expect(trend.locator("code")).to_contain_text("data=book, bins=50")


def test_the_call_lets_go_of_a_variable_that_was_rebound(cells):
    code = in_view(cells[3]).locator(".kschart-explorer code")
    expect(code).to_contain_text("data=kc.widgets.given[")


def test_a_typed_cutoff_is_what_the_reopened_notebook_shows(lab, cells, loans):
    ks = in_view(cells[0])
    rate, score = ks.get_by_role("textbox").nth(1), ks.get_by_label("or reject scores ≥")
    code = ks.locator(".kschart-explorer code")
    for text, share in (("70", 0.7), ("60%", 0.6)):
        enter(rate, text)
        found = kc.cutoff("Class", "int_rate", approval_rate=share, data=loans)
        expect(score).to_have_value(f"{found.threshold:g}")
        expect(rate).to_have_value(f"{share:.1%}")
    enter(score, "12.5")
    expect(rate).to_have_value(f"{(loans['int_rate'] < 12.5).mean():.1%}")
    expect(ks.locator(".kschart-still")).to_contain_text("cutoff=12.5,")
    expect(code).to_contain_text("data=loans")
    last_view = ks.locator(".kschart-explorer img").evaluate(
        "async img => [...new Uint8Array(await (await fetch(img.src)).arrayBuffer())]"
    )
    assert b64decode(lab.saved().cells[0].outputs[-1]["data"]["image/png"]) == bytes(last_view)

    lab.page.evaluate("() => window.jupyterapp.serviceManager.sessions.shutdownAll()")
    lab.open("test.ipynb")
    expect(ks.get_by_text("Error displaying widget")).to_be_attached()
    for theme in THEMES:
        lab.set_theme(theme)
        expect(ks.get_by_text("Error displaying widget")).to_be_hidden()
        expect(ks.locator("img:visible")).to_have_count(1)
        expect(ks.locator("code")).to_contain_text("cutoff=12.5,")
        keep_screenshot(in_view(ks), f"reopened_{theme}")
