#!/usr/bin/env python3
"""Measure how an engine without tables judges and plays four-piece endings.

Syzygy tables are the judge, and defend perfectly.

    benches/endings.py target/release/torre SYZYGY
"""

import argparse
import random
from collections.abc import Iterator
from itertools import islice

import chess
import chess.engine
import chess.syzygy

NODES = 100_000
DRAW_MARGIN = 60
WIN_MARGIN = 150
SECONDS_A_MOVE = 0.1


def placements(pieces: str, dice: random.Random) -> chess.Board | None:
    """The kings and `pieces` on random squares, if that is a game that is not over."""
    board = chess.Board(None)
    board.turn = dice.choice(chess.COLORS)
    symbols = "Kk" + pieces
    for symbol, square in zip(symbols, dice.sample(chess.SQUARES, len(symbols))):
        board.set_piece_at(square, chess.Piece.from_symbol(symbol))
    return board if board.is_valid() and not board.is_game_over() else None


def endings(dice: random.Random, pieces: str | None = None) -> Iterator[chess.Board]:
    while True:
        board = placements(pieces or "".join(dice.choices("PNBRQpnbrq", k=2)), dice)
        if board is not None:
            yield board


def judge(
    engine: chess.engine.SimpleEngine, tables: chess.syzygy.Tablebase, count: int, seed: int
) -> None:
    for label, is_draw in (("Draws within 60", True), ("Wins over 150", False)):
        boards = endings(random.Random(seed))
        right = 0
        for board in islice((b for b in boards if (tables.probe_wdl(b) == 0) == is_draw), count):
            limit = chess.engine.Limit(nodes=NODES)
            found = engine.analyse(board, limit, game=object())["score"].relative
            score = found.score(mate_score=30_000)
            lead = score if tables.probe_wdl(board) > 0 else -score
            if abs(score) <= DRAW_MARGIN if is_draw else lead > WIN_MARGIN:
                right += 1
            else:
                print(f"  {score:+6} {board.fen()}")
        print(f"{label}: {right} of {count}")


def best_defence(board: chess.Board, tables: chess.syzygy.Tablebase) -> chess.Move:
    def resistance(move: chess.Move) -> tuple[int, int]:
        board.push(move)
        worth = -tables.probe_wdl(board), abs(tables.probe_dtz(board))
        board.pop()
        return worth

    return max(board.legal_moves, key=resistance)


def convert(
    engine: chess.engine.SimpleEngine,
    tables: chess.syzygy.Tablebase,
    pieces: str,
    count: int,
    seed: int,
) -> None:
    boards = endings(random.Random(seed), pieces)
    wins = 0
    for board in islice((b for b in boards if b.turn and tables.probe_wdl(b) == 2), count):
        start, game = board.fen(), object()
        while not (board.is_game_over() or board.is_fifty_moves() or board.is_repetition()):
            if board.turn == chess.WHITE:
                limit = chess.engine.Limit(time=SECONDS_A_MOVE)
                board.push(engine.play(board, limit, game=game).move or chess.Move.null())
            else:
                board.push(best_defence(board, tables))
        if board.is_checkmate() and board.turn == chess.BLACK:
            wins += 1
        else:
            print(f"  not won {start}")
    print(f"Won with {pieces}: {wins} of {count}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument("tables", help="a folder with all tables of three and four pieces")
    parser.add_argument("--positions", type=int, default=500, help="draws, and wins, to judge")
    parser.add_argument("--games", type=int, default=50, help="of each ending to play out")
    parser.add_argument("--network", help="an EvalFile to use")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    with (
        chess.engine.SimpleEngine.popen_uci(args.engine) as engine,
        chess.syzygy.open_tablebase(args.tables) as tables,
    ):
        if args.network:
            engine.configure({"EvalFile": args.network})
        judge(engine, tables, args.positions, args.seed)
        for pieces in ("BN", "Qr"):
            convert(engine, tables, pieces, args.games, args.seed)


if __name__ == "__main__":
    main()
