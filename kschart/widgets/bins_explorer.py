"""The editor of features' bins."""

import re
from bisect import bisect_left
from collections.abc import Callable, Mapping
from copy import deepcopy
from itertools import pairwise
from typing import Any

import ipywidgets as widgets
import numpy as np

import kschart.typing as kt
from kschart.charts.feature import feature_chart
from kschart.charts.feature_notes import sample_names
from kschart.errors import InputError
from kschart.figure.chart import Chart
from kschart.figure.look import Look, read_look
from kschart.inputs.spelling import token
from kschart.metrics.bin_views import STEPS, BinViews, edges_in
from kschart.metrics.feature import FeatureResult
from kschart.parameters import documented
from kschart.tables.html import html_table
from kschart.widgets.calls import Call
from kschart.widgets.controls import labelled, row
from kschart.widgets.explorer import Explorer


class BinsExplorer(Explorer):
    """An ipywidgets box.

    Attributes
    ----------
    feature, sample : widgets
        What the picture shows. The tables beside it show every sample.
    edges, edge, position, add, remove : widgets
        For numbers and dates: all the edges as text, the chosen one, its slider, and buttons.
    categories, merge, split : widgets
        For categories and grades: the chosen ones, and buttons.
    reset : ipywidgets.Button
    image : ipywidgets.Image
    result : FeatureResult or None
    code : str
        The `plot_feature` call that draws the feature with these bins.
    """

    def __init__(self, arguments: Mapping[str, Any]) -> None:
        look, self._views = read_look(arguments), BinViews(arguments)
        call = Call("plot_feature", ["y_true", "features"], arguments, columns="features")
        super().__init__(call, look, "title.feature", "bins.png")
        say, ranked = look.say, self._views.ranked
        self._arguments, self._edited = arguments, dict[str, list[Any]]()
        self._samples = sample_names(ranked[0].cells, say)
        self.feature = labelled(
            widgets.Dropdown, self._cells.header("feature"), options=[each.name for each in ranked]
        )
        self.sample = labelled(
            widgets.Dropdown,
            self._cells.header("sample"),
            options=[(name, at) for at, name in enumerate(self._samples)],
            value=int(ranked[0].cells.in_baseline.argmax()),
        )
        self.edges = labelled(widgets.Text, say("explore.edges"), 620)
        self.edge = labelled(widgets.Dropdown, say("explore.edge"), options=[])
        # Its range never changes: a browser answers a new range with a move of its own.
        self.position = labelled(
            widgets.IntSlider, say("explore.move"), 360, max=STEPS, readout=False
        )
        self.categories = labelled(widgets.SelectMultiple, say("explore.categories"), 420, rows=4)
        self.add, self.remove = self._button("add", self._add), self._button("remove", self._remove)
        self.merge = self._button("merge", lambda: self._regroup(together=True))
        self.split = self._button("split", lambda: self._regroup(together=False))
        self.reset = self._button("reset", self._reset)
        self.result: FeatureResult | None
        self._figures, self._rates = widgets.HTML(), widgets.HTML(layout={"overflow": "auto"})
        self._rates.layout.max_height = "310px"
        self._of_numbers = widgets.VBox(
            [self.edges, widgets.HBox([self.edge, self.position, self.add, self.remove])]
        )
        self._of_categories = row(self.categories, self.merge, self.split)
        self._on_change(self._redraw, self.feature)
        self._on_change(self._show, self.sample)
        self._on_change(self._show_position, self.edge)
        self._on_change(self._slide, self.position)
        self._on_entry(self._read, self._show_all, self.edges)
        self._arrange(
            [row(self.feature, self.sample, self.reset), self._of_numbers, self._of_categories],
            [self._figures, self._rates],
        )

    @property
    def bins(self) -> dict[str, Any]:
        """For `bins=`: the edges or groups of every feature that was edited or given its own."""
        given = self._arguments["bins"]
        own = {str(k): each for k, each in given.items()} if isinstance(given, Mapping) else {}
        return own | deepcopy(self._edited)

    def _button(self, name: str, edit: Callable[[], None]) -> Any:
        def clicked(_: Any) -> None:
            try:
                edit()
            except InputError as error:
                self._alert(error)
            else:
                self._move(self._show_all)

        button = widgets.Button(description=self._say(f"explore.{name}"), layout={"width": "auto"})
        button.on_click(clicked)
        return button

    def _column(self) -> tuple[str, bool]:
        return self.feature.value, len(self.feature.options) > 1

    def _named_look(self) -> Look:
        return self._look  # the panel is headed by the feature's name

    def _chart(self, look: Look) -> Chart[FeatureResult]:
        assert self.result
        return feature_chart([self.result], look)

    def _options(self) -> dict[str, Any]:
        name, given = self.feature.value, self._arguments["bins"]
        assert self.result
        own = self._current() if self.result.bins.rule.given else self.bins.get(name)
        plain = None if isinstance(given, Mapping) else given
        return {
            "bins": plain if own is None else {name: own},
            "strategy": None if (how := self._arguments["strategy"]) == "quantile" else how,
            "right": None if self._arguments["right"] else False,
        }

    def _current(self) -> list[Any]:
        assert self.result
        if self._views.categories:
            return self._views.groups_in(self.result.bins)
        return self._views.written(self._cuts)

    def _forget(self) -> None:
        self.result = None

    def _redraw(self) -> None:
        self._views.choose(self.feature.value)
        names = self._views.categories
        self._of_numbers.layout.display = "none" if names else None
        self._of_categories.layout.display = None if names else "none"
        with self._quietly():
            self.categories.options = [(self._say.bin(name), name) for name in names]
            self.categories.value = ()
        self._chosen = 0
        self._set(self._edited.get(self.feature.value))
        self._show_all()

    def _set(self, bins: list[Any] | None) -> None:
        """Bins that are refused change nothing."""
        self.result = self._views.result(bins)
        self._cuts = [] if self._views.categories else edges_in(self.result.bins)
        self._edited.pop(self.feature.value, None)
        self._edited |= {} if bins is None else {self.feature.value: bins}

    def _cut_at(self, cuts: list[float]) -> None:
        self._set(self._views.written(cuts))

    def _reset(self) -> None:
        self._set(None)

    def _read(self, text: str) -> None:
        self._cut_at(self._views.read(re.findall(r"[^\s,，;；、\[\]]+", text)))

    def _slide(self) -> None:
        """An edge stops short of its neighbours."""
        cuts, steps, at = list(self._cuts), self._views.steps, self._chosen
        low, _, high = [-np.inf, *cuts, np.inf][at : at + 3]
        if room := self._steps_between(low, high):
            wanted = steps[round(self.position.value / STEPS * (len(steps) - 1))]
            cuts[at] = min(max(wanted, room[0]), room[-1])
            self._cut_at(cuts)
            self._show_edges()
            self._show()

    def _add(self) -> None:
        """In the middle of the bin that spans the most of the baseline's quantiles."""
        ends = pairwise([-np.inf, *self._cuts, np.inf])
        room = max((self._steps_between(*pair) for pair in ends), key=len)
        if not room:
            raise InputError(self._say("explore.no_room"))
        self._cut_at([*self._cuts, room[len(room) // 2]])
        self._chosen = self._cuts.index(room[len(room) // 2])

    def _remove(self) -> None:
        if self._cuts:
            self._cut_at([cut for at, cut in enumerate(self._cuts) if at != self._chosen])

    def _regroup(self, *, together: bool) -> None:
        chosen = list(self.categories.value)
        if not chosen:
            raise InputError(self._say("explore.none_chosen"))
        keys = set(map(token, chosen))
        groups = [[name for name in group if token(name) not in keys] for group in self._current()]
        groups = [*filter(None, groups), *([chosen] if together else ([name] for name in chosen))]
        order = {token(name): at for at, name in enumerate(self._views.categories)}
        self._set(sorted(groups, key=lambda group: order.get(token(group[0]), len(order))))

    def _steps_between(self, low: float, high: float) -> list[float]:
        return [step for step in self._views.steps if low < step < high]

    def _show_all(self) -> None:
        self._chosen = max(min(self._chosen, len(self._cuts) - 1), 0)
        self._show_edges()
        self._show_position()
        self._show()

    def _show_edges(self) -> None:
        texts = list(map(str, self._views.written(self._cuts)))
        with self._quietly():
            self.edges.value = ", ".join(texts)
            self.edge.options = [(text, at) for at, text in enumerate(texts)]
            self.edge.value = self._chosen if texts else None
        self.edge.disabled = self.position.disabled = self.remove.disabled = not texts

    def _show_position(self) -> None:
        if self._cuts:
            self._chosen, steps = self.edge.value, self._views.steps
            place = bisect_left(steps, self._cuts[self._chosen])
            with self._quietly():
                self.position.value = round(place / max(len(steps) - 1, 1) * STEPS)

    def _show(self) -> None:
        result, at, say = self.result, self.sample.value, self._say
        assert result
        self._use(feature_chart([result], self._screen_look(5.8, 4.4), [at]).figure)
        figures = result.summary.drop(columns="feature").dropna(axis=1, how="all")
        wanted = ("sample", "n_bins", "iv", "iv_critical", "monotonic")
        self._figures.value = html_table(figures.filter(wanted), self._cells)
        shares, rates = (
            result.table[name].to_numpy().reshape(len(self._samples), -1)
            for name in ("share", "bad_rate")
        )
        columns = {"bin": result.labels, "share": shares[at]} | {
            say.labelled(name, self._cells.header("bad_rate")): list(map(say.rate, own))
            for name, own in zip(self._samples, rates, strict=True)
        }
        self._rates.value = f'<div class="kschart-matrix">{html_table(columns, self._cells)}</div>'


@documented
def explore_bins(
    y_true: kt.ColumnLike,
    features: kt.ColumnsLike,
    *,
    by: kt.ColumnLike | None = None,
    bins: kt.BinsLike | None = None,
    strategy: kt.Strategy = "quantile",
    right: bool = True,
    baseline: kt.BaselineLike | None = None,
    data: kt.TableLike | None = None,
    sample_weight: kt.ColumnLike | None = None,
    frequency: kt.ColumnLike | None = None,
    loan_id: kt.ColumnLike | None = None,
    pos_label: kt.Labels | None = None,
    neg_label: kt.Labels | None = None,
    special: kt.SpecialLike | None = None,
    title: str | None = None,
    lang: kt.Lang | None = None,
    theme: kt.ThemeName | None = None,
    font: kt.FontLike | None = None,
    percent: bool = False,
    note: bool = True,
) -> BinsExplorer:
    """Edit features' bins: move, add, remove or type edges, or regroup categories.

    Returns
    -------
    BinsExplorer

    Examples
    --------
    >>> loans = kc.datasets.load_lending_club()
    >>> editor = kc.explore_bins("Class", ["int_rate", "term"], data=loans)
    >>> editor.edges.value = "15, 10"
    >>> editor.bins
    {'int_rate': [10, 15]}
    """
    return BinsExplorer(dict(locals()))
