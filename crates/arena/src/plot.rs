//! The Elo estimate over the games, as SVG.

use std::ops::Range;

use plotters::prelude::*;

use crate::chart::{COLOURS, Chart, Drawn, chart, labelled_line};
use crate::{Estimate, Scoreboard};

/// The wild first part of a match, one in so many points, does not set the scale.
const UNSETTLED: usize = 10;

type Curve = Vec<(u64, Estimate)>;

/// The first player's estimate with its margin or, in a tournament, every player's.
pub(crate) fn plot(scoreboard: &Scoreboard) -> Drawn<String> {
    let players = &scoreboard.manifest().players;
    let (title, shown) = match &players[..] {
        [first, second] => (format!("{} against {}", first.name, second.name), 1),
        _ => ("Each player against its opponents".to_owned(), players.len()),
    };
    let curves: Vec<Curve> = (0..shown).map(|player| scoreboard.curve(player)).collect();
    let games = curves[0].last().map_or(0, |&(games, _)| games);
    chart([&title, "Elo, with 95% margin"], games, scale(&curves), |chart| {
        draw(chart, &curves, |player| &players[player].name)
    })
}

fn scale(curves: &[Curve]) -> Range<f64> {
    let settled = curves.iter().flat_map(|curve| &curve[curve.len() / UNSETTLED..]);
    let (low, high) = settled.fold((0_f64, 0_f64), |(low, high), (_, point)| {
        (low.min(point.elo - point.elo_margin), high.max(point.elo + point.elo_margin))
    });
    let room = 1.0 + (high - low) / 20.0;
    low - room..high + room
}

fn draw<'a>(chart: &mut Chart<'_, '_>, curves: &[Curve], name: impl Fn(usize) -> &'a str) -> Drawn {
    let scale = chart.y_range();
    let at = |games: u64, elo: f64| (games, elo.clamp(scale.start, scale.end));
    for ((player, curve), colour) in curves.iter().enumerate().zip(COLOURS.into_iter().cycle()) {
        let edge = |sign: f64| {
            curve.iter().map(move |&(games, point)| at(games, point.elo + sign * point.elo_margin))
        };
        let band: Vec<_> = edge(1.0).chain(edge(-1.0).rev()).collect();
        chart.draw_series([Polygon::new(band, colour.mix(0.15))])?;
        let label = format!("{}: {}", name(player), curve[curve.len() - 1].1);
        labelled_line(chart, edge(0.0), colour, label)?;
    }
    Ok(())
}
