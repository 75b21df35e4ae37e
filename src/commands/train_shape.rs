//! The options of `torre train fit` that shape the network.

use anyhow::Result;
use torre_engine::ensemble::KingBuckets;
use torre_nnue::Network;
use torre_train::{ChessEncoder, Recipe};

use crate::args::usage;

#[derive(clap::Args)]
#[command(next_help_heading = "Shape, by default that of --from")]
pub(super) struct ShapeArgs {
    /// Hidden units for each side: a multiple of 32, or of 128 with --layers [default: 128]
    #[arg(long, value_name = "N")]
    hidden: Option<usize>,
    /// Multiply the hidden units in pairs, and add two small layers. For Classic armies
    #[arg(long)]
    layers: bool,
    /// The bits of a weight in the first layer: 8 or 16 [default: 16]
    #[arg(long, value_name = "N")]
    bits: Option<u32>,
    /// Sets of inputs, by where a side's king is: 1, 2, 4, 8, 12, 16 or 32; or a digit in base 32
    /// for each square from a1 to d8 [default: 1]
    #[arg(long, value_name = "N", value_parser = king_buckets)]
    king_buckets: Option<KingBuckets>,
    /// Heads, by the number of pieces: 1 to 32 [default: 8]
    #[arg(long, value_name = "N")]
    output_buckets: Option<usize>,
}

fn king_buckets(text: &str) -> Result<KingBuckets, &'static str> {
    let buckets = KingBuckets::drawn(text).or_else(|| KingBuckets::usual(text.parse().ok()?));
    buckets.ok_or("expected 1, 2, 4, 8, 12, 16 or 32, or 32 digits that skip no bucket")
}

impl ShapeArgs {
    pub(super) fn apply(&self, recipe: &mut Recipe) {
        (recipe.hidden, recipe.bits) = (self.hidden, self.bits);
        recipe.has_layers = self.layers.then_some(true);
    }

    pub(super) fn check_for_towers(&self) -> Result<()> {
        if self.king_buckets.is_some() || self.output_buckets.is_some() {
            return Err(usage("--king-buckets and --output-buckets are for chess, not Towers"));
        }
        Ok(())
    }

    /// `smallest`, with the buckets that were asked for, or else those of `start`.
    pub(super) fn encoder(
        &self,
        start: Option<&Network>,
        smallest: ChessEncoder,
    ) -> Result<ChessEncoder> {
        let encoder = match start {
            Some(start) => smallest.following(start, self.layers),
            None => smallest,
        };
        let old = encoder.shape();
        let layout = old
            .with_kings(self.king_buckets.unwrap_or(old.kings()))
            .with_output_buckets(self.output_buckets.unwrap_or(old.output_buckets()));
        Ok(encoder.reshaped(layout.ok_or_else(|| usage("--output-buckets takes 1 to 32"))?))
    }
}
