#!/usr/bin/env python3
"""Play clocked games between Torre and a peer, with python-chess as client and referee.

Counts each side's illegal moves, crashes and losses on time. The exit status is 1 if Torre
had any.

    benches/outside_client.py target/release/torre /usr/games/toga2 --openings openings.epd
"""

import argparse
import asyncio
import contextlib
import logging
import sys
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import chess
import chess.engine

ILLEGAL, CRASH, TIME = FAULTS = ("illegal moves", "crashes", "losses on time")
# Seconds that an engine may stay silent, past its clock or when starting, before it is killed.
PATIENCE = 10.0


@dataclass
class Entrant:
    """An engine, and what has happened to it in the match."""

    label: str
    path: str
    protocol: str
    tally: Counter[str] = field(default_factory=Counter)
    least_clock: float = float("inf")


class Forfeit(Exception):
    """A game lost by one of the FAULTS."""

    def __init__(self, fault: str, detail: str) -> None:
        super().__init__(f"{fault}: {detail}")
        self.fault = fault


class Seat:
    """One process of an entrant, started afresh after a forfeit."""

    def __init__(self, entrant: Entrant) -> None:
        self.entrant = entrant
        self.process: tuple[asyncio.SubprocessTransport, chess.engine.Protocol] | None = None

    async def engine(self) -> chess.engine.Protocol:
        if self.process is None:
            uci = self.entrant.protocol == "uci"
            start = chess.engine.popen_uci if uci else chess.engine.popen_xboard
            self.process = await asyncio.wait_for(start(self.entrant.path), PATIENCE)
        return self.process[1]

    async def close(self) -> None:
        if self.process is not None:
            (transport, engine), self.process = self.process, None
            with contextlib.suppress(chess.engine.EngineError, TimeoutError):
                await asyncio.wait_for(engine.quit(), 1)
            transport.close()

    async def move(
        self,
        board: chess.Board,
        clocks: dict[chess.Color, float],
        increment: float,
        game: int,
    ) -> chess.Move | None:
        """The engine's move, with its clock brought up to date; None if it resigns."""
        engine = await self.engine()
        limit = chess.engine.Limit(
            white_clock=clocks[chess.WHITE],
            black_clock=clocks[chess.BLACK],
            white_inc=increment,
            black_inc=increment,
        )
        started = time.perf_counter()
        try:
            search = engine.play(board, limit, game=game)
            result = await asyncio.wait_for(search, clocks[board.turn] + PATIENCE)
        except TimeoutError as error:
            raise Forfeit(TIME, "no answer") from error
        except chess.engine.EngineTerminatedError as error:
            raise Forfeit(CRASH, str(error)) from error
        except chess.engine.EngineError as error:
            raise Forfeit(ILLEGAL, str(error)) from error
        left = clocks[board.turn] - (time.perf_counter() - started)
        self.entrant.least_clock = min(self.entrant.least_clock, left)
        if left < 0:
            raise Forfeit(TIME, f"{-left * 1000:.0f} ms late")
        clocks[board.turn] = left + increment
        if result.resigned:
            return None
        if result.move is None or not board.is_legal(result.move):
            raise Forfeit(ILLEGAL, str(result.move))
        return result.move


async def play(
    seats: dict[chess.Color, Seat],
    board: chess.Board,
    control: tuple[float, float],
    game: int,
) -> tuple[chess.Color | None, str]:
    """Plays one game, and returns the winner and the reason."""
    base, increment = control
    clocks = dict.fromkeys(chess.COLORS, base)
    while (outcome := board.outcome()) is None:
        if board.is_fifty_moves() or board.is_repetition():
            return None, "fifty moves" if board.is_fifty_moves() else "repetition"
        seat = seats[board.turn]
        try:
            move = await seat.move(board, clocks, increment, game)
        except Forfeit as forfeit:
            seat.entrant.tally[forfeit.fault] += 1
            await seat.close()
            return not board.turn, f"{seat.entrant.label}: {forfeit}, in {board.fen()}"
        if move is None:
            return not board.turn, "resignation"
        board.push(move)
    return outcome.winner, outcome.termination.name.lower().replace("_", " ")


async def run_table(
    entrants: list[Entrant],
    games: Iterator[int],
    openings: list[chess.Board],
    control: tuple[float, float],
) -> None:
    """Plays games until none is left. Each opening is played twice, with the colours swapped."""
    pair = [Seat(entrant) for entrant in entrants]
    try:
        for game in games:
            seats = {chess.WHITE: pair[game % 2], chess.BLACK: pair[1 - game % 2]}
            board = openings[game // 2 % len(openings)].copy()
            winner, reason = await play(seats, board, control, game)
            for color, seat in seats.items():
                kind = "draws" if winner is None else "wins" if winner == color else "losses"
                seat.entrant.tally[kind] += 1
            names = " - ".join(seat.entrant.label for seat in seats.values())
            result = {chess.WHITE: "1-0", chess.BLACK: "0-1", None: "1/2-1/2"}[winner]
            print(f"game {game + 1}: {names} {result} ({reason})", file=sys.stderr)
    finally:
        for seat in pair:
            await seat.close()


def read_openings(path: Path | None) -> list[chess.Board]:
    """The positions of a file with one FEN or EPD on each line."""
    if path is None:
        return [chess.Board()]
    lines = [line.split() for line in path.read_text(encoding="utf-8-sig").splitlines()]
    boards = [chess.Board(" ".join(fields[:4])) for fields in lines if fields]
    if not boards:
        raise ValueError(f"{path} has no position")
    return boards


def time_control(text: str) -> tuple[float, float]:
    base, _, increment = text.partition("+")
    return float(base), float(increment or 0)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("torre", help="the path of Torre")
    parser.add_argument("peer", help="the path of the other engine")
    parser.add_argument("--torre-protocol", choices=["uci", "xboard"], default="uci")
    parser.add_argument("--peer-protocol", choices=["uci", "xboard"], default="uci")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--tc", type=time_control, default="1+0.01", help="SECONDS+INCREMENT")
    parser.add_argument("--openings", type=Path, help="a file of FEN or EPD lines")
    parser.add_argument("--concurrency", type=int, default=1, help="games at a time")
    arguments = parser.parse_args()
    if min(arguments.games, arguments.concurrency) < 1:
        parser.error("--games and --concurrency must be at least 1")
    return arguments


async def main(arguments: argparse.Namespace) -> int:
    torre = Entrant("Torre", arguments.torre, arguments.torre_protocol)
    peer = Entrant(Path(arguments.peer).name, arguments.peer, arguments.peer_protocol)
    openings, games = read_openings(arguments.openings), iter(range(arguments.games))
    tables = range(arguments.concurrency)
    await asyncio.gather(*(run_table([torre, peer], games, openings, arguments.tc) for _ in tables))
    for entrant in (torre, peer):
        kinds = ("wins", "draws", "losses", *FAULTS)
        counts = ", ".join(f"{entrant.tally[kind]} {kind}" for kind in kinds)
        print(f"{entrant.label}: {counts}; least clock {entrant.least_clock * 1000:.0f} ms")
    return int(any(torre.tally[fault] for fault in FAULTS))


if __name__ == "__main__":
    logging.basicConfig(level=logging.ERROR)
    try:
        sys.exit(asyncio.run(main(parse_arguments())))
    except (OSError, ValueError, chess.engine.EngineError) as failure:
        sys.exit(f"error: {failure!r}")
