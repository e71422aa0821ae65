//! Finds who wins a partisan game without finding its value.
//!
//! A node is a sum of large parts, and one value that stands for all the small ones.

use std::cell::RefCell;
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::transpositions::{Transpositions, fingerprint};
use super::{DEEPEST, Exhaustive, NormalPlay};
use crate::game::{Engine, GameError, Player, Result, Ruleset, Value, deeper};

#[derive(Clone)]
struct Part<Board> {
    board: Board,
    /// The part's fingerprint as each player sees it, so that a game and its negative share an entry.
    seen_by: [u128; 2],
}

#[derive(Clone)]
struct Node<Board> {
    parts: SmallVec<[Part<Board>; 2]>,
    rest: Value,
}

/// A move in one of a node's parts.
struct Move<Board> {
    appeal: i32,
    part: usize,
    board: Board,
}

pub struct WinnerSearch<'a, R: Ruleset> {
    engine: &'a Engine,
    rules: &'a R,
    values: Exhaustive<'a, R, NormalPlay>,
    table: Rc<RefCell<Transpositions>>,
    boards: Vec<R::Board>,
    path: IndexMap<u128, R::Board, FxBuildHasher>,
    nodes: u64,
}

impl<'a, R: Ruleset> WinnerSearch<'a, R> {
    pub fn new(engine: &'a Engine, rules: &'a R) -> Self {
        let (values, table) = (Exhaustive::new(engine, rules), engine.table(rules));
        WinnerSearch { engine, rules, values, table, boards: Vec::new(), path: IndexMap::default(), nodes: 0 }
    }

    /// Whether the player wins `board + rest` moving first.
    pub fn wins_first(&mut self, board: R::Board, rest: Value, player: Player) -> Result<bool> {
        let mut node = Node { parts: SmallVec::new(), rest };
        self.absorb(&mut node, board)?;
        self.wins(&node, player)
    }

    fn absorb(&mut self, node: &mut Node<R::Board>, board: R::Board) -> Result<()> {
        self.rules.split(board, &mut self.boards)?;
        while let Some(board) = self.boards.pop() {
            if self.engine.is_small(self.rules, &board) || self.path.len() > DEEPEST {
                let value = self.values.of_part(board)?;
                node.rest = self.engine.values().add(node.rest, value);
                continue;
            }
            let (key, flipped) = self.rules.key(&board)?;
            let print = fingerprint(&key);
            let mirrored = print.swap_bytes();
            let seen_by = if flipped { [mirrored, print] } else { [print, mirrored] };
            // A part and its negative cancel.
            match node.parts.iter().position(|other| other.seen_by[1] == seen_by[0]) {
                Some(opposite) => drop(node.parts.swap_remove(opposite)),
                None => node.parts.push(Part { board, seen_by }),
            }
        }
        Ok(())
    }

    fn fingerprint(&self, node: &Node<R::Board>, player: Player) -> u128 {
        let rest = if player == Player::Left { node.rest } else { self.engine.values().negative(node.rest) };
        let start = if rest == Value::ZERO { 0 } else { fingerprint(&(rest, "rest")) };
        node.parts.iter().fold(start, |sum, part| sum.wrapping_add(part.seen_by[player as usize]))
    }

    fn wins(&mut self, node: &Node<R::Board>, player: Player) -> Result<bool> {
        let Some(first) = node.parts.first() else {
            return Ok(self.engine.values().wins_first(node.rest, player));
        };
        let boards: SmallVec<[&R::Board; 4]> = node.parts.iter().map(|part| &part.board).collect();
        let spare = self.engine.values().free_moves(node.rest, player);
        if let Some(wins) = spare.and_then(|spare| self.rules.verdict(&boards, player, spare)) {
            return Ok(wins);
        }
        let game = self.fingerprint(node, player);
        if let Some(wins) = self.table.borrow().get(game) {
            return Ok(wins);
        }
        self.engine.stop.check()?;
        if R::MAY_LOOP
            && let (start, Some(_)) = self.path.insert_full(game, first.board.clone())
        {
            let cycle = self.path[start..].values().chain([&first.board]);
            return Err(GameError::Loopy(cycle.map(|board| self.rules.spell(board)).collect()));
        }
        let before = self.nodes;
        self.nodes += 1;
        let wins = deeper(|| self.has_winning_move(node, player))?;
        self.path.pop();
        self.table.borrow_mut().insert(game, wins, self.nodes - before);
        Ok(wins)
    }

    fn has_winning_move(&mut self, node: &Node<R::Board>, player: Player) -> Result<bool> {
        let opponent = player.opponent();
        for step in self.ordered_moves(node, player)? {
            let mut next = node.clone();
            next.parts.swap_remove(step.part);
            self.absorb(&mut next, step.board)?;
            if !self.wins(&next, opponent)? {
                return Ok(true);
            }
        }
        let options = self.engine.values().options(node.rest, player);
        for rest in options {
            if !self.wins(&Node { rest, ..node.clone() }, opponent)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn ordered_moves(&mut self, node: &Node<R::Board>, player: Player) -> Result<Vec<Move<R::Board>>> {
        let mut moves = Vec::new();
        for (index, part) in node.parts.iter().enumerate() {
            let before = if node.parts.len() > 1 { self.rules.appeal(&part.board, player) } else { 0 };
            self.rules.moves(&part.board, player, &mut self.boards)?;
            let gain = |board| Move { appeal: self.rules.appeal(&board, player) - before, part: index, board };
            moves.extend(self.boards.drain(..).map(gain));
        }
        moves.sort_by_key(|step| -step.appeal);
        Ok(moves)
    }
}
