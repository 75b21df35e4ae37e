"""Measures the web app's library: importing 100,000 games, and then searching and exploring them.

    zstdcat games.pgn.zst | python3 benches/library.py target/release/torre

Games without players or dates are given some, so that there is something to search for.
"""

import http.client
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

FILES = 5
GAMES_A_FILE = 20_000
REPEATS = 9
SEARCHES = [
    "",
    "search=12+bravo",
    "search=rated+game",
    "search=rated+game&offset=50000&order=date",
    "search=player&side=first&result=won",
    "opening=sicilian&from=2013-03&to=2013-09&game=chess",
    "search=nobody",
]
LINES = ["", "e4", "e4 e5 Nf3 Nc6", "d4 d5 c4 e6 Nc3 Nf6 Bg5 Be7"]


def games() -> Iterator[str]:
    """The games of standard input, each of which is its tags, a blank line and its moves."""
    dice = random.Random(0)
    words = ["Alfa", "Bravo", "Charlie", "Delta", "Écho"]
    text = ""
    for line in sys.stdin:
        text += line
        if line.strip() and not line.startswith("["):
            if "[White " not in text:
                for tag in ("White", "Black"):
                    text = f'[{tag} "{dice.choice(words)}, Player {dice.randrange(400)}"]\n{text}'
                text = f'[Date "2013.{dice.randint(1, 12):02}.{dice.randint(1, 28):02}"]\n{text}'
            yield text
            text = ""
            next(sys.stdin, None)


class Server:
    """A running `torre serve`."""

    def __init__(self, address: str, pid: int) -> None:
        self.host = address.split("/")[2]
        self.pid = pid

    def ask(self, method: str, path: str, body: object = None) -> Any:
        """The JSON of an answer, which must be a success."""
        connection = http.client.HTTPConnection(self.host)
        data = body.encode() if isinstance(body, str) else json.dumps(body).encode()
        connection.request(method, path, data, {"Content-Type": "application/json"})
        response = connection.getresponse()
        answer = json.load(response)
        if response.status != http.client.OK:
            sys.exit(f"{method} {path}: {answer}")
        return answer

    def cpu_seconds(self) -> float:
        """Its user and system time so far. Linux only."""
        fields = Path(f"/proc/{self.pid}/stat").read_text().rsplit(")", 1)[1].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


@contextmanager
def serving(torre: str, folder: str) -> Iterator[Server]:
    """A server with its library in `folder`."""
    command = [torre, "serve", "--port", "0", "--data-dir", folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Server(next(process.stdout or iter(())), process.pid)
        finally:
            process.terminate()


def measure_import(server: Server, files: list[str]) -> None:
    """Imports `files` while a game is played, with a move or a takeback every 50 ms."""
    waits: list[float] = []
    is_done = threading.Event()
    game = server.ask("POST", "/api/games", {"side": "first"})

    def play() -> None:
        actions = [{"action": "move", "text": "e4"}, {"action": "takeback"}]
        while not is_done.wait(0.05):
            action = {**actions[len(waits) % 2], "revision": len(waits)}
            started = time.perf_counter()
            server.ask("POST", f"/api/games/{game['id']}/actions", action)
            waits.append(time.perf_counter() - started)

    player = threading.Thread(target=play, daemon=True)
    player.start()
    started, cpu = time.perf_counter(), server.cpu_seconds()
    count = sum(len(server.ask("POST", "/api/import", file)["games"]) for file in files)
    wall, cpu = time.perf_counter() - started, server.cpu_seconds() - cpu
    is_done.set()
    player.join()
    print(
        f"{count} games: {wall:.1f} s, {cpu:.1f} s of CPU, slowest move {max(waits) * 1e3:.0f} ms"
    )


def measure(server: Server, name: str, method: str, path: str, body: object = None) -> None:
    """Prints the median and the greatest time of a request, and its mean CPU time."""
    times, cpu = [], server.cpu_seconds()
    for _ in range(REPEATS):
        started = time.perf_counter()
        server.ask(method, path, body)
        times.append(1e3 * (time.perf_counter() - started))
    cpu = 1e3 * (server.cpu_seconds() - cpu) / REPEATS
    print(f"{statistics.median(times):5.0f} ms, at most {max(times):4.0f}, CPU {cpu:4.0f}  {name}")


def main(torre: str) -> None:
    """Prints every figure."""
    every = list(islice(games(), FILES * GAMES_A_FILE))
    files = ["\n".join(every[at : at + GAMES_A_FILE]) for at in range(0, len(every), GAMES_A_FILE)]
    with tempfile.TemporaryDirectory() as folder, serving(torre, folder) as server:
        measure_import(server, ["\n".join(every[:10_000])])
    with tempfile.TemporaryDirectory() as folder:
        with serving(torre, folder) as server:
            measure_import(server, files)
        started = time.perf_counter()
        with serving(torre, folder) as server:
            size = sum(file.stat().st_size for file in Path(folder).iterdir()) >> 20
            print(f"{size} MiB, opened in {time.perf_counter() - started:.1f} s")
            for query in SEARCHES:
                measure(server, f"games?{query}", "GET", f"/api/games?{query}")
            for line in LINES:
                frames = server.ask("POST", "/api/line", {"moves": line.split()})["frames"]
                setup = {"position": frames[0]["position"]}
                for query in ("", "search=player&side=first"):
                    path = f"/api/explorer?{query}"
                    measure(server, f"explorer?{query} after [{line}]", "POST", path, setup)
                key = server.ask("POST", "/api/explorer", setup)["key"]
                measure(server, f"games after [{line}]", "GET", f"/api/games?position={key}")


if __name__ == "__main__":
    main(sys.argv[1])
