//! Reading a person's move, and explaining why it cannot be played.

use torre_chess::{Letters, Mobility, Move, Position, Role, SanError, Square};
use torre_game::Game;

use super::{letters, role_name};
use crate::console::Language;
use crate::console::language::tr;
use crate::console::tabletop::Refusal;

pub(super) fn read_move(
    position: &Position,
    text: &str,
    language: Language,
) -> Result<Move, Refusal<Move>> {
    let squares: String = text.chars().filter(|c| !matches!(c, ' ' | '-' | 'x' | '=')).collect();
    let explainer = Explainer { position, language };
    if let Some((from, to, promotion)) = split_squares(&squares.to_ascii_lowercase(), language) {
        return explainer.read_squares(from, to, promotion);
    }
    match read_san(
        position,
        text.trim_start_matches(|c| matches!(c, '1'..='9' | '.' | ' ')),
        language,
    ) {
        Ok(mv) => Ok(mv),
        Err(SanError::Ambiguous { choices, .. }) => Err(explainer.ambiguity(choices)),
        Err(SanError::Illegal { role, to: Some(to), .. }) => {
            Err(explainer.obstacle(role, None, to))
        }
        Err(SanError::Illegal { .. }) => Err(explainer.castling()),
        Err(_) => Err(Refusal::NotAMove),
    }
}

/// The language's own letters, and then the other's. Only R has two meanings.
fn alphabets(language: Language) -> [Letters; 2] {
    [letters(language), language.pick(Letters::Portuguese, Letters::English)]
}

fn split_squares(text: &str, language: Language) -> Option<(Square, Square, Option<Role>)> {
    let (from, to) = (Square::named(text.get(..2)?)?, Square::named(text.get(2..4)?)?);
    let promotion = match text.as_bytes()[4..] {
        [] => None,
        // No pawn becomes a king, so here R is a rook in any language.
        [b'r'] => Some(Role::Rook),
        [letter] => {
            let letter = char::from(letter.to_ascii_uppercase());
            Some(alphabets(language).into_iter().find_map(|letters| letters.role(letter))?)
        }
        _ => return None,
    };
    Some((from, to, promotion))
}

/// Tries other letters and cases only for text that means nothing as typed, so that an illegal
/// move is never taken for a different, legal one.
fn read_san(position: &Position, text: &str, language: Language) -> Result<Move, SanError> {
    let lower = text.to_ascii_lowercase();
    let mut capital = lower.clone();
    if let Some(first) = capital.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    let readings = [text, &capital, &lower].into_iter().flat_map(|spelling| {
        alphabets(language).map(|letters| position.parse_san(spelling, letters))
    });
    readings
        .into_iter()
        .find(|reading| !matches!(reading, Err(SanError::Malformed(_))))
        .unwrap_or_else(|| Err(SanError::Malformed(text.into())))
}

/// The square of the straight distance, so that a neighbour beside is nearer than one across.
fn gap(a: Square, b: Square) -> usize {
    a.file().abs_diff(b.file()).pow(2) + a.rank().abs_diff(b.rank()).pow(2)
}

struct Explainer<'a> {
    position: &'a Position,
    language: Language,
}

