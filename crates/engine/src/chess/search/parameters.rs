//! Every number of the search.
//!
//! Margins are in centipawns, depths in plies, and reductions and weights in 1,024ths.
//! A switch is off at 0. Those of time use are in [`crate::time`].

pub(super) use crate::tunable::ONE;
use crate::tunable::parameters;

parameters! {
    Parameters in |options| options.chess.parameters;

    /// How far from the last score the first window reaches, and how much each miss adds to that.
    aspiration_window = 12, 4..=24;
    aspiration_growth = ONE / 2, ONE / 4..=ONE;
    /// The first depth whose score is steady enough to search around.
    aspiration_depth = 4, 2..=8;

    /// Switch: try first the quiet move that last refuted a sibling.
    killers = 1, 0..=1;
    /// Switch: the ordering bonus for the quiet move that last refuted the previous move.
    countermove_bonus = 4000;
    /// Switch: the depth from which a PV node with no hash move finds one by a shallower search.
    deepening_depth = 10;
    deepening_reduction = 4, 1..=8;
    /// The depth from which other nodes with no hash move lose a ply.
    unexplored_depth = 4;

    /// A reduction of this size is taken back a little if the move turns out to have helped.
    hindsight_reduction = 3 * ONE;
    hindsight_margin = 70;

    razor_depth = 4;
    razor_base = 180;
    razor_per_depth = 200;

    reverse_futility_depth = 10;
    reverse_futility_per_depth = 72;
    reverse_futility_improving = 62;
    reverse_futility_doubt = 512;

    null_depth = 3, 1..=6;
    null_margin = 70;
    null_margin_per_depth = 10;
    null_reduction = 4 * ONE, ONE..=8 * ONE;
    null_reduction_per_depth = 340;
    null_reduction_per_surplus = 5;
    null_greatest_surplus = 600;
    null_verification_depth = 14;

    probcut_depth = 5, 5..=10;
    probcut_margin = 190;
    probcut_improving = 45;
    probcut_reduction = 4, 1..=4;

    late_move_base = 3;
    futility_depth = 8;
    futility_base = 90;
    futility_per_depth = 95;
    futility_history = 10;
    futility_best_history = 6000;
    history_pruning_depth = 5;
    history_pruning_per_depth = 3000;
    quiet_loss_per_depth_squared = 18;
    noisy_loss_per_depth = 90;
    noisy_loss_history = 24;

    singular_depth = 6, 4..=12;
    singular_hash_shortfall = 3;
    singular_margin_per_depth = 1000;
    double_extension_margin = 14, 5..=40;
    triple_extension_margin = 85;
    /// Switch: the depth up to which a check that loses no material is extended, on the PV.
    check_extension_depth = 2;

    reduction_depth = 2, 2..=4;
    quiet_reduction_base = 900;
    quiet_reduction_growth = 420;
    noisy_reduction_base = 0, 0..=2 * ONE;
    noisy_reduction_growth = 330;
    quiet_reduction_history = 110;
    noisy_reduction_history = 130;
    reduction_off_pv = 700;
    reduction_former_pv = 900;
    reduction_cut_node = 1500;
    reduction_improving = 700;
    reduction_check = 850;
    reduction_noisy_hash_move = 750;
    reduction_easy_children = 750;
    reduction_easy_cutoffs = 3;
    reduction_per_doubt = 9;
    deeper_margin = 40;
    deeper_margin_per_depth = 3;
    shallower_margin = 9;

    quiescence_futility = 140;
    quiescence_loss = 30;
    quiescence_moves = 2;

    bonus_per_depth = 190;
    bonus_offset = 90;
    greatest_bonus = 1800;
    malus_per_depth = 230;
    malus_offset = 110;
    greatest_malus = 1600;
    /// The share of a bonus for the opponent's move when nothing answers it.
    unanswered_bonus = 600;
    /// The history bonus for each centipawn that a quiet move gained at once.
    static_gain_bonus = 6;
    greatest_static_gain = 100;

    victim_order = 16;
    /// The share of a capture's ordering score that it may lose and still come early.
    capture_loss_allowance = 16;
    /// The ordering bonus for taking a piece away from a cheaper attacker.
    escape_bonus = 8000;

    pawn_correction = 36;
    non_pawn_correction = 28;
    sequence_correction = 28;
    correction_rate = 2 * ONE;
    /// The share of an evaluation that each ply of the fifty-move count takes away.
    fading_per_ply = 5, 0..=8;
}
