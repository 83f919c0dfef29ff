"""Whatever users hold becomes clean rows, or a clear error."""
