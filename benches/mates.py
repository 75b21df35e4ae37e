#!/usr/bin/env python3
"""Count the mates that UCI engines find in a suite such as matetrack, and the false ones.

Each line of the suite is an EPD with `bm #N`, the shortest mate known. The engines take turns on
each position, with a cleared table.

    benches/mates.py matetrack.epd target/release/torre stockfish
"""

import argparse
import re
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

import chess
import chess.engine

KINDS = ("found", "shortest", "false")


def grade(engine: chess.engine.SimpleEngine, fen: str, known: int, seconds: float) -> list[str]:
    """A mate is false if it is for the wrong side, or shorter than the shortest known."""
    limit = chess.engine.Limit(time=seconds)
    score = engine.analyse(chess.Board(fen), limit, game=object()).get("score")
    mate = score.relative.mate() if score else None
    if mate is None:
        return []
    if mate * known < 0 or abs(mate) < abs(known):
        print(f"  {engine.id['name']}: mate {mate}, not {known}, in {fen}")
        return ["false"]
    return ["found", "shortest"] if mate == known else ["found"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", type=Path)
    parser.add_argument("engines", nargs="+")
    parser.add_argument("--movetime", type=int, default=100, metavar="MS")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="use one position in N")
    args = parser.parse_args()
    problems = re.findall(r"^(\S+ \S+ \S+ \S+).* bm #(-?\d+)", args.suite.read_text(), re.MULTILINE)
    problems = problems[:: args.every]
    counts: list[Counter[str]] = [Counter() for _ in args.engines]
    with ExitStack() as stack:
        start = chess.engine.SimpleEngine.popen_uci
        engines = [stack.enter_context(start(command)) for command in args.engines]
        for fen, known in problems:
            for engine, count in zip(engines, counts):
                count.update(grade(engine, fen, int(known), args.movetime / 1000))
    for command, count in zip(args.engines, counts):
        print(f"{command}: of {len(problems)},", ", ".join(f"{count[it]} {it}" for it in KINDS))


if __name__ == "__main__":
    main()
