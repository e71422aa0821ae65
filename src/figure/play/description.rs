//! A board in words, for a reader who cannot see it.

use crate::figure::place::edge_name;
use crate::game::{Colour, Picture, Square, Token};

/// In short pieces, few of which change in a move.
pub fn words(picture: &Picture) -> Vec<String> {
    let words = match picture {
        Picture::Grid { rows, token } => squares(rows, |square| match (square, token) {
            (Square::Empty, Token::Chocolate) => "chocolate".to_owned(),
            (Square::Blocked, Token::Chocolate) => "eaten".to_owned(),
            (Square::Letter(letter), Token::Face) => if letter == 'H' { "heads" } else { "tails" }.to_owned(),
            _ => content(square),
        }),
        Picture::Goban { rows, prisoners } => {
            let holder = if *prisoners > 0 { "Left" } else { "Right" };
            let held = (*prisoners != 0).then(|| format!("; prisoners that {holder} holds: {}", prisoners.abs()));
            squares(rows, content).into_iter().chain(held).collect()
        }
        Picture::Heaps { sizes, most } => {
            let most = most.map(|most| format!("; up to {most} may be taken"));
            series("heaps: ", sizes.iter().map(u64::to_string)).into_iter().chain(most).collect()
        }
        Picture::Cakes(cakes) => {
            series("pieces: ", cakes.iter().map(|cake| format!("{} by {}", cake.rows, cake.columns)))
        }
        Picture::Garden(edges) => series("standing: ", edges.iter().map(|&edge| edge_name(edge))),
        Picture::Graph { vertices, edges } => {
            let vertex = |&(name, square): &(u32, Square)| format!("{name} is {}", content(square));
            let edge = |&(a, b): &(usize, usize)| format!("{} to {}", vertices[a].0, vertices[b].0);
            [series("vertices: ", vertices.iter().map(vertex)), series("; edges: ", edges.iter().map(edge))].concat()
        }
        Picture::Sheet(sheet) => {
            let lives = (0..sheet.spots()).map(|spot| format!("{} at spot {}", sheet.lives(spot), spot + 1));
            let curves = sheet.curves().iter().map(|curve| format!("{} to {}", curve.from.spot + 1, curve.to.spot + 1));
            [series("lives: ", lives), series("; curves: ", curves)].concat()
        }
        Picture::Negative(_) | Picture::Sum(_) => vec![spelling(picture)],
    };
    if words.is_empty() { vec!["nothing".to_owned()] } else { words }
}

pub fn content(square: Square) -> String {
    let owner = |colour: Colour| match colour {
        Colour::Left => "Left's",
        Colour::Right => "Right's",
        Colour::Either => "either player's",
    };
    match square {
        Square::Empty => "empty".to_owned(),
        Square::Blocked => "taken".to_owned(),
        Square::Piece(colour) => owner(colour).to_owned(),
        Square::Capturable(colour) => format!("{} and at risk", owner(colour)),
        Square::Letter(letter) => letter.to_string(),
    }
}

/// A board as its author writes it, and anything else in words.
pub fn spelling(picture: &Picture) -> String {
    match picture {
        Picture::Grid { rows, .. } if rows.iter().any(|row| !row.is_empty()) => {
            let row = |row: &Vec<Square>| row.iter().map(|square| square.letter()).collect::<String>();
            rows.iter().map(row).collect::<Vec<_>>().join("|")
        }
        Picture::Negative(inner) => format!("−{}", spelling(inner)),
        Picture::Sum(terms) => terms.iter().map(spelling).collect::<Vec<_>>().join(" + "),
        _ => words(picture).concat(),
    }
}

fn squares(rows: &[Vec<Square>], content: impl Fn(Square) -> String) -> Vec<String> {
    let row = |(index, row): (usize, &Vec<Square>)| {
        let opening = match (index, rows.len()) {
            (_, 1) => "from the left: ".to_owned(),
            (0, _) => "row 1: ".to_owned(),
            _ => format!("; row {}: ", index + 1),
        };
        series(&opening, row.iter().map(|&square| content(square)))
    };
    rows.iter().enumerate().flat_map(row).collect()
}

/// Each item, after what goes before it.
fn series(opening: &str, items: impl Iterator<Item = String>) -> Vec<String> {
    items.enumerate().map(|(index, item)| [if index == 0 { opening } else { ", " }, &item].concat()).collect()
}
