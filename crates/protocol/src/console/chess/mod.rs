//! Orthodox and essence chess at the console.

mod board;
mod diagrams;
mod reading;

use torre_chess::{
    Epd, FenError, FenWarning, Letters, Move, Position, Role, starts_as_pgn, write_pgn,
};
use torre_game::text::quoted;
use torre_game::{Ending, Game, History, Outcome, Side};

use super::Language;
use super::language::tr;
use super::look::Look;
use super::tabletop::{Refusal, Scene, Tabletop};

const CHESS960_STARTS: u64 = 960;

fn letters(language: Language) -> Letters {
    language.pick(Letters::English, Letters::Portuguese)
}

fn role_name(role: Role, language: Language) -> &'static str {
    language.pick(
        ["pawn", "knight", "bishop", "rook", "queen", "king"],
        ["peão", "cavalo", "bispo", "torre", "dama", "rei"],
    )[role.index()]
}

impl Tabletop for Position {
    fn fresh(&self, seed: u64) -> Self {
        Self::start_chess960(self.variant(), (seed % CHESS960_STARTS) as usize)
            .unwrap_or_else(|| Self::start(self.variant()))
    }

    fn read_position(&self, text: &str, language: Language) -> Result<(Self, Vec<String>), String> {
        let epd = Epd::parse(text, self.variant())
            .map_err(|error| language.pick(error.to_string(), fen_error_in_portuguese(&error)))?;
        let translate =
            |it| language.pick(FenWarning::to_string(&it), fen_warning_in_portuguese(it));
        Ok((epd.position, epd.warnings.into_iter().map(translate).collect()))
    }

    fn read_move(&self, text: &str, language: Language) -> Result<Move, Refusal<Move>> {
        reading::read_move(self, text, language)
    }

    fn show_move(&self, mv: Move, language: Language) -> String {
        self.san(mv, letters(language))
    }

    fn draw(&self, scene: &Scene<Move>) -> Vec<String> {
        board::draw(self, scene)
    }

    fn status(&self, language: Language) -> String {
        let number = self.board().move_number();
        let side = Self::side_in_sentence(self.side_to_move(), language);
        let check = if self.board().is_check() { language.pick(" Check!", " Xeque!") } else { "" };
        tr!(
            language,
            "Move {number}: {side} to play.{check}",
            "Lance {number}: jogam {side}.{check}"
        )
    }

    fn how_to_move(&self, language: Language) -> String {
        // The usual first moves make the best examples, wherever they are legal.
        let moves = self.legal_moves();
        let usual = ["e2e4", "e7e5", "g1f3", "g8f6", "d2d3", "d7d6"].into_iter();
        let example = usual.filter_map(|text| self.parse_move(text).ok()).chain(moves).next();
        let (san, squares) = example.map_or_else(
            || ("e4".into(), "e2e4".into()),
            |mv| (self.show_move(mv, language), self.move_text(mv)),
        );
        tr!(
            language,
            "Type a move, such as {san}, or its two squares: {squares}.",
            "Digite um lance, como {san}, ou as duas casas: {squares}.",
        )
    }

    fn guide(&self, look: Look) -> Vec<String> {
        diagrams::guide(self.variant(), look)
    }

    fn needs_guide(&self) -> bool {
        !self.variant().is_orthodox()
    }

    fn side_name(side: Side, language: Language) -> &'static str {
        language.pick(["White", "Black"], ["Brancas", "Pretas"])[side.index()]
    }

    fn side_in_sentence(side: Side, language: Language) -> &'static str {
        language.pick(["White", "Black"], ["as brancas", "as pretas"])[side.index()]
    }

    fn verdict(Outcome { winner, ending }: Outcome, language: Language) -> String {
        if let Some(side) = winner {
            let score = ["1-0", "0-1"][side.index()];
            let side = Self::side_in_sentence(side, language);
            return tr!(
                language,
                "{score}: {side} wins by checkmate.",
                "{score}: {side} vencem por xeque-mate.",
            );
        }
        let reason = match ending {
            Ending::Stalemate => "afogamento",
            Ending::Repetition => "tripla repetição",
            Ending::FiftyMoves => "cinquenta lances sem captura nem lance de peão",
            _ => "insuficiência de material",
        };
        tr!(language, "1/2-1/2: draw by {ending}.", "1/2-1/2: empate por {reason}.")
    }

    fn record(history: &History<Self>, [white, black]: [&str; 2]) -> String {
        write_pgn(history, &[("Event", "Casual game"), ("White", white), ("Black", black)], |_| {
            None
        })
    }

    fn starts_records(text: &str) -> bool {
        starts_as_pgn(text)
    }

    fn records_name(language: Language) -> &'static str {
        language.pick("a PGN file", "um arquivo PGN")
    }
}

fn fen_error_in_portuguese(error: &FenError) -> String {
    let side = |color| Position::side_in_sentence(Side::from(color), Language::Portuguese);
    match *error {
        FenError::TooShort => "um FEN precisa ao menos do tabuleiro e do lado que joga".into(),
        FenError::RankCount(count) => format!("o tabuleiro deve ter 8 fileiras, e não {count}"),
        FenError::RankLength(rank) => format!("a fileira {rank} não tem 8 casas"),
        FenError::UnknownPiece(symbol) => {
            format!("{symbol:?} não é uma peça nem um número de casas vazias")
        }
        FenError::BadField { ref text, .. } => format!("o campo {} não é válido", quoted(text)),
        FenError::MissingKing(color) => format!("{} estão sem rei", side(color)),
        FenError::ExtraKing(color) => format!("{} têm mais de um rei", side(color)),
        FenError::MisplacedPawn(square) => format!("um peão não pode estar em {square}"),
        FenError::OppositeCheck(color) => {
            format!("{} estão em xeque, mas não é a vez delas", side(color))
        }
        _ => error.to_string(),
    }
}

fn fen_warning_in_portuguese(warning: FenWarning) -> String {
    match warning {
        FenWarning::Castling(right) => {
            format!("o roque {right} foi descartado: o rei ou a torre está fora do lugar")
        }
        FenWarning::CastlingNeedsChess960(right) => {
            format!("o roque {right} foi descartado: dessas casas, só no Chess960")
        }
        FenWarning::NoCastling => "os roques foram descartados: estas regras não têm roque".into(),
        FenWarning::EnPassant(square) => {
            format!("a casa de en passant {square} foi descartada: não há peão a capturar")
        }
        _ => warning.to_string(),
    }
}
