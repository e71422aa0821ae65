//! Games straight from the definitions: whole trees, with no canonical forms, splitting or symmetry.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;

use indexmap::IndexSet;

use crate::game::{Form, Forms, Outcome, Player, Value, Values};

pub type Tree = usize;

#[derive(Default)]
pub struct Naive {
    trees: IndexSet<[BTreeSet<Tree>; 2]>,
    order: HashMap<(Tree, Tree), bool>,
    sums: HashMap<(Tree, Tree), Tree>,
    wins: HashMap<(Tree, usize, bool), bool>,
}

impl Naive {
    pub fn tree(&mut self, sides: [BTreeSet<Tree>; 2]) -> Tree {
        self.trees.insert_full(sides).0
    }

    /// The tree of all play from a state.
    pub fn unfold<S: Clone + Eq + Hash>(
        &mut self,
        state: &S,
        moves: &mut impl FnMut(&S, Player) -> Vec<S>,
        seen: &mut HashMap<S, Tree>,
    ) -> Tree {
        if let Some(&known) = seen.get(state) {
            return known;
        }
        let sides =
            Player::BOTH.map(|player| moves(state, player).iter().map(|x| self.unfold(x, moves, seen)).collect());
        let tree = self.tree(sides);
        seen.insert(state.clone(), tree);
        tree
    }

    pub fn of_value(&mut self, values: &mut Values, g: Value) -> Tree {
        self.unfold(&g, &mut |&g, player| values.options(g, player).to_vec(), &mut HashMap::new())
    }

    pub fn of_form(&mut self, forms: &mut Forms, g: Form) -> Tree {
        self.unfold(&g, &mut |&g, player| forms.options(g, player).to_vec(), &mut HashMap::new())
    }

    pub fn options(&self, g: Tree, side: usize) -> Vec<Tree> {
        self.trees[g][side].iter().copied().collect()
    }

    pub fn at_most(&mut self, g: Tree, h: Tree) -> bool {
        if let Some(&known) = self.order.get(&(g, h)) {
            return known;
        }
        let answer = !self.options(g, 0).into_iter().any(|gl| self.at_most(h, gl))
            && !self.options(h, 1).into_iter().any(|hr| self.at_most(hr, g));
        self.order.insert((g, h), answer);
        answer
    }

    pub fn equal(&mut self, g: Tree, h: Tree) -> bool {
        self.at_most(g, h) && self.at_most(h, g)
    }

    pub fn add(&mut self, g: Tree, h: Tree) -> Tree {
        if let Some(&known) = self.sums.get(&(g, h)) {
            return known;
        }
        let sides = [0, 1].map(|side| {
            let mut options: BTreeSet<Tree> = self.options(g, side).into_iter().map(|x| self.add(x, h)).collect();
            options.extend(self.options(h, side).into_iter().map(|x| self.add(g, x)));
            options
        });
        let sum = self.tree(sides);
        self.sums.insert((g, h), sum);
        sum
    }

    fn wins(&mut self, g: Tree, side: usize, misere: bool) -> bool {
        if let Some(&known) = self.wins.get(&(g, side, misere)) {
            return known;
        }
        let options = self.options(g, side);
        let wins =
            if options.is_empty() { misere } else { options.into_iter().any(|x| !self.wins(x, 1 - side, misere)) };
        self.wins.insert((g, side, misere), wins);
        wins
    }

    pub fn outcome(&mut self, g: Tree, misere: bool) -> Outcome {
        Outcome { left_first: self.wins(g, 0, misere), right_first: self.wins(g, 1, misere) }
    }

    /// Whether no follower has a dominated or a reversible option.
    pub fn is_canonical(&mut self, g: Tree) -> bool {
        (0..2).all(|side| {
            let options = self.options(g, side);
            let worse = |naive: &mut Naive, a, b| if side == 0 { naive.at_most(a, b) } else { naive.at_most(b, a) };
            options.iter().all(|&x| {
                !options.iter().any(|&y| x != y && worse(self, x, y))
                    && !self.options(x, 1 - side).into_iter().any(|reply| worse(self, reply, g))
                    && self.is_canonical(x)
            })
        })
    }
}
