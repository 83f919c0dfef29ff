"""Messy panels give the clean figures or a clear error, in memory and in every engine."""

from decimal import Decimal
from itertools import product

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import kschart as kc
from tests.inputs.engines import ENGINE_WARNINGS
from tests.panels import EDGES, ROLLS, VINTAGE, assert_same, both, random_panel

pytestmark = ENGINE_WARNINGS

PANEL = random_panel(0)
ODD = PANEL.index % 2 == 1
TEXT_IDS = "Ln" + PANEL["id"].astype(str)
NAMES = {0: "ok", 1: "Late", 30: " late", 31: "BAD", 60: "bad", 95: "bad"}


def dated(spell):
    return PANEL.assign(opened=spell(PANEL["opened"]), month=spell(PANEL["month"]))


def mixed(days):
    return days.dt.strftime("%Y-%m").where(ODD, days.dt.strftime("%Y年%m月"))


SAME = {
    "padded IDs": PANEL.assign(id=TEXT_IDS.where(ODD, " " + TEXT_IDS.str.upper() + "\u3000")),
    "text IDs": PANEL.assign(id=TEXT_IDS.str.upper()),
    "IDs in two cases": PANEL.assign(id=TEXT_IDS.where(ODD, TEXT_IDS.str.upper())),
    "IDs once floats": PANEL.assign(id=PANEL["id"].astype(str) + np.where(ODD, ".0", "")),
    "float IDs": PANEL.assign(id=PANEL["id"] * 1.0),
    "long IDs": PANEL.assign(id=PANEL["id"] + 2**62),
    "sparse IDs": PANEL.assign(id=PANEL["id"] * -(10**15)),
    "decimal IDs": PANEL.assign(id=[Decimal(10**20 + each) for each in PANEL["id"]]),
    "categorical IDs": PANEL.assign(id=TEXT_IDS.astype("category")),
    "narrow numbers": PANEL.astype({"id": "uint8", "mob": "int8", "dpd": "float32"}),
    "MOB3": PANEL.assign(mob=[("MOB", " mob ", "M")[n % 3] + str(n) for n in PANEL["mob"]]),
    "numbers as text": PANEL.astype({"mob": str, "dpd": str}),
    "whole months": dated(lambda days: days.dt.year * 100 + days.dt.month),
    "mixed spellings": dated(mixed),
    "month ends": dated(lambda days: days + pd.offsets.MonthEnd() + pd.Timedelta(hours=23)),
    "times as text": dated(lambda days: days.dt.strftime("%Y/%m/%d 10:11:12")),
    "empty rows": PANEL.reindex(range(-3, len(PANEL) + 2)),
}


@pytest.mark.parametrize("case", SAME)
def test_same_result_and_untouched_data(case):
    table = SAME[case].copy()
    assert_same(both(table), both(PANEL))
    assert table.equals(SAME[case])


def in_engines(cases, on_spark):
    """Spark takes seconds for each case, so it has those that its own types and SQL could break."""
    spark = [
        pytest.param("spark", each, marks=pytest.mark.xdist_group("spark")) for each in on_spark
    ]
    return pytest.mark.parametrize(
        ("lazy", "case"), [*product(["duckdb", "polars"], cases), *spark], indirect=["lazy"]
    )


@in_engines(SAME, ["padded IDs", "decimal IDs", "empty rows"])
def test_same_result_in_an_engine(case, lazy):
    assert_same(both(lazy(SAME[case])), both(PANEL))


@pytest.mark.parametrize(
    "table",
    [
        pl.from_pandas,
        pa.Table.from_pandas,
        pd.DataFrame.convert_dtypes,
        lambda t: t.to_dict("list"),
    ],
)
@pytest.mark.parametrize("case", ["padded IDs", "empty rows"])
def test_other_tables(table, case):
    assert_same(both(table(SAME[case])), both(PANEL))


def test_every_option_in_an_engine(lazy):
    table = PANEL.assign(
        dpd=PANEL["dpd"].mask(PANEL.index % 11 == 0),
        channel=PANEL["channel"].mask(PANEL["id"] % 9 == 0),
        owed=PANEL["owed"].where(PANEL["dpd"] > 30),
        opened=PANEL["opened"] + pd.to_timedelta(PANEL["id"] % 5, "D"),
        name=PANEL["dpd"].map(NAMES),
        then=PANEL["dpd"].map(NAMES).shift(),
    )

    def figures(data):
        shared = {"data": data, "by": "channel", "amount": "lent"}
        for measure in ("ever", "current"):
            yield kc.vintage(
                *VINTAGE, past_due=30, measure=measure, freq="Q", bad_amount="owed", **shared
            )
        for result in kc.roll_rates(*ROLLS, bins=EDGES, horizon=3, **shared).values():
            yield from (result.table, result.by_period, pd.DataFrame([result.left_out]))
        states = ["ok", "late", "bad"]
        yield kc.migration("name", "then", states=states, frequency="mob", **shared).table

    assert_same(figures(lazy(table)), figures(table))


