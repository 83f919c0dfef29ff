import re
import subprocess
import sys
from pathlib import Path

import matplotlib.pyplot as plt
import nbformat
import pytest
from nbclient import NotebookClient

import kschart as kc
from kschart.demo import EXAMPLES

ROOT = Path(__file__).parent.parent


def test_numbers_load_no_heavy_library():
    code = """
import sys
import kschart as kc
book = kc.datasets.make_portfolio(2000)
kc.summary("bad", "champion", by="sample", data=book), kc.csi("age", "month", data=book)
kc.trend("champion", "month", "bad", data=book), kc.ks_table("bad", "points", data=book)
print({"matplotlib", "seaborn", "sklearn", "ipywidgets"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_the_demo_writes_charts_and_reports(tmp_path):
    done = subprocess.run(
        [sys.executable, "-m", "kschart", "demo", tmp_path / "图"], capture_output=True, check=True
    )
    assert not done.stderr
    for lang in ("en", "zh"):
        assert {"report.docx", "report.pptx", *(f"{name}.png" for name in EXAMPLES)} < {
            each.name for each in (tmp_path / "图" / lang).iterdir()
        }


def test_the_demo_has_every_chart():
    charts = {name for name in kc.__all__ if name.startswith("plot_")}
    assert {example.function for example in EXAMPLES.values()} == charts


def test_the_datasets(loans):
    assert (len(loans), (loans["Class"] == "bad").sum()) == (9_857, 517)
    assert kc.datasets.make_portfolio(500).equals(kc.datasets.make_portfolio(500))
    assert not kc.datasets.make_portfolio(500).equals(kc.datasets.make_portfolio(500, seed=1))


def run(notebook, folder):
    return NotebookClient(notebook, timeout=300, resources={"metadata": {"path": folder}}).execute()


def pictures(cell):
    return sum("image/png" in output.get("data", {}) for output in cell.outputs)


@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/*.ipynb")), ids=lambda path: path.stem)
def test_notebooks_run_and_show_each_chart_once(path, tmp_path):
    saved = nbformat.read(path, as_version=4)
    for notebook in (saved, run(nbformat.read(path, as_version=4), tmp_path)):
        for cell in (each for each in notebook.cells if each.cell_type == "code"):
            assert pictures(cell) == len(re.findall(r"kc\.(?:plot|explore)_", cell.source)), (
                cell.source
            )
            assert not [each for each in cell.outputs if each.get("name") == "stderr"]


def test_a_chart_shows_once_however_the_cell_ends(tmp_path):
    cells = {
        "import kschart as kc\nD = [0, 0, 1, 1], [0.1, 0.2, 0.3, 0.9]\nkc.plot_ks(*D)": 1,
        "import matplotlib.pyplot as plt\nplt.plot([1, 2]);": 1,
        "chart = kc.plot_roc(*D)": 1,
        "chart": 1,
        "for lang in ('en', 'zh'):\n    kc.plot_ks(*D, lang=lang)": 2,
        "kc.plot_ks(*D)\nplt.show()": 1,
        "chart = kc.plot_ks(*D)\nchart.save('ks.pdf')": 1,
        "_, (a, b) = plt.subplots(1, 2)\nkc.plot_ks(*D, ax=a)\nkc.plot_roc(*D, ax=b, lang='zh')": 1,
        "kc.ks(*D)": 0,
    }
    notebook = run(
        nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells))), tmp_path
    )
    assert [pictures(cell) for cell in notebook.cells] == list(cells.values())
    assert all(
        len(cell.outputs) == max(count, 1)
        for cell, count in zip(notebook.cells, cells.values(), strict=True)
    )


@pytest.mark.parametrize(
    "path", sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")]), ids=lambda path: path.name
)
def test_the_docs_run_and_their_links_lead_somewhere(path, tmp_path, monkeypatch):
    text = path.read_text("utf-8")
    assert all((path.parent / link).exists() for link in re.findall(r"\]\(([^)#:]+)[)#]", text))
    monkeypatch.chdir(tmp_path)
    scope = {}
    with kc.config_context():
        for code in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
            exec(code, scope)
            plt.close("all")  # as a notebook does after each cell
