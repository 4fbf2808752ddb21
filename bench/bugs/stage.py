"""Serves cases on loopback."""

import mimetypes
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

SEALED = "SEALED"  # a file of this name marks its folder, and all below it
PICTURE = (
    b'<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24">'
    b'<rect width="24" height="24" fill="#999"/></svg>'
)


@contextmanager
def serving_files(files: Mapping[str, Path]) -> Iterator[str]:
    """Serves each file at its path. Other pictures are grey squares, and other pages empty."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self) -> None:
            if file := files.get(self.path):
                kind, body = f"{mimetypes.guess_type(file)[0]}; charset=utf-8", file.read_bytes()
            elif self.headers["Accept"].startswith("image/"):
                kind, body = "image/svg+xml", PICTURE
            else:
                kind, body = "text/html", b"<!doctype html>"
            self.send_response(200)
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Cache-Control", "no-store" if "html" in kind else "max-age=3600")
            self.send_header(
                "Content-Security-Policy", "default-src 'self' data: 'unsafe-inline' 'unsafe-eval'"
            )
            self.end_headers()
            self.wfile.write(body)

        def handle(self) -> None:
            with suppress(ConnectionError):
                super().handle()

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
