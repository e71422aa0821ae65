//! Every move's identity, carried out on the picture alone, gives the picture of its result.

use std::collections::HashSet;

use indexmap::IndexSet;

use super::{board, samples};
use crate::game::{
    Action, Cell, Colour, Edge, LegalMove, Line, Move, Picture, Player, Position, Result, Ruleset, Side, Spot, Square,
};

fn play(picture: &mut Picture, played: &Move, player: Player) {
    match picture {
        Picture::Sum(terms) => play(&mut terms[played.term], &Move { term: 0, ..played.clone() }, player),
        Picture::Negative(inner) => play(inner, played, player.opponent()),
        _ => {
            assert_eq!(played.term, 0);
            act(picture, &played.action, player)
        }
    }
}

fn colour_of(player: Player) -> Colour {
    if player == Player::Left { Colour::Left } else { Colour::Right }
}

fn act(picture: &mut Picture, action: &Action, player: Player) {
    match (picture, action) {
        (Picture::Grid { rows, .. }, _) => act_on_grid(rows, action, player),
        (Picture::Goban { rows, prisoners }, _) => super::go::act(rows, prisoners, action, player),
        (Picture::Garden(edges), &Action::Cut { edge }) => {
            assert!(edges.remove(edge).colour.allows(player));
            let mut reached = HashSet::from([0]);
            for _ in 0..edges.len() {
                let touching = edges.iter().filter(|edge| edge.ends.iter().any(|end| reached.contains(end)));
                reached.extend(touching.flat_map(|edge| edge.ends).collect::<Vec<_>>());
            }
            edges.retain(|edge: &Edge| reached.contains(&edge.ends[0]));
        }
        (Picture::Graph { vertices, .. }, &Action::Colour { vertex }) => {
            assert_eq!(std::mem::replace(&mut vertices[vertex].1, Square::Piece(colour_of(player))), Square::Empty);
        }
        (Picture::Graph { vertices, edges }, Action::Remove { chosen, lost }) => {
            for spot in chosen.iter().chain(lost) {
                let &Spot::Vertex(vertex) = spot else { panic!("{spot:?} is not on a graph") };
                assert_eq!(std::mem::replace(&mut vertices[vertex].1, Square::Blocked), Square::Empty);
                // A vertex with no edges leaves no trace.
                if edges.iter().all(|&(a, b)| a != vertex && b != vertex) {
                    vertices.remove(vertex);
                    edges.iter_mut().flat_map(|(a, b)| [a, b]).for_each(|end| *end -= usize::from(*end > vertex));
                }
            }
        }
        (Picture::Cakes(cakes), &Action::Slice { cake, line }) => {
            cakes.insert(cake, cakes[cake]);
            match (line, player) {
                (Line::AfterColumns(n), Player::Left) => {
                    cakes[cake].columns = n;
                    cakes[cake + 1].columns -= n;
                }
                (Line::AfterRows(n), Player::Right) => {
                    cakes[cake].rows = n;
                    cakes[cake + 1].rows -= n;
                }
                _ => panic!("{player:?} cannot cut {line:?}"),
            }
        }
        (Picture::Sheet(sheet), Action::Draw(curve)) => *sheet = sheet.with(curve).unwrap(),
        (Picture::Heaps { sizes: heaps, most }, Action::Take(takings)) => {
            for taking in takings.iter().rev() {
                assert_eq!(heaps[taking.heap], taking.counters + taking.leaves.iter().sum::<u64>());
                assert!(taking.counters > 0 || taking.leaves.len() > 1);
                heaps.splice(taking.heap..=taking.heap, taking.leaves.iter().copied());
            }
            // Only Fibonacci Nim has a limit that changes.
            *most = most.map(|_| heaps[0].min(2 * takings[0].counters)).filter(|&most| most > 0);
        }
        (picture, _) => panic!("{action:?} cannot be played on {picture:?}"),
    }
}

