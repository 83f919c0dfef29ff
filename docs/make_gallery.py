"""Write gallery.md, its pictures and the README's contact sheets: python docs/make_gallery.py"""

from io import BytesIO
from pathlib import Path

from PIL import Image

from kschart.demo import EXAMPLES

DOCS = Path(__file__).parent
INTRODUCTION = """# Gallery

<!-- Written by make_gallery.py. -->

`loans` are real and the others are synthetic. [Charts](charts.md) has the options that all share.

```python
import kschart as kc

loans, book = kc.datasets.load_lending_club(), kc.datasets.make_portfolio()
panel = kc.datasets.make_panel()
months = panel.pivot(index="loan_id", columns="month", values="state")
states = {"january": months["2024-01-01"], "july": months["2024-07-01"]}
```
"""
READINGS = {
    "ks": "KS\nRejecting the riskiest 33% stops 68% of the bads and 31% of the goods; the gap "
    "between the two is KS.",
    "ks_by_score": "KS against the score\nThe same curves on the score's own scale, so that the "
    "cut-off can be read from the axis.",
    "ks_samples": "KS by sample\nThe bins are cut on the first sample. A binned KS is shown with "
    "the exact one.",
    "roc": "ROC\nThe further the curve is above the diagonal, the better the ranking; KS is its "
    "greatest height above it.",
    "roc_models": "ROC of several models\nIntervals that overlap can still hide a real "
    "difference; `compare` has the paired test.",
    "gains": "Gains (CAP)\nThe accuracy ratio is the part of the area between the random and the "
    "perfect model that this one gains.",
    "lift": "Lift\nHow many times the overall bad rate the riskiest share of loans has.",
    "pr": "Precision and recall\nThe bad rate among rejected loans, against the share of bads "
    "that they hold.",
    "bad_rate": "Bad rate by bin\nThe rate should fall from left to right; a rise beyond chance "
    "is marked as a reversal.",
    "distribution": "Distribution\nThe less goods and bads overlap, the better. With `None` for "
    "the labels and `by=`, it overlays samples.",
    "calibration": "Calibration\nA point above the diagonal went bad more often than predicted; "
    "its p-value says whether chance explains that. `grade=` uses grades for bins.",
    "cutoff": "Cut-off\nWhat each approval rate costs in bad rate. `cutoff=`, `approval_rate=` or "
    "`bad_rate=` sets the marked point; by default it is that of KS.",
    "cutoff_by_amount": "Cut-off in money\n`amount=` adds the bad rate by amount at each cut-off.",
    "swap_set": "Swap set\nWhom a new score approves and rejects in place of the old, at the same "
    "approval rate.",
    "cross_table": "Cross table\nWhat one score adds within the bins of another.",
    "psi": "PSI\nThe shares of each bin, and which bins make up the index. "
    "`plot_psi(expected, actual)` takes two arrays instead.",
    "psi_trend": "PSI trend\nA period is flagged above both its band and the critical value. A "
    "swing in KS that stays inside the shading may be chance.",
    "csi": "Feature stability\nThe PSI of each feature, worst first, shows what moved the score. "
    "`top=` shortens a long list.",
    "vintage": "Vintage\nNewer, darker cohorts that run above the older ones are worse business. "
    "Where the curves level off, outcomes are mature.",
    "roll_rates": "Roll rates\nWhere each state's loans are a month later. A state from which few "
    "recover is the one to call bad.",
    "migration": "Migration\nThe same matrix from two columns, such as grades a year apart.",
    "feature": "A feature's bins\nCounts, bad rates and WOE in the values' own order, with missing "
    "values last. [Variables](variables.md) has the definitions.",
    "feature_samples": "A feature by sample\nThe bins are cut on the first sample and held, so the "
    "pattern should repeat. A list of features makes a grid.",
    "iv": "Information value\nA bar that ends before its black mark is no more than chance gives.",
    "bin_trend": "Bins over time\nThe shares show drift. A sound feature's or score's lines keep "
    "their order; a crossing beyond chance is marked.",
    "correlation": "Correlation\nRelated features sit together, so a block of colour is one piece "
    "of information held several times.",
    "overview": "Overview\nFour views of one score on one page.",
}
CONTACT_SHEET = [
    ["ks", "roc", "calibration", "psi_trend"],
    ["feature", "iv", "csi", "cutoff"],
    ["swap_set", "cross_table", "vintage", "migration"],
]
INCHES, DPI = (4, 3), 110


def contact_sheet(lang):
    width, height = (side * DPI for side in INCHES)
    sheet = Image.new("RGB", (width * len(CONTACT_SHEET[0]), height * len(CONTACT_SHEET)))
    for row, names in enumerate(CONTACT_SHEET):
        for column, name in enumerate(names):
            chart, tile = EXAMPLES[name].draw(lang=lang, figsize=INCHES, note=False), BytesIO()
            chart.save(tile, format="png", dpi=DPI)
            sheet.paste(Image.open(tile), (column * width, row * height))
    return sheet


contact_sheet("en").save(DOCS / "images" / "contact_sheet.png")
contact_sheet("zh").save(DOCS / "images" / "contact_sheet_zh.png")
pages = [INTRODUCTION]
for name, example in EXAMPLES.items():
    heading, reading = READINGS[name].split("\n")
    example.draw().save(DOCS / "images" / f"{name}.png", dpi=110)
    pages.append(
        f"## {heading}\n\n```python\n{example}\n```\n\n"
        f"![{heading}](images/{name}.png)\n\n{reading}\n"
    )
EXAMPLES["ks"].draw(lang="zh", theme="paper").save(DOCS / "images" / "ks_zh_paper.png", dpi=110)
EXAMPLES["ks"].draw(figsize=(7.3, 6, "cm")).save(DOCS / "images" / "ks_small.png", dpi=150)
(DOCS / "gallery.md").write_text("\n".join(pages), "utf-8")
