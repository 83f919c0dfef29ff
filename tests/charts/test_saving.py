from concurrent.futures import ThreadPoolExecutor
from io import BytesIO, StringIO

import matplotlib as mpl
import pytest
from PIL import Image

import kschart as kc
from kschart.figure.settings import neutral_settings

Y, S = [0, 0, 1, 1], [0.1, 0.2, 0.3, 0.9]


def test_save_takes_what_savefig_takes(tmp_path):
    chart, png, pdf, svg = kc.plot_ks(Y, S), BytesIO(), BytesIO(), StringIO()
    chart.save(png, dpi=None).save(pdf, format="PDF").save(svg, format="svg")
    assert round(Image.open(png).info["dpi"][0]) == 300
    assert pdf.getvalue() == chart.to_bytes("pdf")
    assert svg.getvalue() == chart.to_bytes("svg").decode()
    chart.save(tmp_path / "bare", format="pdf", bbox_inches=None)
    with open(tmp_path / "open.pdf", "wb") as file:
        chart.save(file)
    assert {path.read_bytes() for path in tmp_path.iterdir()} == {pdf.getvalue()}
    assert chart.to_bytes(dpi="figure") == chart.to_bytes(dpi=100)


@pytest.mark.parametrize(
    ("target", "options", "message"),
    [
        ("ks.png", {"format": "pdf"}, "contradicts"),
        ("ks.png", {"dpi": "high"}, "dpi"),
        (StringIO(), {}, "binary"),
        (None, {}, "a path or an open file"),
    ],
)
def test_save_refuses_what_would_give_a_wrong_file(target, options, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(kc.InputError, match=message):
        kc.plot_ks(Y, S).save(target, **options)
    assert not list(tmp_path.iterdir())


def test_threads_give_the_same_files_and_leave_the_settings_alone():
    def pdf(job):
        lang, theme = [("en", "classic"), ("zh", "paper")][job % 2]
        file = BytesIO()
        kc.plot_ks(Y, S, lang=lang, theme=theme, title="$5-$10").save(file, format="pdf")
        return file.getvalue()

    alone, before = [pdf(0), pdf(1)], dict(mpl.rcParams)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(pdf, range(8))) == alone * 4
    assert dict(mpl.rcParams) == before


def test_a_setting_that_another_thread_changes_meanwhile_is_kept():
    with mpl.rc_context():
        with neutral_settings({"text.color": "red"}):
            mpl.rcParams["figure.dpi"] = 123
        assert (mpl.rcParams["figure.dpi"], mpl.rcParams["text.color"]) == (123, "black")
