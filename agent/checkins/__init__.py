"""Speaking first: greetings, nudges, questions about a concern, and notes on readings that drift."""
