//! Outside chess engines, over UCI.

mod info;
mod options;
mod session;
mod variant;

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use torre_chess::{Move, Position, Variant};
use torre_game::text::quoted;
use torre_game::{
    Choice, Exchange, Game, GameClock, Player, PlayerError, Report, Request, Side, TimeControl,
};

use crate::{PlayerSpec, RemoteError, Timeouts, conceal, runaway_nodes};
pub use options::Spin;
use session::Session;
pub use session::command_line;

/// The longest wait for a move that has no time limit.
const REPLY_LIMIT: Duration = Duration::from_secs(30);
/// How often a waiting client looks for a stop signal.
const GLANCE: Duration = Duration::from_millis(50);
/// The longest wait for a move after `stop`.
const STOP_LIMIT: Duration = Duration::from_secs(1);

/// An outside UCI engine as a [`Player`]. Its [`Choice`] carries its scores and lines.
///
/// Unless its player string says otherwise, it gets one thread, no book and no pondering. After
/// any fault its process is killed, and the next request starts another.
pub struct UciEngine {
    spec: PlayerSpec,
    timeouts: Timeouts,
    piece_file: Option<PathBuf>,
    name: String,
    session: Option<Session>,
    /// The variant that the running process was last told.
    variant: Option<Variant>,
    last_exchange: Option<Exchange>,
}

impl UciEngine {
    /// Starts the engine of `spec`, which is `uci:COMMAND` with any options, and sets those.
    /// `piece_file` is the file that defines the essences it will meet, if any are not built in.
    ///
    /// # Errors
    /// If the program does not start, does not speak UCI or does not take the options.
    pub fn start(
        spec: &PlayerSpec,
        timeouts: Timeouts,
        piece_file: Option<&Path>,
    ) -> Result<Self, RemoteError> {
        let session = Session::start(spec, timeouts, piece_file)?;
        Ok(Self {
            spec: spec.clone(),
            timeouts,
            piece_file: piece_file.map(Path::to_owned),
            name: session.name.clone().unwrap_or_else(|| conceal(spec.kind())),
            session: Some(session),
            variant: None,
            last_exchange: None,
        })
    }

    /// The name that the engine gave, or else its command.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The options of the running engine that take a whole number.
    pub fn spins(&self) -> Vec<Spin> {
        self.session.iter().flat_map(|session| session.options.spins()).collect()
    }

    /// Tells the engine the rules and armies now, which [`Player::choose`] would do on the clock.
    ///
    /// # Errors
    /// If the engine has no options for them, or misbehaves.
    pub fn set_variant(&mut self, variant: &Variant) -> Result<(), RemoteError> {
        if self.variant.as_ref() == Some(variant) {
            return Ok(());
        }
        let spec = self.spec.clone();
        let told = self.converse(|session| variant::tell(session, &spec, variant));
        told.map_err(|fault| spec.misbehaved(fault))??;
        self.variant = Some(variant.clone());
        Ok(())
    }

    /// Runs `talk` with a live process, and kills that if it fails.
    fn converse<T>(
        &mut self,
        talk: impl FnOnce(&mut Session) -> Result<T, PlayerError>,
    ) -> Result<T, PlayerError> {
        let restart = || Session::start(&self.spec, self.timeouts, self.piece_file.as_deref());
        let mut session = self.session.take().map_or_else(restart, Ok).map_err(as_fault)?;
        let answer = talk(&mut session);
        if answer.is_ok() {
            self.session = Some(session);
        } else {
            self.last_exchange = Some(session.exchange.clone());
            self.variant = None;
            session.kill();
        }
        answer
    }
}

fn as_fault(error: RemoteError) -> PlayerError {
    match error {
        RemoteError::Misbehaved { fault, .. } => fault,
        other => PlayerError::Crashed(other.to_string()),
    }
}

impl Player<Position> for UciEngine {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        let has_own_seed = self.spec.sets("Seed");
        self.converse(|session| {
            if let Some(seed) = session.options.in_range("Seed", seed).filter(|_| !has_own_seed) {
                session.set("Seed", &seed.to_string());
            }
            session.queue("ucinewgame");
            session.synchronise().map(drop)
        })
    }

    fn choose(
        &mut self,
        request: Request<'_, Position>,
        observe: &mut dyn FnMut(&Report<Move>),
    ) -> Result<Choice<Move>, PlayerError> {
        request.candidates()?;
        self.set_variant(request.history.start().variant()).map_err(as_fault)?;
        let clock = request.limits.clock;
        let clock = clock.map(|it| GameClock::resumed(TimeControl::default(), it.remaining, 0));
        let limits =
            [self.timeouts.allowance(clock, request.limits.movetime), self.timeouts.reply_limit];
        let limit = limits.into_iter().flatten().min().unwrap_or(REPLY_LIMIT);
        self.converse(|session| search(session, &request, limit, observe))
    }

    fn prepare(&mut self, start: &Position) -> Result<(), PlayerError> {
        self.set_variant(start.variant()).map_err(as_fault)
    }

    fn last_exchange(&self) -> Option<Exchange> {
        let live = self.session.as_ref().map(|session| &session.exchange);
        live.or(self.last_exchange.as_ref()).cloned()
    }
}

