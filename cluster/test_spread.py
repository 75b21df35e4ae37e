"""The driver on a real scheduler and two workers, on loopback. `TORRE` names the program."""

import json
import os
import re
import shlex
import shutil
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

import psutil  # type: ignore[import-untyped]
from distributed import Client, Worker

TORRE = os.path.abspath(os.environ.get("TORRE", "target/debug/torre"))
HERE = Path(__file__).resolve().parent
DRIVER = str(HERE / "spread.py")
PATIENCE_SECONDS = 120


def recipe(role: str) -> list[str]:
    """The options with which the manual starts a scheduler or a worker, on any free ports."""
    manual = (HERE.parent / "docs/clusters.md").read_text()
    [options] = re.findall(rf"^dask {role} (?:tcp\S+ )?(.*) &$", manual, re.MULTILINE)
    return re.sub(r":\d+", ":0", options).split()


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
    process.communicate()


def has_ended(process: Any) -> bool:
    with suppress(psutil.NoSuchProcess):
        return not process.is_running() or bool(process.status() == psutil.STATUS_ZOMBIE)
    return True


def has_outpost(dask_worker: Worker) -> bool:
    return any(name.startswith("torre-") for name in dask_worker.plugins)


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

    def start(self, name: str, role: str, *arguments: str) -> subprocess.Popen[bytes]:
        (self.root / name).mkdir()
        process = subprocess.Popen(
            [sys.executable, "-m", "dask", role, *arguments, *recipe(role), *self.contact],
            cwd=self.root / name,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self.addCleanup(kill, process)
        return process

    def spread(self, arguments: str) -> subprocess.Popen[bytes]:
        driver = [sys.executable, DRIVER, *self.contact, "--torre", TORRE, "--json"]
        process = subprocess.Popen(
            driver + shlex.split(arguments),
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

    def shard_of(self, worker: str) -> Any:
        """The process of the shard that a worker plays, once there is one."""

        def shards() -> list[Any]:
            with suppress(psutil.NoSuchProcess):
                children = psutil.Process(self.workers[worker].pid).children()
                return [child for child in children if "--shard" in child.cmdline()]
            return []

        wait_until(shards)
        [shard] = shards()
        self.addCleanup(lambda: has_ended(shard) or shard.kill())
        return shard

    def test_the_manuals_cluster_listens_on_loopback_alone(self) -> None:
        for process in psutil.Process().children(recursive=True):
            sockets = [it for it in process.net_connections() if it.status == psutil.CONN_LISTEN]
            self.assertEqual({it.laddr.ip for it in sockets}, {"127.0.0.1"})

    def test_a_shard_ends_with_its_driver_or_its_worker(self) -> None:
        mute = "while read -r a b; do case $a in uci) echo uciok;; is*) echo readyok;; esac; done"
        (self.home / "mute").write_text(mute)
        endless = "--shards 2 --out x --send mute -- match 'uci:sh mute' random --tc 3600"

        driver = self.spread(endless)
        shards = [self.shard_of(name) for name in self.workers]
        driver.kill()
        wait_until(lambda: all(map(has_ended, shards)))
        wait_until(lambda: not any(self.client.run(has_outpost).values()))

        self.spread(endless)
        shards = [self.shard_of(name) for name in self.workers]
        self.workers["a"].kill()
        self.workers["b"].terminate()
        wait_until(lambda: all(map(has_ended, shards)))

    def test_a_changed_program_or_file_is_refused_by_name(self) -> None:
        rebuilt = self.home / "rebuilt"
        rebuilt.write_text(f'#!/bin/sh\nexec "{TORRE}" "$@"\n')
        rebuilt.chmod(0o755)
        (self.home / "net").write_text("first")
        job = (
            "--shards 2 --out x --send net -- match random random,name=http://a:hunter2@b --games 4"
        )
        self.finish(self.spread(job))
        self.assertNotIn("hunter2", (self.home / "x.shards/job.json").read_text())
        shutil.rmtree(self.home / "x.shards/2")
        for option, cause in [
            ("--torre", f"the program {rebuilt} is not"),
            ("--worker-torre", "the program of the worker that had shard 2 is not"),
        ]:
            self.assertIn(cause, self.finish(self.spread(f"{option} {rebuilt} {job}"), status=1))
        (self.home / "net").write_text("second")
        self.assertIn("the file net has changed", self.finish(self.spread(job), status=1))
        self.assertFalse((self.home / "x.shards/2").exists())

    def test_a_job_of_the_first_release_resumes(self) -> None:
        shutil.copytree(HERE / "stored.shards", self.home / "x.shards")
        driver = self.spread("--shards 2 --out x -- match random random --games 4 --max-plies 8")
        self.assertEqual(json.loads(self.finish(driver))["games"], 4)
        self.assertEqual(games(self.home / "x")[:2], games(HERE / "stored.shards/1"))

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
        generate = "train generate --teacher basic,Hash=1 --nodes 99 --games 9 --threads 1 --seed 3"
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
