"""A WebDriver endpoint with no browser, for loads that no browser keeps up with, and its client.

The URL `NAME/PREFIX/COUNT` is a page headed NAME, with COUNT buttons whose ids are PREFIX0 and on.
Run as a program, it serves on the port of `--port=N`, as a driver does.
"""

import asyncio
import hashlib
import http.client
import json
import socket
import sys
import uuid

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
MISS = {"error": "no such element", "message": "no such element"}


def word(seed):
    digest = hashlib.sha1(str(seed).encode()).digest()
    return "".join("bdfgklmnprstvz"[byte % 14] + "aeiou"[byte % 5] for byte in digest[:4])


def node_of(element):
    return 5 + 2 * int(element[ELEMENT])


def snapshot(url):
    name, prefix, count = url.split("/")
    lines = [
        f"limpet-page\t1\t/{name}\t0",
        "E\t1\thtml\t0\t0\t0,0,800,600",
        "E\t2\tbody\t0\t0\t0,0,800,600",
        "E\t3\th1\t0\t0\t0,0,800,30",
        f"T\t4\t{name}",
    ]
    for number in range(int(count)):
        lines.append(f"E\t3\tbutton\t0\t0\t0,{30 + 30 * number},90,30\tid\t{prefix}{number}")
        lines.append(f"T\t4\t{word((name, number))}")
    return "\n".join(lines)


def capture(url, request):
    """What capture.js would return."""
    if "pick" in request:
        return [{ELEMENT: str((node - 5) // 2)} for node in request["pick"]]
    state_hash = hashlib.sha1(url.encode()).hexdigest()[:16]
    finds = [[0, *map(node_of, find["elements"])] for find in request["finds"]]
    head = json.dumps({"stateHash": state_hash, "finds": finds, "secrets": []})
    return head + "\n" + ("" if state_hash in request["known"] else snapshot(url))


class Driver:
    def __init__(self):
        self.urls = {}

    def answer(self, method, path, body):
        if path == "/session":
            session = uuid.uuid4().hex
            self.urls[session] = "blank/b/0"
            return {"sessionId": session, "capabilities": {}}
        if not path.startswith("/session/"):
            return {"ready": True}
        session, _, command = path.removeprefix("/session/").partition("/")
        url = self.urls[session]
        if command == "element":
            number = body["value"].removeprefix("#" + url.split("/")[1])
            return {ELEMENT: number} if number.isdigit() else MISS
        if command == "execute/sync":
            return capture(url, body["args"][0])
        if command == "alert/text":
            return {"error": "no such alert", "message": ""}
        if command == "url":
            self.urls[session] = body["url"]
        if method == "DELETE":
            del self.urls[session]
        return None

    async def serve(self, reader, writer):
        try:
            while head := (await reader.readuntil(b"\r\n\r\n")).decode().lower():
                method, path = head.split()[:2]
                length = int(head.partition("content-length:")[2].partition("\r")[0] or 0)
                body = json.loads(await reader.readexactly(length) or "{}")
                value = self.answer(method.upper(), path, body)
                status = 404 if isinstance(value, dict) and "error" in value else 200
                reply = json.dumps({"value": value}).encode()
                start = f"HTTP/1.1 {status} -\r\nContent-Length: {len(reply)}\r\n\r\n"
                writer.write(start.encode() + reply)
        except (asyncio.IncompleteReadError, ConnectionError):
            writer.close()

    async def listen(self, port):
        server = await asyncio.start_server(self.serve, "127.0.0.1", port, backlog=256)
        print(f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
        await server.serve_forever()


class Session:
    """One session on one connection. Any error from the endpoint raises, but a miss."""

    def __init__(self, url):
        self.connection = http.client.HTTPConnection(url.removeprefix("http://"), timeout=120)
        self.connection.connect()
        self.connection.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.path = "/session"
        self.path += "/" + self.send("POST", "", {"capabilities": {}})["sessionId"]

    def send(self, method, command, body=None):
        self.connection.request(method, self.path + command, body and json.dumps(body).encode())
        response = self.connection.getresponse()
        value = json.loads(response.read())["value"]
        assert response.status == 200 or value == MISS, value
        return value

    def visit(self, name, prefix, count, asked_prefix=None):
        """Opens the page and finds each button. Returns how many were found."""
        self.send("POST", "/url", {"url": f"{name}/{prefix}/{count}"})
        selectors = (f"#{asked_prefix or prefix}{number}" for number in range(count))
        finds = (
            self.send("POST", "/element", {"using": "css selector", "value": selector})
            for selector in selectors
        )
        return sum(found == {ELEMENT: str(number)} for number, found in enumerate(finds))

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        try:
            if not failure:
                self.send("DELETE", "")
        finally:
            self.connection.close()


if __name__ == "__main__":
    asyncio.run(Driver().listen(int(sys.argv[1].removeprefix("--port="))))
