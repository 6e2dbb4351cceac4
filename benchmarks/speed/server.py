"""Serves a folder's pages from memory on loopback, and prints its URL. Arguments: FOLDER DELAY"""

import asyncio
import socket
import sys
from pathlib import Path

from aiohttp import web

folder, delay = Path(sys.argv[1]), float(sys.argv[2])
pages = {f"/{path.relative_to(folder)}": path.read_bytes() for path in folder.rglob("*.html")}


async def answer(request: web.Request) -> web.Response:
    await asyncio.sleep(delay)
    body = pages.get(request.path + "index.html" * request.path.endswith("/"))
    return web.Response(body=body, content_type="text/html", status=200 if body else 404)


app = web.Application()
app.router.add_get("/{path:.*}", answer)
listener = socket.create_server(("127.0.0.1", 0))
print(f"http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
web.run_app(app, sock=listener, print=None, access_log=None)
