"""Understanding, without a model, what a message says and asks about readings."""
