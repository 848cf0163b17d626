"""Time zones and countries, from the tz database."""

from functools import cache
from importlib.resources import files

# What people type for a country that the tz database names otherwise.
_OTHER_NAMES = {"uk": "GB", "united kingdom": "GB", "usa": "US", "中国": "CN"}


def find_zone(text: str) -> str | None:
    """The database's own spelling of a zone's name: `america/new york` is `America/New_York`."""
    return _zones().get(text.strip().lower().replace(" ", "_"))


def find_country(text: str) -> str | None:
    """The ISO 3166 code for a code in either case, or for an English name."""
    return _countries().get(text.strip().lower())


def country_of(zone: str) -> str:
    """The country that a zone lies in, or "" for one such as UTC."""
    return _zone_countries().get(zone, "")


def _rows(name: str, separator: str = "\t") -> list[list[str]]:
    lines = files("tzdata").joinpath(name).read_text(encoding="utf-8").splitlines()
    return [line.split(separator) for line in lines if not line.startswith("#")]


@cache
def _zones() -> dict[str, str]:
    return {zone.lower(): zone for (zone,) in _rows("zones")}


@cache
def _countries() -> dict[str, str]:
    return {spelling.lower(): row[0] for row in _rows("zoneinfo/iso3166.tab") for spelling in row} | _OTHER_NAMES


@cache
def _zone_countries() -> dict[str, str]:
    current = {row[2]: row[0] for row in _rows("zoneinfo/zone.tab")}
    # Browsers still report former names, such as Asia/Calcutta.
    links = [row[1:] for row in _rows("zoneinfo/tzdata.zi", " ") if row[0] == "L"]
    return {former: current[zone] for zone, former in links if zone in current} | current
