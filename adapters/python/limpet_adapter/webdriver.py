"""Sends Selenium's requests through limpet, to where they were going."""

from __future__ import annotations

import functools
import os
from typing import Any
from urllib.parse import quote, urlsplit

import urllib3

from limpet_adapter.reports import thread_number

CONTROL = os.environ.get("LIMPET_CONTROL", "")
DECLINED = 421  # limpet leaves such a request to the suite


def add_detour(pool: Any) -> None:
    request, clear = pool.request, pool.clear
    settings = {key: value for key, value in pool.connection_pool_kw.items() if key == "timeout"}
    to_limpet = urllib3.PoolManager(**settings)

    def detour(method: str, url: str, **options: Any) -> Any:
        parts = urlsplit(url)
        origin = quote(f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}", safe="")
        path = parts._replace(scheme="", netloc="").geturl()
        headers = {**options.get("headers", {}), "Limpet-Thread": str(thread_number())}
        response = to_limpet.request(
            method,
            f"{CONTROL}/driver/{os.getpid()}/{origin}{path}",
            **{**options, "headers": headers, "redirect": False},
        )
        return request(method, url, **options) if response.status == DECLINED else response

    def clear_both() -> None:
        to_limpet.clear()
        clear()

    pool.request, pool.clear = detour, clear_both


def watch_selenium(module: Any) -> None:
    original = module.RemoteConnection._get_connection_manager

    @functools.wraps(original)
    def get_connection_manager(connection: Any) -> Any:
        pool = original(connection)
        # limpet would go around a proxy that only the suite knows of.
        proxy = getattr(connection, "_proxy_url", None)
        if not proxy or proxy in os.environ.values():
            add_detour(pool)
        return pool

    module.RemoteConnection._get_connection_manager = get_connection_manager
