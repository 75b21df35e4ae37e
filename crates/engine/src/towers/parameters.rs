//! Every number that shapes the search. Margins are in the evaluation's units, depths in plies.

use crate::alpha_beta::Aspiration;

pub(super) struct Parameters {
    pub(super) aspiration: Aspiration,
    /// Wins in fewer plies than this are sought with no pruning, so the fastest is found.
    pub(super) exact_horizon: usize,

    pub(super) reverse_futility_depth: i32,
    pub(super) reverse_futility_margin: i32,

    pub(super) null_move_depth: i32,
    pub(super) null_move_reduction: i32,
    /// The null move is reduced by one more ply for each so many plies of depth.
    pub(super) null_move_depth_divisor: i32,
    /// Free cells below which having to move is too often a burden to try a null move.
    pub(super) null_move_room: u32,

    pub(super) late_steps_base: i32,
    pub(super) late_steps_per_depth_squared: i32,

    pub(super) futility_depth: i32,
    pub(super) futility_base: i32,
    pub(super) futility_margin: i32,

    /// The depth from which a node with no step in the table loses a ply.
    pub(super) unknown_node_depth: i32,

    /// Reductions are in 1,024ths of a ply.
    pub(super) reduction_base: i32,
    /// Times the base-2 logarithms of the depth and of the step's rank.
    pub(super) reduction_scale: i32,
    pub(super) reduction_off_pv: i32,
    pub(super) reduction_at_cut_node: i32,
    pub(super) reduction_relief_for_threat: i32,
    /// This much history takes one 1,024th off.
    pub(super) reduction_history_divisor: i32,

    /// The plies past the horizon in which new threats are still tried.
    pub(super) threat_plies: i32,
    /// Below the root, only this many of the free cells nearest the centre are tried as placements.
    pub(super) placements_tried: usize,

    pub(super) history_limit: i32,
    pub(super) history_bonus_per_depth: i32,
    pub(super) history_greatest_bonus: i32,
    /// What a step gains in the order for each level that it goes up.
    pub(super) order_per_level: i32,
    pub(super) order_for_threat: i32,
}

pub(super) const PARAMETERS: Parameters = Parameters {
    aspiration: Aspiration { window: 40, growth: 512, depth: 4, memory: 0 },
    exact_horizon: 8,

    reverse_futility_depth: 6,
    reverse_futility_margin: 45,

    null_move_depth: 3,
    null_move_reduction: 5,
    null_move_depth_divisor: 4,
    null_move_room: 4,

    late_steps_base: 7,
    late_steps_per_depth_squared: 2,

    futility_depth: 3,
    futility_base: 26,
    futility_margin: 17,

    unknown_node_depth: 4,

    reduction_base: 400,
    reduction_scale: 220,
    reduction_off_pv: 1050,
    reduction_at_cut_node: 780,
    reduction_relief_for_threat: 50,
    reduction_history_divisor: 3,

    threat_plies: 4,
    placements_tried: 9,

    history_limit: 6000,
    history_bonus_per_depth: 98,
    history_greatest_bonus: 1000,
    order_per_level: 2100,
    order_for_threat: 4500,
};