fn act_on_grid(rows: &mut [Vec<Square>], action: &Action, player: Player) {
    let [own, opposing] = [player, player.opponent()].map(|player| Square::Piece(colour_of(player)));
    let is_movable = |square: Square| matches!(square, Square::Piece(colour) if colour.allows(player));
    let mut change = |cell: &Cell, from: Square, to: Square| {
        assert_eq!(std::mem::replace(&mut rows[cell.row][cell.column], to), from, "{action:?}");
    };
    match action {
        Action::Place(cells) => {
            // A domino is drawn as blocked squares.
            let laid = if cells.len() == 1 { own } else { Square::Blocked };
            assert!(cells.is_sorted());
            cells.iter().for_each(|cell| change(cell, Square::Empty, laid));
        }
        Action::Travel { from, to, captured } => {
            captured.iter().for_each(|cell| change(cell, opposing, Square::Empty));
            change(from, own, Square::Empty);
            change(to, Square::Empty, own);
        }
        Action::Shoot { from, to, arrow } => {
            change(from, own, Square::Empty);
            change(to, Square::Empty, own);
            change(arrow, Square::Empty, Square::Blocked);
        }
        Action::Remove { chosen, lost } => {
            for spot in chosen.iter().chain(lost) {
                let Spot::Square(cell) = spot else { panic!("{spot:?} is not on a grid") };
                change(cell, Square::Empty, Square::Blocked);
            }
        }
        Action::Bite(corner) => {
            change(corner, Square::Empty, Square::Blocked);
            rows[corner.row..].iter_mut().for_each(|row| row[corner.column..].fill(Square::Blocked));
        }
        Action::Turn(cells) => {
            assert!(cells.is_sorted());
            for cell in cells {
                let face = &mut rows[cell.row][cell.column];
                *face = Square::Letter(if *face == Square::Letter('H') { 'T' } else { 'H' });
            }
        }
        Action::Push { coin, end } => {
            let row = &mut rows[coin.row];
            assert!(is_movable(row[coin.column]));
            row.remove(end.column);
            row.insert(coin.column, Square::Empty);
        }
        Action::Topple { domino, towards } => {
            let row = &mut rows[domino.row];
            assert!(is_movable(row[domino.column]));
            match towards {
                Side::Left => drop(row.drain(..=domino.column)),
                Side::Right => row.truncate(domino.column),
            }
        }
        _ => panic!("{action:?} cannot be played on a grid"),
    }
}

#[test]
fn an_identity_accounts_for_the_whole_change_in_the_picture() {
    let mut kinds = HashSet::new();
    for position in samples::followers() {
        for player in Player::BOTH {
            let moves = position.moves(player).unwrap();
            for LegalMove { played, result } in &moves {
                let mut picture = position.picture().unwrap();
                play(&mut picture, played, player);
                assert_eq!(picture, result.picture().unwrap(), "{played:?} in {position}");
                kinds.insert(std::mem::discriminant(&played.action));
            }
            let identities: HashSet<&Move> = moves.iter().map(|legal| &legal.played).collect();
            assert_eq!(identities.len(), moves.len(), "two moves in {position} have one identity");
            let results: IndexSet<Position> = moves.into_iter().map(|legal| legal.result).collect();
            assert_eq!(Vec::from_iter(results), position.options(player).unwrap());
        }
    }
    assert_eq!(kinds.len(), 15, "the samples show every kind of action but `Listed`");
}

#[test]
fn a_move_is_found_from_its_result() {
    let stalk = board("hackenbush", "LR");
    let sum = |text| stalk.plus(&board("domineering", text).negative());
    let laid = Action::Place(vec![Cell { row: 0, column: 1 }, Cell { row: 0, column: 2 }]);
    assert_eq!(sum("....").move_to(&sum(".##.")), Ok(Some(Move { term: 1, action: laid })));
    assert_eq!(stalk.move_to(&board("hackenbush", "L")), Ok(Some(Move { term: 0, action: Action::Cut { edge: 1 } })));
    for no_option in [sum("...."), sum("####"), stalk.clone()] {
        assert_eq!(sum("....").move_to(&no_option), Ok(None));
    }
}

/// Rules that say no more than an author's do.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Countdown;

impl Ruleset for Countdown {
    type Board = u64;

    fn moves(&self, &n: &u64, _: Player, options: &mut Vec<u64>) -> Result<()> {
        options.extend((0..n).rev());
        Ok(())
    }

    fn picture(&self, &n: &u64) -> Result<Picture> {
        Ok(Picture::Heaps { sizes: vec![n], most: None })
    }
}

#[test]
fn other_rulesets_number_their_moves_and_are_not_stored() {
    let [three, zero] = [3, 0].map(|n| Position::new::<Countdown>(Countdown, n));
    assert_eq!(three.move_to(&zero), Ok(Some(Move { term: 0, action: Action::Listed(2) })));
    assert_eq!(board("shove", "L").plus(&three).store(), None);
}
