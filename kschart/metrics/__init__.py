"""The public number functions: inputs in, frozen results and frames out."""
