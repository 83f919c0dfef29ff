"""The controls and messages of the explorers."""

WORDS = {
    "explore.bins": ("Bins (N)", "分箱数 N"),
    "explore.exact": ("Exact", "精确值"),
    "explore.strategy": ("Strategy", "分箱方法"),
    "explore.freq": ("Frequency", "频率"),
    "explore.model": ("Model", "模型"),
    "explore.reject_bad": ("or reject scores ≥", "或拒绝评分 ≥"),
    "explore.reject_good": ("or reject scores ≤", "或拒绝评分 ≤"),
    "explore.no_rate": (
        "“{text}” is no approval rate. Type one from 0 to 100, such as 70 or 70%.",
        "“{text}”不是有效的通过率。请输入 0 至 100 之间的数，如 70 或 70%。",
    ),
    "explore.no_score": (
        "“{text}” is no score. Type a number, or nothing to approve all.",
        "“{text}”不是有效的评分。请输入数字；留空表示全部通过。",
    ),
    "explore.no_grade": (
        "“{text}” is no grade. Type one of {grades}.",
        "“{text}”不是有效的等级。可选：{grades}。",
    ),
    "explore.loans": ("Loans", "笔数"),
    "explore.weights": ("Weights", "权重合计"),
    "explore.rejected": ("Rejected", "拒绝"),
    "explore.approved": ("Approved", "通过"),
    "explore.bad": ("Actually bad", "实际为坏"),
    "explore.good": ("Actually good", "实际为好"),
    "explore.save": ("Save this view", "保存当前视图"),
    "explore.saved": ("Saved {path}", "已保存 {path}"),
    "explore.no_loss": (
        "The exact KS is {ks}. The table shows deciles.",
        "未分箱 KS 为 {ks}。下表为十等分。",
    ),
    "explore.loss": (
        "KS is {ks} with {bins}. Binning loses {loss} of the exact {exact}.",
        "{bins}的 KS 为 {ks}，比精确值 {exact} 损失 {loss}。",
    ),
    "explore.excess": (
        "KS is {ks} with {bins}. That overstates the exact {exact} by {loss}.",
        "{bins}的 KS 为 {ks}，比精确值 {exact} 高估 {loss}。",
    ),
    "strategy.quantile": ("quantile", "等频"),
    "strategy.uniform": ("uniform", "等距"),
    "strategy.rank": ("rank (as PlotKS_N)", "按排名（同 PlotKS_N）"),
    "freq.D": ("day", "日"),
    "freq.W": ("week", "周"),
    "freq.M": ("month", "月"),
    "freq.Q": ("quarter", "季度"),
    "freq.Y": ("year", "年"),
}
