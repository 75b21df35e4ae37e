//! A review as a picture: the first side's chances, move by move.

use plotters::coord::Shift;
use plotters::prelude::*;
use torre_game::Side;
use torre_messages::{Language, tr};

use crate::{Judgement, Review, Reviewable};

pub(crate) const SIZE: (u32, u32) = (800, 360);
const LEGEND_HEIGHT: u32 = 26;
/// The characters of a title that fit the width at full size.
const TITLE_ROOM: usize = 80;
pub(crate) const LABEL_FONT: (&str, u32) = ("sans-serif", 15);
pub(crate) const CURVE: RGBColor = RGBColor(31, 90, 166);
/// A bad move's dot: its colour, and a radius that tells them apart without colour.
const DOTS: [(Judgement, RGBColor, u32); 3] = [
    (Judgement::Inaccuracy, RGBColor(230, 180, 0), 3),
    (Judgement::Mistake, RGBColor(235, 120, 20), 5),
    (Judgement::Blunder, RGBColor(200, 30, 30), 7),
];

pub(crate) type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub(crate) type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;

/// Follows the opening tag of a report's plot.
const TREND_MARK: &str = "<!-- a player's trend -->";

/// Whether a file that begins with `start` is a [`Review::graph`]. They are alike up to the first word.
pub fn is_graph(start: &[u8]) -> bool {
    let empty = svg(|area| draw_frame(area, Language::ENGLISH).map(drop));
    empty.split_once("<text").is_some_and(|(frame, _)| start.starts_with(frame.as_bytes()))
}

/// Whether a file that begins with `start` is a [`crate::Report::plot`].
pub fn is_trend(start: &[u8]) -> bool {
    String::from_utf8_lossy(start).lines().nth(1) == Some(TREND_MARK)
}

pub(crate) fn marked_as_trend(svg: &str) -> String {
    svg.replacen('\n', &format!("\n{TREND_MARK}\n"), 1)
}

pub(crate) fn svg(draw: impl FnOnce(&Area<'_>) -> Drawn) -> String {
    let mut svg = String::new();
    draw(&SVGBackend::with_string(&mut svg, SIZE).into_drawing_area())
        .expect("a string takes any drawing");
    svg
}

/// A title that XML can hold, and a font in which it fits.
pub(crate) fn caption(title: &str) -> (String, (&'static str, u32)) {
    let title =
        title.replace(|it: char| it.is_control() || matches!(it, '\u{FFFE}' | '\u{FFFF}'), "");
    let size = (20 * TITLE_ROOM / title.chars().count().max(TITLE_ROOM)).max(1) as u32;
    (title, ("sans-serif", size))
}

/// An axis's label, on whole numbers only.
#[expect(clippy::trivially_copy_pass_by_ref, reason = "plotters passes a reference")]
pub(crate) fn whole(number: &f64) -> String {
    if number.fract() == 0.0 { number.to_string() } else { String::new() }
}

impl<G: Reviewable> Review<G> {
    /// The first side's chances after each move as SVG, with a dot on each bad move.
    pub fn graph(&self, language: Language) -> String {
        svg(|area| self.draw(area, language))
    }

    fn draw(&self, area: &Area<'_>, language: Language) -> Drawn {
        let start = self.moves.first().map_or(0.0, |first| {
            (2 * self.move_number(0) + first.position.side_to_move().index() - 1) as f64 / 2.0
        });
        let point = |(share, ply): (f64, u32)| (start + f64::from(ply) / 2.0, 100.0 * share);
        let curve: Vec<_> = self.curve().into_iter().zip(0..).map(point).collect();
        let points = curve.get(1..).unwrap_or_default().to_vec();
        let [first, last] = [curve.first(), curve.last()].map(|point| point.map_or(1.0, |it| it.0));
        let (title, font) = caption(&self.title(language));
        let area = draw_frame(area, language)?;
        let mut chart = ChartBuilder::on(&area)
            .caption(title, font)
            .margin(14)
            .margin_bottom(0)
            .x_label_area_size(40)
            .y_label_area_size(54)
            .build_cartesian_2d(first..last + 0.5, 0.0..100.0)?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .label_style(LABEL_FONT)
            .x_label_formatter(&whole)
            .y_label_formatter(&whole)
            .x_desc(tr!(language, axis_move))
            .y_desc(tr!(language, axis_chances, side = G::side_name(Side::First)))
            .draw()?;
        let outline = [&[(first, 50.0)], &curve[..], &[(last, 50.0)]].concat();
        chart.draw_series([Polygon::new(outline, CURVE.mix(0.15))])?;
        chart.draw_series(LineSeries::new(curve, CURVE.stroke_width(2)))?;
        for (judgement, color, radius) in DOTS {
            let dot = move |at| Circle::new(at, radius, color.filled());
            let judged =
                points.iter().zip(&self.moves).filter(|(_, it)| it.judgement == Some(judgement));
            chart.draw_series(judged.map(|(&at, _)| dot(at)))?;
        }
        area.present()
    }
}

/// Draws the background and the legend, and returns the room left for the chart.
fn draw_frame<'a>(area: &Area<'a>, language: Language) -> Drawn<Area<'a>> {
    area.fill(&WHITE)?;
    // The legend is under the chart, where its dots cannot be taken for moves.
    let (chart, legend) = area.split_vertically(SIZE.1 - LEGEND_HEIGHT);
    for ((judgement, color, radius), x) in DOTS.into_iter().zip([280, 400, 500]) {
        legend.draw(&Circle::new((x, 10), radius, color.filled()))?;
        legend.draw(&Text::new(judgement.name(language), (x + 12, 5), LABEL_FONT))?;
    }
    Ok(chart)
}
