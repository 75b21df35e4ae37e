//! `torre serve`: the web app.

use std::io::{Write, stderr, stdout};
use std::path::PathBuf;

use anyhow::{Context, Result};
use torre_server::{App, AppSettings, Shutdown};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The port to listen on, on this machine only; 0 takes any free one
    #[arg(long, default_value_t = 8080)]
    port: u16,
    /// Open the app in the browser
    #[arg(long)]
    open: bool,
    /// Where the library of games is kept [default: `torre` in the user's data directory]
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// Show the match folders in this directory
    #[arg(long, value_name = "DIR")]
    matches: Option<PathBuf>,
    /// A TOML file of further essences
    #[arg(long, value_name = "FILE")]
    pieces: Option<PathBuf>,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let data_dir = args.data_dir.or_else(|| Some(dirs::data_dir()?.join("torre")));
    let data_dir = data_dir.context("this user has no data directory; name one with --data-dir")?;
    let mut settings = AppSettings::new(data_dir);
    (settings.matches, settings.pieces) = (args.matches, args.pieces);
    let app = App::bind(args.port, settings)?;

    let shutdown = Shutdown::default();
    let signal = shutdown.clone();
    ctrlc::set_handler(move || signal.request()).context("cannot listen for SIGTERM and Ctrl-C")?;
    let address = format!("http://{}/", app.address());
    // An app whose terminal is closed can still serve.
    let _ = writeln!(stdout(), "{address}");
    let _ = match App::missing_pages() {
        Some(advice) => writeln!(stderr(), "warning: {advice}"),
        None => writeln!(stderr(), "Open that address in a browser. Ctrl-C stops the server."),
    };
    if args.open
        && let Err(error) = open::that_detached(&address)
    {
        let _ = writeln!(stderr(), "warning: cannot open a browser: {error}");
    }
    Ok(app.serve(&shutdown)?)
}
