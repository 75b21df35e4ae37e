//! The losses over the epochs, as SVG.

use std::error::Error;

use plotters::prelude::*;

use super::Round;

const SIZE: (u32, u32) = (800, 450);
const FONT: (&str, u32) = ("sans-serif", 15);
/// Two of Okabe and Ito's colours, which colour-blind readers can tell apart.
const BLUE: RGBColor = RGBColor(0, 114, 178);
const ORANGE: RGBColor = RGBColor(213, 94, 0);

const LOSS_AXIS: &str = "Squared error of the expected result";

/// Whether a file that starts so is such a plot.
pub(super) fn is_one(start: &[u8]) -> bool {
    start.starts_with(b"<svg") && String::from_utf8_lossy(start).contains(LOSS_AXIS)
}

pub(super) fn plot(rounds: &[Round], epochs: u32) -> Result<String, Box<dyn Error>> {
    let curve = |loss: fn(&Round) -> f64| -> Vec<_> {
        rounds.iter().map(|round| (round.epoch, loss(round))).collect()
    };
    let curves = [
        ("Training", BLUE, curve(|round| round.training_loss)),
        ("Validation", ORANGE, curve(|round| round.validation_loss)),
    ];
    let losses = || curves.iter().flat_map(|(.., points)| points).map(|&(_, loss)| loss);
    let (low, high) = (losses().fold(1.0, f64::min), losses().fold(1e-9, f64::max));

    let mut svg = String::new();
    {
        let page = SVGBackend::with_string(&mut svg, SIZE).into_drawing_area();
        page.fill(&WHITE)?;
        let mut chart = ChartBuilder::on(&page)
            .margin(20)
            .x_label_area_size(40)
            .y_label_area_size(80)
            .build_cartesian_2d(0.0..f64::from(epochs), low * 0.95..high * 1.05)?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.08))
            .label_style(FONT)
            .y_label_formatter(&|loss| format!("{loss:.5}"))
            .x_desc("Epochs")
            .y_desc(LOSS_AXIS)
            .draw()?;
        for (name, colour, points) in curves {
            let style = colour.stroke_width(2);
            chart
                .draw_series(LineSeries::new(points, style).point_size(1))?
                .label(name)
                .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
        }
        chart
            .configure_series_labels()
            .position(SeriesLabelPosition::UpperRight)
            .label_font(FONT)
            .draw()?;
        page.present()?;
    }
    Ok(svg)
}
