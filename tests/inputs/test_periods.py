import datetime as dt

import numpy as np
import pandas as pd
import polars as pl
import pytest

import kschart as kc

DAYS = pd.to_datetime(["2023-10-25", "2023-02-15", "2024-01-13", "2023-12-31", "2023-02-01"])
SPELLINGS = "%Y-%m-%d|%Y%m|%Y%m%d|%b-%Y|%B %Y|%b-%y|%d/%m/%Y|%m/%d/%Y"
SPELLINGS += "|%d.%m.%Y|%d%b%Y|%Y.%m|%m/%Y|%YM%m|%Y_%m"
HELD = {
    **{style: DAYS.strftime(style) for style in SPELLINGS.split("|")},
    "timestamp text": DAYS.strftime("%Y-%m-%dT23:30:00+08:00"),
    "unpadded": [f"{day.year}-{day.month}" for day in DAYS],
    "slashes": [f"{day.year}/{day.month}/{day.day}" for day in DAYS],
    "chinese": [f"{day.year}年{day.month}月" for day in DAYS],
    "chinese numerals": [
        "2023年十月",
        "2023年二月",
        "2024年一月",
        "2023年十二月",
        "２０２３年２月",
    ],
    "integers": DAYS.strftime("%Y%m").astype(int),
    "floats": DAYS.strftime("%Y%m").astype(float),
    "dotted floats": DAYS.strftime("%Y.%m").astype(float),
    "day first, run together": DAYS.strftime("%d%m%Y").astype(int),
    "day integers": DAYS.strftime("%Y%m%d").astype(int),
    "timestamps": DAYS,
    "east of utc": DAYS.tz_localize("Asia/Shanghai"),
    "west of utc": (DAYS + pd.Timedelta(hours=23)).tz_localize("America/New_York"),
    "polars with a zone": pl.Series(DAYS.to_numpy()).dt.replace_time_zone("Asia/Shanghai"),
    "polars dates": pl.Series(list(DAYS.date)),
    "arrow dates": pd.Series(DAYS.date, dtype="date32[pyarrow]"),
    "dates": list(DAYS.date),
    "periods": DAYS.to_period("M"),
    "categorical": pd.Categorical(DAYS.strftime("%b-%Y")),
}


def periods_of(period, **options):
    table = kc.trend(np.linspace(0, 1, len(period)), period, **options)
    return [None if pd.isna(each) else str(each) for each in table["period"]], list(table["n"])


@pytest.mark.parametrize("name", HELD)
def test_every_spelling_gives_the_same_months_with_their_gaps(name):
    months, counts = periods_of(HELD[name])
    assert months == list(pd.period_range("2023-02", "2024-01", freq="M").astype(str))
    assert counts == [2, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 1]


@pytest.mark.parametrize(
    ("period", "expected"),
    [
        (
            ["2023Q4", "2024-q1", "Q3 2023", "2024年第2季度"],
            ["2023Q3", "2023Q4", "2024Q1", "2024Q2"],
        ),
        (["2021-W01", "2020-W53"], ["2020-12-28/2021-01-03", "2021-01-04/2021-01-10"]),
        (["H1 2023", "H2 2022"], ["H2 2022", "H1 2023"]),
        (["Q1 FY23", "Q4 FY22"], ["Q4 FY22", "Q1 FY23"]),
        (pd.PeriodIndex(["2023Q2", "2023Q1"], freq="Q-MAR"), ["2023Q1", "2023Q2"]),
        (pd.Categorical([44958, 44927], ordered=True), ["44927", "44958"]),
        (
            ["第三期", "第二十一期", "第十期", "第二期"],
            ["第二期", "第三期", "第十期", "第二十一期"],
        ),
        (["十一月", "二月", "三月"], ["二月", "三月", "十一月"]),
        (["二〇二三年十月", "二〇二三年十一月"], ["2023-10", "2023-11"]),
        (["2018年05月01日 08时30分00秒", "2018年06月01日 09时00分00秒"], ["2018-05", "2018-06"]),
        (["Dec-15", "Jan-16"], ["2015-12", "2016-01"]),
        ([2023, 2021], ["2021", "2022", "2023"]),
        ([10, 2, 1, 12], ["1", "2", "10", "12"]),
        (["wave 10", "Wave 2", "wave 1"], ["wave 1", "Wave 2", "wave 10"]),
        (["Mar", "jan", "February"], ["jan", "February", "Mar"]),
        (pd.Categorical(["late", "soon"], ["soon", "late"], ordered=True), ["soon", "late"]),
        (["2023-01-01", "2023-02-01"], ["2023-01", "2023-02"]),
        (["2023-01-02", "2023-01-03", "2023-01-04"], ["2023-01-02", "2023-01-03", "2023-01-04"]),
        ([dt.date(2023, 1, 1), None, "", dt.date(2023, 2, 1)], ["2023-01", "2023-02", None]),
    ],
)
def test_order_and_default_frequency(period, expected):
    assert periods_of(period)[0] == expected


def test_weeks_are_used_where_months_would_be_too_few():
    assert periods_of(pd.date_range("2023-01-02", periods=21))[1] == [7, 7, 7]


def test_many_timestamps_as_text_are_read_by_their_day():
    times = pd.date_range("2023-01-01", periods=6_000, freq="37min")
    assert periods_of(times.astype(str).to_numpy(str)) == periods_of(times)


@pytest.mark.parametrize(
    ("period", "options", "message"),
    [
        (["01/02/2023", "03/04/2023"], {}, "day and month cannot be told apart.*format="),
        (["13/02/2023", "02/13/2023"], {}, "no one order fits"),
        (["2023-01", "2023-13", "total"], {}, "no dates: '2023-13', 'total'"),
        (["2023-01", "2023-02"], {"freq": "D"}, "finer than"),
        ([1, 2], {"freq": "M"}, "needs dates"),
        (["2023-01-05", "9999-12-31"], {}, "placeholder"),
        (np.arange(3_000, 9_000), {}, "the limit is 5,000"),
        ([0.25, 0.75], {}, "swapped"),
        ([2011, 2012, 2101, 2102], {}, "cannot be told apart"),
        (["05-Jan", "12-Jan", "19-Jan"], {}, "cannot be told apart"),
        (pd.date_range("2023-01-01", periods=365).strftime("%b %d"), {}, "cannot be told apart"),
        ([44927, 44958], {}, "Excel's day numbers.*1899-12-30"),
        (["44927.5", "44958.25"], {}, "Excel's day numbers"),
        ([1672531200, 1675209600], {}, "unit='s'"),
        ([1672531200000, 1675209600000], {}, "unit='ms'"),
        (["12/22", "01/23"], {}, "cannot be told apart"),
        (["1-Jan", "1-Feb"], {}, "cannot be told apart"),
        (["2023-01", "2023-02"], {"baseline": ["2022-12"]}, "Choose from 2023-01 to 2023-02"),
        (["2023-01", "2023-02"], {"baseline": 3}, "from 1 to the 2 periods"),
    ],
)
def test_errors(period, options, message):
    with pytest.raises(kc.InputError, match=message):
        periods_of(period, **options)
