#!/usr/bin/env python3
"""Times the lamps of a real daemon, alone and under a crowd on loopback, in alternate blocks of races."""

import argparse
import asyncio
import json
import multiprocessing
import os
import re
import socket
import sys
import time
from collections import Counter
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from random import Random
from urllib.parse import urlsplit

import aiohttp

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from stopwatch import stopwatch

SPECTATORS, BLOCK = 200, 7
MOST_REQUESTS, MOST_SECONDS = 10_000, 30  # for the misbehaving client, in one block
MISBEHAVER = "127.0.0.2"  # the box's own address has no limits
ASK = b"GET /api/state HTTP/1.1\r\nHost: localhost\r\n\r\n"
WATCH = (
    b"GET /api/live HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


async def be_a_crowd(port, pipe):
    """A real crowd brings its own processors, so this one gives way to the box.

    SCHED_IDLE is not enough: Linux may leave such a task on its core until the next tick. Hence the yields.
    """
    tally, luck = Counter(), Random(1)

    async def spectate(page):
        async for _ in page:
            tally["messages to spectators"] += 1
            os.sched_yield()
        tally["spectators dropped"] += 1

    async def pester(words):
        while tally["bad requests"] < MOST_REQUESTS:
            tally["bad requests"] += 1
            os.sched_yield()
            with suppress(OSError):
                reader, writer = await asyncio.open_connection("127.0.0.1", port, local_addr=(MISBEHAVER, 0))
                try:
                    writer.write(words())
                    await reader.read(4096)
                finally:
                    writer.transport.abort()

    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        pages = [await session.ws_connect(f"http://127.0.0.1:{port}/api/live") for _ in range(SPECTATORS)]
        with socket.socket() as slow:
            slow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
            slow.bind((MISBEHAVER, 0))
            slow.connect(("127.0.0.1", port))
            slow.sendall(WATCH)
            sayings = [lambda: ASK] * 3 + [lambda: luck.randbytes(2000), lambda: WATCH + luck.randbytes(2000)]
            tasks = [asyncio.create_task(each) for each in (*map(spectate, pages), *map(pester, sayings))]
            pipe.send("ready")
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
            await asyncio.to_thread(pipe.poll, MOST_SECONDS)
            pipe.send(tally)
            for task in tasks:
                task.cancel()


def run_crowd(port, pipe):
    asyncio.run(be_a_crowd(port, pipe))


@contextmanager
def crowd(watch, tally):
    ours, theirs = multiprocessing.Pipe()
    port = urlsplit(watch.rig.address).port
    process = multiprocessing.get_context("spawn").Process(target=run_crowd, args=(port, theirs))
    process.start()
    try:
        watch.until(ours.poll)
        ours.recv()
        yield
        ours.send("stop")
        watch.until(ours.poll)
        tally.update(ours.recv())
    finally:
        process.kill()
        watch.until(lambda: not process.is_alive())
        watch.wait(0.3)  # for the server to see them all out


def measure(seconds):
    races, tally, loads = [], Counter(), []
    with stopwatch() as watch:
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            for crowded in Random().sample([False, True], 2):
                with crowd(watch, tally) if crowded else nullcontext():
                    races += [(crowded, watch.race()) for _ in range(BLOCK)]
                loads.append(os.getloadavg()[0])
        watch.wait(1)
        settled = iter(watch.rig.state["faceoffs"])
        complaints = re.findall(r".*(?:void|tie|late|Pod|overflow).*", watch.rig.log)
    rows = []
    for crowded, race in races:
        told = next(settled, {}) if race else {}
        same = race and (told.get("winner"), told.get("margin_us")) == (race.winner, race.margin_us)
        delays = {"sent": race.sent_us if race else [], "read": race.read_us if race else []}
        rows.append({"crowded": crowded, "same": bool(same), **delays})
    return {"races": rows, "tally": tally, "loads": loads, "complaints": complaints}


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(share * len(values)))] / 1000


def compare(runs, until):
    delays = {}
    print(f"{'Until ' + until:10} races  changed  claims  p50 ms  p90 ms  p99 ms  worst")
    for name, crowded in (("alone", False), ("crowded", True)):
        races = [race for run in runs for race in run["races"] if race["crowded"] == crowded]
        delays[name] = [delay for race in races for delay in race[until]]
        figures = "".join(f"{percentile(delays[name], share):8.2f}" for share in (0.5, 0.9, 0.99, 1))
        print(f"{name:10}{len(races):6}{sum(not race['same'] for race in races):9}{len(delays[name]):8}{figures}")

    def growth(pick):
        return percentile(pick(delays["crowded"]), 0.99) - percentile(pick(delays["alone"]), 0.99)

    luck = Random(1)
    resampled = sorted(growth(lambda values: luck.choices(values, k=len(values))) for _ in range(1000))
    print(f"p99 grows by {growth(list):+.2f} ms (95% interval {resampled[25]:+.2f} to {resampled[974]:+.2f})\n")


def report(runs):
    compare(runs, "sent")
    compare(runs, "read")
    tally, loads = sum((Counter(run["tally"]) for run in runs), Counter()), [n for run in runs for n in run["loads"]]
    print(
        ", ".join(f"{tally[what]} {what}" for what in ("messages to spectators", "spectators dropped", "bad requests"))
    )
    for complaint in (each for run in runs for each in run["complaints"]):
        print(f"The box logged: {complaint}")
    print(f"Load average {min(loads):.1f} to {max(loads):.1f}, on {os.cpu_count()} cores")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=35, choices=range(1, 121), metavar="1..120")
    parser.add_argument("--add-to", type=Path, help="keep this run in a file, and report on all the runs in it")
    options = parser.parse_args()
    runs = [measure(options.seconds)]
    if options.add_to:
        with options.add_to.open("a") as file:
            print(json.dumps(runs[0]), file=file)
        runs = [json.loads(line) for line in options.add_to.read_text().splitlines()]
    report(runs)
