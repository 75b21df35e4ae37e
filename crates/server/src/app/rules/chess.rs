//! Chess and essence chess in the app, and studies as PGN.

use torre_analysis::{Review, Transcript};
use torre_chess::{Armies, Epd, Letters, PgnGame, PgnLine, PgnMove, PieceSet, Position};
use torre_chess::{Rules, SanError, Variant};
use torre_game::text::quoted;
use torre_game::{Game, History};

use super::{GameName, Lang, Move, PASS, Ply, Setup, Shown, Verdict};
use crate::app::study::{Node, Study};
use crate::app::{Code, Refusal, Result};

const CHESS960_STARTS: usize = 960;
/// The tags that PGN requires before `Result`, with their values when unknown.
const ROSTER: [(&str, &str); 6] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
];

/// The built-in essences, and those in the text of a piece file.
pub(in crate::app) fn piece_set(text: Option<&str>) -> Result<PieceSet> {
    Ok(text.map(PieceSet::parse).transpose().map_err(Refusal::unreadable)?.unwrap_or_default())
}

fn variant(setup: &Setup) -> Result<Variant> {
    let name = setup.rules.as_deref().unwrap_or(Rules::default().name());
    let rules = Rules::named(name)
        .ok_or_else(|| Refusal::unreadable(format!("no rules are called {}", quoted(name))))?;
    let armies = match &setup.armies {
        Some(letters) => Armies::parse(letters, &piece_set(setup.pieces.as_deref())?),
        None => Ok(Armies::default()),
    };
    armies.and_then(|it| Variant::new(rules, it, setup.chess960)).map_err(Refusal::unreadable)
}

impl Shown for Position {
    fn from_setup(setup: &Setup) -> Result<Self> {
        let variant = variant(setup)?;
        let Some(fen) = &setup.position else {
            let drawn = Self::start_chess960(&variant, rand::random_range(0..CHESS960_STARTS));
            return Ok(drawn.unwrap_or_else(|| Self::start(&variant)));
        };
        Ok(Epd::parse(fen, &variant).map_err(Refusal::unreadable)?.position)
    }

    fn to_setup(&self, pieces: Option<&str>) -> Setup {
        let (variant, armies) = (self.variant(), self.variant().armies());
        Setup {
            game: GameName::Chess,
            rules: Some(variant.rules().to_string()),
            armies: (!armies.is_classic()).then(|| armies.to_string()),
            chess960: variant.is_chess960(),
            pieces: pieces.filter(|_| !armies.is_built_in()).map(str::to_owned),
            position: Some(self.to_string()),
        }
    }

    fn describe(&self, mv: Self::Move) -> Move {
        let text = self.move_text(mv);
        Move {
            san: self.san(mv, Letters::English),
            squares: vec![text[..2].to_owned(), text[2..4].to_owned()],
            promotion: mv.promotion().map(|role| role.to_string().to_lowercase()),
            rook: mv.is_castling().then(|| mv.to().to_string()),
            text,
        }
    }

    fn read_move(&self, text: &str, lang: Lang) -> Result<Self::Move> {
        let text = text.trim();
        if let Ok(mv) = self.parse_move(&text.replace([' ', '-'], "")) {
            return Ok(mv);
        }
        let alphabets = match lang {
            Lang::En => [Letters::English, Letters::Portuguese],
            Lang::Pt => [Letters::Portuguese, Letters::English],
        };
        let mut capital = text.to_owned();
        if let Some(first) = capital.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        // Only text that means nothing is read another way, so no illegal move becomes a legal one.
        let reading = [text, &capital]
            .into_iter()
            .flat_map(|spelling| alphabets.map(|letters| self.parse_san(spelling, letters)))
            .find(|reading| !matches!(reading, Err(SanError::Malformed(_))));
        reading
            .unwrap_or_else(|| Err(SanError::Malformed(text.to_owned())))
            .map_err(|error| Refusal::new(Code::IllegalMove, error))
    }

    fn is_check(&self) -> bool {
        self.board().is_check()
    }

    fn transcript(study: &Study) -> Result<Transcript<Self>> {
        Ok(Transcript::from(&pgn_of_study(study)?))
    }

    fn export(study: &Study, review: Option<(&Review<Self>, Lang)>) -> Result<String> {
        let mut game = pgn_of_study(study)?;
        if let Some((review, lang)) = review {
            review.annotate(&mut game, lang.into());
        }
        Ok(game.to_string())
    }
}

pub(in crate::app) fn study_of_pgn(game: &PgnGame, pieces: Option<&str>) -> Study {
    let mut study = Study::new(game.start.to_setup(pieces), game.tags.clone());
    study.set_tag("Result", game.result);
    study.comments.clone_from(&game.main_line.comments);
    add_moves(&mut study.nodes, &game.main_line.moves, 0, game.start.clone());
    study
}

fn add_moves(nodes: &mut Vec<Node>, moves: &[PgnMove], mut parent: usize, mut position: Position) {
    for played in moves {
        let text = played.mv.map_or(PASS.to_owned(), |mv| position.move_text(mv));
        let (nags, comments) = (played.nags.clone(), played.comments.clone());
        nodes.push(Node { nags, comments, ..Node::new(parent, text) });
        let own = nodes.len();
        for variation in &played.variations {
            let first = nodes.len();
            add_moves(nodes, &variation.moves, parent, position.clone());
            match nodes.get_mut(first) {
                Some(node) => node.intro.clone_from(&variation.comments),
                None => nodes[own - 1].comments.extend_from_slice(&variation.comments),
            }
        }
        (parent, position) = (own, played.after(&position));
    }
}

fn pgn_of_study(study: &Study) -> Result<PgnGame> {
    let (start, children) = (Position::from_setup(&study.setup)?, study.children()?);
    let is_required = |name: &str| ROSTER.iter().any(|(it, _)| it.eq_ignore_ascii_case(name));
    let required = ROSTER.map(|(name, unknown)| (name, study.tag(name).unwrap_or(unknown)));
    let others = study.tags.iter().filter(|(name, _)| !is_required(name)).cloned();
    let tags = required.into_iter().map(|(name, value)| (name.into(), value.into())).chain(others);
    let mut game = PgnGame::new(&History::new(start.clone()), tags.collect());
    game.main_line = line(study, &children, &children[0], start)?;
    game.main_line.comments.splice(..0, study.comments.iter().cloned());
    if study.tag("Result").is_none() {
        game.result = Verdict::notation(game.history().outcome().map(Verdict::from).as_ref());
    }
    Ok(game)
}

/// The line that starts with the first of `choices`, with the others as its variations.
fn line<'a>(
    study: &Study,
    children: &'a [Vec<usize>],
    mut choices: &'a [usize],
    mut position: Position,
) -> Result<PgnLine> {
    let mut whole = PgnLine::default();
    while let [chosen, others @ ..] = choices {
        let node = &study.nodes[chosen - 1];
        let ply = Ply::read(&position, &node.text, Lang::En)?;
        let mut played = PgnMove::default();
        (played.mv, played.nags, played.comments) =
            (ply.mv, node.nags.clone(), node.comments.clone());
        for other in others.chunks(1) {
            played.variations.push(line(study, children, other, position.clone())?);
        }
        let before = whole.moves.last_mut().map_or(&mut whole.comments, |last| &mut last.comments);
        before.extend_from_slice(&node.intro);
        whole.moves.push(played);
        (choices, position) = (&children[*chosen], ply.after);
    }
    Ok(whole)
}
