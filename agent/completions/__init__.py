"""The OpenAI chat protocol, over the same turn as every other way in."""