fn search(
    session: &mut Session,
    request: &Request<'_, Position>,
    limit: Duration,
    observe: &mut dyn FnMut(&Report<Move>),
) -> Result<Choice<Move>, PlayerError> {
    let position = request.history.current();
    let mut deadline = request.started + limit;
    session.ask_for_lines(request.lines);
    session.queue(&position_command(request));
    session.queue(&go_command(request));
    session.send(deadline)?;

    let too_many = request.limits.nodes.map(runaway_nodes);
    let mut report = Report::default();
    let mut is_stopped = false;
    loop {
        if !is_stopped
            && (request.signals.is_stopped() || too_many.is_some_and(|most| report.nodes > most))
        {
            is_stopped = true;
            if request.signals.is_stopped() {
                deadline = deadline.min(Instant::now() + STOP_LIMIT);
            }
            session.interject("stop\n", deadline)?;
        }
        let Some(line) = session.receive(deadline.min(Instant::now() + GLANCE))? else {
            if Instant::now() < deadline {
                continue;
            }
            let waited = request.started.elapsed().as_secs_f64();
            return Err(PlayerError::Silent(format!("no bestmove after {waited:.1} s")));
        };
        report.elapsed = request.started.elapsed();
        let mut words = line.split_ascii_whitespace();
        match words.next() {
            Some("bestmove") => return choice(position, words.next().unwrap_or_default(), report),
            Some("info") if info::read(words, position, &mut report) => observe(&report),
            _ => {}
        }
    }
}

fn choice(
    position: &Position,
    text: &str,
    mut report: Report<Move>,
) -> Result<Choice<Move>, PlayerError> {
    let best = position.parse_move(text).map_err(|_| {
        PlayerError::Illegal(format!("{} is not a legal move in {position}", quoted(text)))
    })?;
    // Some engines print no line, or change their mind without printing another.
    if report.lines.iter().all(|line| line.moves.first() != Some(&best))
        && let Some(first) = report.lines.first_mut()
    {
        first.moves = vec![best];
    }
    Ok(Choice::new(best, report))
}

fn position_command(request: &Request<'_, Position>) -> String {
    let (history, start) = (request.history, request.history.start());
    let mut command = if *start == Position::default() {
        "position startpos".to_owned()
    } else {
        format!("position fen {start}")
    };
    if !history.moves().is_empty() {
        command += " moves";
    }
    for (position, &mv) in history.earlier().iter().zip(history.moves()) {
        command.extend([" ", &position.move_text(mv)]);
    }
    command
}

fn go_command(request: &Request<'_, Position>) -> String {
    let (limits, position) = (request.limits, request.history.current());
    let mut command = "go".to_owned();
    let mut add = |name: &str, value: Option<u128>| {
        let _ = value.map(|value| write!(command, " {name} {value}"));
    };
    if let Some(own) = limits.clock {
        // Engines expect both clocks, even when the opponent plays without one.
        let other = limits.opponent_clock.unwrap_or(own);
        let is_white = position.side_to_move() == Side::First;
        let (white, black) = if is_white { (own, other) } else { (other, own) };
        // Some engines take a clock of zero to mean that there is no clock.
        add("wtime", Some(white.remaining.as_millis().max(1)));
        add("btime", Some(black.remaining.as_millis().max(1)));
        add("winc", Some(white.increment.as_millis()));
        add("binc", Some(black.increment.as_millis()));
        add("movestogo", own.moves_to_go.map(u128::from));
    }
    add("movetime", limits.movetime.map(|time| time.as_millis()));
    add("nodes", limits.nodes.map(u128::from));
    add("depth", limits.depth.map(u128::from));
    add("mate", limits.mate.map(u128::from));
    if !limits.is_bounded() {
        command += " infinite";
    }
    if !request.only_moves.is_empty() {
        command += " searchmoves";
    }
    for &mv in request.only_moves {
        command.extend([" ", &position.move_text(mv)]);
    }
    command
}
