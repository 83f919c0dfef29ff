"""A whole report to a file, beside hscredit's model report on the same loans."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import matplotlib.pyplot as plt
from harness import duration, markdown, seconds
from hscredit.report import auto_model_report
from sklearn.linear_model import LogisticRegression

import kschart as kc
from kschart.demo import FEATURES

plt.switch_backend("agg")


def _pictures(path):
    with ZipFile(path) as package:
        return sum("/media/" in name for name in package.namelist())


def measure():
    book = kc.datasets.make_portfolio(60_000, months=24).dropna(subset="bad")
    features = list(book[FEATURES].select_dtypes("number"))
    book = book.fillna(book[features].median()).astype({"bad": int})
    model = LogisticRegression(max_iter=1000).fit(book[features], book["bad"])

    def ours(path):
        scored = book.assign(score=model.predict_proba(book[features])[:, 1])
        options = {"by": "sample", "period": "month", "features": features, "progress": False}
        kc.report("bad", "score", data=scored, **options).save(path)

    def theirs(path):
        columns = [*features, "bad", "month"]
        samples = {name: rows[columns] for name, rows in book.groupby("sample", observed=True)}
        options = {"target": "bad", "date_col": "month", "date_freq": "M", "verbose": False}
        auto_model_report(model, samples, feature_names=features, excel_path=str(path), **options)

    rows = []
    with TemporaryDirectory() as folder:
        for name, write, file in (
            ("kschart, Word", ours, "ours.docx"),
            ("kschart, slides", ours, "ours.pptx"),
            ("kschart, Excel", ours, "ours.xlsx"),
            ("hscredit, Excel", theirs, "theirs.xlsx"),
        ):
            path = Path(folder, file)
            time, pictures = seconds(partial(write, path))[0], _pictures(path)
            rows.append([name, duration(time), pictures, duration(time / pictures)])
    what = f"{len(book):,} loans, 3 samples, by month, {len(features)} features"
    return markdown([what, "time", "pictures", "per picture"], rows)
