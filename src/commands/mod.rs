//! One file for each subcommand.

mod analyse;
mod analyse_bot;
pub(crate) mod bare;
mod bench;
mod bot;
mod completions;
mod conditions;
pub(crate) mod genfens;
mod match_progress;
mod matches;
mod merge;
mod meter;
mod openings;
mod parameters;
mod perft;
mod pieces;
mod play;
mod review;
mod review_cache;
mod review_input;
mod review_output;
mod review_player;
mod review_session;
#[cfg(feature = "web")]
mod serve;
mod spsa;
mod stats;
mod train;
mod train_fit;
mod train_generate;
mod train_import;
mod train_learn;
mod train_rated;
mod train_shape;
mod train_tune;
mod uci;
mod xboard;

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;
use torre_games::for_game;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Play in the terminal
    Play(play::Args),
    /// Speak UCI
    Uci(uci::Args),
    /// Speak the xboard protocol
    Xboard,
    /// Count move sequences
    Perft(perft::Args),
    /// Run a fixed search, whose node count is the signature of this version
    Bench(bench::Args),
    /// Measure the speed of each part of the engine
    Stats(stats::Args),
    /// Show the best lines of a position, or score a test suite
    Analyse(analyse::Args),
    /// Judge every move of every game in a file
    Review(review::Args),
    /// Play matches and tournaments, and say which player is stronger
    Match(Box<matches::Args>),
    /// Tune a player's numeric options by games
    Spsa(Box<spsa::Args>),
    /// Show how pieces move, and measure what they are worth and whether armies are fair
    Pieces(Box<pieces::Args>),
    /// Join the shards of a match or a data run
    Merge(merge::Args),
    /// Make training data, train networks and tune evaluations
    Train(train::Args),
    /// Play Towers over HTTP, as a tournament bot
    Bot(bot::Args),
    /// Play, analyse and watch matches in a browser
    #[cfg(feature = "web")]
    Serve(serve::Args),
    /// List the search's parameters for an SPSA tune: name, int, value, min, max, c_end, r_end
    #[expect(clippy::doc_markdown, reason = "this is help text")]
    Parameters,
    /// Print a script that completes Torre's commands in a shell
    Completions(completions::Args),
}

impl Command {
    pub(crate) fn run(self) -> Result<()> {
        match self {
            Self::Play(args) => play::run(&args),
            Self::Uci(args) => uci::run(&args),
            Self::Xboard => xboard::run(),
            Self::Perft(args) => for_game!(args.game.game, G => args.run(&args.game.start::<G>()?)),
            Self::Bench(args) => for_game!(args.game.game, G => args.run(args.game.start::<G>()?)),
            Self::Stats(args) => for_game!(args.game.game, G => args.run(args.game.start::<G>()?)),
            Self::Analyse(args) => analyse::run(&args),
            Self::Review(args) => review::run(&args),
            Self::Match(args) => matches::run(&args),
            Self::Spsa(args) => spsa::run(&args),
            Self::Pieces(args) => pieces::run(&args),
            Self::Merge(args) => merge::run(&args),
            Self::Train(args) => train::run(&args),
            Self::Bot(args) => bot::run(&args),
            #[cfg(feature = "web")]
            Self::Serve(args) => serve::run(args),
            Self::Parameters => parameters::run(),
            Self::Completions(args) => completions::run(&args),
        }
    }
}

fn per_second(count: u64, elapsed: Duration) -> u64 {
    (count as f64 / elapsed.as_secs_f64().max(1e-6)) as u64
}

/// The last line of `perft` and `bench`, which other programs read.
fn print_speed(nodes: u64, elapsed: Duration) -> io::Result<()> {
    writeln!(io::stdout(), "{nodes} nodes {} nps", per_second(nodes, elapsed))
}