impl Explainer<'_> {
    fn read_squares(
        &self,
        from: Square,
        to: Square,
        promotion: Option<Role>,
    ) -> Result<Move, Refusal<Move>> {
        let (board, language) = (self.position.board(), self.language);
        let letter: String = promotion.map(Role::letter).into_iter().collect();
        if let Ok(mv) = self.position.parse_move(&format!("{from}{to}{letter}")) {
            return Ok(mv);
        }
        let mut fitting = self.position.legal_moves();
        fitting.retain(|mv| mv.from() == from && mv.to() == to);
        Err(match board.piece_at(from).filter(|piece| piece.color() == board.turn()) {
            None => Refusal::Illegal {
                reason: tr!(
                    language,
                    "You have no piece on {from}.",
                    "Você não tem peça em {from}."
                ),
                near: self.nearest(|mv| (mv.to() != to, gap(mv.from(), from))),
            },
            Some(_) if promotion.is_none() && !fitting.is_empty() => self.ambiguity(fitting),
            Some(_) if self.is_castling_attempt(from, to) => self.castling(),
            Some(piece) => self.obstacle(piece.role(), Some(from), to),
        })
    }

    fn is_castling_attempt(&self, from: Square, to: Square) -> bool {
        let board = self.position.board();
        let is_home = from.relative_to(board.turn()).rank() == 0;
        from == board.king(board.turn())
            && is_home
            && to.rank() == from.rank()
            && from.distance(to) > 1
    }

    /// The legal moves, in the order of `distance` from what was typed.
    fn nearest<K: Ord>(&self, distance: impl Fn(Move) -> K) -> Vec<Move> {
        let mut moves = self.position.legal_moves();
        moves.sort_by_key(|&mv| distance(mv));
        moves
    }

    fn ambiguity(&self, choices: Vec<Move>) -> Refusal<Move> {
        let reason = if choices.iter().all(|mv| mv.from() == choices[0].from()) {
            tr!(
                self.language,
                "Say what the pawn becomes.",
                "Diga em que peça o peão se transforma."
            )
        } else {
            tr!(
                self.language,
                "It is ambiguous: more than one piece can go there.",
                "O lance é ambíguo: mais de uma peça pode ir para lá.",
            )
        };
        Refusal::Illegal { reason, near: choices }
    }

    fn castling(&self) -> Refusal<Move> {
        let (board, language) = (self.position.board(), self.language);
        let reason = if !self.position.variant().rules().has_castling() {
            tr!(language, "These rules have no castling.", "Estas regras não têm roque.")
        } else if (board.castling_rooks() & board.by_color(board.turn())).is_empty() {
            tr!(language, "You have lost the right to castle.", "Você perdeu o direito de rocar.")
        } else if board.is_check() {
            tr!(language, "You cannot castle out of check.", "Não se pode rocar em xeque.")
        } else {
            tr!(
                language,
                "Castling needs a rook that has not moved, empty squares between it and the king, \
                 and no attack on the king's path.",
                "O roque exige uma torre que não se moveu, casas livres entre ela e o rei e \
                 nenhum ataque ao caminho do rei.",
            )
        };
        let king = board.king(board.turn());
        let near = self.nearest(|mv| (!mv.is_castling(), mv.from().distance(king)));
        Refusal::Illegal { reason, near }
    }

    /// Why no piece of `role`, on `from` if that was typed, can go to `to`.
    fn obstacle(&self, role: Role, from: Option<Square>, to: Square) -> Refusal<Move> {
        let (board, language) = (self.position.board(), self.language);
        let pieces = from.map_or(board.pieces(board.turn(), role), Square::bit);
        let is_meant = |mv: Move| pieces.contains(mv.from());
        let near = self.nearest(|mv| (!is_meant(mv), gap(mv.to(), to)));
        let name = role_name(role, language);
        let is_feminine = matches!(role, Role::Rook | Role::Queen);
        let (the, none) = if is_feminine { ("A", "Nenhuma") } else { ("O", "Nenhum") };
        let reason = if pieces.is_empty() {
            tr!(language, "You have no {name}.", "Você não tem {name}.")
        } else if board.by_color(board.turn()).contains(to) {
            tr!(language, "Your own piece is on {to}.", "Já há uma peça sua em {to}.")
        } else if near.iter().any(|&mv| is_meant(mv) && mv.to() == to) {
            tr!(
                language,
                "No move to {to} is written that way.",
                "Nenhum lance para {to} se escreve assim.",
            )
        } else if pieces.into_iter().any(|from| self.reaches(role, from, to)) {
            self.danger()
        } else if pieces.has_several() {
            tr!(language, "No {name} can go to {to}.", "{none} {name} pode ir para {to}.")
        } else {
            let from = pieces.lowest();
            tr!(
                language,
                "The {name} on {from} cannot go to {to}.",
                "{the} {name} de {from} não pode ir para {to}.",
            )
        };
        Refusal::Illegal { reason, near }
    }

    fn danger(&self) -> String {
        if self.position.board().is_check() {
            tr!(
                self.language,
                "Your king would still be in check.",
                "Seu rei continuaria em xeque."
            )
        } else {
            tr!(self.language, "Your king would be in check.", "Seu rei ficaria em xeque.")
        }
    }

    /// Whether the piece on `from` could go to `to` if its king did not matter.
    fn reaches(&self, role: Role, from: Square, to: Square) -> bool {
        let (board, variant) = (self.position.board(), self.position.variant());
        let essence = variant.armies().essence(board.turn(), role);
        let has_double_step = role == Role::Pawn
            && essence.is_classic()
            && variant.rules().has_double_step()
            && from.relative_to(board.turn()).rank() == 1;
        let is_capture = board.occupied().contains(to);
        let mut rows =
            essence.mobility(role).iter().chain(has_double_step.then_some(&Mobility::DOUBLE_STEP));
        rows.any(|row| {
            let mut squares = row.squares(board.turn(), from);
            let end = squares.find(|&square| square == to || board.occupied().contains(square));
            end == Some(to) && if is_capture { row.kind.attacks() } else { row.kind.moves() }
        })
    }
}
