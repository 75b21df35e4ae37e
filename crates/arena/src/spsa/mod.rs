//! Tuning a player's numeric options by games against itself.

mod descent;
mod folder;
mod parameter;
mod state;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use parking_lot::Mutex;
use torre_game::text::quoted;
use torre_game::{Game, GameResult, Player, Side, Signals};
use torre_remote::{PlayerSpec, RemoteError, Spin};

use self::descent::Step;
use self::folder::TuneFolder;
pub use self::parameter::Parameter;
use self::parameter::is_of_the_search;
use self::state::Journal;
pub use self::state::TuneState;
use crate::boards::on_boards;
use crate::referee::Referee;
use crate::{ArenaError, Discipline, Match, Plan};

/// Which options to tune.
#[derive(Clone, Debug)]
pub enum Wanted {
    /// Every number of the built-in chess search; those of time use only if there is a clock.
    Search,
    /// These options, from the values and within the ranges that the player gives them. A name
    /// that ends in `*` stands for all that start so.
    Named(Vec<String>),
    /// Exactly these.
    Listed(Vec<Parameter>),
}

/// A tune by SPSA whose player has been tried, ready to run.
pub struct Tune<D: Discipline> {
    /// The player against itself.
    event: Match<D>,
    parameters: Vec<Parameter>,
}

/// What the threads of a run share.
struct Coordinator<'a> {
    pairs: Box<dyn Iterator<Item = u32> + Send>,
    state: TuneState,
    folder: Option<TuneFolder>,
    observe: &'a mut (dyn FnMut(&TuneState, &[String]) + Send),
}

impl<D: Discipline> Tune<D> {
    /// A tune of `player` under the conditions of `plan`, whose own players are passed over.
    ///
    /// # Errors
    /// If the plan makes no sense, or the player is missing or does not take the values.
    pub fn new(
        discipline: D,
        player: &PlayerSpec,
        wanted: Wanted,
        mut plan: Plan,
    ) -> Result<Self, ArenaError> {
        plan.players = vec![player.clone(); 2];
        let event = Match::new(discipline, plan)?;
        let entrant = &event.entrants[0];
        let parameters = match wanted {
            Wanted::Listed(parameters) => parameters,
            Wanted::Named(names) => named(&entrant.spins, &names, player)?,
            Wanted::Search if entrant.is_built_in && D::Game::NAME == "chess" => {
                let matters =
                    |spin: &Spin| event.paces[0].clock.is_some() || !spin.name.starts_with("time_");
                let spins = entrant.spins.iter().filter(|it| is_of_the_search(it) && matters(it));
                spins.map(Parameter::from).collect()
            }
            Wanted::Search => {
                return Err(no_such(&entrant.spins, "say what to tune", player).into());
            }
        };
        let mut seen = HashSet::new();
        if let Some(twice) = parameters.iter().find(|it| !seen.insert(letters(&it.name))) {
            return Err(ArenaError::Usage(format!("{} is named twice", quoted(&twice.name))));
        }
        let values: [fn(&Parameter) -> f64; 3] = [|it| it.value, |it| it.min, |it| it.max];
        for value in values {
            (entrant.launch)(
                &parameters.iter().map(|it| it.setting(value(it))).collect::<Vec<_>>(),
            )?;
        }
        Ok(Self { event, parameters })
    }

    /// Makes a new folder in `parent`, named for the day, and keeps the tune there.
    ///
    /// # Errors
    /// If it cannot be made.
    pub fn keep_under(&mut self, parent: &Path) -> Result<PathBuf, ArenaError> {
        self.event.keep_under(parent)
    }

    /// Plays the pairs that the plan's folder does not hold yet, until a stop signal. `observe` is
    /// called at the start, and after each pair with the reasons for its forfeits.
    ///
    /// # Errors
    /// If the player cannot be started, or the folder is in use, holds something else or cannot
    /// be written.
    pub fn run(
        &self,
        signals: &Signals,
        observe: &mut (dyn FnMut(&TuneState, &[String]) + Send),
    ) -> Result<TuneState, ArenaError> {
        let plan = &self.event.plan;
        let mut journal = Journal {
            spsa_version: Journal::VERSION,
            conditions: self.event.manifest_with_contents()?,
            start: self.parameters.clone(),
            forfeits: 0,
            steps: Vec::new(),
        };
        let folder = plan.out.as_ref().map(|it| TuneFolder::open(it, &mut journal)).transpose()?;
        let played: HashSet<u32> = journal.steps.iter().map(|step| step.pair).collect();
        let state = TuneState::new(journal, plan.seed);
        observe(&state, &[]);
        let pairs = Box::new((0..state.descent.pairs).filter(move |pair| !played.contains(pair)));
        let coordinator = Mutex::new(Coordinator { pairs, state, folder, observe });
        let boards = plan.concurrency.get() as u64;
        let failure = on_boards(boards, signals, || self.work(&coordinator, signals));
        let Coordinator { state, folder, .. } = coordinator.into_inner();
        let saved = folder.map_or(Ok(()), |mut folder| folder.save(&state));
        failure.and(saved).map(|()| state)
    }

