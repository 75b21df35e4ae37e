#!/usr/bin/env python3
"""Measure the rated player against people, on the games that its training keeps aside.

    benches/rated.py moves target/release/torre GAMES.pgn.zst
    benches/rated.py losses target/release/torre GAMES.pgn.zst --judge stockfish
    benches/rated.py endings target/release/torre GAMES.pgn.zst
    benches/rated.py ladder target/release/torre 1000 1200 1400

Torre is asked over UCI, at the rating of the person who was to move.
"""

import argparse
import io
import json
import math
import os
import shelve
import statistics
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, MutableMapping
from dataclasses import dataclass
from itertools import pairwise

import chess
import chess.pgn

KEPT_ASIDE_EVERY = 50
FIRST_PLY = 10
RATINGS = range(1000, 2201)
JUDGE_DEPTH = 9
# Lichess's curve from centipawns to winning chances.
CHANCES_SLOPE = 0.00368208
PIECES = (chess.KNIGHT, chess.BISHOP, chess.ROOK, chess.QUEEN)


class Engine:
    """A bare UCI pipe. python-chess's own takes longer over a move than the player does."""

    def __init__(self, command: str) -> None:
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
        )
        self.ask("uci\nsetoption name Hash value 1", "uciok")

    def ask(self, commands: str, last_word: str = "bestmove") -> list[list[str]]:
        assert self.process.stdin and self.process.stdout
        print(commands, file=self.process.stdin)
        answer = []
        for line in self.process.stdout:
            if "error" in line:
                raise SystemExit(line)
            answer.append(line.split())
            if line.startswith(last_word):
                return answer
        raise SystemExit("an engine has ended")


class Rated(Engine):
    def __init__(self, args: argparse.Namespace) -> None:
        super().__init__(args.torre)
        self.ask(f"setoption name RatedFile value {args.network}\nisready", "readyok")
        self.ask("setoption name UCI_LimitStrength value true\nisready", "readyok")
        self.rating, self.seed = 0, 0
        self.seconds: list[float] = []

    def play(self, moves: list[str], rating: int, seed: int) -> tuple[str, str]:
        """The likeliest move after `moves`, and the one that is drawn."""
        if (rating, seed) != (self.rating, self.seed):
            options = f"setoption name UCI_Elo value {rating}\nsetoption name Seed value {seed}"
            self.ask(f"{options}\nisready", "readyok")
            self.rating, self.seed = rating, seed
        started = time.perf_counter()
        *_, info, best = self.ask(f"position startpos moves {' '.join(moves)}\ngo movetime 10000")
        self.seconds.append(time.perf_counter() - started)
        return info[info.index("pv") + 1], best[1]


