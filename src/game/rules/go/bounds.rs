//! Bounds on the values of positions that play can go round, which hold whatever the rule on repetition.
//!
//! Each position starts at the best score that a player could hope for, and is then worked out again and again from
//! its options. That is sidling, and every round leaves a true bound. Where the two players' bounds meet, both can get
//! that much without repeating a position, so no ko matters.

use crate::game::{Engine, Player, Result, Value, Values};

/// Some cycles tighten a bound by less and less for ever.
const MAX_ROUNDS: usize = 48;

/// For each player, a value that is at least as good for that player as the true one.
#[derive(Clone, Copy)]
pub struct Bounds(pub [Value; 2]);

impl Bounds {
    pub fn exactly(value: Value) -> Bounds {
        Bounds([value; 2])
    }

    /// What the player can get without repeating a position.
    pub fn worst_for(self, player: Player) -> Value {
        self.0[player.opponent() as usize]
    }

    pub fn exact(self) -> Option<Value> {
        (self.0[0] == self.0[1]).then_some(self.0[0])
    }

    pub fn plus(self, other: Bounds, values: &mut Values) -> Bounds {
        Bounds([0, 1].map(|side| values.add(self.0[side], other.0[side])))
    }
}

/// One of a set of positions that all lead to each other.
#[derive(Clone, Default)]
pub struct Node {
    pub best_scores: [i64; 2],
    /// Each player's moves from which play cannot come back.
    pub exits: [Vec<Bounds>; 2],
    pub links: Vec<Link>,
}

/// A move to another position of the set.
#[derive(Clone)]
pub struct Link {
    pub mover: Player,
    pub to: usize,
    pub prisoners: Value,
}

/// The bounds of each node. They are worked out in the given order, which is quickest with options first.
pub fn sidle(engine: &Engine, nodes: &[Node], order: &[usize]) -> Result<Vec<Bounds>> {
    let upper = sidle_for(Player::Left, engine, nodes, order)?;
    let lower = sidle_for(Player::Right, engine, nodes, order)?;
    Ok(upper.into_iter().zip(lower).map(|(upper, lower)| Bounds([upper, lower])).collect())
}

fn sidle_for(favoured: Player, engine: &Engine, nodes: &[Node], order: &[usize]) -> Result<Vec<Value>> {
    let (mut values, side) = (engine.values(), favoured as usize);
    let mut bounds: Vec<Value> = nodes.iter().map(|node| values.integer(node.best_scores[side])).collect();
    let mut best_exits = |node: &Node| {
        Player::BOTH.map(|mover| {
            let exits: Vec<Value> = node.exits[mover as usize].iter().map(|exit| exit.0[side]).collect();
            values.undominated(&exits, mover)
        })
    };
    let exits: Vec<_> = nodes.iter().map(&mut best_exits).collect();
    let mut sources = vec![Vec::new(); nodes.len()];
    for (index, node) in nodes.iter().enumerate() {
        node.links.iter().for_each(|link| sources[link.to].push(index));
    }
    let mut is_stale = vec![true; nodes.len()];
    for _ in 0..MAX_ROUNDS {
        for &index in order {
            if !std::mem::take(&mut is_stale[index]) {
                continue;
            }
            engine.stop.check()?;
            let mut options = exits[index].clone();
            for link in &nodes[index].links {
                options[link.mover as usize].push(values.add(bounds[link.to], link.prisoners));
            }
            let bound = values.game(&options[0], &options[1]);
            if std::mem::replace(&mut bounds[index], bound) != bound {
                sources[index].iter().for_each(|&source| is_stale[source] = true);
            }
        }
        if !is_stale.contains(&true) {
            break;
        }
    }
    Ok(bounds)
}
