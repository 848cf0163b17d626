"""Installs the servers' programs from conda-forge into the cache folder."""

import asyncio
import os
import platform
import stat
import sys
from dataclasses import dataclass
from pathlib import Path

from healthmate_site.embedded.locks import locked
from healthmate_site.environment import SetupError, cache_dir

# A data folder can be read only by the major version that made it.
POSTGRES_MAJOR = "18"
_REQUEST_TIMEOUT_S = 600
_SYSTEM_CACHE = Path("/var/cache/healthmate")


@dataclass(frozen=True)
class Bundle:
    """Packages that are downloaded together, into a folder of their own."""

    folder: str
    title: str
    size_mb: int
    packages: tuple[str, ...]


_SERVERS = Bundle(
    f"servers-{POSTGRES_MAJOR}",
    "PostgreSQL and Valkey",
    size_mb=50,
    packages=(f"postgresql {POSTGRES_MAJOR}.*", "pgvector >=0.8", "valkey-server >=8"),
)


def is_open_to_all(path: Path) -> bool:
    """Whether any user may pass through the folders, as far as they exist, that lead to `path`."""
    return all(folder.stat().st_mode & stat.S_IXOTH for folder in (path, *path.parents) if folder.exists())


def program(name: str, bundle: Bundle = _SERVERS) -> Path:
    """The path of one of a bundle's programs, all of which are downloaded on first use."""
    # Root runs PostgreSQL as another user, who cannot run a program that lies in root's home.
    cache = _SYSTEM_CACHE if os.geteuid() == 0 and not is_open_to_all(cache_dir()) else cache_dir()
    prefix = cache / f"{bundle.folder}-{platform.machine()}"
    if not (prefix / ".complete").exists():
        _install_once(bundle, prefix)
    return prefix / "bin" / name


def _install_once(bundle: Bundle, prefix: Path) -> None:
    umask = os.umask(0o022)
    try:
        prefix.mkdir(parents=True, exist_ok=True)
        with locked(prefix / ".install.lock"):
            if not (prefix / ".complete").exists():
                print(f"Downloading {bundle.title} (about {bundle.size_mb} MB, once)...", file=sys.stderr)
                asyncio.run(_install(bundle, prefix))
                (prefix / ".complete").touch()
    except OSError as error:
        raise SetupError(
            f"Programs cannot be installed in {prefix} ({error.strerror}): set HEALTHMATE_CACHE_DIR to another folder."
        ) from error
    finally:
        os.umask(umask)


async def _install(bundle: Bundle, prefix: Path) -> None:
    # Imported here to keep its memory out of every later start.
    import rattler
    from rattler import exceptions

    downloads = prefix.parent / "conda"  # Finished packages stay here, so another try fetches only the rest.
    show_progress = sys.stderr.isatty()
    client = rattler.Client.default_client(timeout=_REQUEST_TIMEOUT_S)
    try:
        packages = await rattler.solve(
            [os.environ.get("HEALTHMATE_CONDA_CHANNEL") or "conda-forge"],
            bundle.packages,
            gateway=rattler.Gateway(cache_dir=downloads / "index", client=client, show_progress=show_progress),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(
            packages,
            prefix,
            client=client,
            cache_dir=downloads / "packages",
            execute_link_scripts=False,
            show_progress=show_progress,
        )
    except (
        exceptions.GatewayError,
        exceptions.InstallerError,
        exceptions.InvalidChannelError,
        exceptions.SolverError,
    ) as error:
        reason = str(error).partition("\n")[0]
        raise SetupError(
            f"{bundle.title} could not be downloaded ({reason}): check the network and run this again, "
            "or set HEALTHMATE_CONDA_CHANNEL to a mirror of conda-forge."
        ) from error