@dataclass
class Game:
    number: int
    moves: list[str]
    ratings: dict[chess.Color, int]

    def turns(
        self, side: chess.Color, args: argparse.Namespace
    ) -> Iterator[tuple[int, chess.Board]]:
        if self.ratings[side] not in RATINGS:
            return
        board = chess.Board()
        for ply, move in enumerate(self.moves):
            is_sampled = (self.number // KEPT_ASIDE_EVERY + ply // 2) % args.every == args.offset
            if is_sampled and ply >= FIRST_PLY and board.turn == side:
                yield ply, board
            board.push_uci(move)


def kept_aside(path: str) -> Iterator[Game]:
    text = subprocess.run(["zstd", "-dcf", path], capture_output=True, text=True, check=True).stdout
    for number, rest in enumerate(text.split("[Event ")[1:], 1):
        if number % KEPT_ASIDE_EVERY == 0 and (
            game := chess.pgn.read_game(io.StringIO("[Event " + rest))
        ):
            elos = {chess.WHITE: game.headers["WhiteElo"], chess.BLACK: game.headers["BlackElo"]}
            ratings = {side: int(elo) if elo.isdigit() else 0 for side, elo in elos.items()}
            yield Game(number, [move.uci() for move in game.mainline_moves()], ratings)


def mean(values: list[float]) -> str:
    """With its 95% margin."""
    margin = 1.96 * statistics.stdev(values) / math.sqrt(len(values)) if values[1:] else math.inf
    return f"{statistics.fmean(values):6.2f} ± {margin:.2f}"


def group(rating: int) -> str:
    return "under 1600" if rating < 1600 else "from 1600"


def free_pieces(board: chess.Board) -> set[str]:
    """The captures of a piece that nothing defends."""
    return {
        move.uci()
        for move in board.generate_legal_captures()
        if board.piece_type_at(move.to_square) in PIECES
        and not board.is_attacked_by(not board.turn, move.to_square)
    }


def measure_moves(args: argparse.Namespace) -> None:
    torre, table = Rated(args), defaultdict[str, list[float]](list)
    for game in kept_aside(args.games):
        for side, rating in game.ratings.items():
            for ply, board in game.turns(side, args):
                played = game.moves[ply]
                likeliest, drawn = torre.play(game.moves[:ply], rating, game.number)
                for rows in ("all", group(rating)):
                    table[f"Likeliest is the person's, {rows}"].append(100 * (likeliest == played))
                if free := free_pieces(board):
                    for who, move in (("people", played), ("Torre", drawn)):
                        row = f"Takes an undefended piece, {group(rating)}, {who}"
                        table[row].append(100 * (move in free))
    for row, values in sorted(table.items()):
        print(f"{row:50}{mean(values)}% of {len(values)}")
    times = sorted(1000 * seconds for seconds in torre.seconds)
    usual, slow = statistics.fmean(times), times[len(times) * 999 // 1000]
    print(f"Milliseconds a move: mean {usual:.2f}, 99.9% within {slow:.1f}, most {times[-1]:.1f}")


def judged(judge: Engine, cache: MutableMapping[str, float], board: chess.Board) -> float:
    """The winning chances of the side to move, in points out of 100."""
    if outcome := board.outcome():
        return 50.0 if outcome.winner is None else 0.0
    fen = board.fen()
    if fen not in cache:
        answer = judge.ask(f"ucinewgame\nposition fen {fen}\ngo depth {JUDGE_DEPTH}")
        info = next(words for words in reversed(answer) if "score" in words)
        kind, value = info[info.index("score") + 1], int(info[info.index("score") + 2])
        centipawns = value if kind == "cp" else math.copysign(10_000, value)
        cache[fen] = 100 / (1 + math.exp(-CHANCES_SLOPE * centipawns))
    return cache[fen]


def measure_losses(args: argparse.Namespace) -> None:
    torre, judge = Rated(args), Engine(args.judge)
    table = defaultdict[str, list[tuple[float, float]]](list)
    with tempfile.TemporaryDirectory() as folder, shelve.open(args.cache or f"{folder}/c") as cache:
        for game in kept_aside(args.games):
            for side, rating in game.ratings.items():
                for ply, board in game.turns(side, args):
                    _, drawn = torre.play(game.moves[:ply], rating, game.number)
                    after = []
                    for move in (game.moves[ply], drawn):
                        board.push_uci(move)
                        after.append(100 - judged(judge, cache, board))
                        board.pop()
                    best = max(judged(judge, cache, board), *after)
                    for row in (
                        group(rating),
                        f"{rating // 200 * 200} to {rating // 200 * 200 + 199}",
                    ):
                        table[row].append((best - after[0], best - after[1]))
    print(f"{'Points lost a move':20}{'Moves':>6}{'People':>15}{'Torre':>15}{'Difference':>15}")
    for row, pairs in sorted(table.items()):
        columns = zip(*((person, own, own - person) for person, own in pairs))
        print(f"{row:20}{len(pairs):6}", *(f"{mean(list(column)):>14}" for column in columns))


def measure_endings(args: argparse.Namespace) -> None:
    """Plays on from where a person first had a queen or a rook against a bare king.

    Only games that were played to their end count, since the others do not show the person's skill.
    """
    players, table = [Rated(args), Rated(args)], defaultdict[str, list[float]](list)
    for game in kept_aside(args.games):
        board, start = chess.Board(), None
        for move in game.moves:
            board.push_uci(move)
            is_bare = board.occupied_co[not board.turn].bit_count() == 1
            if start is None and is_bare and board.queens | board.rooks:
                start = board.copy()
        is_rated = all(rating in RATINGS for rating in game.ratings.values())
        if start is None or not is_rated or not board.is_game_over(claim_draw=True):
            continue
        rows, first_ply = group(game.ratings[start.turn]), start.ply()
        while not (start.is_game_over() or start.is_fifty_moves() or start.is_repetition()):
            moves = [move.uci() for move in start.move_stack]
            player = players[start.turn]
            start.push_uci(player.play(moves, game.ratings[start.turn], game.number)[1])
        for who, end in (("people", board), ("Torre", start)):
            table[f"Mates, %, {rows}, {who}"].append(100 * end.is_checkmate())
            if end.is_checkmate():
                table[f"Moves to mate, {rows}, {who}"].append((end.ply() - first_ply + 1) / 2)
    for row, values in sorted(table.items()):
        print(f"{row:40}{mean(values)} in {len(values)} games")


def measure_ladder(args: argparse.Namespace) -> None:
    for lower, higher in pairwise(args.players):
        players = [f"rated,UCI_Elo={it}" if it.isdigit() else it for it in (higher, lower)]
        with tempfile.TemporaryDirectory() as folder:
            terms = f"--games {args.games} --seed {args.seed} --nodes {args.nodes} --random-plies 0"
            options = f",Hash=1,RatedFile={args.network}"
            command = [args.torre, "match", *(it + options for it in players), *terms.split()]
            command += ["--json", "--out", os.path.join(folder, "match")]
            result = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
        score = "+{wins} ={draws} -{losses}".format(**result["players"][0])
        elo, margin = (
            math.nan if result[it] is None else result[it] for it in ("elo", "elo_margin")
        )
        print(f"{higher} against {lower}: {score}, {elo:+.0f} ± {margin:.0f} Elo", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    commands = parser.add_subparsers(required=True)
    for measure in (measure_moves, measure_losses, measure_endings, measure_ladder):
        command = commands.add_parser(measure.__name__.removeprefix("measure_"))
        command.set_defaults(measure=measure)
        command.add_argument("torre")
        command.add_argument("--network", default="<empty>", help="in place of the built-in one")
        if measure is measure_ladder:
            command.add_argument("players", nargs="+", help="ratings or players, weakest first")
            command.add_argument("--games", type=int, default=400)
            command.add_argument("--nodes", type=int, default=1_000_000)
            command.add_argument("--seed", type=int, default=0)
        else:
            command.add_argument("games", help="the PGN that the network was trained on")
        if measure is measure_losses:
            command.add_argument("--judge", default="stockfish")
            command.add_argument("--cache", help="a file that keeps the judge's scores")
        if every := {measure_moves: 8, measure_losses: 50}.get(measure):
            command.add_argument("--every", type=int, default=every, help="try one move in so many")
            command.add_argument("--offset", type=int, default=0, help="which one, from 0")
    args = parser.parse_args()
    args.measure(args)


if __name__ == "__main__":
    main()
