"""R scripts, notebooks and R Markdown."""
