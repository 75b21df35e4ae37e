"""Spread a Torre match or data run over a Dask cluster, and merge what comes back.

    python cluster/spread.py --scheduler tcp://HOST:8786 --shards 32 --out runs/big \\
        -- match basic mcts --nodes 5000 --games 10000

Workers need Dask and nothing else: the program and its files travel to them, and results return.
"""

import argparse
import hashlib
import io
import json
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
import uuid
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from distributed import (
    Client,
    KilledWorker,
    Reschedule,
    Scheduler,
    SchedulerPlugin,
    Worker,
    WorkerPlugin,
    as_completed,
    get_worker,
)

RECORD_VERSION = 1


class SpreadError(Exception):
    """Why the run cannot start or go on."""


@dataclass(frozen=True)
class Job:
    """What every shard runs."""

    arguments: list[str]
    shards: int
    files: dict[str, bytes]

    def identity(self) -> dict[str, Any]:
        return {
            "version": RECORD_VERSION,
            "arguments": list(map(conceal, self.arguments)),
            "shards": self.shards,
            "files": {name: digest(data) for name, data in self.files.items()},
        }


@dataclass(frozen=True)
class Build:
    """A program by its content. Only builds for one platform can be compared."""

    platform: str
    digest: str

    @staticmethod
    def here(program: bytes) -> "Build":
        return Build(f"{platform.machine()}-{sys.platform}", digest(program))


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def conceal(argument: str) -> str:
    """Hides the credentials of an address, and the keys in its query."""
    argument = re.sub(r"(?<=://).*@", "***@", argument)
    return re.sub(
        r"(?i)([?&][^=&]*(auth|key|pass|secret|sig|token)[^=&]*=)[^&,]*", r"\1***", argument
    )


class Store:
    """The folder in which shards arrive. It may hold some from an earlier run of the same job."""

    def __init__(self, job: Job, out: Path) -> None:
        self.path = Path(f"{out}.shards")
        self.path.mkdir(parents=True, exist_ok=True)
        self.record = {**job.identity(), "programs": {}}
        if any(path.name.isdigit() for path in self.path.iterdir()):
            self.take_up()
        self.save()

    def refusal(self, difference: str) -> SpreadError:
        return SpreadError(
            f"{self.path} holds shards of a different job: {difference}. Choose another --out"
        )

    def take_up(self) -> None:
        try:
            stored = {"programs": {}, **json.loads((self.path / "job.json").read_bytes())}
            stored["arguments"] = list(map(conceal, stored["arguments"]))
            files = {**stored["files"]}
        except (FileNotFoundError, ValueError, KeyError, TypeError) as error:
            raise self.refusal("its job.json is missing or damaged") from error
        for field in ("version", "arguments", "shards"):
            if stored.get(field) != self.record[field]:
                raise self.refusal(f"it has {field} {stored.get(field)}, not {self.record[field]}")
        for name in sorted(files | self.record["files"]):
            if files.get(name) != self.record["files"].get(name):
                raise self.refusal(f"the file {name} has changed")
        self.record = stored

    def save(self) -> None:
        draft = self.path / "job.json.part"
        draft.write_text(json.dumps(self.record))
        draft.replace(self.path / "job.json")

    def admit(self, build: Build, name: str) -> None:
        """Refuses the program `name` if another build for its platform has played."""
        if self.record["programs"].setdefault(build.platform, build.digest) != build.digest:
            raise self.refusal(f"the program {name} is not the one that played them")
        self.save()

    def has(self, part: int) -> bool:
        return (self.path / str(part)).exists()

    def keep(self, part: int, packed: bytes) -> None:
        """A shard appears whole, or not at all."""
        with tempfile.TemporaryDirectory(dir=self.path) as draft:
            zipfile.ZipFile(io.BytesIO(packed)).extractall(draft)
            Path(draft, str(part)).rename(self.path / str(part))


@contextmanager
def mortal_group() -> Iterator[int | None]:
    """A process group that ends with the block or with this process, even after `kill -9`.

    A killed process runs no code, but the system closes its pipes. So a shell waits on a pipe from
    us, and kills its own group when that closes. Windows has no such groups.
    """
    if os.name == "nt":
        yield None
        return
    warden = ["/bin/sh", "-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0"]
    with subprocess.Popen(warden, stdin=subprocess.PIPE, process_group=0) as shell:
        yield shell.pid


