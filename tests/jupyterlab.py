"""JupyterLab on loopback, in Chromium. Set KSCHART_SCREENSHOTS to a folder to keep pictures."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import nbformat
from playwright.sync_api import Page, expect, sync_playwright

from tests.support import required

PATIENCE = 120_000  # milliseconds
THEMES = ("Light", "Dark")
_QUIET = "--disable-background-networking --disable-component-update --disable-sync --disable-quic"
_SERVER = (
    "-m jupyterlab --no-browser --allow-root --ip=127.0.0.1 --port=0"
    " --LabApp.expose_app_in_browser=True --LabApp.news_url=None"
    " --LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"
    " --LabApp.extension_manager=readonly"
)


@dataclass
class Lab:
    page: Page
    folder: Path
    port: int
    token: str

    def run(self, sources, name="test.ipynb"):
        """Open a new notebook, start all its cells, and return their locators."""
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        cells = list(map(nbformat.v4.new_code_cell, sources))
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), self.folder / name)
        self.open(name)
        self.page.evaluate("() => { window.jupyterapp.commands.execute('notebook:run-all-cells') }")
        return [self.page.locator(".jp-Notebook .jp-Cell").nth(at) for at in range(len(cells))]

    def open(self, name):
        self.page.goto(f"http://127.0.0.1:{self.port}/lab/tree/{name}?reset&token={self.token}")
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus == 'idle'",
            timeout=PATIENCE,
        )

    def command(self, name, **arguments):
        script = (
            "async ([name, given]) => { await window.jupyterapp.commands.execute(name, given) }"
        )
        self.page.evaluate(script, [name, arguments])

    def set_theme(self, theme):
        self.command("apputils:change-theme", theme=f"JupyterLab {theme}")
        body = self.page.locator("body")
        expect(body).to_have_attribute("data-jp-theme-name", f"JupyterLab {theme}")
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)

    def saved(self, name="test.ipynb"):
        self.page.evaluate("() => window.jupyterapp.shell.currentWidget.context.save()")
        return nbformat.read(self.folder / name, as_version=4)


@contextmanager
def chromium(**options):
    names = (os.environ.get("KSCHART_BROWSER", "chromium"), "chromium-browser", "google-chrome")
    path = required(next(filter(None, map(shutil.which, names)), None), "Chromium")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_QUIET.split())
        yield browser.new_page(**options)
        browser.close()


@contextmanager
def jupyterlab(folder, **options):
    """A `Lab` that serves `folder`. The options are those of the browser's page."""
    token, home = secrets.token_hex(), folder / "jupyter"
    command = [sys.executable, *_SERVER.split(), f"--IdentityProvider.token={token}"]
    own = dict.fromkeys(
        ("JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR"), str(home)
    )
    with (
        chromium(**options) as page,
        subprocess.Popen(command, cwd=folder, env=os.environ | own) as server,
    ):
        try:
            deadline = time.monotonic() + PATIENCE / 1000
            while not list(home.glob("jpserver-*.html")):
                assert server.poll() is None
                assert time.monotonic() < deadline
                time.sleep(0.2)
            port = json.loads(next(home.glob("jpserver-*.json")).read_text())["port"]
            yield Lab(page, folder, port, token)
        finally:
            server.terminate()


def keep_screenshot(locator, name):
    if "KSCHART_SCREENSHOTS" in os.environ:
        locator.screenshot(path=Path(os.environ["KSCHART_SCREENSHOTS"], f"{name}.png"))
