//! The files of a tune. Each is replaced whole, so a kill loses only the last moments.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use plotters::prelude::*;
use torre_game::output::Output;

use super::Parameter;
use super::state::{Journal, TuneState};
use crate::ArenaError;
use crate::chart::{COLOURS, Drawn, chart, labelled_line};

const JOURNAL: &str = "spsa.json";
const PARAMETERS: &str = "parameters.txt";
const PLOT: &str = "spsa.svg";

/// Saving takes at most one part in so many of the time.
const PLAY_PER_SAVE: u32 = 200;
const PLOTTED_POINTS: usize = 200;

/// The one writer of a tune's folder.
pub(super) struct TuneFolder {
    journal: Output,
    parameters: Output,
    plot: Output,
    next_save: Instant,
}

impl TuneFolder {
    /// Claims `path` for the tune of `journal`, which gains the steps that are stored there.
    pub(super) fn open(path: &Path, journal: &mut Journal) -> Result<Self, ArenaError> {
        let refuse = |difference| ArenaError::DifferentTune { path: path.to_owned(), difference };
        fs::create_dir_all(path).map_err(ArenaError::at(path))?;
        let file = path.join(JOURNAL);
        let is_journal = |start: &[u8]| start.starts_with(br#"{"spsa_version""#);
        let output = Output::claim(&file, &[], "a tune's journal", is_journal)?;
        if file.exists() {
            let bytes = fs::read(&file).map_err(ArenaError::at(&file))?;
            let stored: Journal = serde_json::from_slice(&bytes).map_err(ArenaError::at(&file))?;
            journal.difference(&stored).map(refuse).map_or(Ok(()), Err)?;
            *journal = stored;
        } else if let Some(name) = [PARAMETERS, PLOT].iter().find(|name| path.join(name).exists()) {
            return Err(refuse(format!("it has {name} but no {JOURNAL}")));
        }
        let beside = |name| Output::claim(&path.join(name), &[], "a tune's", |_| true);
        let (parameters, plot) = (beside(PARAMETERS)?, beside(PLOT)?);
        Ok(Self { journal: output, parameters, plot, next_save: Instant::now() })
    }

    pub(super) fn save_if_due(&mut self, state: &TuneState) -> Result<(), ArenaError> {
        if Instant::now() < self.next_save { Ok(()) } else { self.save(state) }
    }

    pub(super) fn save(&mut self, state: &TuneState) -> Result<(), ArenaError> {
        const LONGEST_GAP: Duration = Duration::from_secs(10);
        let started = Instant::now();
        let json =
            serde_json::to_vec(&state.journal).map_err(ArenaError::at(self.journal.path()))?;
        self.journal.replace(&json)?;
        let lines = state.parameters().iter().map(|it: &Parameter| it.to_string() + "\n");
        self.parameters.replace(lines.collect::<String>().as_bytes())?;
        let svg = plot(state).map_err(ArenaError::at(self.plot.path()))?;
        self.plot.replace(svg.as_bytes())?;
        self.next_save = Instant::now() + (started.elapsed() * PLAY_PER_SAVE).min(LONGEST_GAP);
        Ok(())
    }
}

/// Every parameter's way from its start. Those that went furthest have a colour and a name.
fn plot(state: &TuneState) -> Drawn<String> {
    let (steps, mut descent) = (&state.journal.steps, state.origin.clone());
    let (mut curves, mut games) = (vec![vec![(0, 0.0)]; state.start().len()], 0);
    for stretch in steps.chunks(steps.len().div_ceil(PLOTTED_POINTS).max(1)) {
        descent.follow(stretch);
        games += 2 * stretch.len() as u64;
        for (place, curve) in curves.iter_mut().enumerate() {
            curve.push((games, state.drift(&descent, place)));
        }
    }
    let reach = curves.iter().flatten().fold(0.1, |reach: f64, point| reach.max(point.1.abs()));
    let title = format!("Tuning {}", state.journal.conditions.players[0].name);
    // The room above is for the legend.
    chart(
        [&title, "Change, in units of c_end"],
        state.total(),
        -1.1 * reach..2.2 * reach,
        |chart| {
            let places = state.by_drift();
            for &place in places.iter().skip(COLOURS.len()) {
                chart.draw_series(LineSeries::new(curves[place].clone(), BLACK.mix(0.15)))?;
            }
            for (&place, colour) in places.iter().zip(COLOURS) {
                let (start, now) = (&state.start()[place], &state.parameters()[place]);
                let label = format!("{}: {} to {}", now.name, start.value, now.rounded() as f32);
                labelled_line(chart, curves[place].clone(), colour, label)?;
            }
            Ok(())
        },
    )
}
