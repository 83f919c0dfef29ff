"""Cut-offs in money, swap sets and cross tables."""

WORDS = {
    "title.swap_set": ("Swap set", "换入换出分析"),
    "title.cross_table": ("Bad rate by two scores", "双评分交叉表"),
    "swap.both_approve": ("Both approve", "均通过"),
    "swap.swap_in": ("Swap in", "换入"),
    "swap.swap_out": ("Swap out", "换出"),
    "swap.both_reject": ("Both reject", "均拒绝"),
    "swap.unknown": ("Unknown", "未知"),
    "swap.loans": ("{n:,} loans", "{n:,} 笔"),
    "line.by_count": ("By count", "笔数口径"),
    "line.by_amount": ("By amount", "金额口径"),
    "line.no_outcomes": ("No outcomes", "无表现"),
    "line.thin": ("Under {count} outcomes", "有表现不足 {count} 笔"),
    "head.by_amount": (
        "By amount: {approval} approved, {rate} bad",
        "金额口径：通过率 {approval}，坏样本率 {rate}",
    ),
    "head.swap": ("Approved bad rate {old} → {new}", "通过样本坏样本率 {old} → {new}"),
    "brief.swap": ("Bad rate {old} → {new}", "坏样本率 {old} → {new}"),
    "briefest.swap": ("{old} → {new}", "{old} → {new}"),
    "head.swap_unknown": (
        "The change in bad rate is unknown",
        "表现不足，坏样本率变化未知",
    ),
    **dict.fromkeys(
        ("brief.swap_unknown", "briefest.swap_unknown"), ("Change unknown", "变化未知")
    ),
    "head.swap_interval": (
        "{change} pp · 95% CI {low} to {high}",
        "变化 {change} 个百分点；95% 置信区间 {low} 至 {high}",
    ),
    "head.swap_approval": ("Approval rate {old} → {new}", "通过率 {old} → {new}"),
    "note.by_amount": (
        "Dotted: the bad rate by amount at the same cut-off",
        "点线为同一切分点下金额口径的坏样本率",
    ),
    "note.swap_old": ("Old, {name}: {rule}", "原模型（{name}）：{rule}"),
    "note.swap_new": ("New, {name}: {rule}", "新模型（{name}）：{rule}"),
    "note.one_score": ("{count:,} that lack either score", "评分不全 {count:,}"),
    "note.swap_held": ("Cut-offs are set on the baseline", "切分点在基准样本上确定"),
    "note.swap_unknown": (
        "{count:,} of {n:,} swap-ins have no outcome, and are in no bad rate",
        "换入的 {n:,} 笔中有 {count:,} 笔无表现，不计入坏样本率",
    ),
    "note.swap_method": (
        "Equal scores are never split. Lines are 95% intervals",
        "同分样本不拆分；竖线为 95% 置信区间",
    ),
    "note.outcome_rows": (
        "{rows:,} loans, {known:,} with an outcome, {bads:,} bad",
        "共 {rows:,} 笔，有表现 {known:,} 笔，坏样本 {bads:,} 笔",
    ),
    "note.cross_cells": (
        "A cell has the bad rate of its loans with an outcome, above the count of all its loans",
        "单元格上行为有表现样本的坏样本率，下行为全部笔数",
    ),
    "note.cross_amounts": (
        "A cell has its bad rate by count (/ by amount, if it fits), above the count of its loans",
        "单元格上行为坏样本率（斜线后为金额口径），下行为全部笔数",
    ),
    "note.cross_bins": ("The riskiest bins are at the top left", "左上角风险最高"),
    "result.swap_change": (
        "Approved bad rate {old:.2%} to {new:.2%}: {points[0]:+.2f} pp "
        "(95% CI {points[1]:+.2f} to {points[2]:+.2f})",
        "通过样本坏样本率由 {old:.2%} 变为 {new:.2%}，变化 {points[0]:+.2f} 个百分点"
        "（95% 置信区间 {points[1]:+.2f} 至 {points[2]:+.2f}）",
    ),
    "result.swap_unknown": (
        "The change in bad rate is unknown: too few swapped loans have an outcome",
        "换入或换出样本表现不足，坏样本率变化未知",
    ),
    "result.swap_rule": (
        "Reject {name} {side} {score}: {approval:.1%} approved",
        "{name} {side} {score} 时拒绝：通过率 {approval:.1%}",
    ),
    "result.swapped": (
        "{n:,} rows, {swap_in:,} swapped in, {swap_out:,} swapped out",
        "样本数 {n:,}，换入 {swap_in:,}，换出 {swap_out:,}",
    ),
    "result.cross_table": (
        "{rows} by {columns} bins; see .table",
        "交叉表共 {rows} 行 {columns} 列，详见 .table",
    ),
    "table.swap_set": (
        "Swap sets against {champion}, at its approval rates on the baseline",
        "与 {champion} 在基准样本上通过率相同时的换入换出",
    ),
    "figure.swap_set": (
        "Loans swapped in and out, where the champion approves up to 80% of the baseline",
        "冠军模型在基准样本上通过率不超过 80% 时的换入换出",
    ),
    "figure.cross_table": (
        "Bad rate by its bins and the champion's",
        "与冠军模型交叉分箱的坏样本率",
    ),
    "headline.swap_set": (
        "Change in approved bad rate (pp)",
        "通过样本坏样本率变化（百分点）",
    ),
    "headline.cross_table": ("Bad rate, crossed with {champion}", "与 {champion} 交叉的坏样本率"),
    "method.swap_set": (
        "A swap set holds the loans with both scores. The challenger approves as many of the "
        "baseline as it can without passing the champion's rate or splitting equal scores. The "
        "change in bad rate has a paired 95% interval, and is unknown where the swapped loans "
        "mostly have no outcome.",
        "换入换出分析基于两个评分齐全的样本。挑战模型在基准样本上的通过率尽量接近且不超过冠军模型，"
        "同分样本不拆分。坏样本率变化附配对 95% 置信区间；换入或换出样本大多无表现时记为未知。",
    ),
}
