//! Random records, carried through each format and back.

use std::time::Duration;

use proptest::prelude::*;
use torre_chess::{Letters, Role};
use torre_game::{
    Game, GameEnd, GameResult, Notation, Ply, Record, Score, Search, Side, Termination, Variation,
    mix_seed,
};
use torre_games::{
    Facts, GameFile, GameName, Listed, MatchLine, MoveRecord, Setup, Study, for_game, positions,
};
use torre_messages::Language;

const CAMEL: &str =
    "[[essence]]\nname = 'Camel'\nletter = 'K'\nknight = [{ offset = [1, 3], mirror = 'all' }]";
/// Words that could be taken for the syntax of some format.
const WORDS: [&str; 14] = [
    "Zoé",
    "1-0",
    "(",
    ")",
    "\"a\"",
    "\\",
    ";",
    "$3",
    "%",
    "a:b",
    "start:",
    "<b>",
    "towers game",
    "[Event",
];
const ENDS: [Termination; 5] = [
    Termination::Resignation,
    Termination::Time,
    Termination::Silence,
    Termination::Crash,
    Termination::LengthCap,
];

/// Every choice follows from one seed, which is all that a failure needs to name.
struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = mix_seed(self.0, 0);
        (self.0 % bound as u64) as usize
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    fn text(&mut self) -> String {
        format!("{} {}", self.pick(&WORDS), self.pick(&WORDS))
    }

    /// Mostly nothing, and otherwise one or two of what `make` makes.
    fn few<T>(&mut self, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.below(8).saturating_sub(5)).map(|_| make(self)).collect()
    }

    fn setup(&mut self) -> Setup {
        let mut setup = Setup::new(self.pick(GameName::ALL));
        if setup.game == GameName::Chess {
            setup.rules = Some(self.pick(&["Standard", "Simple", "Malakh", "Plain"]).into());
            setup.armies = Some(self.pick(&["CCCC/CCCC", "RRRR/BBBB", "BKRC/CRCB"]).into());
            (setup.chess960, setup.pieces) = (self.below(3) == 0, Some(CAMEL.into()));
        }
        setup
    }

    fn search(&mut self) -> Search {
        let number = self.below(2000) as i32 - 1000;
        let score = self.pick(&[Score::Centi(number), Score::Mate(number)]);
        Search {
            score,
            depth: 1 + self.below(99) as u32,
            time: Some(Duration::from_millis(125 * self.below(99) as u64)),
        }
    }

    /// A line of legal moves. As in any file, a variation's first move has none of its own.
    fn line<G: Listed>(&mut self, mut position: G, depth: usize) -> Variation<G::Move> {
        let mut line = Variation { comments: self.few(Self::text), moves: Vec::new() };
        for index in 0..=self.below(40 >> (2 * depth)) {
            if position.outcome(&[]).is_some() {
                break;
            }
            let passes = self.below(30) == 0 && position.after_pass().is_some();
            let mut ply = Ply::new((!passes).then(|| self.pick(&position.legal_moves())));
            (ply.nags, ply.comments) = (self.few(|it| it.below(256) as u8), self.few(Self::text));
            self.few(Self::search).into_iter().for_each(|search| ply.add_search(search));
            self.few(Self::search).into_iter().for_each(|search| ply.add_eval(search.score));
            if depth < 2 && (depth == 0 || index > 0) {
                ply.variations = self.few(|it| it.line(position.clone(), depth + 1));
            }
            position = ply.after(&position);
            line.moves.push(ply);
        }
        line
    }

    fn start<G: Listed>(&mut self, setup: &Setup) -> G {
        let mut start = G::usual_start(setup).unwrap().fresh(self.0);
        for _ in 0..self.pick(&[0, 5]) {
            if start.outcome(&[]).is_none() {
                start.play(self.pick(&start.legal_moves()));
            }
        }
        start
    }

    fn end(&mut self) -> GameEnd {
        GameEnd {
            winner: self.pick(&[None, Some(Side::First), Some(Side::Second)]),
            termination: self.pick(&ENDS),
        }
    }

    fn record<G: Listed>(&mut self, setup: &Setup) -> Record<G> {
        let mut record = Record::new(self.start::<G>(setup));
        record.main_line = self.line(record.start.clone(), 0);
        for name in G::PLAYER_TAGS.into_iter().chain(self.few(|it| it.pick(&["Event", "Own"]))) {
            record.tags.set(name, self.text());
        }
        self.few(Self::end).into_iter().for_each(|end| record.finish(end));
        record
    }
}

/// The games of `text`, read by someone who knows nothing of it but the piece file.
fn read<G: Listed>(text: &str) -> Vec<Record<G>> {
    let mut defaults = Setup::default();
    defaults.pieces = Some(CAMEL.into());
    let file = GameFile::new(text.as_bytes(), defaults).unwrap();
    assert_eq!(file.game(), G::GAME, "{text}");
    let games = file.records().unwrap();
    games.map(|game| game.unwrap_or_else(|error| panic!("{error} in {text}"))).collect()
}

/// A format may add tags, and may break a comment's lines.
fn assert_whole<G: Listed + PartialEq>(again: &Record<G>, record: &Record<G>) {
    let flowing = |it: &Record<G>| format!("{:?}", it.main_line).replace("\\n", " ");
    assert_eq!((&again.start, flowing(again)), (&record.start, flowing(record)));
    assert_eq!((again.result, again.end()), (record.result, record.end()));
    for (name, value) in record.tags.iter() {
        assert_eq!(again.tags.get(name), Some(value));
    }
}

