"""Fixtures for the tests, and for the examples in docstrings."""

import matplotlib.pyplot as plt
import pytest

import kschart as kc

plt.switch_backend("agg")


@pytest.fixture(autouse=True)
def _kschart_in_scope_and_figures_closed(doctest_namespace):
    doctest_namespace["kc"] = kc
    yield
    plt.close("all")


@pytest.fixture(scope="session")
def loans():
    return kc.datasets.load_lending_club()


@pytest.fixture(scope="session")
def book():
    return kc.datasets.make_portfolio(12_000, months=9)
