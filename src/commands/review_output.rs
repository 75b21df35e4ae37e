//! Where `torre review` writes: its files, and standard output.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use parking_lot::Mutex;
use signal_hook::consts::SIGINT;
use torre_analysis::{PUZZLE_MARK, is_graph, is_trend, signs_of_review};
use torre_game::Record;
use torre_game::output::{Cause, Output, OutputError};
use torre_games::{GameFile, Listed, Setup};

use crate::args::usage;

/// How long Ctrl-C waits for a write to end. One to a pipe may never do so.
const LONGEST_WRITE: Duration = Duration::from_secs(2);

/// What a file that a review writes holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Games,
    Graph,
    Trend,
    PuzzleLines,
    PuzzleGames,
    Suite,
}

impl Kind {
    pub(super) fn flag(self) -> &'static str {
        match self {
            Self::Games => "--pgn",
            Self::Graph => "--svg",
            Self::Trend => "--trend",
            Self::PuzzleLines | Self::PuzzleGames => "--practice",
            Self::Suite => "--suite",
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Games => "a review as Torre wrote it",
            Self::Graph => "a graph of a review",
            Self::Trend => "a plot of a player's trend",
            Self::PuzzleLines | Self::PuzzleGames | Self::Suite => {
                "positions as a review wrote them"
            }
        }
    }

    /// Whether the file at `path`, which begins with `start`, is an earlier output of this kind.
    fn holds<G: Listed>(self, path: &Path, start: &[u8], setup: &Setup) -> bool {
        let is_puzzle =
            |game: &Record<G>| (game.tags.get("Annotator")? == PUZZLE_MARK).then_some(1);
        let is_marked = |line: io::Result<String>| {
            line.is_ok_and(|it| it.ends_with(&format!("c0 \"{PUZZLE_MARK}\";")))
        };
        match self {
            Self::Games => holds_only(path, setup, signs_of_review::<G>) == Some(true),
            Self::Graph => is_graph(start),
            Self::Trend => is_trend(start),
            Self::PuzzleGames => holds_only(path, setup, is_puzzle) == Some(true),
            Self::PuzzleLines | Self::Suite => {
                File::open(path).is_ok_and(|file| BufReader::new(file).lines().all(is_marked))
            }
        }
    }
}

/// The outputs of one review. A path of `-` is standard output.
pub(super) struct Outputs {
    files: Vec<(Kind, PathBuf)>,
    inputs: Vec<PathBuf>,
    /// Shared with the handler of Ctrl-C, which gives them up. Standard output has none.
    claims: Arc<Mutex<BTreeMap<Kind, Output>>>,
}

impl Outputs {
    /// Claims the files that the user named, so that a refusal comes before any work.
    pub(super) fn claim<G: Listed>(
        files: Vec<(Kind, PathBuf)>,
        inputs: Vec<PathBuf>,
        setup: &Setup,
    ) -> Result<Self> {
        let outputs = Self { files, inputs, claims: Arc::default() };
        let refusal = |error: OutputError| match error.cause {
            Cause::Input => usage(error),
            _ => error.into(),
        };
        if outputs.has_files() {
            outputs.give_up_when_interrupted();
        }
        for (kind, path) in outputs.files.iter().filter(|(_, path)| path != "-") {
            let is_earlier = |start: &[u8]| kind.holds::<G>(path, start, setup);
            let claim = Output::claim(path, &outputs.inputs(), kind.name(), is_earlier);
            outputs.claims.lock().insert(*kind, claim.map_err(refusal)?);
        }
        Ok(outputs)
    }

    /// Whether an output of this kind was asked for.
    pub(super) fn has(&self, kind: Kind) -> bool {
        self.files.iter().any(|(it, _)| *it == kind)
    }

    pub(super) fn takes_stdout(&self) -> bool {
        self.files.iter().any(|(_, path)| path == "-")
    }

    fn has_files(&self) -> bool {
        self.files.iter().any(|(_, path)| path != "-")
    }

