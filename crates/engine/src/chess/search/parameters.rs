//! Every number of the search.
//!
//! Margins are in centipawns, depths in plies, and reductions and weights in 1,024ths.
//! A switch is off at 0. Those of time use are in [`crate::time`].

pub(super) use crate::tunable::ONE;
use crate::tunable::parameters;

parameters! {
    Parameters in |options| options.chess.parameters;

    /// How far from the mean score the first window reaches, and how much each miss adds to that.
    aspiration_window = 9, 4..=24;
    aspiration_growth = ONE / 2, ONE / 4..=ONE;
    /// The first depth whose score is steady enough to search around.
    aspiration_depth = 4, 2..=8;
    /// The share of that mean that comes from the scores before the last.
    aspiration_memory = ONE / 2, 0..=ONE;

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
    hindsight_margin = 39;
    /// An evaluation this far above beta counts as improving.
    improving_surplus = 30;

    razor_depth = 4;
    razor_base = 90;
    razor_per_depth = 110;

    reverse_futility_depth = 10;
    reverse_futility_per_depth = 33;
    reverse_futility_quiet_hash_move = 12;
    reverse_futility_improving = 32;
    reverse_futility_slip = 13;
    reverse_futility_doubt = 550;

    null_depth = 2, 1..=6;
    null_margin = 52;
    null_margin_per_depth = 9;
    null_reduction = 3900, ONE..=8 * ONE;
    null_reduction_per_depth = 340;
    null_reduction_per_surplus = 7;
    null_greatest_surplus = 600;
    null_verification_depth = 14;

    probcut_depth = 5, 5..=10;
    probcut_margin = 125;
    probcut_improving = 35;
    probcut_reduction = 4, 1..=4;

    late_move_base = 5;
    futility_depth = 8;
    futility_base = 54;
    futility_per_depth = 41;
    futility_history = 4;
    futility_best_history = 5700;
    noisy_futility_depth = 5;
    noisy_futility_base = 128;
    noisy_futility_per_depth = 90;
    noisy_futility_history = 16;
    history_pruning_depth = 5;
    history_pruning_per_depth = 4400;
    quiet_loss_per_depth_squared = 19;
    noisy_loss_per_depth = 76;
    noisy_loss_history = 24;

    singular_depth = 4, 3..=12;
    singular_hash_shortfall = 3;
    singular_margin_per_depth = 1000;
    singular_margin_former_pv = 1000;
    /// Below this depth, a refutation that the evaluation misses by the margin is extended.
    refutation_depth = 7;
    refutation_margin = 20;
    double_extension_margin = 10, 2..=40;
    pv_double_extension_margin = 60;
    triple_extension_margin = 65;
    /// Switch: the depth up to which a check that loses no material is extended, on the PV.
    check_extension_depth = 2;

    reduction_depth = 2, 2..=4;
    quiet_reduction_base = 1000;
    quiet_reduction_growth = 445;
    noisy_reduction_base = 500, 0..=2 * ONE;
    noisy_reduction_growth = 355;
    quiet_reduction_history = 94;
    noisy_reduction_history = 125;
    reduction_off_pv = 480;
    reduction_former_pv = 1130;
    reduction_deep_entry = 800;
    reduction_cut_node = 1680;
    reduction_improving = 460;
    reduction_check = 760;
    reduction_noisy_hash_move = 480;
    reduction_easy_children = 820;
    reduction_easy_cutoffs = 3;
    reduction_per_doubt = 7;
    deeper_margin = 40;
    deeper_margin_per_depth = 3;
    shallower_margin = 8;
    /// Below this depth, the moves after one that raised alpha lose a ply.
    success_depth = 14;

    quiescence_futility = 80;
    quiescence_loss = 25;
    quiescence_moves = 2;

    bonus_per_depth = 250;
    bonus_offset = 115;
    greatest_bonus = 2200;
    malus_per_depth = 260;
    malus_offset = 82;
    greatest_malus = 2020;
    /// The share of a malus that a capture gets.
    noisy_malus = 1350;
    /// A cutoff that clears beta by this much earns more.
    merit_surplus = 40;
    /// The share of a bonus for the opponent's move when nothing answers it.
    unanswered_bonus = 880;
    unanswered_noisy_bonus = 470;
    /// The history bonus for each centipawn that a quiet move gained at once.
    static_gain_bonus = 8;
    greatest_static_gain = 100;
    /// The share of the history by squares that the next search starts with.
    history_kept = 700, 0..=ONE;
    /// The weights of the histories by squares, by the move four plies back and by the pawns.
    squares_history = 800;
    plan_history = 430;
    pawn_history = 1250;

    victim_order = 16;
    /// The share of a capture's ordering score that it may lose and still come early.
    capture_loss_allowance = 13;
    /// The ordering bonus for taking a piece away from a cheaper attacker.
    escape_bonus = 10_800;
    check_bonus = 11_000;

    pawn_correction = 32;
    non_pawn_correction = 33;
    sequence_correction = 26;
    correction_rate = 2 * ONE;
    /// The share of an evaluation that each ply of the fifty-move count takes away.
    fading_per_ply = 5, 0..=8;
}
