"""Pages, templates, styles and scripts."""
