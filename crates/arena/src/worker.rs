//! One thread's share of a match: its own copies of the players, and one game at a time.

use torre_game::{Game, GameResult, History, Player, Side, Signals};
use torre_games::MatchLine;
use torre_remote::RemoteError;

use crate::referee::{Referee, Ruling, milliseconds};
use crate::schedule::Fixture;
use crate::{ArenaError, Discipline, Manifest, Match};

type Seated<G> = Box<dyn Player<G>>;

/// A finished game, with its positions.
pub(crate) struct Played<G: Game> {
    pub(crate) record: MatchLine,
    pub(crate) history: History<G>,
    /// What each side's player warns of.
    pub(crate) notices: [Option<String>; 2],
}

pub(crate) struct Worker<'a, D: Discipline> {
    event: &'a Match<D>,
    /// The description as it is stored.
    manifest: &'a Manifest,
    /// The players between games. One that forfeits is not put back, and so starts afresh.
    resting: Vec<Option<Seated<D::Game>>>,
}

impl<'a, D: Discipline> Worker<'a, D> {
    pub(crate) fn new(event: &'a Match<D>, manifest: &'a Manifest) -> Self {
        Self { event, manifest, resting: event.entrants.iter().map(|_| None).collect() }
    }

    /// Plays `fixture`, unless a signal stops it.
    pub(crate) fn play(
        &mut self,
        fixture: Fixture,
        signals: &Signals,
    ) -> Result<Option<Played<D::Game>>, ArenaError> {
        let Match { discipline, plan, paces, log, .. } = self.event;
        let opening = plan.opening(discipline, fixture.round)?;
        let [first, second] = fixture.players.map(|player| player + 1);
        log.note(&format!("game {} starts: player {first} against player {second}", fixture.game));
        let mut referee = Referee::new::<D>(opening, fixture.players.map(|it| paces[it]), plan);
        let start = referee.history.start();
        let [first, second] = Side::ALL.map(|side| self.seat(fixture, side, start));
        let mut seats = [first?, second?];
        let ruling = match &mut seats {
            [Ok(first), Ok(second)] => {
                referee.play(discipline, &mut [first.as_mut(), second.as_mut()], signals)
            }
            [Err(forfeit), _] | [_, Err(forfeit)] => Some(forfeit.clone()),
        };
        let Some(ruling) = ruling.filter(|ruling| ruling.stands(signals)) else { return Ok(None) };
        let (result, cause) = (GameResult::won_by(ruling.end.winner), ruling.end.termination);
        log.note(&format!("game {} ends: {} ({cause})", fixture.game, result.notation()));
        for (seat, side) in seats.into_iter().zip(Side::ALL) {
            let has_forfeited = ruling.forfeit.as_ref().is_some_and(|it| it.side == Some(side));
            self.resting[fixture.players[side.index()]] = seat.ok().filter(|_| !has_forfeited);
        }
        Ok(Some(self.write_up(fixture, referee, ruling)))
    }

    /// The player of `side`, ready for the game, or the ruling against it.
    fn seat(
        &mut self,
        fixture: Fixture,
        side: Side,
        start: &D::Game,
    ) -> Result<Result<Seated<D::Game>, Ruling>, ArenaError> {
        let index = fixture.players[side.index()];
        let seed = self.event.plan.player_seed(side, fixture.game);
        let get_ready = |player: &mut Seated<D::Game>| {
            player.prepare(start).and_then(|()| player.new_game(seed))
        };
        // A player that died between games has lost nothing yet.
        if let Some(mut player) = self.resting[index].take()
            && get_ready(&mut player).is_ok()
        {
            return Ok(Ok(player));
        }
        self.refuse_changed_files(index)?;
        let (fault, exchange) = match self.event.entrants[index].launch() {
            Ok(mut player) => match get_ready(&mut player) {
                Ok(()) => return Ok(Ok(player)),
                Err(fault) => (fault, player.last_exchange()),
            },
            Err(RemoteError::Misbehaved { fault, .. }) => (fault, None),
            Err(error) => return Err(error.into()),
        };
        Ok(Err(Ruling::against(side, &fault, exchange)))
    }

    /// An outside player reads its files again each time that it starts.
    fn refuse_changed_files(&self, player: usize) -> Result<(), ArenaError> {
        let entrant = &self.event.entrants[player];
        if entrant.is_built_in {
            return Ok(());
        }
        entrant.parts.first_changed(&self.manifest.players[player].contents).map_or(
            Ok(()),
            |path| {
                let cause =
                    format!("{} changed during the match; put it back to resume", path.display());
                Err(self.event.plan.players[player].unavailable(cause).into())
            },
        )
    }

    fn write_up(
        &self,
        fixture: Fixture,
        referee: Referee<D::Game>,
        ruling: Ruling,
    ) -> Played<D::Game> {
        let Referee { history, moves, slowest, searched, .. } = referee;
        let opening = &history.moves()[..history.moves().len() - moves.len()];
        let record = MatchLine {
            version: MatchLine::VERSION,
            game: fixture.game,
            players: fixture.players,
            names: fixture.players.map(|player| self.event.manifest.players[player].name.clone()),
            result: GameResult::won_by(ruling.end.winner),
            termination: ruling.end.termination,
            forfeit: ruling.forfeit,
            setting: self.event.discipline.setting(history.start()),
            start: history.start().to_string(),
            opening: history.start().line_text(opening),
            moves,
            slowest_ms: slowest.map(milliseconds),
            nodes: searched,
        };
        let notice = |player: usize| self.resting[player].as_ref()?.notice(history.start());
        Played { record, notices: fixture.players.map(notice), history }
    }
}
