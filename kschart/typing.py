"""The types of the public arguments."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, Protocol, TypeAlias, TypeVar

from kschart.points import Points


class SupportsArray(Protocol):
    """A numpy array, or a series or frame of pandas, Polars or PyArrow."""

    def __array__(self) -> Any: ...


class HasColumns(Protocol):
    """A table of pandas, Polars, PyArrow, DuckDB or PySpark."""

    @property
    def columns(self) -> Any: ...


class Classifier(Protocol):
    @property
    def classes_(self) -> Any: ...


ColumnLike: TypeAlias = str | int | Sequence[object] | SupportsArray
ColumnsLike: TypeAlias = ColumnLike | Mapping[Any, ColumnLike]
TableLike: TypeAlias = HasColumns | Mapping[Any, ColumnLike]
EstimatorLike: TypeAlias = Classifier | Mapping[str, Classifier]
OneBins: TypeAlias = int | Sequence[object] | SupportsArray  # a count, edges, or groups
BinsLike: TypeAlias = OneBins | Mapping[Any, OneBins]
EdgesLike: TypeAlias = Sequence[float] | SupportsArray
Cutoffs: TypeAlias = float | str | Sequence[float | str] | SupportsArray
CutoffsLike: TypeAlias = Cutoffs | Mapping[Any, Cutoffs]
StatesLike: TypeAlias = Sequence[str | float] | SupportsArray
Measure: TypeAlias = Literal["ever", "current"]
Label: TypeAlias = str | float | bool
Labels: TypeAlias = Label | Collection[Label]
BaselineLike: TypeAlias = Hashable | Iterable[Hashable]  # a `Baseline`, a sample, or periods
HigherIs: TypeAlias = Literal["bad", "good"] | Mapping[str, Literal["bad", "good"]]
OneScale: TypeAlias = Literal["probability", "percent", "log-odds"] | Points | Mapping[Any, float]
ScaleLike: TypeAlias = OneScale | Mapping[str, OneScale]
SpecialLike: TypeAlias = Sequence[float | str] | Mapping[Any, Sequence[float | str]]
CutoffLike: TypeAlias = float | str | Mapping[str, float | str]  # a dict is by score
Strategy: TypeAlias = Literal["quantile", "uniform"]
KSStrategy: TypeAlias = Literal["quantile", "uniform", "rank"]
Freq: TypeAlias = Literal["D", "W", "M", "Q", "Y"]
Lang: TypeAlias = Literal["en", "zh"]
ThemeName: TypeAlias = Literal["classic", "paper"]
FigSize: TypeAlias = tuple[float, float] | tuple[float, float, Literal["cm", "in"]]
FigSizeLike: TypeAlias = FigSize | Literal["auto"]
FontLike: TypeAlias = str | PathLike[str]
Item = TypeVar("Item")
OneOrPair: TypeAlias = Item | tuple[Item | None, Item | None]
