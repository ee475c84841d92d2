"""Running and presenting the notebooks."""
