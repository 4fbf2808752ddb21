"""Usage: seed.py SOCKET PORT

Flower knows only the tasks that ran while it was up. So it listens on SOCKET, and PORT is relayed
to it once it has seen every task.
"""

import asyncio
import json
import sys
from collections import Counter
from contextlib import closing, suppress

from shop import charge, export, invoice, remind

SOCKET, PORT = sys.argv[1:]
CUSTOMERS = ("Nordvik", "Harbour", "Alder", "Birch", "Cedar", "Dale", "Elm", "Fjord")


async def wait_for(path, is_ready):
    while True:
        with suppress(OSError, ValueError):
            reader, writer = await asyncio.open_unix_connection(SOCKET)
            with closing(writer):
                writer.write(f"GET {path} HTTP/1.0\r\nHost: localhost\r\n\r\n".encode())
                body = (await reader.read()).partition(b"\r\n\r\n")[2]
            if is_ready(json.loads(body)):
                return
        await asyncio.sleep(0.3)


def are_inspected(workers):
    wanted = {"stats", "active_queues", "registered", "scheduled", "active", "conf"}
    return len(workers) == 3 and all(wanted <= set(each) for each in workers.values())


def have_settled(tasks):
    states = Counter(each["state"] for each in tasks.values())
    return states == {"SUCCESS": 16, "FAILURE": 2, "STARTED": 1, "RECEIVED": 1}


async def copy(reader, writer):
    with closing(writer), suppress(OSError):
        while chunk := await reader.read(65536):
            writer.write(chunk)
            await writer.drain()


async def relay(reader, writer):
    flower_reader, flower_writer = await asyncio.open_unix_connection(SOCKET)
    await asyncio.gather(copy(reader, flower_writer), copy(flower_reader, writer))


async def main():
    await wait_for("/api/workers?status=1", lambda alive: sum(alive.values()) == 3)
    for number, customer in enumerate(CUSTOMERS, 1):
        invoice.apply_async((customer, 40 * number), task_id=f"invoice-{number}")
        remind.apply_async((customer,), task_id=f"remind-{number}")
    charge.apply_async(("Harbour",), task_id="charge-1")
    charge.apply_async(("Elm",), task_id="charge-2")
    export.apply_async(task_id="export-1")
    remind.apply_async(("Glen",), task_id="remind-later", countdown=3000)
    await wait_for("/api/tasks", have_settled)
    await wait_for("/api/workers?refresh=1", are_inspected)
    server = await asyncio.start_server(relay, "127.0.0.1", int(PORT))
    await server.serve_forever()


asyncio.run(main())
