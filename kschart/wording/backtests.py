"""A validator's back-tests, and where each comes from."""

WORDS = {
    "table.backtest": (
        "Back-test of PD by grade (p near 0: PD too low; near 1: too high)",
        "各等级 PD 返回检验（p 值近 0 为 PD 偏低，近 1 为偏高）",
    ),
    "table.portfolio_tests": ("Tests of the whole portfolio", "组合层面的检验"),
    "report.backtests": ("The tests and their sources", "检验方法与出处"),
    "backtest.jeffreys": (
        "Jeffreys’ test: BetaCDF(PD; D + ½, N − D + ½), for D defaults among N loans, taken as "
        "independent. A small p-value means that PD is too low. Source: ECB, Instructions for "
        "reporting the validation results of internal models, February 2019.",
        "Jeffreys 检验：BetaCDF(PD; D + ½, N − D + ½)，其中 N 为样本数，D 为违约数，"
        "假定违约相互独立；p 值小表示 PD 偏低。"
        "出处：欧洲央行《内部模型验证结果报告说明》（2019 年 2 月）。",
    ),
    "backtest.binomial": (
        "Binomial test: the chance of D or more defaults, {defaults}. Source: Basel Committee, "
        "Working Paper 14.",
        "二项检验：违约数不少于 D 的概率，{defaults}。出处：巴塞尔委员会第 14 号工作论文。",
    ),
    "backtest.independent": ("taken as independent", "假定违约相互独立"),
    "backtest.correlated": (
        "under the one-factor normal model with an asset correlation of {correlation}",
        "采用单因子正态模型，资产相关系数为 {correlation}",
    ),
    "backtest.joint": (
        "Joint (Hosmer-Lemeshow) test: Σ (N·PD − D)² / (N·PD·(1 − PD)), with a degree of freedom "
        "for each grade. It takes defaults as independent, and rejects too often where a grade "
        "expects only a few. Source: Basel Committee, Working Paper 14.",
        "联合检验（Hosmer-Lemeshow）：Σ (N·PD − D)² / (N·PD·(1 − PD))，自由度等于等级数。该检验假定"
        "违约相互独立，等级的预期违约数很少时容易误判。出处：巴塞尔委员会第 14 号工作论文。",
    ),
    "backtest.herfindahl": (
        "Herfindahl index: 1 + ln(Σ R²) / ln K, for K grades with shares R. It is 0 where the "
        "grades are equally full, and 1 where one holds everything. Source: ECB, February 2019.",
        "集中度（Herfindahl 指数）：1 + ln(Σ R²) / ln K，其中 K 为等级数，R 为各等级占比；"
        "各等级均匀分布时为 0，全部集中于一个等级时为 1。出处：欧洲央行（2019 年 2 月）。",
    ),
    "backtest.auc": (
        "AUC test: 1 − Φ((baseline AUC − AUC) / standard error). It takes the baseline’s AUC as "
        "known, so it is stricter than the findings, which allow for that one’s error too. "
        "Source: ECB, February 2019.",
        "AUC 检验：1 − Φ((基准 AUC − AUC) / 标准误)。该检验将基准 AUC 视为已知，因此比同时考虑基准"
        "误差的“主要发现”更严格。出处：欧洲央行（2019 年 2 月）。",
    ),
    "backtest.accounts": (
        "In these tests, different accounts are independent and one account’s rows are not: N and "
        "D are divided by the design effect of its repeats.",
        "上述检验中的独立性指不同账户之间；同一账户存在重复观测，N 与 D 均已除以相应的设计效应。",
    ),
    "backtest.scope": (
        "Each p-value stands alone. Using these tests does not show that a model complies with "
        "any regulation.",
        "各 p 值均为单项检验的结果。采用上述检验不表示模型符合任何监管要求。",
    ),
    "found.grade": ("grade {name}", "等级 {name}"),
    "found.correlation": (
        "The tests of PD allow for an asset correlation of {correlation}. The joint test cannot, "
        "and raises no alert.",
        "PD 检验已考虑 {correlation} 的资产相关系数；联合检验无法考虑相关性，不参与预警。",
    ),
    "note.binomial": (
        "Binomial p-values, with an asset correlation of {correlation}",
        "p 值为二项检验，资产相关系数 {correlation}",
    ),
    "head.joint_test": ("joint test {chance}", "联合检验 {chance}"),
    "head.herfindahl": ("Herfindahl index {index}", "集中度 {index}"),
}
