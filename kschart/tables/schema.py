"""Every column that kschart makes: how it is written, headed and totalled."""

from typing import Literal, NamedTuple, TypeAlias

# An "index" is a KS or a PSI, which `percent=True` scales. An "alert" marks its row where true.
# A "chance" is a p-value, which is never exactly zero.
Kind: TypeAlias = Literal[
    "text", "alert", "count", "rate", "index", "decimal", "chance", "ratio", "score"
]
# A "key" tells which rows are totalled together. A pair names the two totals to divide.
Total: TypeAlias = Literal["key", "sum", "max"] | tuple[str, str] | None


class Column(NamedTuple):
    kind: Kind
    en: str
    zh: str
    total: Total = None


COLUMNS = {
    "score": Column("text", "Score", "模型", "key"),
    "sample": Column("text", "Sample", "样本", "key"),
    "label": Column("text", "Outcome", "标签", "key"),
    "segment": Column("text", "Segment", "分群", "key"),
    "n_indeterminate": Column("count", "Indeterminate", "灰样本"),
    "period": Column("text", "Period", "期间"),
    "first_period": Column("text", "From", "起始"),
    "last_period": Column("text", "To", "截止"),
    "feature": Column("text", "Feature", "变量"),
    "bin": Column("text", "Bin", "分箱"),
    "n": Column("count", "Loans", "样本数", "sum"),
    "weight": Column("count", "Weight", "权重合计", "sum"),
    "weight_bad": Column("count", "Weight of bads", "坏样本权重", "sum"),
    "amount": Column("count", "Amount", "金额", "sum"),
    "bad_amount": Column("count", "Bad amount", "坏样本金额", "sum"),
    "amount_bad_rate": Column(
        "rate", "Bad rate by amount", "坏样本率（金额口径）", ("bad_amount", "amount")
    ),
    "amount_share": Column("rate", "Share of amount", "金额占比", "sum"),
    "lower": Column("score", "From", "下界"),
    "upper": Column("score", "To", "上界"),
    "labelled_share": Column("rate", "With outcome", "有表现占比"),
    "n_loans": Column("count", "All rows", "总笔数"),
    "n_good": Column("count", "Goods", "好样本数", "sum"),
    "n_bad": Column("count", "Bads", "坏样本数", "sum"),
    "n_labelled": Column("count", "With outcome", "有表现样本数", "sum"),
    "n_unlabelled": Column("count", "No label", "无表现"),
    "n_missing_score": Column("count", "No score", "评分缺失"),
    "n_expected": Column("count", "Expected rows", "基准样本数", "sum"),
    "n_actual": Column("count", "Actual rows", "当前样本数", "sum"),
    "n_flagged": Column("count", "Times flagged", "预警次数"),
    "cum_n_good": Column("count", "Cum. goods", "累计好样本数"),
    "cum_n_bad": Column("count", "Cum. bads", "累计坏样本数"),
    "share": Column("rate", "Share", "样本占比", "sum"),
    "good_share": Column("rate", "Share of goods", "占好样本比例", "sum"),
    "bad_share": Column("rate", "Share of bads", "占坏样本比例", "sum"),
    "population": Column("rate", "Cum. share", "累计样本占比"),
    "cum_good": Column("rate", "Cum. good share", "累计好样本占比"),
    "cum_bad": Column("rate", "Cum. bad share", "累计坏样本占比"),
    "bad_rate": Column("rate", "Bad rate", "坏样本率", ("n_bad", "n")),
    "bad_rate_low": Column("rate", "Bad rate low", "坏样本率 95% 下限"),
    "bad_rate_high": Column("rate", "Bad rate high", "坏样本率 95% 上限"),
    "ks": Column("index", "KS", "KS", "max"),
    "ks_low": Column("index", "KS low", "KS 下限"),
    "ks_high": Column("index", "KS high", "KS 上限"),
    "auc": Column("decimal", "AUC", "AUC"),
    "auc_low": Column("decimal", "AUC low", "AUC 下限"),
    "auc_high": Column("decimal", "AUC high", "AUC 上限"),
    "gini": Column("decimal", "Gini", "Gini"),
    "lift": Column("ratio", "Lift", "提升度"),
    "cum_lift": Column("ratio", "Cum. lift", "累计提升度"),
    "woe": Column("decimal", "WOE", "WOE"),
    "iv": Column("decimal", "IV", "IV", "sum"),
    "iv_critical": Column("decimal", "Critical IV", "IV 临界值"),
    "missing_rate": Column("rate", "Missing", "缺失率"),
    "special_rate": Column("rate", "Codes", "特殊值占比"),
    "n_bins": Column("count", "Bins", "箱数"),
    "monotonic": Column("text", "Bad rate runs", "坏样本率走势"),
    "note": Column("text", "Note", "备注"),
    "crossing": Column("alert", "Crossing", "排序交叉"),
    "reversal": Column("alert", "Reversal", "倒挂"),
    "psi": Column("index", "PSI", "PSI", "sum"),
    "psi_max": Column("index", "Highest PSI", "最大 PSI"),
    "psi_critical": Column("index", "Critical PSI", "PSI 临界值"),
    "expected": Column("rate", "Expected share", "基准占比", "sum"),
    "actual": Column("rate", "Actual share", "当前占比", "sum"),
    "move": Column("text", "Move", "变动"),
    "empty": Column("text", "Empty", "空箱"),
    "empty_bins": Column("count", "Empty bins", "空箱数"),
    "flagged": Column("alert", "Flagged", "预警"),
    "failed": Column("alert", "Alert on", "预警项"),
    "in_baseline": Column("text", "Baseline", "基准期"),
    "immature": Column("text", "Immature", "表现期不足"),
    "mean_score": Column("score", "Mean score", "平均分"),
    "mean_pd": Column("rate", "Mean PD", "平均 PD"),
    "predicted": Column("rate", "Predicted", "预测坏样本率"),
    "observed": Column("rate", "Observed", "实际坏样本率"),
    "observed_low": Column("rate", "Observed low", "实际坏样本率 95% 下限"),
    "observed_high": Column("rate", "Observed high", "实际坏样本率 95% 上限"),
    "p_value": Column("chance", "p-value", "p 值"),
    "threshold": Column("score", "Threshold", "切分点"),
    "rule": Column("text", "Cut-off", "切分规则"),
    "rejected": Column("text", "Rejected scores", "拒绝规则"),
    "approval_rate": Column("rate", "Approval rate", "通过率"),
    "approved_bad_rate": Column("rate", "Approved bad rate", "通过样本坏样本率"),
    "bads_caught": Column("rate", "Bads caught", "坏样本捕获率"),
    "goods_lost": Column("rate", "Goods lost", "好样本误拒率"),
    "tp": Column("count", "TP", "TP 拒绝坏"),
    "fp": Column("count", "FP", "FP 拒绝好"),
    "fn": Column("count", "FN", "FN 通过坏"),
    "tn": Column("count", "TN", "TN 通过好"),
    "tpr": Column("rate", "TPR", "真正率"),
    "fpr": Column("rate", "FPR", "假正率"),
    "precision": Column("rate", "Precision", "精确率"),
    "auc_diff": Column("decimal", "AUC gain", "AUC 差值"),
    "auc_diff_low": Column("decimal", "AUC gain low", "AUC 差值下限"),
    "auc_diff_high": Column("decimal", "AUC gain high", "AUC 差值上限"),
    "ks_diff": Column("index", "KS gain", "KS 差值"),
    "ks_diff_low": Column("index", "KS gain low", "KS 差值下限"),
    "ks_diff_high": Column("index", "KS gain high", "KS 差值上限"),
}
NUMERIC = {name: each.kind for name, each in COLUMNS.items() if each.kind not in ("text", "alert")}
# In Chinese, a column of periods is headed by their length.
PERIOD_HEADERS = {"D": "日期", "W": "周", "M": "月份", "Q": "季度", "Y": "年份"}
