"""Web Push, to one browser or installed app."""
