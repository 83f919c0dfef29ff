"""The controls and messages of the explorers."""

WORDS = {
    "explore.bins": ("Bins (N)", "分箱数 N"),
    "explore.exact": ("Exact", "精确值"),
    "explore.strategy": ("Strategy", "分箱方法"),
    "explore.freq": ("Frequency", "频率"),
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
