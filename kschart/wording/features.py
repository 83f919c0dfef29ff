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
}
