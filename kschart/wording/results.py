"""What a result prints."""

WORDS = {
    "result.rows": ("{n:,} rows, {n_bad:,} bad", "样本数 {n:,}，坏样本数 {n_bad:,}"),
    "result.higher_is_bad": ("; higher is bad", "；分数越高风险越高"),
    "result.higher_is_good": ("; higher is good", "；分数越高风险越低"),
    "result.assumed": (" (assumed)", "（系假定）"),
    "result.left_out": (
        "left out: {unlabelled:,} without a label, {unscored:,} without a score",
        "未计入：无表现 {unlabelled:,}，评分缺失 {unscored:,}",
    ),
    "result.indeterminate": (", {count:,} indeterminate", "，灰样本 {count:,}"),
    "result.accounts": (
        "{count:,} accounts; intervals and tests allow for their repeats",
        "账户数 {count:,}；置信区间与检验已考虑同一账户的重复观测",
    ),
    "result.grouped": (
        "near scores were grouped; KS and AUC are within {bound:.1e}",
        "相近分数已合并，KS 与 AUC 的误差不超过 {bound:.1e}",
    ),
    "result.named": ("{name}: {text}", "{name}：{text}"),
    "result.ks": (
        "KS {ks:.4f} (95% CI {low:.4f} to {high:.4f}) at population {population:.4f}, "
        "score {side} {score}",
        "KS {ks:.4f}（95% 置信区间 {low:.4f} 至 {high:.4f}）；KS 最大处：分数 {side} {score}，"
        "累计样本占比 {population:.4f}",
    ),
    "result.binned_ks": (
        "{bins} bins ({strategy}); the exact KS is {exact:.4f}",
        "{strategy} {bins} 箱；未分箱 KS 为 {exact:.4f}",
    ),
    "result.quantile": ("quantile", "等频"),
    "result.uniform": ("uniform", "等距"),
    "result.rank": ("rank", "按排名"),
    "result.edges": ("edges", "自定义"),
    "result.roc": (
        "AUC {auc:.4f} (95% CI {low:.4f} to {high:.4f}), Gini {gini:.4f}",
        "AUC {auc:.4f}（95% 置信区间 {low:.4f} 至 {high:.4f}），Gini {gini:.4f}",
    ),
    "result.gains": (
        "Accuracy ratio {ratio:.4f}, lift {lift:.2f} in the riskiest 10%, "
        "average precision {precision:.4f}",
        "AR 值 {ratio:.4f}，风险最高的 10% 提升度 {lift:.2f}，平均精确率 {precision:.4f}",
    ),
    "result.bad_rate": (
        "Bad rate {rate:.2%} over {bins} bins; reversals beyond chance: {reversals}",
        "坏样本率 {rate:.2%}，共 {bins} 箱；显著倒挂 {reversals} 处",
    ),
    "result.calibration": (
        "Predicted {predicted:.2%}, observed {observed:.2%} (Jeffreys p = {p:.3g}); "
        "Brier score {brier:.4f}",
        "预测坏样本率 {predicted:.2%}，实际 {observed:.2%}（Jeffreys 检验 p = {p:.3g}）；"
        "Brier 分数 {brier:.4f}",
    ),
    "result.cutoff": (
        "Reject scores {side} {score}: {approval:.1%} approved, of which {rate:.2%} bad\n"
        "{caught:.1%} of bads caught, {lost:.1%} of goods lost",
        "分数 {side} {score} 时拒绝：通过率 {approval:.1%}，通过样本坏样本率 {rate:.2%}\n"
        "坏样本捕获率 {caught:.1%}，好样本误拒率 {lost:.1%}",
    ),
    "result.distribution": (
        "Distribution over {bins} bins; see .table",
        "评分分布共 {bins} 箱，详见 .table",
    ),
    "result.auc_difference": (
        "AUC difference {diff} (95% CI {low} to {high}), z = {z:.2f}, p = {p:.3g}",
        "AUC 差值 {diff}（95% 置信区间 {low} 至 {high}），z = {z:.2f}，p = {p:.3g}",
    ),
    "result.ks_difference": (
        "KS difference {diff} (95% CI {low} to {high})",
        "KS 差值 {diff}（95% 置信区间 {low} 至 {high}）",
    ),
    "result.unpaired": ("; {count:,} left out", "；未计入 {count:,}"),
    "result.psi": (
        "PSI {psi:.4f} (chance passes {critical:.4f} one time in twenty){flagged}\n"
        "{expected:,.0f} expected and {actual:,.0f} actual rows in {bins} bins{empty}",
        "PSI {psi:.4f}（5% 显著性水平下的临界值 {critical:.4f}）{flagged}\n"
        "基准样本数 {expected:,.0f}，实际样本数 {actual:,.0f}，共 {bins} 箱{empty}",
    ),
    "result.baseline": (
        "Baseline of {n:,} loans; features: {features}",
        "基准：样本数 {n:,}，变量 {features} 个",
    ),
    "result.baseline_score": ("KS {ks:.4f}, AUC {auc:.4f}", "KS {ks:.4f}，AUC {auc:.4f}"),
    "result.baseline_unjudged": ("no KS or AUC", "无 KS 与 AUC"),
    "result.flagged": (", flagged", "，触发预警"),
    "result.empty": (", {count} empty on one side", "，其中 {count} 箱仅一侧有样本"),
    "result.trend": (
        "{periods} periods, {flagged} flagged; the highest PSI is {psi:.4f}",
        "共 {periods} 期，{flagged} 期触发预警；PSI 最大为 {psi:.4f}",
    ),
}
