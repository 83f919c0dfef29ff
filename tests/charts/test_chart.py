import logging
import pickle
import re
import string
from io import BytesIO

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pytest
import seaborn as sns
from matplotlib.colors import to_hex
from PIL import Image
from pypdf import PdfReader

import kschart as kc
from kschart.demo import EXAMPLES
from kschart.wording import CATALOGUES
from tests.entry_points import EVERY_NAME

Y, S = [0, 0, 1, 1], [0.1, 0.2, 0.3, 0.9]
CJK = "简体 繁體 喆堃滘 ひらがな カタカナ 한국어 łč₹ −1"


@pytest.fixture(autouse=True)
def _no_log_lines(caplog):
    yield
    assert not [each for each in caplog.get_records("call") if each.levelno >= logging.WARNING]


def test_every_chart_has_an_example_and_so_a_baseline():
    assert {each.function for each in EXAMPLES.values()} == {
        n for n in EVERY_NAME if n.startswith("plot_")
    }


def test_the_ks_chart_draws_what_the_result_says():
    chart = EXAMPLES["ks"].draw()
    curve, lines = chart.table, chart.ax.lines
    assert "KS = 0.3759 at Pop = 0.3285" in [text.get_text() for text in chart.ax.texts]
    assert [to_hex(line.get_color()) for line in lines[:6]] == ["#ee0000", "#0000cd", "#228b22"] * 2
    for line, name in zip(lines, ("cum_bad", "cum_good", "ks"), strict=False):
        np.testing.assert_array_equal(line.get_xydata(), curve[["population", name]])
    result = chart.result
    assert [line.get_ydata()[0] for line in lines[3:6]] == [
        result.cum_bad,
        result.cum_good,
        result.ks,
    ]


def test_the_note_says_what_was_counted():
    words = " ".join(kc.plot_ks([*Y, None, 0], [0, 0, 0, 1, 1, None], bins=5).in_words())
    for expected in (
        "4 rows, 2 bad",
        "1 without a label, 1 without a score",
        "only two values",
        "2 quantile bins",
        "exact KS = 0.5000",
    ):
        assert expected in words
    assert "rows" not in " ".join(kc.plot_ks(Y, S, note=False).in_words())


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_users_style_is_left_alone_and_has_no_say(name):
    plain = EXAMPLES[name].draw().to_bytes(dpi=40)
    with mpl.rc_context():
        sns.set_theme(
            style="darkgrid",
            context="talk",
            rc={"savefig.bbox": "tight", "figure.autolayout": True},
        )
        before = dict(mpl.rcParams)
        assert EXAMPLES[name].draw().to_bytes(dpi=40) == plain
        assert dict(mpl.rcParams) == before


@pytest.mark.parametrize("name", EXAMPLES)
def test_chinese_charts_hold_no_english_but_the_users(name):
    texts = [
        each.get_text() for each in EXAMPLES[name].draw(lang="zh").figure.findobj(mpl.text.Text)
    ]
    users = "train test oot champion challenger points int rate"
    users += " age income utilisation inquiries channel region M"
    users += " term funded amnt annual inc revol all util"
    terms = "AR Brier Gini KS AUC ROC PSI CSI CAP MOB Vintage DeLong Wilson Jeffreys inf p"
    terms += " IV WOE Spearman"
    assert set(re.findall("[A-Za-z]+", " ".join(texts))) <= {*users.split(), *terms.split()}


def test_catalogues_match():
    def fields(words):
        return {
            key: {part[1] for part in string.Formatter().parse(text)} - {None}
            for key, text in words.items()
        }

    english, chinese = fields(CATALOGUES["en"]), fields(CATALOGUES["zh"])
    # In Chinese, each item of an AUC's fall names the baseline itself.
    assert "baseline" in chinese["item.auc_change"] - english["item.auc_change"]
    for key in english:
        if key.startswith(("found.auc_", "found.ks_sample", "item.auc_change", "item.ks_change")):
            english[key].discard("baseline")
            chinese[key].discard("baseline")
    assert english == chinese


def test_files_repeat_byte_for_byte_and_saving_closes(tmp_path):
    for folder in "ab":
        kc.plot_ks(Y, S, lang="zh").save(
            *(tmp_path / folder / f"ks.{kind}" for kind in ("png", "svg", "PDF"))
        )
    assert not plt.get_fignums()
    for path in (tmp_path / "a").iterdir():
        assert path.read_bytes() == (tmp_path / "b" / path.name).read_bytes()
    with Image.open(tmp_path / "a/ks.png") as picture:
        assert round(picture.info["dpi"][0]) == 300
    pdf = (tmp_path / "a/ks.PDF").read_bytes()
    assert b"/FontFile2" in pdf
    assert b"/Type3" not in pdf
    assert "累计坏样本占比" in PdfReader(BytesIO(pdf)).pages[0].extract_text()


