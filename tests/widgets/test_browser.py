"""JupyterLab on loopback, in Chromium. Set KSCHART_SCREENSHOTS to a folder to keep pictures."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect, sync_playwright

import kschart as kc
from tests.support import required

CELLS = [
    "import kschart as kc\n\nloans = kc.datasets.load_lending_club()\n"
    'kc.explore_ks("Class", "int_rate", data=loans)',
    'kc.explore_psi_trend("champion", "month", data=kc.datasets.make_portfolio(), lang="zh")',
]
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


@pytest.fixture
def page():
    names = (os.environ.get("KSCHART_BROWSER", "chromium"), "chromium-browser", "google-chrome")
    path = required(next(filter(None, map(shutil.which, names)), None), "Chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser.new_page(viewport={"width": 1700, "height": 1900}, device_scale_factor=2)
        browser.close()


@pytest.fixture
def notebook_address(page, tmp_path):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = nbformat.v4.new_notebook(
        cells=list(map(nbformat.v4.new_code_cell, CELLS)), metadata=kernel
    )
    nbformat.write(notebook, tmp_path / "explore.ipynb")
    token, home = secrets.token_hex(), str(tmp_path / "jupyter")
    command = [
        *(
            sys.executable,
            "-m",
            "jupyterlab",
            "--no-browser",
            "--allow-root",
            "--ip=127.0.0.1",
            "--port=0",
        ),
        f"--IdentityProvider.token={token}",
        "--LabApp.expose_app_in_browser=True",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    folders = dict.fromkeys(("JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR"), home)
    with subprocess.Popen(command, cwd=tmp_path, env=os.environ | folders) as server:
        try:
            deadline = time.monotonic() + 120
            while not list(Path(home).glob("jpserver-*.html")):
                assert server.poll() is None
                assert time.monotonic() < deadline
                time.sleep(0.2)
            port = json.loads(next(Path(home).glob("jpserver-*.json")).read_text())["port"]
            yield f"http://127.0.0.1:{port}/lab/tree/explore.ipynb?token={token}"
        finally:
            server.terminate()


def drag_to_end(page, handle):
    handle.scroll_into_view_if_needed()
    box = handle.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + 400, box["y"] + box["height"] / 2, steps=40)


def test_dragging_changes_the_picture_and_the_figures(page, notebook_address, loans):
    expect.set_options(timeout=120_000)
    page.goto(notebook_address)
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus === 'idle'",
        timeout=120_000,
    )
    page.evaluate("() => { window.jupyterapp.commands.execute('notebook:run-all-cells') }")
    ks, trend = (page.locator(".jp-Notebook .jp-Cell").nth(at) for at in range(2))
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


def keep_screenshot(locator, name):
    if "KSCHART_SCREENSHOTS" in os.environ:
        locator.screenshot(path=Path(os.environ["KSCHART_SCREENSHOTS"], f"{name}.png"))
