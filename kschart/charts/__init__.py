"""One file a chart: public results in, artists out."""