class Outpost(WorkerPlugin):
    """A job's folder on each worker. Dask sets one up on workers that join later, too."""

    def __init__(self, job: Job, program: bytes | str) -> None:
        self.name = f"torre-{uuid.uuid4().hex}"
        self.job = job
        self.program = program
        self.running: set[subprocess.Popen[bytes]] = set()
        self.is_closed = False

    def setup(self, worker: Worker) -> None:
        self.folder = Path(tempfile.mkdtemp(dir=worker.local_directory)).resolve()
        for name, data in self.job.files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(data)
        if isinstance(self.program, bytes):
            path = self.folder / (self.name + (".exe" if os.name == "nt" else ""))
            path.write_bytes(self.program)
            path.chmod(0o755)
            self.program = str(path)

    def teardown(self, worker: Worker) -> None:
        self.is_closed = True
        for process in list(self.running):
            process.kill()
        shutil.rmtree(self.folder, ignore_errors=True)

    def play(self, part: int) -> tuple[Build, bytes]:
        """Runs one shard, and gives a zip that holds its output under the name `part`."""
        try:
            return self.run(part)
        except (SpreadError, OSError):
            # A worker that is shut down is no fault of the shard's.
            if self.is_closed:
                raise Reschedule from None
            raise

    def run(self, part: int) -> tuple[Build, bytes]:
        shard = f"{part}/{self.job.shards}"
        with tempfile.TemporaryDirectory(dir=self.folder) as scratch, mortal_group() as group:
            out = Path(scratch, str(part))
            program = os.fsdecode(shutil.which(self.program) or self.program)
            command = [program, *self.job.arguments, "--shard", shard, "--out", str(out)]
            try:
                build = Build.here(Path(self.folder, program).read_bytes())
                process = subprocess.Popen(
                    command,
                    cwd=self.folder,
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.PIPE,
                    process_group=group,
                )
            except OSError as error:
                raise SpreadError(f"a worker cannot start Torre: {error}") from error
            self.running.add(process)
            if self.is_closed:
                process.kill()
            errors = process.communicate()[1].decode(errors="replace")
            self.running.discard(process)
            if process.returncode != 0:
                last_words = "\n".join(errors.splitlines()[-10:])
                raise SpreadError(f"shard {shard} ended with {process.returncode}:\n{last_words}")
            return build, pack(Path(scratch))


class Recall(SchedulerPlugin):
    """Closes a job's outposts when its driver leaves. A driver that is killed cannot do so itself."""

    def __init__(self, outpost: str, driver: str) -> None:
        self.name = outpost
        self.driver = driver

    def remove_client(self, scheduler: Scheduler, client: str) -> None:
        if client == self.driver:
            scheduler.remove_plugin(self.name)
            scheduler.loop.add_callback(scheduler.unregister_worker_plugin, None, self.name)


def pack(folder: Path) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in folder.rglob("*"):
            archive.write(path, path.relative_to(folder))
    return packed.getvalue()


def play(part: int, outpost: str) -> tuple[int, Build, bytes]:
    build, packed = get_worker().plugins[outpost].play(part)  # type: ignore[attr-defined]
    return part, build, packed


def collect(client: Client, outpost: Outpost, parts: list[int], store: Store) -> None:
    """Has the cluster play `parts`. Dask gives the shards of a worker that dies to another."""
    client.register_plugin(Recall(outpost.name, client.id), name=outpost.name)
    client.register_plugin(outpost, name=outpost.name)
    print(f"Waiting for {len(parts)} shards", file=sys.stderr)
    arrivals = as_completed(client.map(play, parts, outpost=outpost.name, retries=1))
    for count, future in enumerate(arrivals, 1):
        part, build, packed = future.result()
        future.release()
        store.admit(build, f"of the worker that had shard {part}")
        store.keep(part, packed)
        print(f"Shard {part} is back, {len(parts) - count} to come", file=sys.stderr)


def describe(args: argparse.Namespace) -> Job:
    arguments: list[str] = args.command
    flags = {argument.split("=")[0] for argument in arguments}
    if arguments[:1] != ["match"] and arguments[:2] != ["train", "generate"]:
        raise SpreadError("the command after -- must be `match …` or `train generate …`")
    if flags & {"--out", "--shard"}:
        raise SpreadError("--out goes before the --, and --shards takes the place of --shard")
    if args.shards < 1:
        raise SpreadError("--shards must be 1 or more")
    for path in args.send:
        if path.anchor or ".." in path.parts:
            raise SpreadError(f"--send takes a relative path below this folder, not {path}")
    # Dask counts a shard as one thread.
    threads = [] if "--threads" in flags else ["--threads", "1"]
    files = {path.as_posix(): path.read_bytes() for path in args.send}
    return Job(arguments + threads, args.shards, files)


def spread(args: argparse.Namespace) -> int:
    job = describe(args)
    torre = shutil.which(args.torre)
    if torre is None:
        raise SpreadError(f"there is no program {args.torre}; name Torre with --torre")
    store = Store(job, args.out)
    program: bytes | str = args.worker_torre or Path(torre).read_bytes()
    if isinstance(program, bytes):
        store.admit(Build.here(program), torre)
    parts = range(1, job.shards + 1)
    if missing := [part for part in parts if not store.has(part)]:
        outpost = Outpost(job, program)
        with Client(args.scheduler, scheduler_file=args.scheduler_file) as client:
            collect(client, outpost, missing, store)
    merge = [os.path.abspath(torre), "merge", *map(str, parts), "--out", str(args.out.resolve())]
    return subprocess.call(merge + ["--json"] * args.json, cwd=store.path)


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    where = parser.add_mutually_exclusive_group(required=True)
    where.add_argument("--scheduler", metavar="ADDRESS", help="the Dask scheduler")
    where.add_argument("--scheduler-file", metavar="FILE", help="or the file that it wrote")
    parser.add_argument("--shards", type=int, required=True, help="several for each worker thread")
    parser.add_argument("--out", type=Path, required=True, help="the merged folder or file")
    parser.add_argument("--torre", default="torre", help="the program here, which workers are sent")
    parser.add_argument("--worker-torre", metavar="PATH", help="the workers' own, to use instead")
    parser.add_argument(
        "--send",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="a file that the command names, such as openings or a network; may be repeated",
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    parser.add_argument("command", nargs="+", help="after --, Torre's own arguments")
    try:
        return spread(parser.parse_args(argv))
    except (SpreadError, KilledWorker, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
    except KeyboardInterrupt:
        print("error: interrupted; the same command resumes", file=sys.stderr)
    return 1


if __name__ == "__main__":
    sys.exit(main())
