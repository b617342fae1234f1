"""The measurements behind docs/accuracy.md. Nothing here is trained on."""
