import asyncio

from agent.api import keep_alive


def test_it_fills_a_silence_with_comments_and_loses_no_event(monkeypatch):
    monkeypatch.setattr(keep_alive, "_EVERY_S", 0.01)

    async def read():
        was_comforted = asyncio.Event()

        async def events():
            yield "first"
            await was_comforted.wait()
            yield "last"

        lines = []
        async for line in keep_alive.kept_alive(events()):
            lines.append(line)
            if line.startswith(":") and "first" in lines:
                was_comforted.set()
        return lines

    assert [line for line in asyncio.run(read()) if not line.startswith(":")] == ["first", "last"]
