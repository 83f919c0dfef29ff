"""The public baseline, and its file."""

import os
from pathlib import Path
from typing import IO

import pandas as pd

from kschart.errors import InputError
from kschart.files import FileLike, format_of, write_whole
from kschart.metrics.saved.document import content_of, text_of
from kschart.metrics.saved.privacy import refuse_disclosure
from kschart.metrics.saved.profile import Record, Records
from kschart.metrics.saved.reading import record_of
from kschart.stats.arrays import ratio
from kschart.wording import printed


class Baseline:
    """A model's development sample without its rows, for `baseline=`.

    `make_baseline` and `load_baseline` give one.

    Attributes
    ----------
    scores, features : list of str
        The names of its columns.
    """

    def __init__(self, text: str | bytes, where: str = "The baseline") -> None:
        content = content_of(text, where)
        self._content = {role: content[role] for role in ("scores", "features")}
        self.records = Records(*([*map(record_of, each)] for each in self._content.values()))
        columns = self.records.columns
        self.scores, self.features = list(columns.scores), list(columns.features)

    def save(self, path: FileLike | IO[str]) -> None:
        """Write it as JSON. A baseline that would disclose single loans is refused."""
        for record in self.records.everyone:
            refuse_disclosure(record)
        format_of(path, None, ["json"], "json")
        write_whole(path, text_of(self._content).encode())

    @property
    def summary(self) -> pd.DataFrame:
        """A row for each score: `score higher_is n n_labelled n_bad bad_rate mean_score`, and `ks`
        and `auc`, each with `_low`, `_high` and `_se`."""
        return pd.DataFrame(
            {
                "score": each.stored.name,
                "higher_is": each.score.higher_is,
                **vars(each.score.figures),
            }
            for each in self.records.scores
            if each.score
        )

    @property
    def table(self) -> pd.DataFrame:
        """The PSI bins of each column: `feature bin n share n_labelled n_bad bad_rate`."""
        return pd.concat(map(_bins_table, self.records.everyone), ignore_index=True)

    def __repr__(self) -> str:
        loans = int(self.records.everyone[0].counts.everyone.loans.sum())
        lines = [printed("baseline", n=loans, features=len(self.features))]
        for row in self.summary.to_dict("records"):
            judged = "baseline_unjudged" if pd.isna(row["auc"]) else "baseline_score"
            text = printed(judged, ks=row["ks"], auc=row["auc"])
            text += printed(f"higher_is_{row['higher_is']}")
            lines.append(printed("named", name=row["score"], text=text))
        return "\n".join(lines)


def load_baseline(path: FileLike | IO[str]) -> Baseline:
    """Read a file that `Baseline.save` wrote, in this release or an earlier one.

    Parameters
    ----------
    path : str, path or open file

    Returns
    -------
    Baseline

    Examples
    --------
    >>> import io
    >>> file = io.BytesIO()
    >>> kc.make_baseline("bad", "champion", data=kc.datasets.make_portfolio()).save(file)
    >>> kc.load_baseline(io.BytesIO(file.getvalue())).scores
    ['champion']
    """
    if isinstance(path, str | os.PathLike):
        return Baseline(Path(path).expanduser().read_bytes(), repr(os.fspath(path)))
    if not hasattr(path, "read"):
        raise InputError(f"load_baseline needs a path or an open file; found {path!r:.60}.")
    return Baseline(path.read(), "The file")


def _bins_table(record: Record) -> pd.DataFrame:
    counts, everyone = record.counts, record.counts.everyone
    columns = {
        "feature": record.stored.name,
        "bin": record.bins.labels,
        "n": everyone.loans.astype(int),
        "share": everyone.weight / everyone.weight.sum(),
        "n_labelled": counts.labelled.loans.astype(int),
        "n_bad": counts.bads.loans.astype(int),
        "bad_rate": ratio(counts.bads.weight, counts.labelled.weight),
    }
    table = pd.DataFrame(columns)
    return table[table["n"] > 0]
