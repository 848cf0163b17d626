"""Topics that answer general health questions: reading them in, and finding them."""
