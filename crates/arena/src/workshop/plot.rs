//! The workshop's findings as SVG: a dot and its margin for each.

use plotters::coord::Shift;
use plotters::prelude::*;

use super::{Balance, Findings, Interval};
use crate::chart::{COLOURS, Drawn, FONT};

const SIGNATURE: &str = "<!-- torre pieces -->\n";
const WIDTH: u32 = 800;
const ROW_HEIGHT: u32 = 26;
const FRAME_HEIGHT: u32 = 110;

struct Panel {
    title: &'static str,
    measure: &'static str,
    /// Where to draw a line to compare with.
    par: f64,
    rows: Vec<(String, Interval)>,
}

impl Findings {
    /// A plot of the values, the armies' scores and White's; none if nothing was found.
    pub fn plot(&self) -> Option<String> {
        let shares = |title, of: fn(&Balance) -> Option<Interval>| {
            let percent =
                |it: Interval| Interval { value: 100.0 * it.value, margin: 100.0 * it.margin };
            let rows = self.balance.iter().filter_map(|it| Some((it.name(), percent(of(it)?))));
            Panel { title, measure: "Per cent", par: 50.0, rows: rows.collect() }
        };
        let rows = self.values.iter().map(|it| (it.name(), it.pawns)).collect();
        let mut panels = vec![
            Panel { title: "What each piece is worth", measure: "Pawns", par: 0.0, rows },
            shares("The first army's score", |pairing| pairing.score),
            shares("White's score", |pairing| Some(pairing.white)),
        ];
        panels.retain(|panel| !panel.rows.is_empty());
        draw(&panels).ok().filter(|_| !panels.is_empty())
    }

    /// Whether a file that starts so is such a plot.
    pub fn is_plot(start: &[u8]) -> bool {
        start.starts_with(SIGNATURE.as_bytes())
    }
}

fn draw(panels: &[Panel]) -> Drawn<String> {
    let mut svg = SIGNATURE.to_owned();
    {
        let size = (WIDTH, panels.iter().map(Panel::height).sum());
        let mut rest = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        rest.fill(&WHITE)?;
        for panel in panels {
            let area;
            (area, rest) = rest.split_vertically(panel.height());
            panel.draw(&area)?;
        }
        rest.present()?;
    }
    Ok(svg)
}

impl Panel {
    fn height(&self) -> u32 {
        FRAME_HEIGHT + ROW_HEIGHT * (self.rows.len() as u32 + 1)
    }

    fn draw(&self, area: &DrawingArea<SVGBackend<'_>, Shift>) -> Drawn {
        let ends = |it: &Interval| [it.value - it.margin, it.value + it.margin];
        let all = self.rows.iter().flat_map(|(_, interval)| ends(interval));
        let (low, high) =
            all.fold((self.par, self.par), |(low, high), it| (low.min(it), high.max(it)));
        let (count, room) = (self.rows.len(), (high - low) / 20.0);
        let label =
            |&height: &usize| self.rows.get(count.wrapping_sub(height)).map(|row| row.0.clone());
        let mut chart = ChartBuilder::on(area)
            .caption(self.title, (FONT, 20))
            .margin(20)
            .x_label_area_size(40)
            .y_label_area_size(200)
            .build_cartesian_2d(low - room..high + room, 0..count + 1)?;
        chart
            .configure_mesh()
            .light_line_style(TRANSPARENT)
            .bold_line_style(BLACK.mix(0.08))
            .label_style((FONT, 15))
            .y_labels(count + 2)
            .y_label_formatter(&|height| label(height).unwrap_or_default())
            .x_desc(format!("{}, with 95% margin", self.measure))
            .draw()?;
        chart
            .draw_series(LineSeries::new([(self.par, 0), (self.par, count + 1)], BLACK.mix(0.5)))?;
        for ((_, interval), height) in self.rows.iter().zip((1..=count).rev()) {
            let bar = ends(interval).map(|end| (end, height));
            chart.draw_series(LineSeries::new(bar, COLOURS[0].stroke_width(2)))?;
            chart.draw_series([Circle::new((interval.value, height), 4, COLOURS[0].filled())])?;
        }
        Ok(())
    }
}
