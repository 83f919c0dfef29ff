"""The explorers in JupyterLab."""

import pytest
from playwright.sync_api import expect

import kschart as kc
from tests.jupyterlab import jupyterlab, keep_screenshot

CELLS = [
    "import kschart as kc\n\nloans = kc.datasets.load_lending_club()\n"
    'kc.explore_ks("Class", "int_rate", data=loans)',
    'kc.explore_psi_trend("champion", "month", data=kc.datasets.make_portfolio(), lang="zh")',
]


@pytest.fixture
def lab(tmp_path):
    with jupyterlab(
        tmp_path, viewport={"width": 1700, "height": 1900}, device_scale_factor=2
    ) as opened:
        yield opened


def drag_to_end(page, handle):
    handle.scroll_into_view_if_needed()
    box = handle.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + 400, box["y"] + box["height"] / 2, steps=40)


def test_dragging_changes_the_picture_and_the_figures(lab, loans):
    page, (ks, trend) = lab.page, lab.run(CELLS)
    loss, picture = ks.locator(".kschart-loss"), ks.locator("img")
    at_ten, at_hundred = (
        kc.ks("Class", "int_rate", bins=bins, data=loans).ks for bins in (10, 100)
    )
    expect(loss).to_contain_text(f"KS is {at_ten:.4f}")
    expect(trend.locator(".kschart-period")).to_contain_text("2024-06")
    before, size = picture.screenshot(), picture.bounding_box()
    keep_screenshot(ks.locator(".jp-OutputArea-output"), "explore_ks")

    drag_to_end(page, ks.locator(".noUi-handle").first)
    expect(loss).to_contain_text(f"KS is {at_hundred:.4f}")  # with the button still down
    page.mouse.up()
    expect(picture).to_have_js_property("naturalWidth", 2 * round(size["width"]))
    assert picture.screenshot() != before
    assert picture.bounding_box()["height"] == pytest.approx(size["height"], abs=1)
    expect(picture).to_have_count(1)

    expect(trend.locator("code")).to_contain_text("bins=10")
    drag_to_end(page, trend.locator(".noUi-handle").first)
    page.mouse.up()
    expect(trend.locator("code")).to_contain_text("bins=50")
    expect(page.locator(".jp-Notebook [role=alert]")).to_have_count(0)
    keep_screenshot(trend.locator(".jp-OutputArea-output"), "explore_psi_trend")
