"""The checks in words.

A rule has the wordings "found.NAME.bad" and, unless it is silent when all is well, "found.NAME.ok"
and "found.NAME.thin". `STYLES` says how one of its tests is written.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from kschart.figure.look import Look
from kschart.metrics.checks.verdicts import LEVEL, Check, Test
from kschart.metrics.review import Review
from kschart.reporting.content import Status
from kschart.reporting.findings import names
from kschart.reporting.findings.names import Line
from kschart.wording import fixed

MOST_IN_FULL = 3


class Style(NamedTuple):
    item: str  # "item.ITEM" words one test
    unit: Literal["decimal", "index", "rate"]
    mark: str  # "mark.MARK" stands in the table's row
    silent: bool = False


STYLES = {
    "backwards_sample": Style("auc", "decimal", "auc", silent=True),
    "backwards_period": Style("auc", "decimal", "auc", silent=True),
    "weak": Style("ks", "index", "ks"),
    "auc_sample": Style("auc_change", "decimal", "auc"),
    "ks_sample": Style("ks_change", "index", "ks", silent=True),
    "auc_period": Style("auc_change", "decimal", "auc"),
    "auc_baseline": Style("auc_rest", "decimal", "auc", silent=True),
    "backwards_part": Style("auc", "decimal", "auc", silent=True),
    "auc_part": Style("auc_change", "decimal", "auc"),
    "psi_segment": Style("psi", "index", "psi"),
    "challenger": Style("gain", "decimal", "auc"),
    "reversal": Style("reversal", "rate", "reversal"),
    "reversal_pooled": Style("reversal", "rate", "reversal", silent=True),
    "pd_sample": Style("pd", "rate", "pd"),
    "pd_joint": Style("joint", "rate", "pd"),
    "pd_bin": Style("pd", "rate", "pd"),
    "pd_period": Style("pd", "rate", "pd"),
    "psi_sample": Style("psi", "index", "psi"),
    "psi_period": Style("psi", "index", "psi"),
    "psi_baseline": Style("psi", "index", "baseline", silent=True),
    "feature_sample": Style("psi", "index", "psi"),
    "feature_period": Style("psi", "index", "psi"),
    "iv_fall": Style("iv_change", "decimal", "iv"),
    "feature_reversed": Style("auc", "decimal", "reversal", silent=True),
    "feature_missing": Style("share", "rate", "unscored", silent=True),
    "leak": Style("iv", "decimal", "iv", silent=True),
    "unscored_sample": Style("share", "rate", "unscored", silent=True),
    "unscored_period": Style("share", "rate", "unscored", silent=True),
    "unscored_baseline": Style("share", "rate", "unscored", silent=True),
}


class Reader:
    def __init__(self, review: Review, look: Look) -> None:
        self.review, self.look, self.say = review, look, look.say
        self.baseline = names.baseline(review, look.say)

    def lines(self, check: Check) -> Iterator[Line]:
        """What failed, or may have; else what passed, and what cannot be told."""
        failed: dict[Status, list[Test]] = {
            "alert": check.judged("alert"),
            "unknown": check.judged("doubt"),
        }
        for status, tests in failed.items():
            for rises in (True, False):
                if own := [test for test in tests if (test.value > test.reference) == rises]:
                    line = self._line(check, own, status, "bad")
                    doubt = self.say("found.doubt") if status == "unknown" else ""
                    yield replace(line, text=line.text + doubt)
        if STYLES[check.rule.name].silent or any(failed.values()):
            return
        if check.rule.name == "reversal":
            yield self._reversals_seen(check)
            return
        if check.rule.name == "challenger":
            yield from self._challenger(check)
            return
        if tests := check.judged("thin"):
            yield self._line(check, tests, "unknown", "thin")
        if tests := check.judged("ok"):
            line = self._line(check, tests, "ok", "ok")
            slight = [test for test in tests if test.p_value <= LEVEL / test.among]
            if slight and STYLES[check.rule.name].item != "psi":  # PSI's own level tells its size
                more = self.say("found.slight", places=self._places(slight))
                line = replace(line, text=line.text + more)
            yield line

    def _challenger(self, check: Check) -> Iterator[Line]:
        kinds: dict[str, list[Test]] = {}
        for test in check.tests:
            kind = "ok" if test.p_value > LEVEL else "better" if test.value > 0 else "slight"
            kinds.setdefault(kind, []).append(test)
        yield from (self._line(check, tests, "ok", kind) for kind, tests in kinds.items())

    def _line(self, check: Check, tests: list[Test], status: Status, key: str) -> Line:
        say, style, worst = self.say, STYLES[check.rule.name], max(tests, key=lambda t: t.size)
        where = self._places(tests)
        if len(tests) <= MOST_IN_FULL:
            items = say("join.clauses").join(self._item(test, style) for test in tests)
        else:
            # The largest miss among those that pass is often in a bin of a few loans.
            worst = min(tests, key=lambda t: t.p_value) if style.item == "pd" else worst
            counted = "found.tested" if len(tests) == len(check.tests) else "found.others"
            listed = say(counted, count=len(tests)) if key == "ok" else where
            lead = "found.clearest" if style.item == "pd" else "found.worst"
            items = say(lead, places=listed, item=self._item(worst, style))
        text = say(
            f"found.{check.rule.name}.{key}",
            items=items,
            baseline=self.baseline,
            reference=self._figure(worst.reference, style),
            level=self.look.index(worst.reference, 2),
            side=say("found.too_low" if worst.value > worst.reference else "found.too_high"),
            **worst.details,
        )
        return Line(check.rule.topic, check.score, where, status, text)

    def _reversals_seen(self, check: Check) -> Line:
        seen = [test for test in check.tests if test.size > 0]
        clear = sum(test.p_value <= LEVEL / test.among for test in seen)
        text = self.say(
            f"found.reversal.{'small' if clear else {0: 'none', 1: 'one'}.get(len(seen), 'seen')}",
            count=len(seen),
            clear=clear,
        )
        thin = check.judged("thin")
        samples = [
            {"sample": test.where["sample"]} if test.where.keys() - {"bin"} else {} for test in thin
        ]
        places = list(dict.fromkeys(names.place(each, self.say) for each in samples))
        if thin:
            text += self.say("found.reversal.thin", places=names.some(places, self.say))
        where = self._places(seen) if seen else ""
        return Line("ranking", check.score, where, "unknown" if thin else "ok", text)

    def _places(self, tests: Sequence[Test]) -> str:
        """Those that differ only in their last part are named together; periods, as ranges."""
        say, groups = self.say, dict[str, list[Test]]()
        for test in tests:
            leading = dict(list(test.where.items())[:-1])
            groups.setdefault(names.place(leading, say) if leading else "", []).append(test)
        texts = []
        for owner, own in groups.items():
            if "period" in own[0].where:
                last = names.periods(self.review, [test.where["period"] for test in own], say)
            else:
                ends = [dict(list(test.where.items())[-1:]) for test in own]
                last = names.some([names.place(each, say) for each in ends], say)
            texts.append(say("found.within", name=owner, places=last) if owner else last)
        return names.some(texts, say)

    def _item(self, test: Test, style: Style) -> str:
        say, change = self.say, test.value - test.reference
        return say(
            f"item.{style.item}",
            place=names.place(test.where, say),
            value=self._figure(test.value, style),
            reference=self._figure(test.reference, style),
            change=say(
                "found.up" if change > 0 else "found.down", by=self._figure(abs(change), style)
            ),
            times=fixed(test.value / test.reference, 2)
            if test.reference
            else "∞"
            if change
            else "1",
            chance=say.p_value(test.details.get("p", test.p_value)),
            baseline=self.baseline,
            **test.details,
        )

    def _figure(self, value: float, style: Style) -> str:
        if style.unit == "decimal":
            return fixed(value, 4)
        return self.look.index(value) if style.unit == "index" else self.say.rate(value)
