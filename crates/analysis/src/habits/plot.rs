//! A player's trend as a picture.

use plotters::prelude::*;
use torre_messages::{Language, tr};

use super::Report;
use crate::graph::{Area, CURVE, Drawn, LABEL_FONT, caption, marked_as_trend, svg, whole};

/// The games of the running mean.
const WINDOW: usize = 10;

impl Report {
    /// Each game's accuracy as SVG, with the mean of the last ten as a line.
    pub fn plot(&self, language: Language) -> String {
        marked_as_trend(&svg(|area| self.draw(area, language)))
    }

    fn draw(&self, area: &Area<'_>, language: Language) -> Drawn {
        let values: Vec<_> = self.trend.iter().map(|it| it.accuracy).collect();
        let floor = (values.iter().copied().fold(90.0, f64::min) / 10.0).floor() * 10.0;
        area.fill(&WHITE)?;
        let title = tr!(language, report_title, player = &self.player, games = values.len());
        let (title, font) = caption(&title);
        let mut chart = ChartBuilder::on(area)
            .caption(title, font)
            .margin(14)
            .x_label_area_size(40)
            .y_label_area_size(54)
            .build_cartesian_2d(0.5..values.len() as f64 + 0.5, floor..100.0)?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .label_style(LABEL_FONT)
            .x_label_formatter(&whole)
            .y_label_formatter(&whole)
            .x_desc(tr!(language, axis_games, window = WINDOW))
            .y_desc(tr!(language, accuracy) + " (%)")
            .draw()?;
        let dot =
            |(&value, game)| Circle::new((f64::from(game), value), 3, CURVE.mix(0.4).filled());
        chart.draw_series(values.iter().zip(1..).map(dot))?;
        let mean = |games: usize| {
            let recent = &values[games.saturating_sub(WINDOW)..games];
            (games as f64, recent.iter().sum::<f64>() / recent.len() as f64)
        };
        chart.draw_series(LineSeries::new((1..=values.len()).map(mean), CURVE.stroke_width(2)))?;
        area.present()
    }
}
