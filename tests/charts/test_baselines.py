"""To renew the pictures, run this file with --mpl-generate-path=baseline_images."""

import matplotlib as mpl
import pytest
from matplotlib.testing.compare import compare_images

from kschart.demo import EXAMPLES

TOLERANCE = 0.1  # root mean square, of 255

pytestmark = pytest.mark.skipif(
    mpl.__version_info__[:2] != (3, 11),
    reason="the baselines need matplotlib 3.11, and so Python 3.11 or later",
)


@pytest.mark.parametrize("theme", ["classic", "paper"])
@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("name", EXAMPLES)
@pytest.mark.mpl_image_compare(
    baseline_dir="../../baseline_images",
    tolerance=TOLERANCE,
    style="default",
    savefig_kwargs={"dpi": 100},
)
def test_chart(name, lang, theme):
    return EXAMPLES[name].draw(lang=lang, theme=theme).figure


def test_one_changed_digit_in_the_smallest_text_of_the_largest_chart_fails(tmp_path):
    chart = EXAMPLES["overview"].draw().save(tmp_path / "before.png", dpi=100)
    (note,) = (text for ax in chart.axes for text in ax.texts if "9,857" in text.get_text())
    note.set_text(note.get_text().replace("9,857", "9,357"))
    chart.save(tmp_path / "after.png", dpi=100)
    assert compare_images(tmp_path / "before.png", tmp_path / "after.png", TOLERANCE) is not None
