#!/usr/bin/env python3
"""Fits the constants of crates/engine/src/chess/wdl.rs to the games.pgn of self-play matches."""

import argparse
import math
import re
from collections import Counter
from pathlib import Path

import chess
import chess.pgn

SCORE = re.compile(r"([+-]?\d+\.\d+)/\d+")
# Beyond this every game is won, and says nothing about the curve.
GREATEST_SCORE = 800
SCORE_STEP = 10
MOST_PIECES = 30

# The score, the pieces beside the kings, and the result (1, 0 or -1), all for the side to move.
Samples = Counter[tuple[int, int, int]]


def read_samples(path: Path) -> Samples:
    samples: Samples = Counter()
    with path.open(encoding="utf-8") as file:
        while game := chess.pgn.read_game(file):
            result = {"1-0": 1, "0-1": -1}.get(game.headers["Result"], 0)
            board = game.board()
            for node in game.mainline():
                found = SCORE.match(" ".join(node.comments))
                if found and abs(score := float(found[1]) * 100) <= GREATEST_SCORE:
                    rounded = round(score / SCORE_STEP) * SCORE_STEP
                    pieces = chess.popcount(board.occupied) - 2
                    samples[rounded, pieces, result if board.turn else -result] += 1
                board.push(node.move)
    return samples


def surprise(constants: list[float], samples: Samples) -> float:
    """The mean negative log-likelihood of the results."""
    bare_odds, full_odds, bare_spread, full_spread = constants
    total = 0.0
    for (score, pieces, result), count in samples.items():
        fullness = min(pieces / MOST_PIECES, 1)
        even_odds = bare_odds + (full_odds - bare_odds) * fullness
        spread = bare_spread + (full_spread - bare_spread) * fullness
        win, loss = (1 / (1 + math.exp((even_odds - lead) / spread)) for lead in (score, -score))
        total -= count * math.log(max({1: win, 0: 1 - win - loss, -1: loss}[result], 1e-9))
    return total / samples.total()


def fit(samples: Samples) -> list[float]:
    """Moves one constant at a time for as long as that helps, in ever smaller steps."""
    best = [100.0] * 4
    for factor in (1.3, 1.1, 1.03, 1.01):
        while True:
            neighbours = [
                [*best[:place], best[place] * change, *best[place + 1 :]]
                for place in range(len(best))
                for change in (factor, 1 / factor)
            ]
            better = min([best, *neighbours], key=lambda constants: surprise(constants, samples))
            if better is best:
                break
            best = better
    return best


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pgn", type=Path, nargs="+", help="games that torre match recorded")
    samples: Samples = sum(map(read_samples, parser.parse_args().pgn), Counter())
    if not samples:
        parser.error("these games have no scores")
    bare_odds, full_odds, bare_spread, full_spread = fit(samples)
    print(f"{samples.total()} positions")
    print(f"const EVEN_ODDS: (f64, f64) = ({bare_odds:.0f}.0, {full_odds:.0f}.0);")
    print(f"const SPREAD: (f64, f64) = ({bare_spread:.0f}.0, {full_spread:.0f}.0);")


if __name__ == "__main__":
    main()