    /// No pair waits for another: each starts from the values as they are, and adds its step later.
    fn work(
        &self,
        coordinator: &Mutex<Coordinator<'_>>,
        signals: &Signals,
    ) -> Result<(), ArenaError> {
        while !signals.is_stopped() {
            let Some(pair) = coordinator.lock().pairs.next() else { break };
            let rivals = coordinator.lock().state.descent.rivals(pair);
            let Some((lead, forfeits)) = self.play(pair, &rivals, signals)? else { break };
            let Coordinator { state, folder, observe, .. } = &mut *coordinator.lock();
            state.take(Step { pair, lead }, forfeits.len() as u64);
            observe(state, &forfeits);
            folder.as_mut().map_or(Ok(()), |folder| folder.save_if_due(state))?;
        }
        Ok(())
    }

    /// The first rival's wins less its losses, and the reasons for any forfeits.
    fn play(
        &self,
        pair: u32,
        rivals: &[Vec<(String, String)>; 2],
        signals: &Signals,
    ) -> Result<Option<(i8, Vec<String>)>, ArenaError> {
        let Match { discipline, plan, paces, entrants, .. } = &self.event;
        let opening = plan.opening(discipline, pair.into())?;
        let launch = || -> Result<[Box<dyn Player<D::Game>>; 2], RemoteError> {
            Ok([(entrants[0].launch)(&rivals[0])?, (entrants[0].launch)(&rivals[1])?])
        };
        let (mut players, mut lead, mut forfeits) = (launch()?, 0, Vec::new());
        for first_rival in Side::ALL {
            if !forfeits.is_empty() {
                players = launch()?;
            }
            let mut seats = players.each_mut().map(|player| &mut **player as &mut dyn Player<_>);
            seats.rotate_left(first_rival.index());
            for (player, side) in seats.iter_mut().zip(Side::ALL) {
                let seed = plan.player_seed(side, pair.into());
                let ready = player.prepare(opening.start()).and_then(|()| player.new_game(seed));
                ready.map_err(|fault| plan.players[0].misbehaved(fault))?;
            }
            let mut referee = Referee::new::<D>(opening.clone(), [paces[0]; 2], plan);
            let ruling = referee.play(discipline, &mut seats, signals);
            let Some(ruling) = ruling.filter(|it| it.stands(signals)) else { return Ok(None) };
            lead += GameResult::won_by(ruling.end.winner).half_points(first_rival) as i8 - 1;
            forfeits.extend(ruling.forfeit.map(|forfeit| forfeit.reason));
        }
        Ok(Some((lead, forfeits)))
    }
}

fn letters(name: &str) -> String {
    name.split_whitespace().collect::<String>().to_ascii_lowercase()
}

fn named(
    spins: &[Spin],
    names: &[String],
    spec: &PlayerSpec,
) -> Result<Vec<Parameter>, RemoteError> {
    let mut parameters = Vec::new();
    for name in names {
        let (wanted, count) = (letters(name), parameters.len());
        let matches = |spin: &&Spin| match wanted.strip_suffix('*') {
            Some(start) => letters(&spin.name).starts_with(start),
            None => letters(&spin.name) == wanted,
        };
        parameters.extend(spins.iter().filter(matches).map(Parameter::from));
        if parameters.len() == count {
            return Err(no_such(spins, &format!("it has no number named {}", quoted(name)), spec));
        }
    }
    Ok(parameters)
}

fn no_such(spins: &[Spin], fault: &str, spec: &PlayerSpec) -> RemoteError {
    let names: Vec<_> = spins.iter().map(|spin| spin.name.as_str()).collect();
    let names = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
    spec.refusal(format!("{fault}. Its options that take a whole number: {names}"))
}
