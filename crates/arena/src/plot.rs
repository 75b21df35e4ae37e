//! The Elo estimate over the games, as SVG.

use std::error::Error;
use std::ops::Range;

use plotters::prelude::*;

use crate::{Estimate, Scoreboard};

const SIZE: (u32, u32) = (800, 450);
const FONT: &str = "sans-serif";
/// Okabe and Ito's colours, which colour-blind readers can tell apart.
const COLOURS: [RGBColor; 6] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
];
/// The wild first part of a match, one in so many points, does not set the scale.
const UNSETTLED: usize = 10;

type Curve = Vec<(u64, Estimate)>;

/// The first player's estimate with its margin or, in a tournament, every player's.
pub(crate) fn plot(scoreboard: &Scoreboard) -> Result<String, Box<dyn Error>> {
    let players = &scoreboard.manifest().players;
    let (title, shown) = match &players[..] {
        [first, second] => (format!("{} against {}", first.name, second.name), 1),
        _ => ("Each player against its opponents".to_owned(), players.len()),
    };
    let curves: Vec<Curve> = (0..shown).map(|player| scoreboard.curve(player)).collect();
    let mut svg = String::new();
    draw(&mut svg, &title, &curves, |player| &players[player].name)?;
    Ok(svg)
}

fn scale(curves: &[Curve]) -> Range<f64> {
    let settled = curves.iter().flat_map(|curve| &curve[curve.len() / UNSETTLED..]);
    let (low, high) = settled.fold((0_f64, 0_f64), |(low, high), (_, point)| {
        (low.min(point.elo - point.elo_margin), high.max(point.elo + point.elo_margin))
    });
    let room = 1.0 + (high - low) / 20.0;
    low - room..high + room
}

fn draw<'a>(
    svg: &mut String,
    title: &str,
    curves: &[Curve],
    name: impl Fn(usize) -> &'a str,
) -> Result<(), Box<dyn Error>> {
    let games = curves[0].last().map_or(1, |&(games, _)| games.max(1));
    let scale = scale(curves);
    let at = |games: u64, elo: f64| (games, elo.clamp(scale.start, scale.end));
    let page = SVGBackend::with_string(svg, SIZE).into_drawing_area();
    page.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&page)
        .caption(title, (FONT, 20))
        .margin(20)
        .x_label_area_size(40)
        .y_label_area_size(60)
        .build_cartesian_2d(0..games, scale.clone())?;
    chart
        .configure_mesh()
        .max_light_lines(1)
        .light_line_style(TRANSPARENT)
        .bold_line_style(BLACK.mix(0.08))
        .label_style((FONT, 15))
        .y_label_formatter(&|elo| format!("{:.0}", elo + 0.0))
        .x_desc("Games")
        .y_desc("Elo, with 95% margin")
        .draw()?;
    chart.draw_series(LineSeries::new([(0, 0.0), (games, 0.0)], BLACK.mix(0.5)))?;

    for ((player, curve), colour) in curves.iter().enumerate().zip(COLOURS.into_iter().cycle()) {
        let edge = |sign: f64| {
            curve.iter().map(move |&(games, point)| at(games, point.elo + sign * point.elo_margin))
        };
        let band: Vec<_> = edge(1.0).chain(edge(-1.0).rev()).collect();
        chart.draw_series([Polygon::new(band, colour.mix(0.15))])?;
        let style = colour.stroke_width(2);
        chart
            .draw_series(LineSeries::new(edge(0.0), style))?
            .label(format!("{}: {}", name(player), curve[curve.len() - 1].1))
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
    }
    chart
        .configure_series_labels()
        .position(SeriesLabelPosition::UpperRight)
        .label_font((FONT, 15))
        .background_style(WHITE.mix(0.8))
        .draw()?;
    Ok(page.present()?)
}
