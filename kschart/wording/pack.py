"""The monthly pack."""

WORDS = {
    "pack.title": ("Model monitoring", "模型监控报告"),
    "pack.summary": (
        "Each check in each period, against the baseline. A dash marks what was not tested. "
        "“All” has the tests that take the periods together.",
        "各期各项检查相对基准的结果。“–”表示未检验，“全部”为各期合并后的检验。",
    ),
    "pack.data": (
        "How many loans came in, how many of them have a score, and how the scores are spread.",
        "各期进件量、查得率与评分分布。",
    ),
    "pack.discrimination": (
        "KS and AUC as outcomes arrive, and their change from the baseline. “Low” and “high” "
        "bound a 95% interval.",
        "已有表现各期的 KS、AUC 及其较基准的变化。“下限”与“上限”为 95% 置信区间。",
    ),
    "pack.ranking": (
        "Each band’s bad rate beside the baseline’s, in the mature periods together and in the "
        "latest of them.",
        "各分数段的坏样本率与基准对比：表现期已满的各期合计，以及其中最近一期。",
    ),
    "pack.cutoff": (" (rejecting scores {rule})", "（分数 {rule} 时拒绝）"),
    "pack.more_alerts": (
        "{shown} of the {count} columns with an alert are drawn. The spreadsheet has the bins of "
        "them all.",
        "共 {count} 个评分或变量触发预警，此处展示其中 {shown} 个，全部分箱明细见 Excel 文件。",
    ),
    "section.alerts": ("Behind the alerts", "预警明细"),
    "lead.alerts": (
        "Which bins have moved, for each score and feature whose distribution has an alert.",
        "分布触发预警的评分与变量中，哪些分箱发生了变化。",
    ),
    "found.no_outcomes": (
        "No outcomes are in yet, so discrimination, ranking and calibration are not checked.",
        "尚无表现数据，未检查区分能力、排序能力与校准情况。",
    ),
    "found.saved": ("the development sample", "开发样本"),
    "table.psi_periods": ("PSI by period", "各期 PSI"),
    "table.status": ("Status by period and check", "各期检查结果"),
    "table.volumes": ("Loans, scores and hit rate by period", "各期样本量、评分与查得率"),
    "table.coverage": (
        "Features with missing values or codes, in the latest period",
        "含缺失或特殊值的变量在最近一期的查得率",
    ),
    "table.alerts": (
        "Each alert, with the bin that adds most to its PSI",
        "各项预警及对 PSI 贡献最大的分箱",
    ),
    "table.alert_bins": ("PSI by bin", "PSI 分箱明细"),
    "table.performance": ("KS and AUC against the baseline", "各期 KS、AUC 与基准对比"),
    "table.bands": (
        "Bad rate by band against the baseline, riskiest first",
        "各分数段坏样本率与基准对比（风险由高到低）",
    ),
    "figure.bands": ("Share of each score band by period", "各期分数段占比"),
    "figure.band_rates": (
        "Share and bad rate of each score band by period",
        "各期分数段占比与坏样本率",
    ),
    "figure.alert": (
        "The latest periods with an alert, against the baseline",
        "最近触发预警的各期与基准的分布对比",
    ),
    "figure.psi_alone": ("PSI by period", "各期 PSI"),
    "headline.bands": (
        "In {period} the band {bin} moved most, from {before} to {now} of loans",
        "{period} 变动最大的分数段为 {bin}，占比由 {before} 变为 {now}",
    ),
    "headline.alert": (
        "{name} has a PSI of {psi} in {period}",
        "{name} 在 {period} 的 PSI 为 {psi}",
    ),
    "line.development": ("Development value", "开发样本值"),
    "method.pack": (
        "The hit rate is the share of loans with a value that is neither missing nor a code. The "
        "approval rate is of the loans with a score. A period’s status is the worst among the "
        "tests that could be made; that of data is about loans without a score.",
        "查得率为取值既非缺失也非特殊值的样本占比。通过率以有评分的样本为分母。各期状态取该项可"
        "完成的检验中最差的结果，其中“数据”检查评分缺失与特殊值的占比。",
    ),
}