def test_errors_leave_no_figure_and_no_file(tmp_path):
    with pytest.raises(kc.InputError):
        kc.plot_cutoff(Y, S, approval_rate=80)
    assert not plt.get_fignums()
    with pytest.raises(kc.InputError, match="'png', 'svg', 'pdf'"):
        kc.plot_ks(Y, S).save(tmp_path / "ks.png", tmp_path / "ks.gif")
    assert not list(tmp_path.iterdir())


def test_ten_million_rows_make_a_small_svg_with_the_maximum_kept():
    random = np.random.default_rng(0)
    y = random.random(10_000_000) < 0.08
    chart = kc.plot_ks(y, random.standard_normal(len(y)) + y)
    assert chart.ax.lines[2].get_ydata().max() == chart.result.ks
    assert len(chart.to_bytes("svg")) < 300_000


@pytest.mark.parametrize("own_axes", [False, True])
def test_cjk_text_added_afterwards_has_its_glyphs(own_axes):
    chart = kc.plot_ks(Y, S, title=CJK, ax=plt.subplots()[1] if own_axes else None)
    chart.ax.set_title(CJK, weight="bold")
    chart.ax.plot([0, 1], label=CJK)
    chart.ax.legend()
    if not own_axes:
        chart.figure.suptitle(CJK)
        chart.ax.twinx().set_ylabel(CJK)
    buffer = BytesIO()
    pickle.loads(pickle.dumps(chart)).figure.savefig(
        buffer, bbox_inches="tight"
    )  # a missing glyph warns
    assert buffer.getvalue().startswith(b"\x89PNG")


def test_a_legend_made_later_names_the_right_curves():
    legend = kc.plot_ks(Y, S).ax.legend(["坏", "好"])
    assert [to_hex(line.get_color()) for line in legend.get_lines()] == ["#ee0000", "#0000cd"]
    names = [text.get_text() for text in EXAMPLES["lift"].draw().ax.legend().get_texts()]
    assert [name.split(":")[0] for name in names] == ["train", "test", "oot", "Random"]


def test_a_sample_keeps_its_colour():
    lines = EXAMPLES["lift"].draw().ax.lines[:3]
    bars = EXAMPLES["psi"].draw().ax.collections
    assert [to_hex(each.get_color()) for each in lines] == [
        to_hex(each.get_facecolor()[0]) for each in bars
    ]


def test_a_second_chart_on_one_axes_is_refused():
    with pytest.raises(kc.InputError, match="pass a list of scores"):
        kc.plot_roc(Y, S, ax=kc.plot_roc(Y, S, ax=plt.subplots()[1]).ax)


def test_a_font_by_family_or_by_file():
    path = f"{mpl.get_data_path()}/fonts/ttf/STIXNonUni.ttf"  # it has next to no glyphs
    for font, family in (("dejavu serif", "DejaVu Serif"), (path, "STIXNonUnicode")):
        chart = kc.plot_ks(Y, S, lang="zh", font=font)
        assert chart.ax.xaxis.label.get_fontfamily()[0] == family
        assert chart.to_bytes("pdf").startswith(b"%PDF")


def test_use_cjk_mends_the_users_own_plots():
    with mpl.rc_context():
        sns.set_theme()
        kc.use_cjk()
        ax = sns.lineplot(x=[-1, 1], y=[-2, 2])
        ax.set_title(CJK)
        ax.figure.canvas.draw()
        assert "KSChart Sans" in ax.title.get_fontfamily()


def test_config_sets_defaults_and_a_context_restores_them():
    with kc.config_context(lang="ZH"):
        kc.set_config(theme="paper")
        chart = kc.plot_roc(Y, S)
        assert (chart.ax.get_title("left"), to_hex(chart.figure.get_facecolor())) == (
            "ROC 曲线",
            "#ffffff",
        )
    assert kc.get_config() == {
        "lang": "en",
        "theme": "classic",
        "font": None,
        "figsize": None,
        "font_scale": 1,
    }


def test_several_results_are_found_by_name():
    chart = EXAMPLES["ks_samples"].draw()
    assert list(chart.results) == list(chart.table["sample"].unique()) == ["train", "test", "oot"]
    with pytest.raises(kc.InputError, match=r"Use \.results"):
        _ = chart.result
