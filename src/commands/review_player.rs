//! Picking one player's games out of a file.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use torre_analysis::{Reviewable, side_of};
use torre_game::Record;
use torre_game::text::quoted;

const MOST_SUGGESTIONS: usize = 5;

/// The numbered `games` that `player` played. Having none is an error that names who did play.
pub(super) fn games_of<G: Reviewable>(
    player: &str,
    games: impl Iterator<Item = Result<(u64, Record<G>)>>,
) -> Result<Vec<(u64, Record<G>)>> {
    let (mut own, mut others) = (Vec::new(), BTreeMap::<String, usize>::new());
    for game in games {
        let (number, game) = game?;
        if side_of::<G>(&game.tags, player).is_some() {
            own.push((number, game));
        } else if own.is_empty() {
            for name in G::PLAYER_TAGS.into_iter().filter_map(|tag| game.tags.known(tag)) {
                *others.entry(name.to_owned()).or_default() += 1;
            }
        }
    }
    if !own.is_empty() {
        return Ok(own);
    }
    // A name that holds what was typed, as "Silva, Ana" does "silva", is the likeliest one meant.
    let is_near = |name: &str| name.to_lowercase().contains(&player.trim().to_lowercase());
    let mut names: Vec<_> = others.iter().collect();
    names.sort_by_key(|&(name, count)| std::cmp::Reverse((is_near(name), count)));
    let names: Vec<_> = names.iter().take(MOST_SUGGESTIONS).map(|(name, _)| quoted(name)).collect();
    if names.is_empty() {
        bail!("no game is by {}: none names its players", quoted(player));
    }
    bail!("no game is by {}; among the players are {}", quoted(player), names.join(", "))
}
