#!/usr/bin/env python3
"""Measures Torre's chess speed beside its peers, in one run. Keep the machine otherwise idle."""

import argparse
import itertools
import statistics
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
PERFTS = [("start position", START, 6), ("Kiwipete", KIWIPETE, 5)]
# Torre's armies, and the names of the same variants in Fairy-Stockfish's file.
ARMIES = {"RRRR": "allred", "BBBB": "allblue", "RRBB": "mixed"}
ESSENCES = {"R": "Red", "B": "Blue"}
ROLES = ["Pawn", "Knight", "Bishop", "Rook"]
ARMY_FILES = {
    "benches/armies.toml": ["Desert", "Siege"],
    "docs/different-armies.toml": ["Clobberers", "Nutters", "Rookies"],
}
OPENINGS = 50
HASH_MIB = 16
ROUNDS = 5

Settings = dict[str, str]


@dataclass
class Work:
    nodes: int
    seconds: float

    @property
    def millions_a_second(self) -> float:
        return self.nodes / self.seconds / 1e6


class Engine:
    """A UCI engine, timed from outside so that every engine is timed alike."""

    def __init__(self, path: Path, settings: Settings) -> None:
        started = time.perf_counter()
        self.process = subprocess.Popen(
            [path], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
        )
        self.ask("uci", "uciok")
        self.start_seconds = time.perf_counter() - started
        for name, value in {"Hash": str(HASH_MIB), **settings}.items():
            self.ask(f"setoption name {name} value {value}\nisready", "readyok")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.communicate("quit\n")

    def ask(self, command: str, last: str) -> list[str]:
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(command + "\n")
        lines = []
        for line in self.process.stdout:
            if line.startswith("info string error"):
                raise RuntimeError(line)
            lines.append(line)
            if line.startswith(last):
                return lines
        raise RuntimeError(f"{self.process.args!r} ended during {command!r}")

    def timed(self, fen: str, command: str, last: str) -> tuple[list[str], float]:
        self.ask(f"ucinewgame\nposition fen {fen}\nisready", "readyok")
        started = time.perf_counter()
        return self.ask(command, last), time.perf_counter() - started

    def perft(self, fen: str, depth: int) -> Work:
        lines, seconds = self.timed(fen, f"go perft {depth}", "Nodes searched")
        return Work(int(lines[-1].split()[-1]), seconds)

    def search(self, fens: list[str], limit: str) -> Work:
        total = Work(0, 0.0)
        for fen in fens:
            lines, seconds = self.timed(fen, f"go {limit}", "bestmove")
            words = next(line for line in reversed(lines) if " nodes " in line).split()
            total.nodes += int(words[words.index("nodes") + 1])
            total.seconds += seconds
        return total

    def peak_mib(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) / 1024


def printed_speed(*command: object) -> float:
    """The millions of nodes a second in a last line of the form `N nodes M nps`."""
    output = subprocess.check_output([str(word) for word in command], text=True)
    return float(output.split()[-2]) / 1e6


def compare(
    title: str, ours: Callable[[], float], theirs: Callable[[], float], rounds: int = ROUNDS
) -> None:
    """Prints the medians of turns taken in alternation, which share the machine's noise."""
    samples = [(ours(), theirs()) for _ in range(rounds)]
    first, second = (statistics.median(side) for side in zip(*samples, strict=True))
    print(f"{title:<68}{first:>9.2f}{second:>9.2f}{first / second:>8.2f}x", flush=True)


def searcher(path: Path, settings: Settings, fens: list[str], limit: str) -> Callable[[], Work]:
    def run() -> Work:
        with Engine(path, settings) as engine:
            return engine.search(fens, limit)

    return run


def rate(work: Callable[[], Work]) -> Callable[[], float]:
    return lambda: work().millions_a_second


def counter(path: Path, settings: Settings, fen: str, depth: int) -> Callable[[], float]:
    def run() -> float:
        with Engine(path, settings) as engine:
            return engine.perft(fen, depth).millions_a_second

    return run


def printer(*command: object) -> Callable[[], float]:
    return lambda: printed_speed(*command)


def measure_perft(args: argparse.Namespace) -> None:
    for name, fen, depth in PERFTS:
        ours = counter(args.torre, {}, fen, depth)
        title = f"Perft, {name}, M/s: Torre, "
        if args.cozy:
            compare(title + "cozy-chess", ours, printer(args.cozy, "perft", depth, fen))
        if args.stockfish:
            compare(title + "Stockfish", ours, counter(args.stockfish, {}, fen, depth))
        if args.native:
            compare(title + "native build", ours, counter(args.native, {}, fen, depth))


