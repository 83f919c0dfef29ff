"""A score or a feature, once it is read."""

from dataclasses import dataclass

from kschart.errors import InputError
from kschart.inputs.context import Context
from kschart.inputs.groups import Groups
from kschart.inputs.scale import Scale
from kschart.inputs.spelling import quoted
from kschart.stats.arrays import Array
from kschart.stats.merged import Merged
from kschart.stats.rows import Rows


@dataclass(frozen=True)
class Variable:
    """A row is a number, or in a category, or neither: missing."""

    name: str
    where: str  # how errors refer to it
    values: Array  # NaN where the row is no number
    categories: Groups | None  # the last key, `None`, holds the rows in no category
    scale: Scale
    context: Context
    merged: Merged
    span: tuple[float, float] | None  # of the values, where none is NaN
    codes: tuple[int, ...] = ()  # the categories that are codes
    suspected: bool = False  # nobody named those codes
    too_many: bool = False  # it has categories past the limit, which all stand as one
    special: tuple[str, ...] | None = None  # the codes that were named, whether or not they occur

    @property
    def rows(self) -> Rows:
        return self.context.rows(self.values, self.span)

    @property
    def category_names(self) -> list[str]:
        return [] if self.categories is None else self.categories.names[:-1]

    def check_ordered(self) -> None:
        """For work that sets the values on an axis."""
        words = [name for at, name in enumerate(self.category_names) if at not in self.codes]
        if words and self.scale.grades is not None:
            raise InputError(
                f"{self.where} holds {quoted(words)}, not among its grades "
                f"{quoted(self.scale.grades)}. Add them, or name them as codes with special=."
            )
        if words:
            raise InputError(
                f"{self.where} holds text that is no number: {quoted(words)}. Correct it, set it "
                "to missing, or name it as a code with special=. If these are grades, give their "
                "order with pd.Categorical(values, categories=[...], ordered=True), or in Polars "
                "with pl.Enum; in DuckDB or Spark, map them to numbers."
            )

    def check_rankable(self) -> None:
        self.check_ordered()
        if self.suspected:
            codes = ", ".join(self.category_names[at] for at in self.codes)
            raise InputError(
                f"{self.where} holds {codes}, apart from its other values, like a code for no "
                f"score. Pass special=[{codes}] for a bin of its own, out of the ranking; or "
                "special=[] to rank it as a score."
            )
