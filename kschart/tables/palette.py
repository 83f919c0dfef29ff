"""The colours of tables and findings, the same in notebooks and in every document format."""

INK, MUTED, RULE, HEADER = "#1F1F1F", "#555555", "#C8C8C8", "#E5E5E5"
ROW_FILLS = {"peak": "#DFF0DF", "flag": "#FCEBC8", "total": "#F3F3F3"}
BAR_COLOURS = {"bad_rate": "#F7A8A8", "ks": "#A9D5A9", "psi": "#A7CED6"}
STATUS_COLOURS = {"alert": "#9C3D0B", "ok": "#1E6B2E", "unknown": MUTED}
