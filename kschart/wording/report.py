"""The report's headings, captions and definitions."""

WORDS = {
    "report.title": ("Model evaluation", "模型评估报告"),
    "report.language": ("en-GB", "zh-CN"),
    "report.contents": ("Contents", "目录"),
    "report.figure": ("Figure", "图"),
    "report.table": ("Table", "表"),
    "report.findings": ("Findings", "主要发现"),
    "report.applied": ("As applied here", "本报告口径"),
    "report.definitions": ("Definitions", "指标定义"),
    "report.continued": ("{title} (continued)", "{title}（续）"),
    "report.counts": (
        " (figures: {figures}, tables: {tables})",
        "（图 {figures} 幅，表 {tables} 张）",
    ),
    "status.alert": ("▲ Alert", "▲ 预警"),
    "status.ok": ("√ OK", "√ 正常"),
    "status.unknown": ("? Caution", "？需关注"),
    "report.building": ("Report", "生成报告"),
    "report.saving": ("Figures", "输出图片"),
    "section.summary": ("Summary", "摘要"),
    "section.data": ("Data", "数据概况"),
    "section.discrimination": ("Discrimination", "区分能力"),
    "section.ranking": ("Ranking", "排序能力"),
    "section.calibration": ("Calibration", "校准情况"),
    "section.cutoffs": ("Cut-offs", "切分点分析"),
    "section.stability": ("Stability", "稳定性"),
    "section.method": ("Method", "方法说明"),
    "lead.summary": (
        "The main figures for each sample. “Low” and “high” bound a 95% interval.",
        "各样本的主要指标。“下限”与“上限”为 95% 置信区间。",
    ),
    "lead.data": (
        "How many loans there are, which of them can be judged, and how their scores are spread.",
        "样本规模、可用于评估的样本以及评分分布。",
    ),
    "lead.discrimination": (
        "How well the score separates bad loans from good ones.",
        "模型区分好坏样本的能力。",
    ),
    "lead.ranking": (
        "Whether the bad rate falls steadily from the riskiest bin to the safest.",
        "坏样本率是否随风险降低而逐箱下降。",
    ),
    "lead.calibration": (
        "Whether the predicted probabilities match the bad rates that followed.",
        "预测概率与实际坏样本率是否一致。",
    ),
    "lead.cutoffs": (
        "What each cut-off would have approved among all scored loans. Bad rates are of those "
        "with an outcome, so they say nothing of applicants who were declined at the time.",
        "各切分点在全部有评分样本上的通过情况。坏样本率仅基于有表现的样本，不反映当时已被拒绝的"
        "申请。",
    ),
    "lead.stability": (
        "Whether the population has moved away from the baseline.",
        "客群相对基准是否发生偏移。",
    ),
    "lead.method": ("How the figures were worked out.", "各项指标的计算方法。"),
    "table.summary": ("Main figures", "主要指标"),
    "table.breakdown": ("Main figures by outcome and segment", "分标签、分群的主要指标"),
    "figure.roc_outcomes": ("ROC curve of each outcome", "各标签的 ROC 曲线"),
    "figure.roc_segments": ("ROC curve of each segment", "各分群的 ROC 曲线"),
    "table.counts": ("Loans counted and left out", "样本构成与未计入样本"),
    "table.challengers": (
        "Each score minus {champion}, on the same loans",
        "各模型相对 {champion} 的差异（同一批样本）",
    ),
    "table.ks_table": (
        "KS table, riskiest bin first, largest gap in green",
        "KS 分箱表（风险由高到低，绿色行为分箱 KS 最大处）",
    ),
    "table.calibration": (
        "Predicted and observed bad rates (p near 0: PD too low; near 1: too high)",
        "预测与实际坏样本率（p 值近 0 为 PD 偏低，近 1 为偏高）",
    ),
    "table.cutoffs": (
        "Cut-offs that approve up to 95%, 90%, 80%, 70%, 60% and 50% of the baseline",
        "基准样本通过率不超过 95%、90%、80%、70%、60%、50% 的切分点",
    ),
    "table.psi": ("PSI by bin", "PSI 分箱明细"),
    "table.trend": ("Figures by period", "各期表现与 PSI"),
    "table.features": ("The highest PSI of each feature", "各变量的最大 PSI"),
    "table.features_by_sample": (
        "The highest PSI of each feature, among the samples",
        "各变量在各样本中的最大 PSI",
    ),
    "figure.distribution": ("Scores of goods and of bads", "好坏样本的评分分布"),
    "figure.ks": ("Cumulative shares of bads and goods, and their gap", "好坏样本累计占比及其差值"),
    "figure.roc": ("ROC curve, with the AUC and its interval", "ROC 曲线、AUC 及其置信区间"),
    "figure.gains": ("Share of bads among the riskiest loans", "高风险样本捕获的坏样本占比"),
    "figure.bad_rate": ("Loans and bad rate in each bin", "各分箱的样本数与坏样本率"),
    "figure.lift": ("Cumulative lift", "累计提升度"),
    "figure.calibration": ("Predicted against observed bad rates", "预测与实际坏样本率对比"),
    "figure.cutoff": ("Approved bad rate against approval rate", "通过率与通过样本坏样本率"),
    "figure.psi": ("Each sample against the baseline", "各样本与基准样本的分布对比"),
    "figure.psi_trend": ("Stability and discrimination by period", "各期稳定性与区分能力"),
    "figure.csi": ("PSI of each feature, worst first", "各变量的 PSI（由高到低）"),
    "figure.csi_by_sample": (
        "PSI of each feature by sample, worst first",
        "各变量在各样本的 PSI（由高到低）",
    ),
    "headline.distribution": ("Bads among the loans", "坏样本数/样本数"),
    "headline.ks": ("KS", "KS"),
    "headline.roc": ("AUC", "AUC"),
    "headline.gains": ("Accuracy ratio", "AR 值"),
    "headline.lift": ("Lift in the riskiest 10%", "风险最高的 10% 样本的提升度"),
    "headline.bad_rate": ("Bad rate, riskiest to safest bin", "最高至最低风险分箱的坏样本率"),
    "headline.calibration": ("Predicted / observed bad rate", "预测/实际坏样本率"),
    "headline.cutoff": (
        "Approval rate / approved bad rate at the KS point",
        "KS 最大处的通过率/通过样本坏样本率",
    ),
    "headline.psi": ("PSI against {baseline}", "PSI（基准：{baseline}）"),
    "headline.psi_trend": (
        "PSI is flagged in {flagged} of {count} periods; it peaks at {psi} in {where}",
        "{count} 期中有 {flagged} 期触发 PSI 预警，最高为 {psi}（{where}）",
    ),
    "headline.csi": (
        "PSI is flagged for {flagged} of {count} features; it peaks at {psi} for {where}",
        "{count} 个变量中有 {flagged} 个触发 PSI 预警，最高为 {psi}（{where}）",
    ),
    "headline.by_period": ("By period", "按时间"),
    "headline.by_sample": ("By sample", "按样本"),
    "headline.weakest": ("The lowest AUC is {auc}: {place}", "AUC 最低为 {auc}：{place}"),
    "headline.on": ("{subject} on {sample}", "{subject}（{sample}）"),
    "headline.of": ("{part:,} of {whole:,}", "{part:,}/{whole:,}"),
    "headline.flagged": (" (flagged)", "（预警）"),
    "method.weights": (
        "Rates and curves are weighted. Counts are of loans",
        "比率与曲线均已加权，计数为样本笔数",
    ),
    "method.scale.points": (
        "PD of {score} comes from its points: odds of {odds} goods to a bad at {base}, and a PDO "
        "of {pdo}",
        "{score} 按评分刻度换算为 PD：基准分 {base}，好坏比 {odds}:1，PDO 为 {pdo}",
    ),
    "method.scale.grades": (
        "PD of {score} comes from the master scale that was given",
        "{score} 按给定的主标尺换算为 PD",
    ),
    "method.scale.percent": ("{score} is PD in percent", "{score} 为以百分数表示的 PD"),
    "method.scale.log-odds": (
        "PD of {score} comes from its log-odds of bad",
        "{score} 为坏样本的对数几率，据此换算为 PD",
    ),
    "method.version": ("Made with kschart {version}", "由 kschart {version} 生成"),
    "method.ks": (
        "KS is the largest gap between the cumulative shares of bads and of goods, over all "
        "distinct scores. A sample’s KS tends to overstate the true one, so its interval is "
        "corrected and is not centred on it.",
        "KS 为所有不同评分处好坏样本累计占比之差的最大值。样本 KS 通常高于真实值，"
        "其置信区间已作偏差修正，因此并不以样本值为中心。",
    ),
    "method.auc": (
        "AUC is the chance that a bad loan has a riskier score than a good one, ties counting a "
        "half. Its interval is DeLong’s, or a wider Wilson interval where there are under 40 bads "
        "or goods (effective counts, if weighted) or DeLong’s has no width. Gini is 2 × AUC − 1.",
        "AUC 为坏样本风险分高于好样本的概率，同分计一半，置信区间采用 DeLong 法；"
        "好样本或坏样本不足 40 笔（加权时按有效样本量计），或 DeLong 区间宽度为零时，"
        "改用更宽的 Wilson 区间。Gini = 2 × AUC − 1。",
    ),
    "method.bins": (
        "A bin’s label selects exactly the loans that are counted, and the outer two bins are "
        "open-ended. Equal scores share a bin. Edges and direction are settled once and held for "
        "every sample and period.",
        "分箱标签与所计样本完全对应，两端不设界限，同分样本归入同一箱。分箱边界与评分方向只确定"
        "一次，各样本、各期沿用。",
    ),
    "method.missing": (
        "A loan without a label counts for PSI and approval rates alone. A loan with no score, or"
        " with a code, is left out of KS, AUC and bad rates, and has its own bin in tables and in"
        " PSI. The last periods are immature if clearly fewer of their loans have a label.",
        "无表现样本仅计入 PSI 与通过率。评分缺失或为特殊值的样本不计入 KS、AUC 与坏样本率，在分"
        "箱表与 PSI 中单独成箱。最近各期有表现占比明显偏低时，视为表现期不足。",
    ),
    "method.reversal": (
        "Bad rates have Jeffreys intervals, widened after Fay and Feuer where weights are uneven. "
        "A reversal is a bin whose rate is above that of the "
        "riskier bin before it, in a one-sided test whose 5% level is shared among all the steps.",
        "坏样本率的置信区间采用 Jeffreys 法，权重不均时参照 Fay-Feuer 法加宽。"
        "倒挂指某箱坏样本率高于前一个风险更高的分箱，"
        "采用单侧检验，5% 的显著性水平由各相邻分箱均摊。",
    ),
    "method.fall": (
        "An alert needs a miss that is both clear and material. Clear: its p-value passes a 5% "
        "level that is shared among all of this report’s tests (Bonferroni), so a sound model "
        "gets an alert in about one report of twenty at most. A material miss that passes 5% only"
        " alone, or data too thin to tell, is marked as a caution. The baseline’s own loans are "
        "not tested against it: a period that holds some is judged on its other loans, while the "
        "KS and AUC in its row count them all.",
        "偏差既显著又达到一定幅度才预警。本报告的全部检验共用 5% 的显著性水平（Bonferroni 校正"
        "），正常模型出现预警的概率约不超过 5%。幅度较大但仅在单独检验时显著，或样本不足的，标"
        "为“需关注”。基准样本自身不参与同基准的比较：含基准样本的期间只检验其余样本，"
        "表中的 KS 和 AUC 则按该期全部样本计算。",
    ),
    "method.material": (
        "Material: Gini or KS falls by a tenth; a safer bin’s bad rate is a tenth higher; of PD "
        "and the bad rate, one is 1.1 times the other in a sample, or 1.2 times in a bin or "
        "period; PSI is above 0.10; the share without a score rises by a point and by a quarter.",
        "幅度标准：Gini 或 KS 相对下降 10%；较低风险分箱的坏样本率相对高出 10%；PD 与实际坏样本"
        "率之比（大者比小者）整体超过 1.1，单箱或单期超过 1.2；PSI 高于 0.10；评分缺失占比上升 "
        "1 个百分点且相对上升 25%。",
    ),
    "method.calibration": (
        "A table’s p-value is Jeffreys’ test, BetaCDF(PD; D + ½, N − D + ½), for D bads among N "
        "loans. It is small where PD is too low; the findings test both sides. The joint test is "
        "Hosmer and Lemeshow’s, Σ (N·PD − D)² / (N·PD·(1 − PD)), with a degree of freedom for "
        "each bin. Weights enter as they do in the intervals of bad rates. The Brier score is the"
        " mean squared error.",
        "表中 p 值采用 Jeffreys 检验：BetaCDF(PD; D + ½, N − D + ½)，其中 N 为样本数，D 为坏样"
        "本数，p 值小表示 PD 偏低；“主要发现”采用双侧检验。联合检验为 Hosmer-Lemeshow 检验：Σ"
        " (N·PD − D)² / (N·PD·(1 − PD))，自由度等于箱数。权重的处理与坏样本率的置信区间一致。"
        "Brier 分数为预测的均方误差。",
    ),
    "method.challenger": (
        "Scores are compared with the first one by the paired DeLong test, on the loans that have "
        "both.",
        "各模型与第一个模型的比较采用配对 DeLong 检验，仅使用两个模型均有评分的样本。",
    ),
    "method.psi": (
        "PSI is Σ (actual − expected) × ln(actual / expected) over the bins’ shares. {empty}. The"
        " critical value, (1/n + 1/m) × χ²(0.95, bins − 1), is what chance alone passes one time "
        "in twenty; periods share that level. Tables and charts flag a PSI above both that and "
        "the customary 0.10.",
        "PSI = Σ（当前占比 − 基准占比）× ln（当前占比 / 基准占比），{empty}。临界值 = (1/n + 1/"
        "m) × χ²(0.95, 箱数 − 1)，仅凭随机波动超过它的概率为 5%，各期共用该水平。PSI 同时高于临"
        "界值与常用阈值 0.10 时，图表中予以标记。",
    ),
    "method.scope": (
        "The levels of 0.2 for KS and of 0.10 and 0.25 for PSI are customs, not rules. This "
        "report describes the data given; it does not say whether a model meets any regulation.",
        "KS 的 0.2 以及 PSI 的 0.10、0.25 均为行业惯例而非规定。本报告仅描述所给数据，"
        "不对模型是否符合任何监管要求作出判断。",
    ),
}
