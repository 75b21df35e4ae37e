//! `torre analyse --bot`: a suite put to an outside player.

use anyhow::Result;
use torre_analysis::{Problem, Reviewable};
use torre_arena::Discipline;
use torre_game::Limits;
use torre_remote::{PlayerSpec, Timeouts};

use super::analyse::{Tried, failure, name};
use crate::args::usage;

/// What puts a problem, and the number of its line, to the player in `spec`.
pub(super) fn solver<G: Reviewable>(
    discipline: &impl Discipline<Game = G>,
    spec: &PlayerSpec,
    limits: Limits,
    is_json: bool,
) -> Result<impl FnMut(&Problem<G>, u64) -> Result<Tried>> {
    let unknown =
        || {
            usage(spec.refusal(
                "--bot takes an http:// address with --game towers, or uci:COMMAND in chess",
            ))
        };
    let entrant = discipline.outsider(spec, Timeouts::default())?.ok_or_else(unknown)?;
    let limits = Some(spec.pace().limits()).filter(Limits::is_bounded).unwrap_or(limits);
    let mut player = entrant.launch()?;
    Ok(move |problem: &Problem<G>, number| {
        let answer = problem.put_to(&mut *player, limits, number);
        let verdict = match (&answer.fault, answer.solved) {
            (Some(fault), _) => format!("FAILED: {fault}"),
            (None, Some(false)) => failure(problem),
            (None, Some(true)) => format!("solved in {} ms", answer.ms),
            (None, None) => format!("{} ms", answer.ms),
        };
        let row = if is_json {
            serde_json::to_string(&answer)?
        } else {
            let found = answer.best.as_deref().unwrap_or("(none)");
            format!("{:<16} {found:<8}  {verdict}", name(problem, number))
        };
        if answer.fault.is_some() {
            // As in a match, a player that failed starts afresh. One that cannot, fails the rest.
            entrant.launch().into_iter().for_each(|fresh| player = fresh);
        }
        Ok(Tried { row, solved: answer.solved, ms: answer.ms, notice: None })
    })
}
