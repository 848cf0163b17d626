"""`healthmate serve`: the supervisor, and the parts of the site that it runs."""
