import re

import pytest

import kschart as kc

LABELLED = ("bad", "champion")
RESULTS = {
    "ks": lambda book: kc.ks(*LABELLED, bins=5, data=book),
    "assumed": lambda _: kc.ks([0, 1, 0, 1], [200, 300, 400, 500], bins=[350]),
    "roc": lambda book: kc.roc(*LABELLED, data=book),
    "gains": lambda book: kc.gains(*LABELLED, data=book),
    "bad_rate": lambda book: kc.bad_rate(*LABELLED, data=book),
    "calibration": lambda book: kc.calibration(*LABELLED, data=book),
    "cutoff": lambda book: kc.cutoff(*LABELLED, by="sample", data=book),
    "distribution": lambda book: kc.distribution(*LABELLED, data=book),
    "compare": lambda book: kc.compare(*LABELLED, "challenger", data=book),
    "psi": lambda book: kc.psi(book["points"], book["points"] + 200),
    "trend": lambda book: kc.plot_psi_trend("champion", "month", data=book).result,
}
KEPT = {"KS", "AUC", "PSI", "AR", "Gini", "Jeffreys", "Brier", "table", "train", "test", "oot"}


@pytest.mark.parametrize("name", RESULTS)
def test_a_result_prints_the_same_figures_in_the_configured_language(name, book):
    result = RESULTS[name](book)
    english = repr(result)
    with kc.config_context(lang="zh"):
        chinese = repr(result)
    assert english.isascii()
    assert set(re.findall("[A-Za-z]{2,}", chinese)) <= KEPT
    assert set(re.findall(r"\d[\d.,]*\d", english)) == set(re.findall(r"\d[\d.,]*\d", chinese))


def test_the_english_reads_as_a_sentence():
    assert repr(kc.cutoff([0, 0, 1, 1], [0.1, 0.2, 0.3, 0.9], cutoff=0.9)) == (
        "Reject scores >= 0.9: 75.0% approved, of which 33.33% bad\n"
        "50.0% of bads caught, 0.0% of goods lost\n"
        "4 rows, 2 bad; higher is bad"
    )
