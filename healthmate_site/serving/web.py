"""The web server: `python -m healthmate_site.serving.web HOST PORT`."""

import sys
import warnings

import uvicorn

if __name__ == "__main__":
    # WhiteNoise reads static files synchronously, which is harmless at their size.
    warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")
    uvicorn.run(
        "healthmate_site.asgi:application",
        host=sys.argv[1],
        port=int(sys.argv[2]),
        lifespan="off",
        ws_max_size=256 * 1024,
        timeout_graceful_shutdown=3,
        server_header=False,
        # Addresses hold searches and secret links, and errors must go through Django's formatter.
        access_log=False,
        log_config=None,
    )
