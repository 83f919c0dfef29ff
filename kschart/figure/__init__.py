"""What all charts share: canvas, panel, layout, text, fonts and themes."""
