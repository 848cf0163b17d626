"""The health library, and web search with its cache."""