def changed(column, value, loan=7, mob=2):
    return PANEL.assign(
        **{column: PANEL[column].mask((PANEL["id"] == loan) & (PANEL["mob"] == mob), value)}
    )


def vintage(data, **options):
    return kc.vintage(*VINTAGE, data=data, **{"past_due": 30, **options})


def rolls(data, **options):
    return kc.roll_rates(*ROLLS, data=data, **{"bins": EDGES, **options})


REPEATED = pd.concat([PANEL, PANEL.query("id == 7 and mob == 2").assign(dpd=5)])
WORDED = PANEL.assign(dpd=PANEL["dpd"].map(NAMES))
FAULTS = {
    "repeated mob": (vintage, REPEATED, {}, r"Loan 7 has several rows for mob \('mob'\) 2\."),
    "repeated month": (rolls, REPEATED, {}, "Loan 7 has several rows for period .* 2023-10"),
    "two cohorts": (
        vintage,
        changed("opened", pd.Timestamp("2023-01-01")),
        {"freq": "Y"},
        "Loan 7 is in two cohorts: .*2023-01-01.*2023-08-01",
    ),
    "two segments": (vintage, changed("channel", "x"), {"by": "channel"}, "Loan 7 is in two seg"),
    "balance as amount": (vintage, PANEL, {"amount": "owed"}, "two amounts.*bad_amount="),
    "no loan": (rolls, changed("id", np.nan), {}, "loan_id .* is missing in 1 of"),
    "null as a loan": (
        rolls,
        changed("id", -1).astype({"id": str}).replace("-1", "null"),
        {},
        "missing in 1 of",
    ),
    "no cohort": (vintage, changed("opened", pd.NaT), {}, "cohort .* is missing in 1 of"),
    "no mob": (vintage, changed("mob", np.nan), {}, "mob .* is missing in 1 of"),
    "no period": (rolls, changed("month", pd.NaT), {}, "period .* is missing in 1 of"),
    "no amount": (rolls, changed("lent", np.nan), {"amount": "lent"}, "has missing values"),
    "negative amount": (vintage, changed("lent", -1), {"amount": "lent"}, "negative"),
    "negative mob": (vintage, changed("mob", -1), {}, "holds -1, but months on book"),
    "rounded IDs": (rolls, PANEL.assign(id=PANEL["id"] + 1e18), {}, "too long for a float"),
    "days as labels": (vintage, PANEL, {"past_due": None}, "pass past_due=30"),
    "labels as days": (vintage, PANEL.assign(dpd=PANEL["dpd"] > 30), {}, "Leave past_due out"),
    "text with no order": (rolls, WORDED, {"bins": None}, "no order.*states="),
    "unlisted state": (rolls, WORDED, {"bins": None, "states": ["ok", "bad"]}, "'Late'.*lacks"),
    "named periods": (rolls, PANEL.assign(month="M" + PANEL["step"].astype(str)), {}, "ordered"),
    "many states": (rolls, PANEL.assign(dpd=PANEL["owed"]), {"bins": None}, "limit is 50.*bins="),
    "horizon past the data": (rolls, PANEL, {"horizon": 14}, "No loan can be followed"),
    "no rows": (vintage, PANEL[:0], {}, "no rows"),
    "no states": (rolls, PANEL.assign(dpd=np.nan), {}, "missing in every row"),
    "unknown column": (rolls, PANEL, {"by": "chanel"}, "Did you mean 'channel'"),
}


@pytest.mark.parametrize("case", FAULTS)
def test_faults(case):
    function, table, options, message = FAULTS[case]
    with pytest.raises(kc.InputError, match=message):
        function(table, **options)


@in_engines(FAULTS, ["repeated month", "two cohorts"])
def test_faults_in_an_engine(case, lazy):
    function, table, options, message = FAULTS[case]
    with pytest.raises(kc.InputError, match=message):
        function(lazy(table), **options)


@pytest.mark.parametrize(
    ("function", "options"),
    [
        *((vintage, {"past_due": each}) for each in (-1, "many", True, np.nan)),
        *((rolls, {"horizon": each}) for each in (0, 1.5, "1", 10**9)),
        *((rolls, {"states": each, "bins": None}) for each in ("abc", [0, 0], {0, 1}, [])),
        (vintage, {"measure": "evr"}),
        (vintage, {"bad_amount": "owed"}),
        (vintage, {"pos_label": 1}),
        (rolls, {"bins": 4}),
        (rolls, {"states": [0, 1]}),
    ],
)
def test_nonsense_is_refused(function, options):
    with pytest.raises(kc.InputError, match=next(iter(options))):
        function(PANEL, **options)
