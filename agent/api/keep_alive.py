import asyncio
from collections.abc import AsyncIterator

# Proxies give up on a response after a minute of silence, and a model on a CPU can be silent for longer.
_EVERY_S = 15.0


async def kept_alive(lines: AsyncIterator[str]) -> AsyncIterator[str]:
    """Server-sent events, with a comment in each long silence."""
    coming = asyncio.ensure_future(anext(lines, None))
    try:
        while True:
            if not (await asyncio.wait([coming], timeout=_EVERY_S))[0]:
                yield ": waiting\n\n"
            elif (line := coming.result()) is None:
                return
            else:
                yield line
                coming = asyncio.ensure_future(anext(lines, None))
    finally:
        coming.cancel()
