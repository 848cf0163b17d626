"""A turn: the graph, its tools and prompts, the direct path, the chat API and the socket."""
