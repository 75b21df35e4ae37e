"""The driver on a real scheduler and two workers, on loopback. `TORRE` names the program."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from distributed import Client

TORRE = os.path.abspath(os.environ.get("TORRE", "target/debug/torre"))
DRIVER = str(Path(__file__).resolve().with_name("spread.py"))
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
PATIENCE_SECONDS = 120


def wait_until(holds: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not holds():
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(0.02)


def kill(process: subprocess.Popen[bytes]) -> None:
    """As a power cut would: the process and all its children."""
    with suppress(ProcessLookupError):
        if process.returncode is None:
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def games(folder: Path) -> list[Any]:
    """The records of a match, without their times."""

    def timeless(fields: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in fields.items() if name not in ("ms", "slowest_ms")}

    lines = (folder / "games.jsonl").read_text().splitlines()
    return [json.loads(line, object_hook=timeless) for line in lines]


class Cluster(unittest.TestCase):
    """Every process has a folder of its own, so that none finds another's files."""

    def setUp(self) -> None:
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.home = self.root / "driver"
        self.home.mkdir()
        self.contact = ["--scheduler-file", str(self.root / "scheduler.json")]
        self.start("scheduler", "scheduler", "--port", "0")
        solo = ["--nthreads", "1", "--no-nanny", "--local-directory", "."]
        self.workers = {name: self.start(name, "worker", *solo, "--name", name) for name in "ab"}
        self.client = self.enterContext(Client(scheduler_file=self.contact[1]))
        self.client.wait_for_workers(2, timeout=PATIENCE_SECONDS)

    def start(self, name: str, *arguments: str) -> subprocess.Popen[bytes]:
        (self.root / name).mkdir()
        process = subprocess.Popen(
            [sys.executable, "-m", "dask", *arguments, *LOOPBACK, *self.contact],
            cwd=self.root / name,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self.addCleanup(kill, process)
        return process

    def spread(self, arguments: str) -> subprocess.Popen[bytes]:
        driver = [sys.executable, DRIVER, *self.contact, "--torre", TORRE, "--json"]
        process = subprocess.Popen(
            driver + arguments.split(),
            cwd=self.home,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )
        self.addCleanup(kill, process)
        return process

    def finish(self, driver: subprocess.Popen[bytes], status: int = 0) -> str:
        output, errors = (text.decode() for text in driver.communicate(timeout=PATIENCE_SECONDS))
        self.assertEqual(driver.returncode, status, errors)
        return errors if status else output

    def play_here(self, arguments: str) -> None:
        subprocess.run([TORRE, *arguments.split()], cwd=self.home, capture_output=True, check=True)

    def freeze_mid_shard(self, name: str) -> bool:
        """Leaves the worker stopped, if it has finished games that it has not handed in."""
        os.killpg(self.workers[name].pid, signal.SIGSTOP)
        with suppress(FileNotFoundError):
            if any(path.stat().st_size for path in (self.root / name).rglob("games.jsonl")):
                return True
        os.killpg(self.workers[name].pid, signal.SIGCONT)
        return False

    def test_a_killed_worker_loses_no_game_and_doubles_none(self) -> None:
        (self.home / "book.epd").write_text("4k3/pppppppp/8/8/8/8/PPPPPPPP/R3K3 w\n")
        match = "match basic mcts --nodes 3000 --games 48 --openings book.epd --random-plies 4"
        driver = self.spread(f"--shards 6 --out spread --send book.epd -- {match}")
        wait_until(lambda: driver.poll() is not None or self.freeze_mid_shard("a"))
        self.assertIsNone(driver.poll(), "the run ended before a worker could be killed")
        kill(self.workers["a"])
        self.assertEqual(json.loads(self.finish(driver))["games"], 48)

        self.play_here(f"{match} --out whole")
        self.assertEqual(games(self.home / "spread"), games(self.home / "whole"))

    def test_a_data_run_resumes_and_failures_name_their_cause(self) -> None:
        generate = "train generate --teacher basic,Hash=1 --nodes 100 --games 9 --threads 1"
        self.play_here(f"{generate} --out whole")
        self.finish(self.spread(f"--shards 4 --out data -- {generate}"))
        kept = (self.home / "data.shards/1").stat().st_ino
        for lost in ("data", "data.shards/2"):
            (self.home / lost).unlink()
        self.finish(self.spread(f"--shards 4 --out data -- {generate}"))
        self.assertEqual((self.home / "data").read_bytes(), (self.home / "whole").read_bytes())
        self.assertEqual((self.home / "data.shards/1").stat().st_ino, kept)

        for arguments, cause in [
            (f"--shards 4 --out data -- {generate} --seed 1", "a different job"),
            ("--shards 2 --out x -- match basic mcts --openings whole", "cannot read whole"),
        ]:
            errors = self.finish(self.spread(arguments), status=1)
            self.assertIn(cause, errors)
            self.assertNotIn("Traceback", errors)


if __name__ == "__main__":
    unittest.main()
