//! The engine on its background thread, and the one queue of events that a front end waits on.

use std::io::{self, BufReader, Read};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread;
use std::time::Instant;

use parking_lot::{Mutex, MutexGuard};
use torre_engine::{Engine, EngineError, Options, Playable, Setting};
use torre_game::{Choice, Game, History, Limits, Player, PlayerError, Report, Request, Signals};

use crate::Error;
use crate::input::{self, InputLine};

const STACK_BYTES: usize = 8 << 20;
/// A flood of input or of reports waits for the front end once this many events are queued.
const QUEUED_EVENTS: usize = 64;
/// A deeper count would never end, and could exhaust the stack.
pub(crate) const DEEPEST_PERFT: u32 = 64;

/// Something for a front end to act on.
pub(crate) enum Event<M> {
    Line(InputLine),
    EndOfInput,
    /// The search's progress.
    Report(Report<M>),
    /// The end of a search.
    Chosen(Result<Choice<M>, PlayerError>),
    /// One move's share of a perft.
    Subtotal(M, u64),
    /// The end of a perft; no total if it was stopped.
    Total(Option<u64>),
}

/// A search to run.
pub(crate) struct Question<G: Game> {
    pub(crate) history: History<G>,
    pub(crate) limits: Limits,
    pub(crate) started: Instant,
    pub(crate) only_moves: Vec<G::Move>,
    pub(crate) is_pondering: bool,
    pub(crate) asked: Asked,
}

/// Who answers a [`Question`].
pub(crate) enum Asked {
    /// The outside player if there is one, and otherwise the engine.
    Player,
    /// An engine of these options, made for the one question.
    Adviser(Box<Options>),
}

impl<G: Game> Question<G> {
    /// The question of the best move after `history`, timed from now.
    pub(crate) fn new(history: History<G>, limits: Limits) -> Self {
        let started = Instant::now();
        Self {
            history,
            limits,
            started,
            only_moves: Vec::new(),
            is_pondering: false,
            asked: Asked::Player,
        }
    }
}

enum Job<G: Game> {
    Search(Box<Question<G>>),
    Perft(G, u32),
}

/// An engine that does one job at a time in the background. Each job ends with one
/// [`Event::Chosen`] or [`Event::Total`].
pub(crate) struct Thinker<G: Playable> {
    /// Locked by the background thread for the whole of a search.
    engine: Arc<Mutex<Engine<G>>>,
    /// A copy of the engine's, to read meanwhile.
    options: Options,
    has_guest: bool,
    /// The engine's last warning about its player.
    notice: Option<String>,
    /// Each job has its own, so that a late signal cannot reach the next job.
    signals: Arc<Signals>,
    jobs: Sender<(Job<G>, Arc<Signals>)>,
    sender: SyncSender<Event<G::Move>>,
    events: Receiver<Event<G::Move>>,
}

impl<G: Playable> Thinker<G> {
    /// The engine of `options`, and perhaps an outside player beside it.
    pub(crate) fn new(options: Options, guest: Option<Box<dyn Player<G>>>) -> Result<Self, Error> {
        let engine = Arc::new(Mutex::new(Engine::new(options.clone())?));
        let (jobs, queue) = mpsc::channel();
        let (sender, events) = mpsc::sync_channel(QUEUED_EVENTS);
        let has_guest = guest.is_some();
        let mut worker = Worker { engine: Arc::clone(&engine), guest, events: sender.clone() };
        let builder = thread::Builder::new().name("search".into()).stack_size(STACK_BYTES);
        builder.spawn(move || worker.run(&queue))?;
        Ok(Self {
            engine,
            options,
            has_guest,
            notice: None,
            signals: Arc::default(),
            jobs,
            sender,
            events,
        })
    }

    /// Adds the lines of `input` to the events.
    pub(crate) fn listen_to(&self, input: impl Read + Send + 'static) -> io::Result<()> {
        let events = self.sender.clone();
        thread::Builder::new().name("input".into()).spawn(move || {
            let mut input = BufReader::new(input);
            let lines = std::iter::from_fn(|| input::read_line(&mut input)).map(Event::Line);
            lines.chain([Event::EndOfInput]).try_for_each(|event| events.send(event)).ok();
        })?;
        Ok(())
    }

    /// The next event, or none if `deadline` comes first.
    pub(crate) fn next_event(&self, deadline: Option<Instant>) -> Option<Event<G::Move>> {
        match deadline {
            Some(end) => self.events.recv_timeout(end.duration_since(Instant::now())).ok(),
            None => self.events.recv().ok(),
        }
    }

    pub(crate) fn options(&self) -> &Options {
        &self.options
    }

    pub(crate) fn has_guest(&self) -> bool {
        self.has_guest
    }

