//! A move's scores and clock.
//!
//! They stay in its comments, spelled as other programs spell them. So every format that has
//! comments carries them, and a file is written back with all that it said.

use std::time::Duration;

use super::Ply;
use crate::Score;

/// What a player found when it chose a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Search {
    /// Its score, for its own side.
    pub score: Score,
    /// Its depth, in plies.
    pub depth: u32,
    /// The time that it took.
    pub time: Option<Duration>,
}

impl<M> Ply<M> {
    /// The mover's own search, from a comment such as `+0.35/12 0.104s`, as match runners write it.
    pub fn search(&self) -> Option<Search> {
        self.comments.iter().find_map(|comment| read_search(comment))
    }

    /// Adds the comment that [`Ply::search`] reads. A mate is counted in plies there.
    pub fn add_search(&mut self, Search { score, depth, time }: Search) {
        let score = match score {
            Score::Mate(moves @ 1..) => format!("+M{}", 2 * i64::from(moves) - 1),
            Score::Mate(moves) => format!("-M{}", -2 * i64::from(moves)),
            Score::Centi(_) => score.to_string(),
        };
        let time = time.map(|time| format!(" {:.3}s", time.as_secs_f64()));
        self.comments.push(format!("{score}/{depth}{}", time.unwrap_or_default()));
    }

    /// The first side's score after the move, from `[%eval 0.35]` or `[%eval #-2]`.
    pub fn eval(&self) -> Option<Score> {
        let score = self.command("eval")?.split(',').next()?;
        score
            .strip_prefix('#')
            .map_or_else(|| read_pawns(score), |it| it.parse().ok().map(Score::Mate))
    }

    /// Adds the comment that [`Ply::eval`] reads.
    pub fn add_eval(&mut self, score: Score) {
        self.comments.push(format!("[%eval {}]", score.to_string().trim_start_matches('+')));
    }

    /// The mover's time after the move, from `[%clk 0:02:59.5]`.
    pub fn clock(&self) -> Option<Duration> {
        let mut parts = self.command("clk")?.split(':');
        let seconds = parts.try_fold(0.0, |sum, part| Some(60.0 * sum + part.parse::<f64>().ok()?));
        Duration::try_from_secs_f64(seconds?).ok()
    }

    /// Adds the comment that [`Ply::clock`] reads, to a tenth of a second above.
    pub fn add_clock(&mut self, time: Duration) {
        let tenths = time.as_millis().div_ceil(100);
        let (hours, minutes, seconds) = (tenths / 36_000, tenths / 600 % 60, tenths / 10 % 60);
        self.comments.push(format!("[%clk {hours}:{minutes:02}:{seconds:02}.{}]", tenths % 10));
    }

    /// The text of the command `[%name text]`.
    pub fn command(&self, name: &str) -> Option<&str> {
        let mut commands = self.comments.iter().flat_map(|comment| comment.split("[%").skip(1));
        commands
            .find_map(|it| {
                it.strip_prefix(name)?.strip_prefix(char::is_whitespace)?.split(']').next()
            })
            .map(str::trim)
    }
}

fn read_pawns(text: &str) -> Option<Score> {
    let pawns = text.parse::<f64>().ok().filter(|pawns| pawns.is_finite())?;
    Some(Score::Centi((pawns * 100.0).round() as i32))
}

fn read_search(comment: &str) -> Option<Search> {
    let mut words = comment.trim_start().split([' ', '\n', ',']);
    let (value, depth) = words.next()?.split_once('/')?;
    let depth = depth.parse().ok()?;
    let score = match value.split_once('M') {
        Some(("" | "+", plies)) => Score::win_in_plies(plies.parse::<u16>().ok()?.max(1).into()),
        Some(("-", plies)) => Score::loss_in_plies(plies.parse::<u16>().ok()?.into()),
        _ => read_pawns(value).filter(|_| value.contains('.'))?,
    };
    let time = words.next().and_then(|word| word.strip_suffix('s')?.parse().ok());
    let time = time.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    // That is what runners write when the engine gave no score.
    ((depth, score) != (0, Score::Centi(0))).then_some(Search { score, depth, time })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_are_read_in_every_runners_spelling() {
        for (comment, expected) in [
            ("+0.35/12", Score::Centi(35)),
            ("-1.13/9 0.104s, n=5000, sd=14", Score::Centi(-113)),
            ("0.00/7, line=x", Score::Centi(0)),
            ("+M5/20", Score::Mate(3)),
            ("M1/2", Score::Mate(1)),
            ("-M4/245 0.001s", Score::Mate(-2)),
        ] {
            assert_eq!(read_search(comment).map(|it| it.score), Some(expected), "{comment}");
        }
        for comment in ["book", "unknown", "", "0.00/0 0.000s", "1/2", "nan/3", "Mate/3", "+0.3/x"]
        {
            assert_eq!(read_search(comment).map(|it| it.score), None, "{comment}");
        }
    }

    #[test]
    fn commands_are_found_among_other_words() {
        let comments = vec!["Good! [%evaluation 1] [%eval -0.17,20]\n[%clk\n1:02:03.5]".into()];
        let ply = Ply { comments, ..Ply::new(Some(())) };
        assert_eq!(ply.eval(), Some(Score::Centi(-17)));
        assert_eq!(ply.clock(), Some(Duration::from_millis(3_723_500)));
    }
}
