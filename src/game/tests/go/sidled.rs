//! Values a board from every move of every follower, with no regions, no duels and nothing taken as sure.

use indexmap::IndexSet;

use super::go;
use crate::game::{Engine, Player, Value};

struct Move {
    to: usize,
    prisoners: i64,
}

fn moves(text: &str, player: Player, boards: &mut IndexSet<String>) -> Vec<Move> {
    let read = |spelling: String| {
        let (text, lead) = spelling.strip_prefix("go(\"").unwrap().split_once('"').unwrap();
        let prisoners = lead.trim_matches([',', ' ', ')']).parse().unwrap_or(0);
        Move { to: boards.insert_full(text.into()).0, prisoners }
    };
    go(text, 0).options(player).unwrap().iter().map(ToString::to_string).map(read).collect()
}

/// The value when Left wins endless play, and when Right does.
pub fn sides(engine: &Engine, text: &str) -> [Value; 2] {
    let (mut boards, mut options) = (IndexSet::from([text.to_owned()]), Vec::new());
    while let Some(text) = boards.get_index(options.len()).cloned() {
        options.push(Player::BOTH.map(|player| moves(&text, player, &mut boards)));
    }
    let mut values = engine.values();
    [(1, 'r'), (-1, 'l')].map(|(sign, prey)| {
        let best = |text: &String| sign * (text.matches('.').count() + 2 * text.matches(prey).count()) as i64;
        let mut sides: Vec<Value> = boards.iter().map(|text| values.integer(best(text))).collect();
        for _ in 0..100 {
            let before = sides.clone();
            for (index, options) in options.iter().enumerate().rev() {
                let [left, right] = options.each_ref().map(|moves| {
                    let value = |&Move { to, prisoners }| {
                        let prisoners = values.integer(prisoners);
                        values.add(sides[to], prisoners)
                    };
                    moves.iter().map(value).collect::<Vec<_>>()
                });
                sides[index] = values.game(&left, &right);
            }
            if sides == before {
                break;
            }
        }
        sides[0]
    })
}
