//! The rules of Go, on the points where something can still happen.

use crate::game::Player;
use crate::game::grid::{Bits, Grid};

/// Empty points and capturable stones. Of the living stones around them, it knows only which points they touch.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Region<B> {
    pub empty: B,
    pub stones: [B; 2],
    /// For each player, the points on which a stone would join a living one.
    pub footholds: [B; 2],
}

/// A stone that has been played.
pub struct Played<B> {
    pub point: B,
    pub captured: B,
    /// Each player's stones that now live, and so have left the region.
    pub secured: [B; 2],
    pub after: Region<B>,
}

pub struct Group<B> {
    pub stones: B,
    pub liberties: B,
}

impl<B: Bits> Region<B> {
    pub fn points(&self) -> B {
        self.empty | self.stones[0] | self.stones[1]
    }

    pub fn map<C>(&self, change: impl Fn(B) -> C) -> Region<C> {
        Region { empty: change(self.empty), stones: self.stones.map(&change), footholds: self.footholds.map(&change) }
    }

    /// The pieces that living stones keep apart. A capturable group ties together all that it touches.
    pub fn parts(self, grid: &Grid<B>) -> impl Iterator<Item = Region<B>> {
        grid.connected(self.points()).map(move |part| self.map(|set| set & part))
    }

    /// The player's groups, each with its liberties.
    pub fn groups(&self, grid: &Grid<B>, player: Player) -> impl Iterator<Item = Group<B>> {
        let stones = self.stones[player as usize];
        grid.connected(stones).map(|stones| Group { stones, liberties: grid.neighbours(stones) & self.empty })
    }

    /// The player's stones that reach neither an empty point nor a living stone.
    pub fn smothered(&self, grid: &Grid<B>, player: Player) -> B {
        let own = self.stones[player as usize];
        let breathing = own & (grid.neighbours(self.empty) | self.footholds[player as usize]);
        own & !breathing.closure(|group| grid.neighbours(group) & own)
    }

    /// Every stone that the player may put down.
    pub fn plays(self, grid: &Grid<B>, player: Player) -> impl Iterator<Item = Played<B>> {
        self.empty.members().filter_map(move |point| self.play(grid, player, B::only(point)))
    }

    /// A stone on an empty point, unless it is suicide once its captures are made.
    pub fn play(self, grid: &Grid<B>, player: Player, point: B) -> Option<Played<B>> {
        let (own, other) = (player as usize, player.opponent() as usize);
        let mut after = Region { empty: self.empty ^ point, ..self };
        after.stones[own] = after.stones[own] | point;
        let is_contact = (grid.neighbours(point) & self.stones[other]).any();
        let captured = if is_contact { after.smothered(grid, player.opponent()) } else { B::NONE };
        after.stones[other] = after.stones[other] ^ captured;
        after.empty = after.empty | captured;
        let is_suicide = !(point & self.footholds[own]).any() && after.smothered(grid, player).any();
        (!is_suicide).then(|| Played { point, captured, secured: after.secure(grid), after })
    }

    /// Takes out the stones that can never be captured, and returns them.
    pub fn secure(&mut self, grid: &Grid<B>) -> [B; 2] {
        let joined = Player::BOTH.map(|player| {
            let own = self.stones[player as usize];
            let joined = (own & self.footholds[player as usize]).closure(|group| grid.neighbours(group) & own);
            self.take_out(grid, player, joined)
        });
        Player::BOTH.map(|player| joined[player as usize] | self.take_out(grid, player, self.two_eyed(grid, player)))
    }

    fn take_out(&mut self, grid: &Grid<B>, player: Player, living: B) -> B {
        let own = player as usize;
        if !living.any() {
            return living;
        }
        self.footholds[own] = self.footholds[own] | grid.neighbours(living);
        *self = self.map(|set| set & !living);
        self.footholds[own] = self.footholds[own] & self.points();
        living
    }

    /// The player's groups that no run of opposing moves can capture, by Benson's algorithm. Once they count as
    /// living, their owner can fill their eyes, which is how those points come to be scored.
    fn two_eyed(&self, grid: &Grid<B>, player: Player) -> B {
        let (own, other) = (self.stones[player as usize], player.opponent() as usize);
        let room = self.empty | self.stones[other];
        let spread = |set: B| grid.neighbours(set) & room;
        let mut alive = own;
        while alive.any() {
            // An eye has no way out for the opponent, no wall that might fall, and no point clear of its walls.
            let clear = self.empty & !grid.neighbours(alive);
            let leaks = clear | room & (self.footholds[other] | grid.neighbours(own ^ alive));
            let enclosed = room & !leaks.closure(spread);
            if (enclosed & self.empty).count() < 2 {
                return B::NONE;
            }
            let has_two_eyes = |&group: &B| {
                let liberties = grid.neighbours(group);
                let beside = (liberties & enclosed).closure(spread);
                let too_wide = (beside & self.empty & !liberties).closure(spread);
                grid.connected(beside ^ too_wide).nth(1).is_some()
            };
            let kept = grid.connected(alive).filter(has_two_eyes).fold(B::NONE, |kept, group| kept | group);
            if kept == alive {
                break;
            }
            alive = kept;
        }
        alive
    }

    /// The steps that it takes to list one move. Groups and eyes are traced a point at a time, in rounds.
    pub fn steps_to_play(&self) -> usize {
        (self.points().count().pow(2) / 320).max(1) * (B::WIDTH / u64::WIDTH)
    }

    /// The player's score if the opponent never moves: every point, and every opposing stone as a prisoner besides.
    pub fn best_score(&self, player: Player) -> i64 {
        let points = self.empty.count() + 2 * self.stones[player.opponent() as usize].count();
        signed(player, points)
    }
}

/// A player's points as a score, which is positive for Left.
pub fn signed(player: Player, points: usize) -> i64 {
    if player == Player::Left { points as i64 } else { -(points as i64) }
}
