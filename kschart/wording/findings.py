"""The report's findings."""

WORDS = {
    "join.clauses": ("; ", "；"),
    "found.everyone": ("all loans", "全部样本"),
    "found.bin": (
        "bin {name}",
        "分箱 {name}",
    ),
    "found.more": ("{names} and {count} more", "{names} 及其他 {count} 项"),
    "found.within": ("{name} in {places}", "{name}（{places}）"),
    "found.tested": ("{count} tested", "共检验 {count} 项"),
    "found.others": ("{count} others", "其余 {count} 项"),
    "found.worst": ("{places}. The worst is {item}", "{places}。其中最差：{item}"),
    "found.clearest": ("{places}. The clearest miss is {item}", "{places}。偏差最明显：{item}"),
    "found.up": ("up {by}", "上升 {by}"),
    "found.down": ("down {by}", "下降 {by}"),
    "found.too_low": ("too low", "偏低"),
    "found.too_high": ("too high", "偏高"),
    "found.doubt": (
        " Among this report’s many tests, that may be chance.",
        "本报告检验项较多，不排除随机波动。",
    ),
    "found.slight": (
        " The difference is beyond chance but small in {places}.",
        "其中 {places} 的差异显著，但幅度较小。",
    ),
    # One test.
    "item.auc": ("{place} (AUC {value})", "{place} 的 AUC 为 {value}"),
    "item.ks": ("{place} ({value})", "{place} 为 {value}"),
    "item.auc_change": (
        "{place} ({value}, {change})",
        "{place} 的 AUC 为 {value}，较 {baseline} {change}",
    ),
    "item.ks_change": (
        "{place} ({value}, {change})",
        "{place} 的 KS 为 {value}，较 {baseline} {change}",
    ),
    "item.auc_rest": (
        "{place} (AUC {value}, {change} from {reference})",
        "{place} 的 AUC 为 {value}，较其余各期的 {reference} {change}",
    ),
    "item.gain": ("{place} ({change}, {chance})", "{place} {change}（{chance}）"),
    "item.reversal": (
        "{place} ({value}, against {reference} in {other})",
        "{place} 为 {value}，高于 {other} 的 {reference}",
    ),
    "item.pd": (
        "{place} (observed {value}, {times} times the predicted {reference}, {chance})",
        "{place} 实际 {value}，为预测值 {reference} 的 {times} 倍（{chance}）",
    ),
    "item.joint": (
        "{place} (χ² {chi2:,.1f} on {bins} bins, {chance}, missing by {value} of predicted bads)",
        "{place} 的 χ² 为 {chi2:,.1f}（{bins} 箱，{chance}），各箱偏差合计占预测坏样本的 {value}",
    ),
    "item.psi": ("{place} (PSI {value})", "{place} 的 PSI 为 {value}"),
    "item.share": ("{place} ({value}, against {reference})", "{place} 由 {reference} 升至 {value}"),
    # Discrimination.
    "found.backwards_sample.bad": (
        "The score ranks backwards: {items}.",
        "排序方向相反：{items}。",
    ),
    "found.backwards_period.bad": (
        "The score ranks backwards in {items}.",
        "部分期间排序方向相反：{items}。",
    ),
    "found.weak.bad": (
        "KS is below the customary {level}: {items}.",
        "KS 低于常用参考值 {level}：{items}。",
    ),
    "found.weak.ok": (
        "KS is above the customary {level} by more than chance: {items}.",
        "KS 显著高于常用参考值 {level}：{items}。",
    ),
    "found.weak.thin": (
        "The data cannot tell whether KS is above the customary {level}: {items}.",
        "现有数据无法判断 KS 是否高于常用参考值 {level}：{items}。",
    ),
    "found.auc_sample.bad": (
        "AUC falls from {reference} on {baseline}: {items}.",
        "区分能力下降（基准 AUC {reference}）：{items}。",
    ),
    "found.auc_sample.ok": (
        "AUC shows no clear, material fall from {reference} on {baseline}: {items}.",
        "区分能力未见明显下降（基准 AUC {reference}）：{items}。",
    ),
    "found.auc_sample.thin": (
        "The data cannot tell whether AUC falls from {reference} on {baseline}: {items}.",
        "现有数据无法判断区分能力是否下降（基准 AUC {reference}）：{items}。",
    ),
    "found.first_label": (
        "Unless they name another outcome, all figures are for {label}.",
        "除另有注明外，各项指标均按标签 {label} 计算。",
    ),
    "found.backwards_part.bad": (
        "The score ranks backwards within {items}.",
        "以下标签或分群排序方向相反：{items}。",
    ),
    "found.auc_part.bad": (
        "By outcome or segment, AUC falls from {baseline}: {items}.",
        "分标签或分群看，区分能力下降：{items}。",
    ),
    "found.auc_part.ok": (
        "By outcome or segment, AUC shows no clear, material fall from {baseline}: {items}.",
        "分标签或分群看，区分能力未见明显下降：{items}。",
    ),
    "found.auc_part.thin": (
        "By outcome or segment, the data cannot tell whether AUC falls from {baseline}: {items}.",
        "分标签或分群看，现有数据无法判断区分能力是否下降：{items}。",
    ),
    "found.psi_segment.bad": (
        "Within segments, PSI against {baseline} is above {level}: {items}.",
        "分群内相对 {baseline} 的 PSI 高于 {level}：{items}。",
    ),
    "found.psi_segment.ok": (
        "Within segments, PSI against {baseline} is within {level}: {items}.",
        "分群内相对 {baseline} 的 PSI 未超过 {level}：{items}。",
    ),
    "found.psi_segment.thin": (
        "These segments have too few loans to tell a shift from {baseline} from chance: {items}.",
        "以下分群样本过少，无法判断相对 {baseline} 是否偏移：{items}。",
    ),
    "found.ks_sample.bad": (
        "KS falls from {reference} on {baseline}: {items}.",
        "KS 下降（基准 KS {reference}）：{items}。",
    ),
    "found.auc_period.bad": (
        "AUC is below the {reference} of {baseline} in {items}.",
        "部分期间区分能力下降（基准 AUC {reference}）：{items}。",
    ),
    "found.auc_period.ok": (
        "No period’s AUC is clearly and materially below the {reference} of {baseline}: {items}.",
        "各期区分能力未见明显下降（基准 AUC {reference}）：{items}。",
    ),
    "found.auc_period.thin": (
        "The data cannot tell whether AUC is below the {reference} of {baseline} in {items}.",
        "现有数据无法判断以下期间的区分能力是否下降（基准 AUC {reference}）：{items}。",
    ),
    "found.auc_baseline.bad": (
        "Part of the baseline, {baseline}, ranks worse than the rest of it: {items}.",
        "基准（{baseline}）内部分期间区分能力偏弱：{items}。",
    ),
    "found.challenger.bad": (
        "AUC is lower than that of {champion}: {items}.",
        "AUC 低于 {champion}：{items}。",
    ),
    "found.challenger.ok": (
        "AUC differs from that of {champion} by no more than chance: {items}.",
        "AUC 与 {champion} 无显著差异：{items}。",
    ),
    "found.challenger.slight": (
        "AUC is lower than that of {champion}, by more than chance but by little: {items}.",
        "AUC 显著低于 {champion}，但幅度较小：{items}。",
    ),
    "found.challenger.better": (
        "AUC is higher than that of {champion}, by more than chance: {items}.",
        "AUC 显著高于 {champion}：{items}。",
    ),
    "found.no_pairs": (
        "The scores were not tested against each other: a paired test cannot be made from this "
        "table’s counts.",
        "未对各模型做差异检验：该表的汇总计数不足以进行配对检验。",
    ),
    # Ranking.
    "found.reversal.bad": (
        "The bad rate reverses, rising in a safer bin: {items}.",
        "坏样本率倒挂：{items}。",
    ),
    "found.reversal_pooled.bad": (
        "Over all samples together, the bad rate reverses: {items}.",
        "各样本合并后坏样本率倒挂：{items}。",
    ),
    "found.reversal.none": ("No bin’s bad rate reverses.", "各分箱坏样本率无倒挂。"),
    "found.reversal.one": (
        "The bad rate reverses once, by no more than chance.",
        "1 处倒挂，不显著。",
    ),
    "found.reversal.seen": (
        "The bad rate reverses {count} times, never by more than chance.",
        "{count} 处倒挂，均不显著。",
    ),
    "found.reversal.small": (
        "Reversals of the bad rate: {count}, with {clear} beyond chance but by under a tenth.",
        "{count} 处倒挂，其中 {clear} 处显著，但幅度不足一成。",
    ),
    "found.reversal.thin": (
        " There are too few bads to tell in {places}.",
        "{places} 的坏样本过少，无法判断。",
    ),
    # Calibration.
    "found.pd_sample.bad": ("PD is {side} on average: {items}.", "PD 总体{side}：{items}。"),
    "found.pd_sample.ok": (
        "Mean PD shows no clear, material miss: {items}.",
        "PD 总体未见明显偏差：{items}。",
    ),
    "found.pd_sample.thin": (
        "Too few bads are expected to confirm the mean PD: {items}.",
        "预期坏样本过少，无法判断 PD 总体是否准确：{items}。",
    ),
    "found.pd_joint.bad": (
        "The bins’ PDs fail the joint (Hosmer-Lemeshow) test: {items}.",
        "各箱 PD 未通过联合检验（Hosmer-Lemeshow）：{items}。",
    ),
    "found.pd_joint.ok": (
        "The joint (Hosmer-Lemeshow) test shows no clear, material miss: {items}.",
        "联合检验（Hosmer-Lemeshow）未见明显偏差：{items}。",
    ),
    "found.pd_joint.thin": (
        "The joint (Hosmer-Lemeshow) test has too few bads to rely on: {items}.",
        "坏样本过少，联合检验（Hosmer-Lemeshow）不可靠：{items}。",
    ),
    "found.pd_bin.bad": (
        "PD is {side} in {items}.",
        "部分分箱 PD {side}：{items}。",
    ),
    "found.pd_bin.ok": (
        "No bin’s PD shows a clear, material miss: {items}.",
        "各箱 PD 未见明显偏差：{items}。",
    ),
    "found.pd_bin.thin": (
        "Too few bads are expected to confirm PD by bin: {items}.",
        "预期坏样本过少，无法判断各箱 PD 是否准确：{items}。",
    ),
    "found.pd_period.bad": ("PD is {side} in {items}.", "部分期间 PD {side}：{items}。"),
    "found.pd_period.ok": (
        "No period’s PD shows a clear, material miss: {items}.",
        "各期 PD 未见明显偏差：{items}。",
    ),
    "found.pd_period.thin": (
        "The data can neither confirm nor reject PD in {items}.",
        "现有数据无法判断以下期间的 PD 是否准确：{items}。",
    ),
    "found.no_pd": (
        "Calibration is not tested: the score is no probability of bad, and has no scale.",
        "未检验校准：评分不是违约概率，也未给定刻度（scale）。",
    ),
    # Stability.
    "found.psi_sample.bad": (
        "PSI against {baseline} is above {level}: {items}.",
        "相对 {baseline} 的 PSI 高于 {level}：{items}。",
    ),
    "found.psi_sample.ok": (
        "PSI against {baseline} is within {level}: {items}.",
        "相对 {baseline} 的 PSI 未超过 {level}：{items}。",
    ),
    "found.psi_sample.thin": (
        "There are too few loans to judge PSI against {baseline}: {items}.",
        "样本过少，无法判断相对 {baseline} 是否偏移：{items}。",
    ),
    "found.psi_period.bad": (
        "PSI against {baseline} is above {level} in {items}.",
        "部分期间相对 {baseline} 的 PSI 高于 {level}：{items}。",
    ),
    "found.psi_period.ok": (
        "By period, PSI against {baseline} is within {level}: {items}.",
        "各期相对 {baseline} 的 PSI 未超过 {level}：{items}。",
    ),
    "found.psi_period.thin": (
        "There are too few loans to judge PSI against {baseline} in {items}.",
        "样本过少，无法判断以下期间相对 {baseline} 是否偏移：{items}。",
    ),
    "found.psi_baseline.bad": (
        "The periods of the baseline, {baseline}, differ among themselves. Against the rest of "
        "it: {items}.",
        "基准（{baseline}）内各期分布不一致，相对其余各期：{items}。",
    ),
    "found.feature_sample.bad": (
        "Features’ PSI against {baseline} is above {level}: {items}.",
        "部分变量相对 {baseline} 的 PSI 高于 {level}：{items}。",
    ),
    "found.feature_sample.ok": (
        "By sample, features’ PSI against {baseline} is within {level}: {items}.",
        "变量在各样本上未触发预警（基准：{baseline}，PSI 阈值：{level}）：{items}。",
    ),
    "found.feature_sample.thin": (
        "There are too few loans to tell whether features have moved from {baseline}: {items}.",
        "样本过少，无法判断变量相对 {baseline} 是否偏移：{items}。",
    ),
    "found.feature_period.bad": (
        "By period, features’ PSI against {baseline} is above {level}: {items}.",
        "部分变量的分期 PSI 高于 {level}（基准：{baseline}）：{items}。",
    ),
    "found.feature_period.ok": (
        "By period, features’ PSI against {baseline} is within {level}: {items}.",
        "变量在各期未触发预警（基准：{baseline}，PSI 阈值：{level}）：{items}。",
    ),
    "found.feature_period.thin": (
        "Periods have too few loans to tell whether features have moved from {baseline}: {items}.",
        "各期样本过少，无法判断变量相对 {baseline} 是否偏移：{items}。",
    ),
    "found.segments": (
        "The groups are segments, with no order, so none is set against another.",
        "各分组为无先后顺序的客群，相互之间不作比较。",
    ),
    "found.no_later_psi": (
        "No period’s PSI is tested: too few loans lie outside the baseline, or in it.",
        "未检验各期 PSI：基准内或基准外的样本不足。",
    ),
    "found.no_later_auc": (
        "No period’s AUC is tested against the baseline: too few outcomes lie outside it, or in "
        "it.",
        "未将各期 AUC 与基准比较：基准内或基准外有表现的样本不足。",
    ),
    # Data.
    "found.unscored_sample.bad": (
        "More scores are missing or codes than on {baseline}: {items}.",
        "评分缺失或为特殊值的占比高于 {baseline}：{items}。",
    ),
    "found.unscored_period.bad": (
        "More scores are missing or codes than on {baseline} in {items}.",
        "部分期间评分缺失或为特殊值的占比高于 {baseline}：{items}。",
    ),
    "found.unscored_baseline.bad": (
        "Part of the baseline, {baseline}, has more missing scores or codes than the rest: "
        "{items}.",
        "基准（{baseline}）内部分期间评分缺失或为特殊值的占比高于其余各期：{items}。",
    ),
    "found.direction.baseline": (
        "{direction}: this is inferred from the outcomes of {baseline}.",
        "{direction}：该方向由 {baseline} 的表现推断。",
    ),
    "found.direction.all rows": (
        "{direction}: this is inferred from the outcomes of all loans.",
        "{direction}：该方向由全部样本的表现推断。",
    ),
    "found.direction.assumed": (
        "{direction}: this is assumed, for the outcomes do not show it.",
        "{direction}：该方向系假定，样本表现不足以判断。",
    ),
    "found.tiny": ("Under five loans, so it is not tested", "不足 5 笔，未作检验"),
    "found.single": (
        "A single bad or good, so KS and AUC are not tested",
        "好样本或坏样本仅 1 笔，未检验 KS 与 AUC",
    ),
    "found.immature": (
        "Outcomes are still coming in for {periods}, so those figures may change.",
        "{periods} 表现期不足，相关指标可能变化。",
    ),
    "found.immature_pd": (
        "Outcomes are still coming in for {periods}: calibration leaves those loans out, and "
        "their other figures may change.",
        "{periods} 表现期不足：校准检验不含这些样本，其余指标也可能变化。",
    ),
    "found.left_out": (
        "Left out of KS, AUC and bad rates: {counts}",
        "未计入 KS、AUC 与坏样本率的笔数：{counts}",
    ),
    "found.independent": (
        "Loans are taken as independent. If borrowers recur or default together, the intervals "
        "are too narrow.",
        "各笔样本视为相互独立；若同一客户多次出现或违约相关，置信区间会偏窄。",
    ),
    "found.accounts": (
        "The {rows:,} rows are of {accounts:,} accounts. Intervals and tests allow for an "
        "account’s repeats, and take different accounts as independent.",
        "{rows:,} 条记录来自 {accounts:,} 个账户；置信区间与检验已考虑同一账户的重复观测，"
        "不同账户视为相互独立。",
    ),
    "found.no_section": (
        "The {name} section is left out: it needs {needs}.",
        "未包含“{name}”一节：需要 {needs}。",
    ),
    "found.unasked": ("Sections left out on request: {names}.", "按要求未包含的章节：{names}。"),
    # What a section cannot be made without.
    "needs.calibration": (
        "probabilities of bad or a scale for the score, and loans whose outcomes are in",
        "违约概率或评分刻度（scale），以及表现期已满的样本",
    ),
    "needs.stability": (
        "periods, or samples with a baseline among them",
        "分期数据，或含基准的多个样本",
    ),
    **dict.fromkeys(
        ("needs.discrimination", "needs.ranking", "needs.cutoffs"),
        ("a sample of five loans or more, with bads and goods", "至少 5 笔且兼有好坏的样本"),
    ),
    # In the row of a table.
    "mark.auc": ("AUC", "AUC"),
    "mark.ks": ("KS", "KS"),
    "mark.pd": ("PD", "PD"),
    "mark.psi": ("PSI", "PSI"),
    "mark.baseline": ("baseline", "基准不稳"),
    "mark.reversal": ("reversal", "倒挂"),
    "mark.unscored": ("no score", "缺失"),
}
