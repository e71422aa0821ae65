//! Which moves to try first. It changes how long a search takes, and never what it finds.
//!
//! The weights were fitted to the steps that seeded regions take, and a term that saved none was dropped.

use super::region::{Played, Region};
use crate::game::Player;
use crate::game::grid::{Bits, Grid};

/// How good a move looks. `successes` is how often a stone on its point has settled a duel for the player.
pub fn promise<B: Bits>(grid: &Grid<B>, before: &Region<B>, player: Player, played: &Played<B>, successes: u32) -> i32 {
    let Played { point, captured, secured, ref after } = *played;
    let (own, other) = (player as usize, player.opponent() as usize);
    let count = |set: B| set.count() as i32;
    let around = grid.neighbours(point);

    let open = around & (before.empty | before.stones[other]);
    let place = match ((point & before.footholds[other]).any(), open.any()) {
        (true, _) => 8,
        (false, true) => 0,
        // It fills her own eye.
        (false, false) => -8,
    };
    let reach = 4 * (count(around & before.points()) + count(open));

    let eyes = after.empty & !after.footholds[other] & !grid.neighbours(after.empty | after.stones[other]);
    let unguarded = after.points() & !after.footholds[own];
    let life = 16 * (count(secured[own]) - count(secured[other]) - count(unguarded)) + 8 * count(eyes);

    let in_atari = after.groups(grid, player).filter(|group| group.liberties.count() == 1);
    let attacked = after.groups(grid, player.opponent()).filter(|group| (group.stones & around).any());
    let fight = 4 * count(captured)
        + attacked.map(|group| 2 * count(group.stones) / count(group.liberties).max(1)).sum::<i32>()
        - in_atari.map(|group| 8 * count(group.stones)).sum::<i32>();

    place + reach + life + fight + 2 * successes.saturating_add(1).ilog2() as i32
}