    /// Adds to a file that [`Outputs::finish`] publishes.
    pub(super) fn add(&self, kind: Kind, text: &str) -> Result<()> {
        if let Some(file) = self.claims.lock().get_mut(&kind) {
            return Ok(file.write_all(text.as_bytes()).map_err(|error| file.error(error))?);
        }
        self.print(text)
    }

    /// Publishes the graph of the game with this number.
    pub(super) fn add_graph(&self, number: u64, svg: &str) -> Result<()> {
        if let Some(named) = self.claims.lock().get_mut(&Kind::Graph) {
            if number == 1 || named.is_stream() {
                return Ok(named.replace(svg.as_bytes())?);
            }
            // The user did not give this name, so only a graph that got it the same way may go.
            let mark = format!("\n<!-- game {number} of a review -->\n");
            let is_earlier = |start: &[u8]| String::from_utf8_lossy(start).contains(&mark);
            let kind = format!("the graph of game {number} of an earlier review");
            let path = numbered(named.path(), number);
            let mut file = Output::claim(&path, &self.inputs(), &kind, is_earlier)?;
            return Ok(
                file.replace(svg.replacen("\n<text", &format!("{mark}<text"), 1).as_bytes())?
            );
        }
        self.print(svg)
    }

    /// A reader that has seen enough, as with `| head`, ends the review only if no file waits for it.
    pub(super) fn print(&self, text: &str) -> Result<()> {
        match io::stdout().write_all(text.as_bytes()) {
            Err(error) if self.has_files() && error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            printed => printed.context("cannot write standard output"),
        }
    }

    pub(super) fn finish(&self) -> Result<()> {
        let mut claims = self.claims.lock();
        let mut drafts = claims.iter_mut().filter(|(kind, _)| **kind != Kind::Graph);
        Ok(drafts.try_for_each(|(_, file)| file.publish())?)
    }

    fn inputs(&self) -> Vec<&Path> {
        self.inputs.iter().map(PathBuf::as_path).collect()
    }

    /// Ctrl-C still ends the program at once, but leaves no draft or lock behind.
    fn give_up_when_interrupted(&self) {
        let claims = Arc::downgrade(&self.claims);
        // This fails where a signal is ignored, as under `nohup`, and that must stay so.
        let _ = ctrlc::try_set_handler(move || {
            let (claims, (done, wait)) = (claims.upgrade(), mpsc::channel());
            thread::spawn(move || {
                if let Some(mut claims) = claims.as_deref().map(Mutex::lock) {
                    claims.clear();
                    // The review must not go on without its files.
                    std::mem::forget(claims);
                }
                done.send(())
            });
            let _ = wait.recv_timeout(LONGEST_WRITE);
            let _ = signal_hook::low_level::emulate_default_handler(SIGINT);
        });
    }
}

/// Whether the file is Torre's writing to the byte, of games that all have `signs_of` it. Its start
/// does not tell: other programs write scores too, and people add their own games and notes.
fn holds_only<G: Listed>(
    path: &Path,
    setup: &Setup,
    signs_of: impl Fn(&Record<G>) -> Option<usize>,
) -> Option<bool> {
    let open = || File::open(path).ok().map(BufReader::new);
    // A review names its variant, and only the pieces cannot be told from it.
    let mut defaults = Setup::new(G::GAME);
    defaults.pieces.clone_from(&setup.pieces);
    let games = GameFile::new(open()?, defaults).ok()?.records::<G>().ok()?;
    let (mut bytes, mut signs) = (open()?, 0);
    for game in games {
        let game = game.ok()?;
        signs += signs_of(&game)?;
        let written = G::write_record(&game).into_bytes();
        let mut found = vec![0; written.len()];
        bytes.read_exact(&mut found).ok().filter(|()| found == written)?;
    }
    Some(signs > 0 && bytes.bytes().next().is_none())
}

/// `graph-2.svg` for game 2 of `graph.svg`.
fn numbered(path: &Path, game: u64) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{game}"));
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}
