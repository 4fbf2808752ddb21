"""Serves the current folder, and under /api what openapi.yaml describes."""

import json
import sys
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

BOOKS = [{"title": "Middlemarch", "genre": "novel"}, {"title": "Ariel", "genre": "poetry"}]


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        match url.path.split("/")[1:]:
            case ["api", "books"]:
                genres = parse_qs(url.query).get("genre")
                self.answer(200, [book for book in BOOKS if not genres or book["genre"] in genres])
            case ["api", "books", number] if 0 < int(number) <= len(BOOKS):
                self.answer(200, BOOKS[int(number) - 1])
            case ["api", "books", _]:
                self.answer(404, {"error": "no such book"})
            case ["api", "members"] if self.headers["X-Staff-Key"] == "open-sesame":
                self.answer(200, [{"name": "Ada"}])
            case ["api", "members"]:
                self.answer(401, {"error": "staff only"})
            case _:
                super().do_GET()

    def do_POST(self):
        BOOKS.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.answer(201, BOOKS[-1])

    def answer(self, status, body):
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())


ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), Handler).serve_forever()
