//! A review as a picture: the first side's chances, move by move.

use plotters::coord::Shift;
use plotters::prelude::*;
use torre_game::Side;
use torre_messages::{Language, tr};

use crate::{Judgement, Review, Reviewable};

const SIZE: (u32, u32) = (800, 360);
const LEGEND_HEIGHT: u32 = 26;
/// The characters of a title that fit the width at full size.
const TITLE_ROOM: usize = 80;
const LABEL_FONT: (&str, u32) = ("sans-serif", 15);
const CURVE: RGBColor = RGBColor(31, 90, 166);
/// A bad move's dot: its colour, and a radius that tells them apart without colour.
const DOTS: [(Judgement, RGBColor, u32); 3] = [
    (Judgement::Inaccuracy, RGBColor(230, 180, 0), 3),
    (Judgement::Mistake, RGBColor(235, 120, 20), 5),
    (Judgement::Blunder, RGBColor(200, 30, 30), 7),
];

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;

/// Whether a file that begins with `start` is a [`Review::graph`]. They are alike up to the first word.
pub fn is_graph(start: &[u8]) -> bool {
    let mut svg = String::new();
    let is_drawn =
        draw_frame(&SVGBackend::with_string(&mut svg, SIZE).into_drawing_area(), Language::ENGLISH)
            .is_ok();
    is_drawn
        && svg.split_once("<text").is_some_and(|(frame, _)| start.starts_with(frame.as_bytes()))
}

impl<G: Reviewable> Review<G> {
    /// The first side's chances after each move as SVG, with a dot on each bad move.
    ///
    /// # Panics
    /// Never: drawing into a string cannot fail.
    pub fn graph(&self, language: Language) -> String {
        let mut svg = String::new();
        self.draw(&SVGBackend::with_string(&mut svg, SIZE).into_drawing_area(), language)
            .expect("a string takes any drawing");
        svg
    }

    /// The move number and the percentage after the move at `ply`.
    fn point(&self, ply: usize) -> (f64, f64) {
        let (number, chances) = (self.move_number(ply) as f64, 100.0 * self.moves[ply].chances());
        match self.moves[ply].position.side_to_move() {
            Side::First => (number, chances),
            Side::Second => (number + 0.5, 100.0 - chances),
        }
    }

    /// The same before the first move, if there is one.
    fn starting_point(&self) -> Option<(f64, f64)> {
        let first = self.moves.first()?;
        let (number, percentage) = self.point(0);
        let sign = if first.position.side_to_move() == Side::First { 1.0 } else { -1.0 };
        Some((number - 0.5, percentage + sign * 100.0 * first.loss()))
    }

    fn draw(&self, area: &Area<'_>, language: Language) -> Drawn {
        let points: Vec<_> = (0..self.moves.len()).map(|ply| self.point(ply)).collect();
        let curve: Vec<_> = self.starting_point().into_iter().chain(points.clone()).collect();
        let [first, last] = [curve.first(), curve.last()].map(|point| point.map_or(1.0, |it| it.0));
        // XML has no way to write these two characters.
        let title = self.title(language).replace(['\u{FFFE}', '\u{FFFF}'], "");
        let title_size = (20 * TITLE_ROOM / title.chars().count().max(TITLE_ROOM)).max(1) as u32;
        let area = draw_frame(area, language)?;
        let mut chart = ChartBuilder::on(&area)
            .caption(title, ("sans-serif", title_size))
            .margin(14)
            .margin_bottom(0)
            .x_label_area_size(40)
            .y_label_area_size(54)
            .build_cartesian_2d(first..last + 0.5, 0.0..100.0)?;
        let whole =
            |number: &f64| if number.fract() == 0.0 { number.to_string() } else { String::new() };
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
