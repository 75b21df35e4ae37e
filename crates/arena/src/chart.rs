//! The look that the arena's plots share: something over the games, as SVG.

use std::error::Error;
use std::ops::Range;

use plotters::coord::types::{RangedCoordf64, RangedCoordu64};
use plotters::prelude::*;

const SIZE: (u32, u32) = (800, 450);
pub(crate) const FONT: &str = "sans-serif";
/// Okabe and Ito's colours, which colour-blind readers can tell apart.
pub(crate) const COLOURS: [RGBColor; 6] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
];

pub(crate) type Drawn<T = ()> = Result<T, Box<dyn Error>>;
pub(crate) type Chart<'a, 'b> =
    ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordu64, RangedCoordf64>>;

/// Axes, a line at zero and a legend, round what `draw` adds.
pub(crate) fn chart(
    [title, measure]: [&str; 2],
    games: u64,
    scale: Range<f64>,
    draw: impl FnOnce(&mut Chart<'_, '_>) -> Drawn,
) -> Drawn<String> {
    let (mut svg, games) = (String::new(), games.max(1));
    {
        let page = SVGBackend::with_string(&mut svg, SIZE).into_drawing_area();
        page.fill(&WHITE)?;
        let mut chart = ChartBuilder::on(&page)
            .caption(title, (FONT, 20))
            .margin(20)
            .x_label_area_size(40)
            .y_label_area_size(60)
            .build_cartesian_2d(0..games, scale)?;
        chart
            .configure_mesh()
            .max_light_lines(1)
            .light_line_style(TRANSPARENT)
            .bold_line_style(BLACK.mix(0.08))
            .label_style((FONT, 15))
            .y_label_formatter(&|value| format!("{}", (value * 100.0).round() / 100.0 + 0.0))
            .x_desc("Games")
            .y_desc(measure)
            .draw()?;
        chart.draw_series(LineSeries::new([(0, 0.0), (games, 0.0)], BLACK.mix(0.5)))?;
        draw(&mut chart)?;
        chart
            .configure_series_labels()
            .position(SeriesLabelPosition::UpperRight)
            .label_font((FONT, 15))
            .background_style(WHITE.mix(0.8))
            .draw()?;
        page.present()?;
    }
    Ok(svg)
}

pub(crate) fn labelled_line(
    chart: &mut Chart<'_, '_>,
    points: impl IntoIterator<Item = (u64, f64)>,
    colour: RGBColor,
    label: String,
) -> Drawn {
    let style = colour.stroke_width(2);
    chart
        .draw_series(LineSeries::new(points, style))?
        .label(label)
        .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
    Ok(())
}
