#!/usr/bin/env python3
"""Check Torre's perft for each kind of movement against Fairy-Stockfish's, through pyffish.

The positions come from random games. With --table, the counts that agree are printed as the rows
of crates/chess/tests/rules/data/betza-perft.tsv.

    benches/fairy_perft.py target/release/torre
"""

import argparse
import json
import random
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pyffish

LETTERS = {"pawn": "p", "knight": "n", "bishop": "b", "rook": "r", "queen": "q", "king": "k"}
START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
ARMIES = {
    "leapers": "knight=WC bishop=FAD rook=HGW queen=NZF",
    "ranges": "knight=B2 bishop=B4W rook=R3 queen=R2B3",
    "directions": "knight=vNF bishop=fhNsWbWbF rook=fRsRbWbF queen=fsNbBlR",
    "handed": "knight=hrN bishop=frBblFfW rook=lfNrbNvR queen=hlNflC",
    "divergent": "knight=mNcB bishop=mBcN rook=mWcR queen=mQcK",
    "nightriders": "knight=NN queen=BNN",
    "lame": "knight=nN bishop=nAF rook=nDW queen=nZK",
    "cannons": "bishop=mBcpB rook=mRcpR queen=pRpBK",
    "grasshoppers": "knight=gQ bishop=FgB rook=WgR",
    "first_steps": "pawn=fmWfcFifmnD",
    "sidling_pawns": "pawn=fmFfcW",
    "centaur_king": "king=KN",
    "knight_king": "king=N knight=K",
}


def variant_ini(name: str, pieces: dict[str, str]) -> str:
    lines = [f"[{name}:chess]"]
    others = {role: moves for role, moves in pieces.items() if role != "king"}
    lines += [f"{role} = -" for role in others]
    for number, (role, moves) in enumerate(others.items(), 1):
        lines.append(f"customPiece{number} = {LETTERS[role]}:{moves}")
    if "king" in pieces:
        lines.append(f"king = k:{pieces['king']}")
    lines += ["pawnTypes = p", "promotionPieceTypes = nbrq", "castlingRookPieces = r"]
    return "\n".join(lines) + "\n"


def their_perft(variant: str, fen: str, depth: int) -> int:
    moves = pyffish.legal_moves(variant, fen, [])
    if depth == 1:
        return len(moves)
    children = (pyffish.get_fen(variant, fen, [move]) for move in moves)
    return sum(their_perft(variant, child, depth - 1) for child in children)


def our_perft(torre: str, pieces: Path, fen: str, depth: int) -> int:
    # Fairy-Stockfish may name the pawn's square after the one that it skipped.
    fen = re.sub(r" ([a-h][36])[a-h][45] | [a-h][45]([a-h][36]) ", r" \1\2 ", fen)
    command = [torre, "perft", str(depth), "--pieces", str(pieces), "--armies", "Own/Own"]
    output = subprocess.check_output([*command, "--position", fen, "--json"])
    return int(json.loads(output)["nodes"])


def random_position(variant: str, dice: random.Random) -> str:
    fen = START
    for _ in range(dice.randrange(100)):
        moves = sorted(pyffish.legal_moves(variant, fen, []))
        if moves:
            fen = pyffish.get_fen(variant, fen, [dice.choice(moves)])
    return fen


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("torre")
    parser.add_argument("--positions", type=int, default=30, help="for each army")
    parser.add_argument("--depth", type=int, default=2)
    parser.add_argument("--table", action="store_true")
    args = parser.parse_args()
    dice, wrong = random.Random(1), 0
    with TemporaryDirectory() as folder:
        file = Path(folder, "pieces.toml")
        for name, army in ARMIES.items():
            pieces = dict(piece.split("=") for piece in army.split())
            pyffish.load_variant_config(variant_ini(name, pieces))
            lines = [f'{role} = "{moves}"\n' for role, moves in pieces.items()]
            file.write_text('[[essence]]\nname = "Own"\n' + "".join(lines))
            for fen in [random_position(name, dice) for _ in range(args.positions)]:
                ours = our_perft(args.torre, file, fen, args.depth)
                theirs = their_perft(name, fen, args.depth)
                if ours != theirs:
                    wrong += 1
                    print(f"{name}: {ours}, not {theirs}, in {fen}", file=sys.stderr)
                elif args.table:
                    print(army, fen, args.depth, theirs, sep="\t")
    print(f"{wrong} of {len(ARMIES) * args.positions} counts differ", file=sys.stderr)
    sys.exit(wrong > 0)


if __name__ == "__main__":
    main()