fn through_its_file_and_json<G: Listed + PartialEq>(record: &Record<G>) {
    let [written, exported] =
        &read::<G>(&(G::write_record(record) + &G::export(record.clone())))[..]
    else {
        panic!("two games were written")
    };
    assert_whole(written, record);
    assert_whole(exported, record);
    let json = serde_json::to_string(&Study::new(record)).unwrap();
    assert_whole(&serde_json::from_str::<Study>(&json).unwrap().record().unwrap(), record);
}

fn through_a_match_line<G: Listed + PartialEq>(dice: &mut Dice, setup: &Setup) {
    let (game, end) = (dice.record::<G>(setup).history(), dice.end());
    let texts = game.start().line_text(game.moves());
    let (opening, played) = texts.split_at(texts.len() / 4);
    let searches: Vec<_> = played.iter().map(|_| dice.search()).collect();
    let facts = [
        ("rules", setup.rules.clone()),
        ("armies", setup.armies.clone()),
        ("chess960", setup.chess960.then(|| "true".into())),
    ];
    let moves =
        played.iter().zip(&searches).map(|(text, &Search { score, depth, time })| MoveRecord {
            text: text.clone(),
            score: Some(score),
            depth,
            ms: time.unwrap().as_millis() as f64,
        });
    let line = MatchLine {
        version: MatchLine::VERSION,
        game: 7,
        players: [1, 0],
        names: [dice.text(), dice.text()],
        result: GameResult::won_by(end.winner),
        termination: end.termination,
        forfeit: None,
        setting: facts
            .into_iter()
            .filter_map(|(name, value)| Some((name.into(), value?)))
            .collect::<Facts>(),
        start: game.start().to_string(),
        opening: opening.to_vec(),
        moves: moves.collect(),
        slowest_ms: [0.0; 2],
        nodes: Default::default(),
    };
    let record = read::<G>(&serde_json::to_string(&line).unwrap()).remove(0);
    let history = record.history();
    assert_eq!(
        (history.start(), history.moves(), record.end()),
        (game.start(), game.moves(), Some(end))
    );
    assert_eq!(record.main_line.moves.iter().filter_map(Ply::search).collect::<Vec<_>>(), searches);
    assert_eq!(G::PLAYER_TAGS.map(|tag| record.tags.get(tag).unwrap()), line.names);
    through_its_file_and_json(&record);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_record_comes_back_whole_from_every_format(seed: u64) {
        let mut dice = Dice(seed);
        let setup = dice.setup();
        for_game!(setup.game, G => {
            through_its_file_and_json(&dice.record::<G>(&setup));
            through_a_match_line::<G>(&mut dice, &setup);
        });
    }

    #[test]
    fn every_move_reads_back_as_each_language_writes_it(seed: u64) {
        let mut dice = Dice(seed);
        let setup = dice.setup();
        for_game!(setup.game, G => {
            let game = dice.record::<G>(&setup).history(); let position = game.current();
            for (mv, language) in position.legal_moves().into_iter().flat_map(|mv| Language::all().map(move |it| (mv, it))) {
                for text in [position.write_move(mv, language.letters()), position.move_text(mv)] {
                    assert_eq!(position.read_move(&text, language.letters()), Ok(mv), "{position:?}");
                }
            }
        });
    }
}

#[test]
fn every_language_has_letters_that_chess_knows() {
    for letters in Language::all().map(Language::letters) {
        assert_eq!(
            String::from_iter(Role::ALL.map(|it| Letters::spelled(letters).of(it))),
            letters
        );
    }
}

#[test]
fn a_bad_towers_game_is_named_and_costs_only_itself() {
    let deep = "c3\n(\n".repeat(257);
    for (version, body, cause) in [
        (3, "c3", "line 3: 'towers game, version 3' is in a version other than 1 and 2"),
        (1, "c3\nc3", "line 5: 'c3' is not a legal move in"),
        (1, "hello", "line 4: 'hello' is not a move"),
        (1, "start: 000", "line 4: 'start' is no position"),
        (1, "result: 2-0", "'2-0' is not a result"),
        (1, "team 3: Ana", "'team 3' is no line of the heading"),
        (2, "c3 $256", "outside $0 to $255"),
        (2, "c3\n(\nb2", "'(' is never closed"),
        (2, "c3\n)", "')' is not a move"),
        (2, &deep, "deeper than 256"),
    ] {
        let good = "towers game, version 1\nc3";
        let text = format!("{good}\ntowers game, version {version}\n{body}\n\n{good}");
        let file = GameFile::new(text.as_bytes(), Setup::default()).unwrap();
        let games: Vec<_> = file.records::<positions::Towers>().unwrap().collect();
        let [Ok(_), Err(error), Ok(_)] = &games[..] else { panic!("{body}: {games:?}") };
        assert!(
            error.to_string().starts_with("game 2, ") && error.to_string().contains(cause),
            "{error}"
        );
    }
}

#[test]
fn a_piece_named_by_its_rank_is_not_taken_for_a_square() {
    let (position, _) =
        positions::Chess::default().read_position("7k/8/8/6N1/8/8/8/K1R3N1 w").unwrap();
    let read = |text| position.move_text(position.read_move(text, "PCBTDR").unwrap());
    assert_eq!(["C1f3", "c1c3", "C1c3"].map(read), ["g1f3", "c1c3", "c1c3"]);
}
