"""Writes made-up flows to the named file, in the format of the installed release."""

import sys

from mitmproxy import http, io
from mitmproxy.test import tflow

JSON = "application/json"
FLOWS = [
    ("GET", "/index.html", 200, "text/html", "<h1>Garden shop</h1>"),
    ("GET", "/api/plants", 200, JSON, '{"plants":["aster","thyme"]}'),
    ("POST", "/api/orders", 201, JSON, '{"order":4711}'),
    ("GET", "/api/stock", 503, "text/plain", "The warehouse is closed"),
    ("GET", "/theme.css", 200, "text/css", "h1{color:green}"),
    ("GET", "/misc/banner", 404, "text/plain", "No such banner"),
    ("GET", "/misc/tracker", 200, "text/plain", "ok"),
    ("GET", "/misc/basket", 200, JSON, "[]"),
    ("GET", "/misc/profile", 200, JSON, "{}"),
]

with open(sys.argv[1], "wb") as file:
    writer = io.FlowWriter(file)
    for method, path, status, kind, body in FLOWS:
        flow = tflow.tflow()
        sent = "plant=aster" if method == "POST" else ""
        flow.request = http.Request.make(method, f"http://shop.test{path}", sent, {"X-Till": "7"})
        flow.response = http.Response.make(status, body, {"Content-Type": kind})
        writer.add(flow)
