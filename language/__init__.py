"""Chinese and English text handling, in plain Python."""
