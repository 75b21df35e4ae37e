//! The players of a match, and how to get a fresh copy of each.

use torre_engine::{Ai, Engine, EngineError, OptionKind, OptionSpec, Options, Playable, Setting};
use torre_game::{Game, Player};
use torre_remote::{PlayerSpec, RemoteError, Spin, Timeouts, conceal};

use crate::contents::Parts;
use crate::{Discipline, node_limit};

type Launched<G> = Result<Box<dyn Player<G>>, RemoteError>;
/// Starts a player with some options set after its own.
type Launcher<G> = dyn Fn(&[(String, String)]) -> Launched<G> + Send + Sync;

/// A player entered in a match. Each concurrent game launches its own copy, and launches another
/// after a forfeit.
pub struct Entrant<G: Game> {
    pub(crate) name: String,
    pub(crate) is_paced: bool,
    /// Whether it is a part of this program, and so has read its files once and for all.
    pub(crate) is_built_in: bool,
    pub(crate) parts: Parts,
    /// Its options that a tune can move.
    pub(crate) spins: Vec<Spin>,
    pub(crate) launch: Box<Launcher<G>>,
}

impl<G: Game> Entrant<G> {
    /// An entrant that is called `name` unless its player string says otherwise. If `launch` fails
    /// with [`RemoteError::Misbehaved`] the player loses a game; any other error ends the run.
    pub fn new(
        name: impl Into<String>,
        launch: impl Fn() -> Result<Box<dyn Player<G>>, RemoteError> + Send + Sync + 'static,
    ) -> Self {
        Self::tunable(&name.into(), Vec::new(), move |_| launch())
    }

    pub(crate) fn tunable(
        name: &str,
        spins: Vec<Spin>,
        launch: impl Fn(&[(String, String)]) -> Launched<G> + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: conceal(name),
            spins,
            is_paced: true,
            is_built_in: false,
            parts: Parts::default(),
            launch: Box::new(launch),
        }
    }

    /// The entrant that `spec` names, tried once so that a mistake shows before the first game.
    ///
    /// # Errors
    /// If the player is missing or does not take its options.
    pub fn named<D: Discipline<Game = G>>(
        discipline: &D,
        spec: &PlayerSpec,
        timeouts: Timeouts,
    ) -> Result<Self, RemoteError>
    where
        G: Playable,
    {
        if let Some(ai) = Ai::named(spec.kind()) {
            return built_in(ai, spec, discipline.start(None, 0).ok().as_ref());
        }
        discipline.outsider(spec, timeouts)?.ok_or_else(|| {
            let kinds: Vec<_> = Ai::ALL.iter().map(|ai| ai.name().to_ascii_lowercase()).collect();
            spec.refusal(format!(
                "no such player for {}. A player is {}, uci:COMMAND (chess) or an http:// address \
                 (towers), followed by any ,Option=Value",
                G::NAME,
                kinds.join(", ")
            ))
        })
    }

    /// What the player calls itself.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Starts a copy of the player.
    ///
    /// # Errors
    /// If it cannot be had, or misbehaves.
    pub fn launch(&self) -> Result<Box<dyn Player<G>>, RemoteError> {
        (self.launch)(&[])
    }

    /// Tries whether the player of `spec` keeps to a limit of `nodes`, with a search from `start`.
    ///
    /// # Errors
    /// If it ignores the limit.
    pub fn try_node_limit(
        &self,
        spec: &PlayerSpec,
        start: G,
        nodes: u64,
    ) -> Result<(), RemoteError> {
        if self.is_built_in {
            return Ok(());
        }
        node_limit::trial(&mut *self.launch()?, start, nodes).map_or(Ok(()), |conduct| {
            Err(spec.unavailable(format!(
                "it ignores a limit on nodes: {conduct}. Give it a depth or a time instead"
            )))
        })
    }

    /// Marks a player that cannot be told the match's limits, and so is not held to them.
    pub fn unpaced(self) -> Self {
        Self { is_paced: false, ..self }
    }
}

fn built_in<G: Playable>(
    ai: Ai,
    spec: &PlayerSpec,
    start: Option<&G>,
) -> Result<Entrant<G>, RemoteError> {
    let settings = [Setting::Ai(ai), Setting::Threads(spec.threads.get())];
    let options = Options::default().with(settings).map_err(|error| spec.refusal(error))?;
    let options = with_further(options, spec.options(), spec)?;
    if let Some(cause) = start.and_then(|start| start.misfit(&options)) {
        return Err(spec.refusal(cause));
    }
    let own_spec = spec.clone();
    let entrant = Entrant::tunable(spec.kind(), spins_of(&options), move |further| {
        let options = with_further(options.clone(), further, &own_spec)?;
        match Engine::new(options) {
            Ok(engine) => Ok(Box::new(engine)),
            Err(error @ EngineError::WrongGame { .. }) => Err(own_spec.refusal(error)),
            Err(error) => Err(own_spec.unavailable(error)),
        }
    });
    entrant.launch()?;
    Ok(Entrant { is_built_in: true, parts: Parts::built_in(spec), ..entrant })
}

pub(crate) fn spins_of(options: &Options) -> Vec<Spin> {
    let spin = |option: &OptionSpec| {
        let OptionKind::Spin { value, min, max } = option.kind(options) else { return None };
        Some(Spin { name: option.name().to_owned(), value, range: min..=max })
    };
    OptionSpec::with_parameters().iter().filter_map(spin).collect()
}

fn with_further(
    mut options: Options,
    further: &[(String, String)],
    spec: &PlayerSpec,
) -> Result<Options, RemoteError> {
    for (name, value) in further {
        options.set(name, value).map_err(|error| spec.refusal(error))?;
    }
    Ok(options)
}

/// A name for each player that no other has: its own `name`, or its kind and options.
pub(crate) fn distinct_names<G: Game>(
    specs: &[PlayerSpec],
    entrants: &[Entrant<G>],
) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for (spec, entrant) in specs.iter().zip(entrants) {
        let wanted =
            spec.name().map_or_else(|| entrant.name.clone() + spec.suffix(), str::to_owned);
        let wanted = conceal(&wanted).replace(char::is_control, " ");
        let mut name = wanted.clone();
        let mut copy = 1;
        while names.contains(&name) {
            copy += 1;
            name = format!("{wanted} #{copy}");
        }
        names.push(name);
    }
    names
}
