"""Caddy as a part of the site. This process stays as its parent, so that it is tethered like the others."""

import os
import subprocess
import sys
from pathlib import Path

from healthmate_site.embedded.programs import Bundle, program
from healthmate_site.environment import data_dir

_BUNDLE = Bundle("caddy-2", "Caddy", size_mb=17, packages=("caddy >=2.10,<3",))


def executable() -> Path:
    return program("caddy", _BUNDLE)


def folder() -> Path:
    """Its configuration, certificates and their keys."""
    return data_dir() / "caddy"


def root_certificate() -> Path:
    return folder() / "pki/authorities/local/root.crt"


if __name__ == "__main__":
    home = {"XDG_DATA_HOME": str(folder().parent), "XDG_CONFIG_HOME": str(folder().parent)}
    command = [str(executable()), "run", "--config", "Caddyfile"]
    sys.exit(subprocess.call(command, cwd=folder(), env=os.environ | home, stdin=subprocess.DEVNULL))
