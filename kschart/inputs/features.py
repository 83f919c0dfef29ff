"""Columns whose distributions are compared: numbers, categories, or numbers with text codes."""

from dataclasses import dataclass

import numpy as np

from kschart.errors import InputError
from kschart.inputs.coding import coded_numbers
from kschart.inputs.columns import Column
from kschart.inputs.groups import Groups, grouped, label_order, own_order
from kschart.inputs.numerals import read_numbers
from kschart.inputs.options import MOST_CATEGORIES, MOST_FEATURES
from kschart.inputs.reading import check_count, is_lazy, read_context
from kschart.inputs.request import Context, Request
from kschart.inputs.scores import Scale, numbers_of
from kschart.inputs.source import Source
from kschart.inputs.spelling import quoted, shown, token
from kschart.stats.arrays import Array


@dataclass(frozen=True)
class Feature:
    """A row is a number, or in a category, or neither: missing."""

    name: str
    where: str
    numbers: Array  # NaN where the row is no number
    categories: Groups | None  # the last key, `None`, holds the rows in no category
    scale: Scale
    context: Context


def read_features(request: Request, *, text_codes: bool) -> list[Feature]:
    """`text_codes` lets text such as "Missing" stand among numbers, as a category."""
    if is_lazy(request.data):
        from kschart.inputs.lazy.features import count_features

        return count_features(request, text_codes=text_codes)
    source = Source(request.data)
    columns = source.columns(request.score_argument, request.y_score)
    check_count(request.score_argument, len(columns), MOST_FEATURES)
    context, columns = read_context(request, source, columns)
    return [feature_of(column, context, text_codes=text_codes) for column in columns]


def as_categories(feature: Feature) -> Feature:
    """A numeric feature, with each value a category."""
    codes, levels = coded_numbers(feature.numbers)
    column = Column(feature.where, codes, levels, categorical=True)
    return feature_of(column, feature.context, text_codes=False)


def feature_of(column: Column, context: Context, *, text_codes: bool) -> Feature:
    name, scale = column.name or "score", Scale(single=column.values.dtype == np.float32)
    if column.levels is None:
        return Feature(name, str(column), numbers_of(column, ""), None, scale, context)
    codes, levels = column.coded()
    numbers, texts = read_numbers(column, levels)
    codes_as_numbers = column.categorical and np.array_equal(
        np.rint(numbers), numbers, equal_nan=True
    )
    if codes_as_numbers or (texts and column.categorical and (column.ordered or not text_codes)):
        numbers, texts = np.full(len(levels), np.nan), list(range(len(levels)))
    if texts and not text_codes and not np.isnan(numbers).all():
        found = quoted(sorted((levels[at] for at in texts), key=shown))
        raise InputError(
            f"{column} holds numbers, and text that is no number: {found}. Correct it or set it "
            "to missing. If all are categories, convert the column with .astype('category')."
        )
    if len(texts) > MOST_CATEGORIES:
        raise InputError(
            f"{column} has {len(texts):,} categories, like an ID; the limit is "
            f"{MOST_CATEGORIES:,}. Leave it out, or group its values first."
        )
    categories = None
    if texts:
        words = [levels[at] for at in texts]
        place = np.full(len(levels) + 1, -1)
        place[texts] = np.arange(len(texts))
        known = [each for each in dict.fromkeys(map(token, words)) if each is not None]
        categories = grouped(place[codes], words, own_order(column, words) or label_order(known))
    return Feature(name, str(column), np.append(numbers, np.nan)[codes], categories, scale, context)
