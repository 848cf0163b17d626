"""From the bytes of an upload to measures, in plain Python. `files.read_upload` is the way in."""
