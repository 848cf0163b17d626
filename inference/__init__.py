"""Everything that talks to a model, and the guard on URLs that users give."""
