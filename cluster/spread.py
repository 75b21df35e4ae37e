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
import shutil
import subprocess
import sys
import tempfile
import uuid
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from distributed import Client, KilledWorker, Worker, WorkerPlugin, as_completed, get_worker

RECORD_VERSION = 1


class SpreadError(Exception):
    """Why the run cannot start or go on."""


@dataclass(frozen=True)
class Job:
    """What every shard runs."""

    arguments: list[str]
    shards: int
    files: dict[str, bytes]

    def identity(self) -> dict[str, object]:
        digests = {name: hashlib.sha256(data).hexdigest() for name, data in self.files.items()}
        return {
            "version": RECORD_VERSION,
            "arguments": self.arguments,
            "shards": self.shards,
            "files": digests,
        }


class Outpost(WorkerPlugin):
    """A job's folder on each worker. Dask sets one up on workers that join later, too."""

    def __init__(self, job: Job, program: bytes | str) -> None:
        self.name = f"torre-{uuid.uuid4().hex}"
        self.job = job
        self.program = program
        self.running: set[subprocess.Popen[bytes]] = set()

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
        for process in list(self.running):
            process.kill()
        shutil.rmtree(self.folder, ignore_errors=True)

    def play(self, part: int) -> bytes:
        """Runs one shard, and gives a zip that holds its output under the name `part`."""
        shard = f"{part}/{self.job.shards}"
        with tempfile.TemporaryDirectory(dir=self.folder) as scratch:
            out = Path(scratch, str(part))
            command = [self.program, *self.job.arguments, "--shard", shard, "--out", str(out)]
            try:
                process = subprocess.Popen(
                    command,
                    cwd=self.folder,
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.PIPE,
                )
            except OSError as error:
                raise SpreadError(f"a worker cannot start Torre: {error}") from error
            self.running.add(process)
            errors = process.communicate()[1].decode(errors="replace")
            self.running.discard(process)
            if process.returncode != 0:
                last_words = "\n".join(errors.splitlines()[-10:])
                raise SpreadError(f"shard {shard} ended with {process.returncode}:\n{last_words}")
            return pack(Path(scratch))


def pack(folder: Path) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in folder.rglob("*"):
            archive.write(path, path.relative_to(folder))
    return packed.getvalue()


def play(part: int, outpost: str) -> tuple[int, bytes]:
    return part, get_worker().plugins[outpost].play(part)  # type: ignore[attr-defined]


def open_store(job: Job, out: Path) -> Path:
    """The folder in which shards arrive. It may hold some from an earlier run of the same job."""
    store = Path(f"{out}.shards")
    store.mkdir(parents=True, exist_ok=True)
    record = store / "job.json"
    if not any(path.name.isdigit() for path in store.iterdir()):
        record.write_text(json.dumps(job.identity()))
    elif not record.exists() or record.read_text() != json.dumps(job.identity()):
        raise SpreadError(f"{store} holds shards of a different job. Choose another --out")
    return store


def keep(store: Path, part: int, packed: bytes) -> None:
    """A shard appears in the store whole, or not at all."""
    with tempfile.TemporaryDirectory(dir=store) as draft:
        zipfile.ZipFile(io.BytesIO(packed)).extractall(draft)
        Path(draft, str(part)).rename(store / str(part))


def collect(client: Client, outpost: Outpost, parts: list[int], store: Path) -> None:
    """Has the cluster play `parts`. Dask gives the shards of a worker that dies to another."""
    client.register_plugin(outpost, name=outpost.name)
    try:
        print(f"Waiting for {len(parts)} shards", file=sys.stderr)
        arrivals = as_completed(client.map(play, parts, outpost=outpost.name, retries=1))
        for count, future in enumerate(arrivals, 1):
            part, packed = future.result()
            future.release()
            keep(store, part, packed)
            print(f"Shard {part} is back, {len(parts) - count} to come", file=sys.stderr)
    finally:
        if client.status == "running":
            client.unregister_worker_plugin(outpost.name)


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
    store = open_store(job, args.out)
    parts = range(1, job.shards + 1)
    if missing := [part for part in parts if not (store / str(part)).exists()]:
        outpost = Outpost(job, args.worker_torre or Path(torre).read_bytes())
        with Client(args.scheduler, scheduler_file=args.scheduler_file) as client:
            collect(client, outpost, missing, store)
    merge = [os.path.abspath(torre), "merge", *map(str, parts), "--out", str(args.out.resolve())]
    return subprocess.call(merge + ["--json"] * args.json, cwd=store)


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
