"""How right and how quick `torre review` is, by lichess's open data. Needs python-chess and zstd.

    python3 benches/review.py marks analysed.pgn.zst --first 500 --count 500
    python3 benches/review.py motifs puzzles.csv --first 10000 --count 10000
    python3 benches/review.py speed games.pgn.zst --count 100

`marks` takes games with the server's [%eval], and `motifs` puzzles with their themes. The games
before 500 and the puzzles before 10,000 were used to tune review, so measure on later ones.
"""

import argparse
import csv
import io
import itertools
import json
import math
import re
import resource
import statistics
import subprocess
import time
from typing import Any

import chess
import chess.pgn

MOTIFS = [
    "fork",
    "pin",
    "skewer",
    "discoveredAttack",
    "hangingPiece",
    "trappedPiece",
    "backRankMate",
    "capturingDefender",
    "deflection",
    "promotion",
]
# The reasons that only restate the score.
BARE = re.compile(
    "gives the opponent (a winning|an easier)|hands the opponent|lets the advantage slip"
    "|gives up part of|makes a difficult position worse"
)
START_CENTIPAWNS = 15


def read_games(args: argparse.Namespace) -> list[chess.pgn.Game]:
    packed = subprocess.run(["zstd", "-dcf", args.data], capture_output=True, check=True)
    text = io.StringIO(packed.stdout.decode())
    for _ in range(args.first):
        chess.pgn.skip_game(text)
    return list(itertools.islice(iter(lambda: chess.pgn.read_game(text), None), args.count))


def review(args: argparse.Namespace, games: list[chess.pgn.Game], *options: str) -> list[Any]:
    command = [args.torre, "review", "-", "--json", "--lang", "en", *options]
    command += ["--threads", str(args.threads)]
    command += ["--cache", args.cache] if args.cache else ["--no-cache"]
    pgn = "\n\n".join(map(str, games))
    lines = subprocess.run(command, input=pgn, text=True, stdout=subprocess.PIPE, check=True).stdout
    if args.save:
        with open(args.save, "w", encoding="utf-8") as file:
            file.write(lines)
    return [json.loads(line) for line in lines.splitlines()]


def chances(centipawns: int) -> float:
    """White's, from 0 to 100, as lichess reckons them."""
    return 100 / (1 + math.exp(-0.00368208 * max(-1000, min(1000, centipawns))))


def curve(game: chess.pgn.Game) -> list[float]:
    """White's chances before the first move, and after each one for as long as they have scores."""
    points = [chances(START_CENTIPAWNS)]
    for node in game.mainline():
        score = node.eval()
        if score is None:
            break
        points.append(chances(score.white().score(mate_score=100_000)))
    return points


def losses(points: list[float]) -> list[float]:
    return [(a - b) * (-1) ** ply for ply, (a, b) in enumerate(itertools.pairwise(points))]


def accuracy(points: list[float], side: int) -> float:
    """lichess's: halfway between a mean weighted by volatility and the harmonic mean."""
    size = max(2, min(8, (len(points) - 1) // 10))
    windows = [points[:size]] * (size - 2)
    windows += [points[first : first + size] for first in range(len(points) - size + 1)]
    weights = [max(0.5, min(12.0, statistics.pstdev(window))) for window in windows][side::2]
    each = [
        max(0.0, min(100.0, 103.1668 * math.exp(-0.04354 * max(0.0, loss)) - 3.1669 + 1))
        for loss in losses(points)[side::2]
    ]
    harmonic = statistics.harmonic_mean([max(1.0, it) for it in each])
    return (statistics.fmean(each, weights) + harmonic) / 2


def share(name: str, hits: list[bool]) -> None:
    print(f"{name:52}{100 * sum(hits) / len(hits):5.1f}%  of {len(hits)}")


def marks(args: argparse.Namespace) -> None:
    games = read_games(args)
    pairs, gaps, reasons = [], [], []
    for game, found in zip(games, review(args, games, "--nodes", str(args.nodes)), strict=True):
        points, moves = curve(game), found["moves"]
        pairs += [(loss, it["judgement"]) for loss, it in zip(losses(points), moves, strict=False)]
        reasons += [it["reason"] for it in moves if it["judgement"] in ("mistake", "blunder")]
        # A mating move has no score.
        if len(points) >= max(len(moves), 3):
            gaps += [found["accuracy"][side] - accuracy(points, side) for side in (0, 1)]
    share("Lose 20 points or more: marked blunder", [j == "blunder" for x, j in pairs if x >= 20])
    share("Marked blunder: lose under 10", [x < 10 for x, j in pairs if j == "blunder"])
    share("Mistakes and blunders: more than a score", [not BARE.match(it) for it in reasons])
    print(
        f"Accuracy less lichess's, over {len(gaps)} sides: mean {statistics.fmean(gaps):+.1f},"
        f" mean absolute {statistics.fmean(map(abs, gaps)):.1f}"
    )


def motifs(args: argparse.Namespace) -> None:
    with open(args.data, encoding="utf-8") as file:
        rows = list(itertools.islice(csv.DictReader(file), args.first, args.first + args.count))
    games = []
    for row in rows:
        # Review sees the losing move alone, and must find the solution itself.
        board = chess.Board(row["FEN"])
        board.push_uci(row["Moves"].split()[0])
        games.append(chess.pgn.Game.from_board(board))
    found = review(args, games, "--nodes", str(args.nodes), "--option", "Hash=1")
    said = [game["moves"][0]["motifs"] for game in found]
    tagged = [row["Themes"].split() for row in rows]
    for motif in MOTIFS:
        both = [(motif in a, motif in b) for a, b in zip(said, tagged, strict=True)]
        share(f"{motif}: recall", [is_said for is_said, is_tagged in both if is_tagged])
        share(f"{motif}: precision", [is_tagged for is_said, is_tagged in both if is_said])


def speed(args: argparse.Namespace) -> None:
    games = read_games(args)
    for game in games:
        game.headers["White"] = "Ana"
    before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.monotonic()
    review(args, games, "--player", "Ana")
    after, seconds = resource.getrusage(resource.RUSAGE_CHILDREN), time.monotonic() - started
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    plies = sum(game.end().ply() for game in games)
    print(f"{len(games)} games, {plies} plies: {seconds:.0f} s, and {cpu:.0f} s of CPU time")


def main() -> None:
    measures = {"marks": marks, "motifs": motifs, "speed": speed}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("measure", choices=measures)
    parser.add_argument("data")
    parser.add_argument("--first", type=int, default=0, help="games or puzzles to skip")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--nodes", type=int, default=30_000, help="`speed` uses review's default")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--cache", help="a folder that keeps the searches between runs")
    parser.add_argument("--save", help="a file for the reviews, as the oracle reads them")
    parser.add_argument("--torre", default="target/release/torre")
    args = parser.parse_args()
    measures[args.measure](args)


if __name__ == "__main__":
    main()
