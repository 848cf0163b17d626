"""The journal: a day's facts, its archive, when that is written, and the weekly review."""
