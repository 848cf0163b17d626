from django.dispatch import Signal

# Sent on the voice worker after a transcript has been handed back, and only if something was said.
# Arguments: user_id, samples (mono float32 at 16 kHz), text and language ("en" or "zh").
speech_heard = Signal()
