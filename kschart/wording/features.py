"""Features: their tables, charts, findings and editor."""

WORDS = {
    "monotonic.is_increasing": ("up", "递增"),
    "monotonic.is_decreasing": ("down", "递减"),
    "monotonic.is_peak": ("up, then down", "先升后降"),
    "monotonic.is_valley": ("down, then up", "先降后升"),
    "monotonic.is_mixed": ("up and down", "起伏"),
    "monotonic.is_flat": ("flat", "无明显趋势"),
    "note.is_id": ("like an ID", "疑似 ID"),
    "note.is_constant": ("constant", "常数"),
    "note.is_empty": ("all missing", "全部缺失"),
}
