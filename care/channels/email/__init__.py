"""Plain-text mail, through the site's mail server."""
