//! Everything about a game of chess that no move changes.

use std::fmt;
use std::sync::{Arc, LazyLock};

use torre_cpu::CpuPath;

use crate::movement::{self, Movement, MovementTask, Mover};
use crate::{Armies, ArmiesError, Bitboard, Board, Color, Piece, Role, Rules, Square};

/// A rule set, two armies and whether castling is that of Chess960. Cloning it is cheap, and
/// making one builds its move tables. The default is orthodox chess.
#[derive(Clone)]
pub struct Variant(Arc<Inner>);

struct Inner {
    rules: Rules,
    armies: Armies,
    is_chess960: bool,
    cpu: CpuPath,
    mover: Box<dyn Mover>,
    /// Whether each side's knights and bishops are Classic, and so may be too weak to mate.
    has_classic_minors: [[bool; 2]; 2],
    has_classic_kings: bool,
    has_retreating_pawns: [bool; 2],
}

impl Variant {
    /// The variant with these rules and armies, on this machine's fastest code.
    ///
    /// # Errors
    /// If the armies make the start position illegal, which only a piece file can do.
    pub fn new(rules: Rules, armies: Armies, is_chess960: bool) -> Result<Self, ArmiesError> {
        let variant = Self::build(rules, armies, is_chess960, CpuPath::detect());
        let start = variant.start_board();
        if variant.mover().attackers(&start, start.king(Color::Black), Color::White).any() {
            return Err(ArmiesError::KingAttacked(variant.armies().to_string()));
        }
        Ok(variant)
    }

    /// The same armies under other rules. No rule set makes their start position illegal.
    pub fn with_rules(&self, rules: Rules, is_chess960: bool) -> Self {
        Self::build(rules, self.armies().clone(), is_chess960, self.0.cpu)
    }

    /// The same variant on another copy of the hot code. Every copy gives the same results.
    pub fn on_cpu_path(&self, cpu: CpuPath) -> Self {
        Self::build(self.rules(), self.armies().clone(), self.is_chess960(), cpu)
    }

    fn build(rules: Rules, armies: Armies, is_chess960: bool, cpu: CpuPath) -> Self {
        struct Erase;
        impl MovementTask for Erase {
            type Output = Box<dyn Mover>;

            fn run<M: Movement>(self, movement: M) -> Box<dyn Mover> {
                Box::new(movement::Compiled(movement))
            }
        }
        let mover = movement::dispatch(rules, &armies, cpu, Erase);
        let has_classic_minors = Color::ALL.map(|color| {
            [Role::Knight, Role::Bishop].map(|role| armies.essence(color, role).is_classic())
        });
        let has_retreating_pawns = Color::ALL.map(|color| {
            let rows = armies.essence(color, Role::Pawn).mobility(Role::Pawn);
            rows.iter().any(|row| row.offset.1 <= 0 || row.step.1 < 0)
        });
        let has_classic_kings =
            Color::ALL.into_iter().all(|color| armies.essence(color, Role::King).is_classic());
        let inner = Inner {
            rules,
            armies,
            is_chess960,
            cpu,
            mover,
            has_classic_minors,
            has_classic_kings,
            has_retreating_pawns,
        };
        Self(Arc::new(inner))
    }

    /// The rule set.
    pub fn rules(&self) -> Rules {
        self.0.rules
    }

    /// The armies.
    pub fn armies(&self) -> &Armies {
        &self.0.armies
    }

    /// Whether kings and rooks may castle from any file, and castling is written king to rook.
    pub fn is_chess960(&self) -> bool {
        self.0.is_chess960
    }

    /// Whether the rules are standard and every piece is Classic.
    pub fn is_orthodox(&self) -> bool {
        self.rules() == Rules::Standard && self.armies().is_classic()
    }

    /// The copy of the hot code in use.
    pub fn cpu_path(&self) -> CpuPath {
        self.0.cpu
    }

    /// Move generation for bare boards.
    #[inline]
    pub fn mover(&self) -> &dyn Mover {
        &*self.0.mover
    }

    /// Runs `task` with this variant's [`Movement`], for code that must be compiled with it.
    pub fn with_movement<T: MovementTask>(&self, task: T) -> T::Output {
        movement::dispatch(self.rules(), self.armies(), self.0.cpu, task)
    }

    /// Whether `color`'s pawns can move sideways or back. They can then stand on their first
    /// rank, and a position can repeat across their moves.
    #[inline]
    pub fn has_retreating_pawns(&self, color: Color) -> bool {
        self.0.has_retreating_pawns[color.index()]
    }

    /// Whether `color`'s pawns can be taken en passant after going two squares.
    pub fn grants_en_passant(&self, color: Color) -> bool {
        self.armies().essence(color, Role::Pawn).grants_en_passant(self.rules())
    }

    /// Whether both kings move as in orthodox chess. All that is known of endings assumes so.
    pub fn has_classic_kings(&self) -> bool {
        self.0.has_classic_kings
    }

    /// Whether neither side has the material to mate: Classic kings that are bare, or have one
    /// Classic knight, or Classic bishops that all stand on one colour.
    #[inline]
    pub fn is_dead(&self, board: &Board) -> bool {
        let heavy =
            board.by_role(Role::Pawn) | board.by_role(Role::Rook) | board.by_role(Role::Queen);
        if heavy.any() || !self.0.has_classic_kings {
            return false;
        }
        let (knights, bishops) = (board.by_role(Role::Knight), board.by_role(Role::Bishop));
        let all_are_classic = Color::ALL.into_iter().all(|color| {
            let [knight, bishop] = self.0.has_classic_minors[color.index()];
            (board.by_color(color) & (knights.when(!knight) | bishops.when(!bishop))).is_empty()
        });
        let on_one_color =
            (bishops & Bitboard::DARK).is_empty() || (bishops & !Bitboard::DARK).is_empty();
        let cannot_mate =
            !(knights | bishops).has_several() || (knights.is_empty() && on_one_color);
        all_are_classic && cannot_mate
    }

    pub(crate) fn start_board(&self) -> Board {
        use Role::{Bishop, King, Knight, Queen, Rook};
        self.board_with_back_rank([Rook, Knight, Bishop, Queen, King, Bishop, Knight, Rook])
    }

    pub(crate) fn board_with_back_rank(&self, roles: [Role; 8]) -> Board {
        let mut board = Board::EMPTY;
        for color in Color::ALL {
            for (file, role) in roles.into_iter().enumerate() {
                board.put(Piece::new(color, role), Square::new(file, 0).relative_to(color));
                board.put(Piece::new(color, Role::Pawn), Square::new(file, 1).relative_to(color));
            }
        }
        board.toggle_castling(board.by_role(Role::Rook).when(self.rules().has_castling()));
        self.mover().complete(&mut board, None);
        board
    }
}

impl Default for Variant {
    fn default() -> Self {
        static ORTHODOX: LazyLock<Variant> = LazyLock::new(|| {
            Variant::build(Rules::Standard, Armies::default(), false, CpuPath::detect())
        });
        ORTHODOX.clone()
    }
}

impl PartialEq for Variant {
    fn eq(&self, other: &Self) -> bool {
        let traits = |variant: &Self| (variant.rules(), variant.is_chess960());
        Arc::ptr_eq(&self.0, &other.0)
            || (traits(self) == traits(other) && self.armies() == other.armies())
    }
}

impl Eq for Variant {}

impl fmt::Debug for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let chess960 = if self.is_chess960() { " Chess960" } else { "" };
        write!(f, "{} {}{chess960}", self.rules(), self.armies())
    }
}
