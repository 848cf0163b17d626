#!/usr/bin/env python
"""Django's command line. It starts the embedded servers when a command needs them."""

import sys

if __name__ == "__main__":
    try:
        from healthmate_site.cli import main
    except ModuleNotFoundError as error:
        sys.exit(f"{error}: run `./run check` to make the virtual environment, then `. .venv/bin/activate`.")
    main(migrate_first=False)