    /// The engine, between jobs.
    pub(crate) fn engine(&self) -> MutexGuard<'_, Engine<G>> {
        self.engine.lock()
    }

    /// Sets an option, between jobs.
    pub(crate) fn set_option(&mut self, name: &str, value: &str) -> Result<(), EngineError> {
        let mut engine = self.engine.lock();
        engine.set_option(name, value)?;
        self.options = engine.options().clone();
        Ok(())
    }

    /// Makes the engine anew, between jobs.
    pub(crate) fn replace(&mut self, options: Options) -> Result<(), EngineError> {
        *self.engine.lock() = Engine::new(options.clone())?;
        self.options = options;
        Ok(())
    }

    pub(crate) fn apply(&mut self, setting: &Setting) -> Result<(), EngineError> {
        let (name, value) = setting.spelled();
        self.set_option(&name, &value)
    }

    /// The engine's warning about its player in `position`, unless it was the last one given.
    pub(crate) fn fresh_notice(&mut self, position: &G) -> Option<String> {
        let notice = self.engine.lock().notice(position);
        let last = std::mem::replace(&mut self.notice, notice.clone());
        notice.filter(|_| last != self.notice)
    }

    /// Has the engine forget the last game, between jobs.
    pub(crate) fn new_game(&self, seed: u64) {
        // Only outside players can fail at this.
        self.engine().new_game(seed).ok();
    }

    pub(crate) fn search(&mut self, question: Question<G>) {
        let signals = Signals::default();
        signals.set_pondering(question.is_pondering);
        self.start(Job::Search(Box::new(question)), signals);
    }

    pub(crate) fn perft(&mut self, position: G, depth: u32) {
        self.start(Job::Perft(position, depth), Signals::default());
    }

    /// The signals of the latest job.
    pub(crate) fn signals(&self) -> &Signals {
        &self.signals
    }

    fn start(&mut self, job: Job<G>, signals: Signals) {
        self.signals = Arc::new(signals);
        // The worker lives for as long as this end of its queue.
        self.jobs.send((job, Arc::clone(&self.signals))).ok();
    }
}

impl<G: Playable> Drop for Thinker<G> {
    fn drop(&mut self) {
        self.signals.stop();
    }
}

struct Worker<G: Playable> {
    engine: Arc<Mutex<Engine<G>>>,
    guest: Option<Box<dyn Player<G>>>,
    events: SyncSender<Event<G::Move>>,
}

impl<G: Playable> Worker<G> {
    fn run(&mut self, jobs: &Receiver<(Job<G>, Arc<Signals>)>) {
        for (job, signals) in jobs {
            let end = match job {
                Job::Search(question) => Event::Chosen(self.search(&question, &signals)),
                Job::Perft(position, depth) => Event::Total(self.perft(&position, depth, &signals)),
            };
            self.send(end);
        }
    }

    fn send(&self, event: Event<G::Move>) {
        // With nobody listening, the job has been stopped and its results are not wanted.
        self.events.send(event).ok();
    }

    fn search(
        &mut self,
        question: &Question<G>,
        signals: &Signals,
    ) -> Result<Choice<G::Move>, PlayerError> {
        let mut request = Request::new(&question.history, question.limits, signals);
        request.started = question.started;
        request.only_moves = &question.only_moves;
        let mut observe =
            |report: &Report<G::Move>| drop(self.events.send(Event::Report(report.clone())));
        let choose = || match (&question.asked, &mut self.guest) {
            (Asked::Player, Some(guest)) => guest.choose(request, &mut observe),
            (Asked::Player, None) => self.engine.lock().choose(request, &mut observe),
            (Asked::Adviser(options), _) => Engine::new(*options.clone())
                .map_err(|cause| PlayerError::Crashed(cause.to_string()))?
                .choose(request, &mut observe),
        };
        // The front end must hear of the end even after a bug, or it would wait for ever.
        panic::catch_unwind(AssertUnwindSafe(choose))
            .unwrap_or_else(|_| Err(PlayerError::Crashed("the search failed".into())))
    }

    fn perft(&self, position: &G, depth: u32, signals: &Signals) -> Option<u64> {
        let Some(below) = depth.checked_sub(1) else { return Some(1) };
        let subtotals = position.legal_moves().into_iter().map(|mv| {
            let count = stoppable_perft(&position.after(mv), below, signals)?;
            self.send(Event::Subtotal(mv, count));
            Some(count)
        });
        subtotals.sum()
    }
}

fn stoppable_perft<G: Playable>(position: &G, depth: u32, signals: &Signals) -> Option<u64> {
    /// Deep enough to run at full speed, and shallow enough to take milliseconds at most.
    const UNINTERRUPTED_DEPTH: u32 = 3;
    if signals.is_stopped() {
        return None;
    }
    if depth <= UNINTERRUPTED_DEPTH {
        return Some(position.perft(depth));
    }
    let moves = position.legal_moves().into_iter();
    moves.map(|mv| stoppable_perft(&position.after(mv), depth - 1, signals)).sum()
}
