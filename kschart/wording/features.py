"""Features: their tables, charts, findings and editor."""

WORDS = {
    "monotonic.is_increasing": ("up", "递增"),
    "monotonic.is_decreasing": ("down", "递减"),
    "monotonic.is_peak": ("up, then down", "先升后降"),
    "monotonic.is_valley": ("down, then up", "先降后升"),
    "monotonic.is_mixed": ("up and down", "起伏"),
    "monotonic.is_flat": ("flat", "无明显趋势"),
    "note.is_id": ("like an ID", "疑似 ID"),
    "note.is_constant": ("constant", "常数"),
    "note.is_empty": ("all missing", "全部缺失"),
    "name.marked": ("{name} ({note})", "{name}（{note}）"),
    "title.feature": ("Bad rate and WOE by bin", "变量分箱：坏样本率与 WOE"),
    "title.iv": ("Information value", "变量 IV"),
    "title.bin_trend": ("Bins over time", "分箱随时间的变化"),
    "title.correlation": ("Correlation", "变量相关性"),
    "head.iv": ("IV = {iv}", "IV = {iv}"),
    "head.by_chance": ("within chance", "不显著"),
    "head.strongest": (
        "Strongest: {value}, {first} with {second}",
        "相关性最强：{value}（{first}、{second}）",
    ),
    "line.crossing": ("Order reversed beyond chance", "排序显著交叉"),
    "line.chance": ("Level that chance reaches", "IV 临界值"),
    "gap.no_order": ("No feature has values in an order", "没有可排序的变量"),
    "bins.own": ("Bins as given", "自定义分箱"),
    "bins.pooled": ("Rare categories are pooled", "低频类别已合并"),
    "note.some_own_bins": ("Some features have bins of their own", "部分变量使用自定义分箱"),
    "note.woe": ("WOE is above 0 in risky bins", "WOE 大于 0 表示风险高于整体"),
    "note.iv_critical": (
        "A useless feature passes the marked level one time in twenty",
        "无区分能力的变量，其 IV 超过临界值的概率为 5%",
    ),
    "note.top_features": (
        "The strongest {shown} of {count:,} features",
        "共 {count:,} 个变量，仅显示 IV 最高的 {shown} 个",
    ),
    "note.crossing": (
        "Bins are marked where they swap the baseline’s order by more than chance",
        "与基准相比排序显著互换的分箱会被标出",
    ),
    "note.few_loans": (
        "Bad rates of under {count} loans are not drawn",
        "样本数不足 {count} 的坏样本率未画出",
    ),
    "note.spearman": (
        "Spearman’s correlation, over the rows that have both values",
        "Spearman 秩相关，按两两均非缺失的样本计算",
    ),
    "note.unordered": (
        "Left out, as unordered or constant: {names}",
        "无序或常数变量未计入：{names}",
    ),
    # The editor.
    "explore.edges": ("Edges", "分箱边界"),
    "explore.edge": ("Edge", "所选边界"),
    "explore.move": ("Move to", "移动至"),
    "explore.add": ("Add an edge", "增加边界"),
    "explore.remove": ("Remove this edge", "删除该边界"),
    "explore.categories": ("Categories", "类别"),
    "explore.merge": ("Put in one bin", "合为一箱"),
    "explore.split": ("Give each a bin", "各自成箱"),
    "explore.reset": ("Start again", "恢复初始分箱"),
    "explore.no_room": ("No bin is left to split.", "已没有可再拆分的分箱。"),
    "explore.none_chosen": (
        "Choose categories first; hold Ctrl or ⌘ for several.",
        "请先选择类别，按住 Ctrl 或 ⌘ 可多选。",
    ),
    # The report.
    "section.features": ("Features", "变量分析"),
    "needs.features": ("features=", "变量（features）"),
    "lead.features": (
        "How well each feature alone separates bads from goods, and whether its pattern holds.",
        "各变量单独的区分能力，以及其风险排序是否保持稳定。",
    ),
    "table.feature_summary": ("Features, highest IV first", "变量汇总（按 IV 由高到低）"),
    "table.feature_bins": ("The bins of each feature", "各变量分箱明细"),
    "table.feature_trend": ("The bins of each feature by period", "各变量分期分箱明细"),
    "table.correlation": ("Correlations of the strongest features", "主要变量的相关系数"),
    "figure.iv": ("Information value of each feature", "各变量的 IV"),
    "figure.correlation": ("Correlations of the strongest features", "主要变量的相关性"),
    "figure.feature": ("Bad rate and WOE by bin", "各分箱的坏样本率与 WOE"),
    "figure.bin_trend": ("Each bin’s share and bad rate by period", "各分箱的分期占比与坏样本率"),
    "headline.iv": ("{name} is the strongest feature, with IV {iv}", "{name} 的 IV 最高，为 {iv}"),
    "headline.crossings": (
        "bins cross beyond chance in {count} of {total} periods",
        "{total} 期中有 {count} 期出现分箱排序显著交叉",
    ),
    "headline.no_crossing": (
        "no bins cross beyond chance in {total} periods",
        "{total} 期均未见分箱排序显著交叉",
    ),
    "features.others": (
        "The table has the strongest {shown} of {count:,} features. The spreadsheet has them all.",
        "共 {count:,} 个变量，表中仅列 IV 最高的 {shown} 个，全部变量见 Excel。",
    ),
    "features.cut": (
        "In the spreadsheet, “{table}” has room for the strongest {shown:,} features alone.",
        "受行数限制，Excel 中的“{table}”仅含 IV 最高的 {shown:,} 个变量。",
    ),
    "method.iv": (
        "IV is Σ (share of bads − share of goods) · WOE over a feature’s bins, cut on the "
        "baseline; missing values and each code have a bin. A useless feature passes the critical "
        "IV one time in twenty. A feature’s KS and AUC leave out missing values and codes.",
        "IV 为各分箱（占坏样本比例 − 占好样本比例）× WOE 之和；分箱边界取自基准，缺失值与每个特殊值"
        "单独成箱。无区分能力的变量，其 IV 超过临界值的概率为 5%。"
        "变量的 KS 与 AUC 不含缺失值和特殊值。",
    ),
    "item.iv": ("{place} (IV {value})", "{place} 的 IV 为 {value}"),
    "item.iv_change": (
        "{place} (IV {value}, against {reference})",
        "{place} 的 IV 为 {value}（基准 {reference}）",
    ),
    "found.iv_fall.bad": (
        "Features’ IV falls from {baseline}: {items}.",
        "部分变量的 IV 较 {baseline} 明显衰减：{items}。",
    ),
    "found.iv_fall.ok": (
        "Features’ IV shows no clear, material fall from {baseline}: {items}.",
        "变量的 IV 较 {baseline} 未见明显衰减：{items}。",
    ),
    "found.iv_fall.thin": (
        "The data cannot tell whether features keep their IV from {baseline}: {items}.",
        "现有数据无法判断变量的 IV 是否较 {baseline} 衰减：{items}。",
    ),
    "found.feature_reversed.bad": (
        "Features reverse their pattern, so that the WOE from {baseline} ranks backwards: {items}.",
        "部分变量的风险排序反转，按 {baseline} 的 WOE 排序方向相反：{items}。",
    ),
    "found.feature_missing.bad": (
        "Features are missing or coded more often than in {baseline}: {items}.",
        "部分变量的缺失及特殊值占比较 {baseline} 明显上升：{items}。",
    ),
    "found.leak.bad": (
        "An IV this high suggests that the outcome has leaked into the feature; check that it was "
        "known when the loan was decided: {items}.",
        "部分变量的 IV 过高，可能存在信息泄露，请确认其在审批时点即可获得：{items}。",
    ),
}
