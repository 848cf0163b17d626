"""The files of the speech models: Whisper, which listens, and Piper's voices."""
