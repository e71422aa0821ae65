//! Games in which play can return, against a naive analysis, with their moves in many orders.

use crate::game::{Ending, Engine, GameError, Outcome, Picture, Player, Position, Result, Ruleset};

const SIZE: usize = 6;

/// For each player and each state, the states that can be moved to.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
struct Digraph<const IMPARTIAL: bool>([Vec<Vec<usize>>; 2]);

impl<const IMPARTIAL: bool> Ruleset for Digraph<IMPARTIAL> {
    type Board = usize;
    const IMPARTIAL: bool = IMPARTIAL;
    const MAY_LOOP: bool = true;

    fn moves(&self, state: &usize, player: Player, options: &mut Vec<usize>) -> Result<()> {
        options.extend(self.options(*state, player));
        Ok(())
    }

    fn picture(&self, state: &usize) -> Result<Picture> {
        Ok(Picture::Heaps { sizes: vec![*state as u64], most: None })
    }

    fn is_small(&self, _: &usize) -> bool {
        false
    }
}

impl<const IMPARTIAL: bool> Digraph<IMPARTIAL> {
    fn options(&self, state: usize, player: Player) -> &[usize] {
        &self.0[if IMPARTIAL { 0 } else { player as usize }][state]
    }

    /// Looks ahead by so many moves, and calls whatever is unsettled by then a draw.
    fn naive(&self, state: usize, player: Player, moves: usize) -> Ending {
        let Some(moves) = moves.checked_sub(1) else { return Ending::Draw };
        let mut best = Ending::Loss;
        for &option in self.options(state, player) {
            match self.naive(option, player.opponent(), moves) {
                Ending::Loss => return Ending::Win,
                Ending::Draw => best = Ending::Draw,
                Ending::Win => {}
            }
        }
        best
    }
}

/// Returns how many states had an outcome although they have no value.
fn check_in_each_order<const IMPARTIAL: bool>(mut rules: Digraph<IMPARTIAL>) -> usize {
    let endings: Vec<[Ending; 2]> =
        (0..SIZE).map(|state| Player::BOTH.map(|player| rules.naive(state, player, 2 * SIZE))).collect();
    let mut loopy_with_outcome = 0;
    for turn in 0..6 {
        for options in rules.0.iter_mut().flatten().filter(|options| !options.is_empty()) {
            if turn == 3 { options.reverse() } else { options.rotate_left(1) }
        }
        let engine = Engine::default();
        for state in 0..SIZE {
            let position = Position::new::<Digraph<IMPARTIAL>>(rules.clone(), state);
            let expected = match endings[state] {
                [Ending::Draw, _] => Err(GameError::Drawn(Player::Left)),
                [_, Ending::Draw] => Err(GameError::Drawn(Player::Right)),
                [left, right] => Ok(Outcome { left_first: left == Ending::Win, right_first: right == Ending::Win }),
            };
            assert_eq!(position.outcome(&engine), expected, "{state} in {rules:?}");
            loopy_with_outcome += usize::from(expected.is_ok() && position.value(&engine).is_err());
            for player in Player::BOTH {
                assert_eq!(position.play_out(&engine, player), Ok(endings[state][player as usize]));
                let mut winning = rules.options(state, player).to_vec();
                winning.retain(|&option| endings[option][player.opponent() as usize] == Ending::Loss);
                let found = position.winning_moves(&engine, player).unwrap();
                let found: Vec<usize> = found.iter().map(|p| *p.board::<Digraph<IMPARTIAL>>().unwrap()).collect();
                assert_eq!(found, winning, "{state} in {rules:?}");
            }
        }
    }
    loopy_with_outcome
}

#[test]
fn the_order_of_moves_changes_no_answer() {
    let mut seed = 1u64;
    let mut below = |bound: usize| {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (seed >> 33) as usize % bound
    };
    let mut loopy_with_outcome = 0;
    for _ in 0..100 {
        let mut options = || {
            let mut options: Vec<usize> = (0..below(4)).map(|_| below(SIZE)).collect();
            options.sort_unstable();
            options.dedup();
            options
        };
        let moves = Player::BOTH.map(|_| (0..SIZE).map(|_| options()).collect::<Vec<_>>());
        loopy_with_outcome += check_in_each_order(Digraph::<true>(moves.clone()));
        loopy_with_outcome += check_in_each_order(Digraph::<false>(moves));
    }
    assert!(loopy_with_outcome > 1_000, "only {loopy_with_outcome}");
}
