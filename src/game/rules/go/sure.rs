//! The whole points that each player is sure of without a search.

use std::ops::{Add, Index};

use super::region::{Region, signed};
use crate::game::grid::{Bits, Grid};
use crate::game::{Player, Value, Values};

/// For each player, a score that the game is at least as good as, counted in that player's favour.
#[derive(Clone, Copy)]
pub struct Sure([i16; 2]);

impl Sure {
    /// So many points for the player, and nothing to play for.
    pub fn points(player: Player, points: i16) -> Sure {
        Sure(Player::BOTH.map(|each| if each == player { points } else { -points }))
    }

    pub fn of_region<B: Bits>(grid: &Grid<B>, region: &Region<B>) -> Sure {
        let best = |player| region.best_score(player).abs() as i16;
        if let Some(owner) = Player::BOTH.into_iter().find(|&owner| is_territory(grid, region, owner)) {
            return Sure::points(owner, best(owner));
        }
        Sure(Player::BOTH.map(|player| {
            // Of any two footholds she gets one, by answering each move there, and the opponent spends a move too.
            let pairs = (region.empty & region.footholds[player as usize]).count() as i16 / 2;
            2 * pairs - best(player.opponent())
        }))
    }

    /// The most that can be said of a value.
    pub fn of_value(values: &mut Values, value: Value) -> Sure {
        Sure(Player::BOTH.map(|player| {
            let mut is_sure = |points: i16| {
                let score = values.integer(signed(player, 1) * i64::from(points));
                values.favours(player, value, score)
            };
            let mut points = 0;
            while !is_sure(points) {
                points -= 1;
            }
            while is_sure(points + 1) {
                points += 1;
            }
            points
        }))
    }

    /// Who wins a region of which this much is sure, beside a value of which no more than `aside` is.
    #[inline]
    pub fn winner(self, aside: Sure, mover: Player) -> Option<Player> {
        let waiter = mover.opponent();
        // The mover wins the value with any lead that its other player is not sure to make up.
        (self[mover] > aside[waiter]).then_some(mover).or((self[waiter] + aside[waiter] >= 0).then_some(waiter))
    }
}

/// Whether the owner can leave the opponent no room for two eyes by playing only stones that live at once.
fn is_territory<B: Bits>(grid: &Grid<B>, region: &Region<B>, owner: Player) -> bool {
    if region.footholds[owner.opponent() as usize].any() {
        return false;
    }
    let footholds = region.footholds[owner as usize];
    let (mut ways_in, mut has_eye) = (footholds & region.empty, false);
    for point in (region.points() ^ footholds).members() {
        let around = grid.neighbours(B::only(point));
        // She reaches a point that has two ways in of its own, since the opponent can block only one.
        if (around & ways_in).count() >= 2 {
            ways_in = ways_in ^ (around & ways_in) ^ (around & ways_in).without_first().without_first();
        } else if has_eye || (around & region.points()).count() < 2 {
            // One eye is not enough to live, but at a dead end it makes a ko.
            return false;
        } else {
            has_eye = true;
        }
    }
    true
}

impl Index<Player> for Sure {
    type Output = i16;

    fn index(&self, player: Player) -> &i16 {
        &self.0[player as usize]
    }
}

impl Add for Sure {
    type Output = Sure;

    fn add(self, other: Sure) -> Sure {
        Sure([0, 1].map(|side| self.0[side] + other.0[side]))
    }
}