def measure_search(args: argparse.Namespace, fens: list[str]) -> None:
    basic = searcher(args.torre, {"AI": "Basic"}, fens, "depth 12")
    if args.ethereal:
        theirs = searcher(args.ethereal, {}, fens, "depth 12")
        compare("Search, M nodes/s: Basic, Ethereal", rate(basic), rate(theirs))
        title = "Seconds to depth 12: Basic, Ethereal"
        compare(title, lambda: basic().seconds, lambda: theirs().seconds)
    if args.stockfish:
        ours = searcher(args.torre, {"AI": "Ensemble"}, fens, "depth 12")
        theirs = searcher(args.stockfish, {}, fens, "depth 11")
        compare("Search, M nodes/s: Ensemble, Stockfish", rate(ours), rate(theirs))
    if args.native:
        native = searcher(args.native, {"AI": "Basic"}, fens, "depth 12")
        compare("Search, M nodes/s: Basic, native build", rate(basic), rate(native))


def measure_resources(torre: Path, fens: list[str]) -> None:
    two, one = (
        searcher(torre, {"AI": "Basic", "Threads": threads}, fens[:4], "movetime 300")
        for threads in ("2", "1")
    )
    compare("Search, M nodes/s: two threads, one", rate(two), rate(one))
    starts = []
    for _ in range(4 * ROUNDS):
        with Engine(torre, {}) as engine:
            starts.append(engine.start_seconds * 1000)
    print(f"Start to uciok: median {statistics.median(starts):.1f} ms, worst {max(starts):.1f} ms")
    with Engine(torre, {}) as engine:
        engine.search(fens[:2], "movetime 500")
        print(f"Peak memory beyond Hash: {engine.peak_mib() - HASH_MIB:.1f} MiB")


def measure_playouts(torre: Path, cozy: Path) -> None:
    def flat(fen: str, **settings: str) -> Callable[[], Work]:
        return searcher(torre, {"AI": "MonteCarlo", **settings}, [fen], "depth 1")

    for name, fen, _ in PERFTS:
        title = f"Playouts, {name}, M plies/s: Torre, cozy-chess"
        compare(title, rate(flat(fen, Playouts="30000")), printer(cozy, "playouts", 6, fen))
    two, one = (flat(START, Playouts="50000", Threads=threads) for threads in ("2", "1"))
    compare("Playouts, M plies/s: two threads, one", rate(two), rate(one))
    seconds = statistics.median(flat(START)().seconds for _ in range(ROUNDS))
    print(f"One default move of MonteCarlo: {seconds * 1000:.1f} ms")


def on_both_sides(essences: Settings) -> Settings:
    return {side + role: name for role, name in essences.items() for side in ("White", "Black")}


def measure_own_pieces(torre: Path) -> None:
    def basic(army: Settings) -> Callable[[], float]:
        return rate(searcher(torre, {"AI": "Basic"} | army, [START], "movetime 100"))

    for file, names in ARMY_FILES.items():
        for name, peer in itertools.product(names, ESSENCES.values()):
            own = {"PieceFile": str(Path(__file__).parent.parent / file)}
            own |= on_both_sides(dict.fromkeys([*ROLES[1:], "Queen"], name))
            built_in = on_both_sides(dict.fromkeys(ROLES, peer))
            compare(f"Basic, M nodes/s: {name}, {peer}", basic(own), basic(built_in), 21)


def measure_essences(args: argparse.Namespace) -> None:
    start = START.replace("KQkq", "-")
    for army, variant in ARMIES.items():
        essences = (ESSENCES[letter] for letter in army)
        ours = {"Rules": "Plain"} | on_both_sides(dict(zip(ROLES, essences, strict=True)))
        theirs = {"VariantPath": str(args.fairy_variants), "UCI_Variant": variant}
        depth = 7 if army == "BBBB" else 5
        perft = counter(args.torre, ours, start, depth)
        compare(f"{army} perft, M/s: Torre, orthodox", perft, counter(args.torre, {}, START, 6))
        fairy_perft = counter(args.fairy, theirs, start, depth - 1)
        compare(f"{army} perft, M/s: Torre, Fairy-Stockfish", perft, fairy_perft)
        for ai in ("Basic", "Ensemble"):
            compare(
                f"{army} search, M nodes/s: {ai}, Fairy-Stockfish",
                rate(searcher(args.torre, ours | {"AI": ai}, [start], "movetime 500")),
                rate(searcher(args.fairy, theirs, [start], "movetime 500")),
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("torre", type=Path, help="Torre's portable release build")
    parser.add_argument("--openings", type=Path, required=True, help="an EPD file")
    parser.add_argument("--native", type=Path, help="Torre built with target-cpu=native")
    parser.add_argument("--cozy", type=Path, help="cozy-peer built native with PEXT")
    for peer in ("ethereal", "stockfish", "fairy"):
        parser.add_argument(f"--{peer}", type=Path, help="the peer's program")
    parser.add_argument("--fairy-variants", type=Path, help="its file of essence variants")
    args = parser.parse_args()
    lines = args.openings.read_text().splitlines()[:OPENINGS]
    fens = [" ".join(line.split()[:4]) + " 0 1" for line in lines]

    measure_perft(args)
    measure_search(args, fens)
    measure_resources(args.torre, fens)
    measure_own_pieces(args.torre)
    if args.cozy:
        measure_playouts(args.torre, args.cozy)
    if args.fairy:
        measure_essences(args)


if __name__ == "__main__":
    main()
