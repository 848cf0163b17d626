#!/usr/bin/env python
"""Django's command line. It starts the embedded servers when a command needs them."""

from healthmate_site.cli import main

if __name__ == "__main__":
    main()
