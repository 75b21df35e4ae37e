//! Taking up a game from a file.

use std::io::{BufReader, ErrorKind};
use std::path::{Path, PathBuf};

use torre_analysis::Reviewable;
use torre_game::{ReadError, Record, Side, input};
use torre_games::{GameFile, Setup, explain_unreadable};
use torre_messages::{Message, message};

use super::game::Sitting;
use super::saving::{Saver, explained, typed_path};
use super::session::Session;
use crate::output::one_line;

/// The file and the game's number in `FILE [N]`. A file's own name may end in a number.
pub(super) fn file_and_number(typed: &str) -> (PathBuf, Option<usize>) {
    let numbered = typed.rsplit_once(' ').filter(|_| !typed_path(typed).exists());
    match numbered.map(|(path, number)| (path.trim_end(), number.parse())) {
        Some((path, Ok(number))) => (typed_path(path), Some(number)),
        _ => (typed_path(typed), None),
    }
}

impl<G: Reviewable> Session<'_, G> {
    /// Puts the game with this `number` in `path`, or else the last, in place of the one in hand.
    pub(super) fn load(
        &mut self,
        path: &Path,
        number: Option<usize>,
        keeps_opponent: bool,
    ) -> Result<(), Message> {
        let name = one_line(path.display());
        let (record, count) =
            self.read(path, number).map_err(|cause| message!(cannot_load, name = &name, cause))?;
        self.tell(&message!(loaded, name, number = number.unwrap_or(count), count));
        let tag = |side: Side| G::PLAYER_TAGS[side.index()];
        let is_program = |&side: &Side| {
            let kind = record.tags.get(&format!("{}Type", tag(side)));
            let name = record.tags.get(tag(side)).unwrap_or_default();
            kind.map_or(name.split(' ').next() == Some("Torre"), |kind| kind == "program")
        };
        let programs: Vec<_> = Side::ALL.into_iter().filter(is_program).collect();
        let game = Sitting::loaded(record);
        let person = if let [program] = programs[..] { !program } else { game.turn() };
        if !keeps_opponent && !self.thinker.has_guest() {
            let options = self.thinker.options().with_tags(&game.record.tags, tag(!person));
            let taken = options.and_then(|it| it.map_or(Ok(()), |it| self.thinker.replace(it)));
            if taken.is_err() {
                self.tell(&message!(opponent_not_restored));
            }
        }
        let saver = Saver::going_on(path, &game.record);
        self.start(game, person);
        (self.saver, self.answers) = (saver, true);
        Ok(())
    }

    /// The game that is asked for, and how many the file has.
    fn read(&self, path: &Path, number: Option<usize>) -> Result<(Record<G>, usize), Message> {
        let failure = |error: std::io::Error| match error.kind() {
            ErrorKind::NotFound => message!(no_such_file),
            ErrorKind::InvalidData => message!(file_damaged, cause = one_line(error)),
            _ => explained(&error.into()),
        };
        // A pipe would wait for ever, and standard input is the keyboard.
        if !path.metadata().map_err(failure)?.is_file() {
            return Err(message!(not_a_file));
        }
        let source = input::open(&Path::new(".").join(path)).map_err(failure)?;
        let mut setup = Setup::new(G::GAME);
        setup.pieces = self.position().variant_setup().pieces;
        let mut file = GameFile::new(BufReader::new(source), setup).map_err(failure)?;
        if file.game() != G::GAME {
            return Err(message!(file_of_other_game, game = file.game().name()));
        }
        file.language = self.language();
        let not_games = || message!(file_without_games, kind = G::file_kind());
        let (mut wanted, mut count) = (None, 0);
        for record in file.records::<G>().map_err(|_| not_games())? {
            count += 1;
            match record {
                Err(ReadError::Io(error)) => return Err(failure(error)),
                _ if number.is_none_or(|number| number == count) => wanted = Some(record),
                _ => {}
            }
        }
        match wanted {
            Some(Ok(record)) => Ok((record, count)),
            Some(Err(error)) => Err(explain_unreadable(&error)),
            None if count > 0 => Err(message!(no_game_of_number, count)),
            None => Err(not_games()),
        }
    }
}
