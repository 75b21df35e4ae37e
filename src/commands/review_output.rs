//! Where `torre review` writes: its files, and standard output.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use parking_lot::Mutex;
use signal_hook::consts::SIGINT;
use torre_analysis::{is_graph, signs_of_review};
use torre_game::output::{Cause, Output, OutputError};
use torre_games::{GameFile, Listed, Setup};

use crate::args::usage;

const GRAPH: &str = "a graph of a review";
/// How long Ctrl-C waits for a write to end. One to a pipe may never do so.
const LONGEST_WRITE: Duration = Duration::from_secs(2);

/// The outputs of one review. A path of `-` is standard output.
pub(super) struct Outputs {
    inputs: Vec<PathBuf>,
    has_files: bool,
    /// Shared with the handler of Ctrl-C, which gives them up.
    claims: Arc<Mutex<Claims>>,
}

/// Each is none for standard output, and if it was not asked for.
#[derive(Default)]
struct Claims {
    pgn: Option<Output>,
    svg: Option<Output>,
}

impl Outputs {
    /// Claims the files that the user named, so that a refusal comes before any work.
    pub(super) fn claim<G: Listed>(
        pgn: Option<&Path>,
        svg: Option<&Path>,
        inputs: Vec<PathBuf>,
        setup: &Setup,
    ) -> Result<Self> {
        let [pgn, svg] = [pgn, svg].map(|path| path.filter(|path| *path != "-"));
        let has_files = pgn.or(svg).is_some();
        let outputs = Self { inputs, has_files, claims: Arc::default() };
        let refusal = |error: OutputError| match error.cause {
            Cause::Input => usage(error),
            _ => error.into(),
        };
        if has_files {
            outputs.give_up_when_interrupted();
        }
        if let Some(path) = pgn {
            let is_review = |_: &[u8]| holds_review::<G>(path, setup) == Some(true);
            let claim =
                Output::claim(path, &outputs.inputs(), "a review as Torre wrote it", is_review);
            outputs.claims.lock().pgn = Some(claim.map_err(refusal)?);
        }
        if let Some(path) = svg {
            let claim = Output::claim(path, &outputs.inputs(), GRAPH, is_graph);
            outputs.claims.lock().svg = Some(claim.map_err(refusal)?);
        }
        Ok(outputs)
    }

    /// Adds a game to the annotated file, which [`Outputs::finish`] publishes.
    pub(super) fn add_game(&self, text: &str) -> Result<()> {
        if let Some(file) = &mut self.claims.lock().pgn {
            return Ok(file.write_all(text.as_bytes()).map_err(|error| file.error(error))?);
        }
        self.print(text)
    }

    /// Publishes the graph of the game with this number.
    pub(super) fn add_graph(&self, number: u64, svg: &str) -> Result<()> {
        if let Some(named) = &mut self.claims.lock().svg {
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
            Err(error) if self.has_files && error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            printed => printed.context("cannot write standard output"),
        }
    }

    pub(super) fn finish(&self) -> Result<()> {
        Ok(self.claims.lock().pgn.as_mut().map_or(Ok(()), Output::publish)?)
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
                    *claims = Claims::default();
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

/// Whether the file is a review to the byte. Its start does not tell: other programs write scores
/// too, and people add their own games and notes to a review.
fn holds_review<G: Listed>(path: &Path, setup: &Setup) -> Option<bool> {
    let open = || File::open(path).ok().map(BufReader::new);
    // A review names its variant, and only the pieces cannot be told from it.
    let mut defaults = Setup::new(G::GAME);
    defaults.pieces.clone_from(&setup.pieces);
    let games = GameFile::new(open()?, defaults).ok()?.records::<G>().ok()?;
    let (mut bytes, mut signs) = (open()?, 0);
    for game in games {
        let game = game.ok()?;
        signs += signs_of_review(&game)?;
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
