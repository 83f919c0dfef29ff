"""Punctuation, and the names that kschart makes."""

WORDS = {
    "join.list": (", ", "，"),
    "join.items": (", ", "、"),
    "join.sentence": ("{text}. ", "{text}。"),
    "join.label": ("{name}: {text}", "{name}：{text}"),
    "join.range": ("{first} to {last}", "{first} 至 {last}"),
    "bin.missing": ("Missing", "缺失"),
    "bin.unseen": ("Unseen", "新增取值"),
    "bin.other": ("Others", "其余取值"),
    "sample.all": ("All", "全部"),
    "sample.saved": ("Development", "开发样本"),
    "period.none": ("No period", "日期缺失"),
    "baseline.scores": ("the reference scores given", "外部给定的基准分数"),
    "gap.one_class": ("Only one class, so it cannot be judged", "仅有一类样本，无法评估"),
    "gap.no_outcomes": ("No outcomes known yet", "尚无表现"),
    "cell.weighted": ("{header} (weighted)", "{header}（加权）"),
    "cell.yes": ("yes", "是"),
    "cell.total": ("Total", "合计"),
    "progress.features": ("Features", "变量"),
    "name.score": ("Score", "分数"),
}
