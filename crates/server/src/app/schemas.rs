//! The JSON of other crates' types, for OpenAPI.
#![expect(dead_code, reason = "these types are described, and never made")]

use utoipa::ToSchema;

/// White or team 1, and Black or team 2.
#[derive(ToSchema)]
#[schema(as = Side, rename_all = "snake_case")]
pub(super) enum SideSchema {
    First,
    Second,
}

/// Hundredths of a pawn or of the game's own unit, or a forced end in so many own moves.
#[derive(ToSchema)]
#[schema(as = Score, rename_all = "snake_case")]
pub(super) enum ScoreSchema {
    Cp(i32),
    Mate(i32),
}
