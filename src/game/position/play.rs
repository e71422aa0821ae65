//! Walks the graph of literal positions, which may have cycles.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Position;
use crate::game::{Engine, Player, Result};

/// How best play ends for the player who moves first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Win,
    Loss,
    Draw,
}

impl Position {
    /// Every position that some run of moves reaches, this one first and nearer ones before farther.
    pub fn followers(&self, engine: &Engine) -> Result<Vec<Position>> {
        let players = if self.is_impartial() { &Player::BOTH[..1] } else { &Player::BOTH };
        let mut found = IndexSet::<Position, FxBuildHasher>::from_iter([self.clone()]);
        let mut next = 0;
        while let Some(position) = found.get_index(next).cloned() {
            engine.stop.check()?;
            for &player in players {
                found.extend(position.options(player)?);
            }
            next += 1;
        }
        Ok(found.into_iter().collect())
    }

    pub fn winning_moves(&self, engine: &Engine, player: Player) -> Result<Vec<Position>> {
        let mut winning = Vec::new();
        for option in self.options(player)? {
            if !option.wins_first(engine, player.opponent())? {
                winning.push(option);
            }
        }
        Ok(winning)
    }

    pub fn play_out(&self, engine: &Engine, first: Player) -> Result<Ending> {
        if !self.0.iter().any(|term| term.board.may_loop()) {
            return Ok(if self.wins_first(engine, first)? { Ending::Win } else { Ending::Loss });
        }
        let impartial = self.is_impartial();
        let mut turns = IndexSet::<(Position, Player), FxBuildHasher>::from_iter([(self.clone(), first)]);
        let mut moves = Vec::new();
        let mut option_counts = Vec::new();
        while let Some((position, player)) = turns.get_index(option_counts.len()).cloned() {
            engine.stop.check()?;
            let options = position.options(player)?;
            let from = option_counts.len();
            option_counts.push(options.len());
            let next = player.swapped_if(!impartial);
            moves.extend(options.into_iter().map(|option| (turns.insert_full((option, next)).0, from)));
        }
        Ok(retrograde(moves, option_counts)[0])
    }
}

/// Works back from the turns with no move. `moves` are `(to, from)`. Whatever stays unsettled is a draw.
fn retrograde(mut moves: Vec<(usize, usize)>, mut untried: Vec<usize>) -> Vec<Ending> {
    moves.sort_unstable();
    let mut endings: Vec<Ending> = untried.iter().map(|&n| if n == 0 { Ending::Loss } else { Ending::Draw }).collect();
    let mut settled: Vec<usize> = (0..untried.len()).filter(|&turn| untried[turn] == 0).collect();
    while let Some(turn) = settled.pop() {
        let arriving = moves[moves.partition_point(|&(to, _)| to < turn)..].iter().take_while(|&&(to, _)| to == turn);
        for &(_, from) in arriving {
            untried[from] -= 1;
            if endings[from] == Ending::Draw && (endings[turn] == Ending::Loss || untried[from] == 0) {
                endings[from] = if endings[turn] == Ending::Loss { Ending::Win } else { Ending::Loss };
                settled.push(from);
            }
        }
    }
    endings
}
