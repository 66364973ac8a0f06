//! The points near enough to a stone to be worth a look.

use std::sync::LazyLock;

use crate::game::Reach;

/// A stone's neighbours are those in a square this far around it, ...
const SQUARE: i32 = 2;
/// ... and those up to this far along its lines.
const LINES: i32 = 3;

/// Every point's neighbours.
pub fn neighborhood() -> &'static Reach {
    static REACH: LazyLock<Reach> = LazyLock::new(|| Reach::new(SQUARE, LINES));
    &REACH
}
