"""One file a chart, and what they share: themes, fonts, layout and `Chart`."""
