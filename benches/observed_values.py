#!/usr/bin/env python3
"""The pieces' values, from the imbalances that arose in played games.

`torre pieces --values` fits the same curve to imbalances that chance chose.

    benches/observed_values.py < games.pgn
"""

import math
import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

import chess
import chess.pgn

ROLES = [chess.PAWN, chess.KNIGHT, chess.BISHOP, chess.ROOK, chess.QUEEN]
POINTS = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}
# A shorter imbalance is the middle of an exchange.
LASTING_PLIES = 6
STEPS = 3_000
RATE = 0.5

Surplus = tuple[int, ...]


def surpluses(game: chess.pgn.Game) -> Iterator[Surplus]:
    board = game.board()
    for move in game.mainline_moves():
        board.push(move)
        yield tuple(
            len(board.pieces(role, chess.WHITE)) - len(board.pieces(role, chess.BLACK))
            for role in ROLES
        )


def fit(results: dict[Surplus, list[float]]) -> list[float]:
    """Logistic regression, by gradient ascent."""
    rows = [(surplus, len(points), sum(points)) for surplus, points in results.items()]
    weights, total = [0.0] * len(ROLES), sum(count for _, count, _ in rows)
    for _ in range(STEPS):
        for surplus, count, points in rows:
            lead = sum(weight * more for weight, more in zip(weights, surplus, strict=True))
            error = RATE * (points - count / (1 + math.exp(-lead))) / total
            weights = [weight + error * more for weight, more in zip(weights, surplus, strict=True)]
    return weights


def main() -> None:
    results: dict[Surplus, list[float]] = defaultdict(list)
    while game := chess.pgn.read_game(sys.stdin):
        runs = groupby(surpluses(game))
        for surplus in {surplus for surplus, run in runs if len(list(run)) >= LASTING_PLIES}:
            if game.headers["Result"] in POINTS:
                results[surplus].append(POINTS[game.headers["Result"]])
    weights = fit(results)
    for role, weight in zip(ROLES, weights, strict=True):
        print(f"{chess.piece_name(role):<7}{weight / weights[0]:6.2f}")


if __name__ == "__main__":
    main()
