"""The report's findings."""

WORDS = {
    "found.figure": ("{name} ({figure})", "{name}（{figure}）"),
    "found.more": ("{names} and {count} more", "{names}及其他 {count} 项"),
    "found.against": (
        "predicted {predicted}, observed {observed}",
        "预测 {predicted}，实际 {observed}",
    ),
    "found.ks_above": (
        "KS is above the customary {level} by more than chance: {samples}.",
        "KS 显著高于常用参考值 {level}：{samples}。",
    ),
    "found.ks_below": (
        "KS is below the customary {level} by more than chance: {samples}.",
        "KS 显著低于常用参考值 {level}：{samples}。",
    ),
    "found.ks_unsure": (
        "The data cannot tell whether KS is above the customary {level}: {samples}.",
        "现有数据无法判断 KS 是否高于常用参考值 {level}：{samples}。",
    ),
    "found.backwards": ("The score ranks backwards: {samples}.", "分数排序方向相反：{samples}。"),
    "found.fall": (
        "{measure} falls from {figure} on {baseline} by more than chance: {samples}.",
        "{samples}的 {measure} 较 {baseline}（{figure}）显著下降。",
    ),
    "found.no_fall": (
        "Neither KS nor AUC falls from {baseline} by more than chance: {samples}.",
        "与 {baseline} 相比，{samples} 的 KS 与 AUC 均未显著下降。",
    ),
    "found.no_fallen_periods": (
        "No period’s AUC is below the baseline’s {baseline} by more than chance, of {count} "
        "tested.",
        "已检验 {count} 个期间，AUC 均未显著低于基准的 {baseline}。",
    ),
    "found.fallen_periods": (
        "AUC is below the baseline’s {baseline} by more than chance in {periods}; the lowest is "
        "{lowest}.",
        "以下期间的 AUC 显著低于基准的 {baseline}：{periods}；最低为 {lowest}。",
    ),
    "found.backwards_periods": (
        "The score ranks backwards in {periods}.",
        "以下期间分数排序方向相反：{periods}。",
    ),
    "found.reversals": (
        "The bad rate reverses by more than chance in these bins: {bins}.",
        "以下分箱的坏样本率显著倒挂：{bins}。",
    ),
    "found.no_reversals": (
        "No bin’s bad rate reverses by more than chance.",
        "各分箱坏样本率未见显著倒挂。",
    ),
    "found.too_low": (
        "The probabilities are too low on average: {samples}.",
        "预测概率总体显著偏低：{samples}。",
    ),
    "found.too_high": (
        "The probabilities are too high on average: {samples}.",
        "预测概率总体显著偏高：{samples}。",
    ),
    "found.moved": (
        "PSI against the baseline is above {band} and beyond chance: {samples}.",
        "相对基准的 PSI 高于 {band} 且超过临界值：{samples}。",
    ),
    "found.periods": (
        "PSI is above {band} and beyond chance in {periods}; the highest is {highest}.",
        "以下期间的 PSI 高于 {band} 且超过临界值：{periods}；最高为 {highest}。",
    ),
    "found.no_periods": (
        "No period’s PSI is flagged; the highest is {highest}.",
        "各期 PSI 均未触发预警，最高为 {highest}。",
    ),
    "found.small_periods": (
        "PSI reaches {highest}, but on too few rows to tell a shift from chance.",
        "PSI 最高达 {highest}，但样本过少，无法区分偏移与随机波动。",
    ),
    "found.better": (
        "{challenger} has a higher AUC than {champion}, by more than chance: {samples}.",
        "{challenger} 的 AUC 显著高于 {champion}：{samples}。",
    ),
    "found.worse": (
        "{challenger} has a lower AUC than {champion}, by more than chance: {samples}.",
        "{challenger} 的 AUC 显著低于 {champion}：{samples}。",
    ),
    "found.level": (
        "The AUCs of {challenger} and {champion} differ by no more than chance: {samples}.",
        "{challenger} 与 {champion} 的 AUC 无显著差异：{samples}。",
    ),
    "found.no_pairs": (
        "The scores were not tested against each other: a paired test cannot be made from this "
        "table’s counts.",
        "未对各分数做差异检验：该表的汇总计数不足以进行配对检验。",
    ),
    "found.features": (
        "Flagged features, {flagged} of {count}: {features}.",
        "{count} 个特征中有 {flagged} 个触发预警：{features}。",
    ),
    "found.features_by_chance": (
        "With so few rows in each period or sample, chance alone would flag about {count} of the "
        "features.",
        "各期或各样本的样本数较少，仅凭随机波动预计也会有约 {count} 个特征触发预警。",
    ),
    "found.no_features": (
        "No feature is flagged, of {count} checked.",
        "{count} 个特征均未触发预警。",
    ),
    "found.immature": (
        "Most outcomes are not yet known in {periods}, so those figures may change.",
        "以下期间多数样本尚无表现，相关指标可能变化：{periods}。",
    ),
    "found.left_out": (
        "Left out of KS and AUC: {unlabelled:,} rows without a label and {unscored:,} without a "
        "score",
        "未计入 KS 与 AUC：无表现 {unlabelled:,} 行，无分数 {unscored:,} 行",
    ),
}
