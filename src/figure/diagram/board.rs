//! Grids and strips.

use super::{Marked, Part, colour_class};
use crate::figure::svg::{Anchor, Canvas, Point, at};
use crate::game::{Colour, Square, Token};

const SIDE: f64 = 28.0;

/// Every piece carries a letter, so that colour is never the only sign of whose it is.
pub fn piece(canvas: &mut Canvas, centre: Point, colour: Colour, token: Token) {
    let class = format!("piece {}", colour_class(colour));
    let (mut letter, mut letter_place) = (colour.letter(), centre);
    let mut outline = |corners: &[(f64, f64)], flip: f64| {
        let corners: Vec<Point> = corners.iter().chain(&corners[..2]).map(|&(x, y)| centre + at(x * flip, y)).collect();
        canvas.line(&class, &corners);
    };
    match token {
        Token::Amazon => {
            outline(
                &[(-9.0, 10.0), (-11.0, -9.0), (-5.0, -4.0), (0.0, -11.0), (5.0, -4.0), (11.0, -9.0), (9.0, 10.0)],
                1.0,
            );
            letter_place.y += 3.0;
        }
        Token::Amphibian => {
            let forward = if colour == Colour::Left { 1.0 } else { -1.0 };
            outline(&[(-10.0, -9.0), (4.0, -9.0), (11.0, 0.0), (4.0, 9.0), (-10.0, 9.0)], forward);
            (letter, letter_place.x) = (if colour == Colour::Left { 'T' } else { 'F' }, centre.x - 1.5 * forward);
        }
        Token::Domino => canvas.rectangle(&class, centre, at(16.0, 40.0), 2.5),
        Token::Stone | Token::Coin => canvas.circle(&class, centre, 10.5),
    }
    canvas.text(&format!("letter {}", colour_class(colour)), letter_place, Anchor::Middle, &letter.to_string());
}

pub fn draw(rows: &[Vec<Square>], token: Token, marked: &Marked) -> Canvas {
    let mut canvas = Canvas::default();
    let step = at(if token == Token::Domino { 23.0 } else { SIDE }, SIDE);
    let centre = |row: usize, column: usize| at(column as f64 * step.x, row as f64 * step.y);
    for (row, squares) in rows.iter().enumerate() {
        for (column, square) in squares.iter().enumerate() {
            let place = centre(row, column);
            match (token, square) {
                (Token::Domino, _) => canvas.line("ground", &[place + at(-12.0, 22.0), place + at(12.0, 22.0)]),
                (_, Square::Blocked) => canvas.rectangle("square blocked", place, step, 0.0),
                _ => canvas.rectangle("square", place, step, 0.0),
            }
        }
    }
    // Marks of one kind that share a side join up, as the two halves of a domino do.
    for (style, parts) in marked {
        let squares: Vec<(usize, usize)> =
            parts.iter().filter_map(|part| if let Part::Square(r, c) = part { Some((*r, *c)) } else { None }).collect();
        let touching = |(r, c): (usize, usize)| {
            squares.iter().copied().filter(move |other| r.abs_diff(other.0) + c.abs_diff(other.1) == 1)
        };
        for &square in &squares {
            let partner = touching(square)
                .next()
                .filter(|&other| touching(square).count() == 1 && touching(other).count() == 1)
                .unwrap_or(square);
            let (from, to) = (centre(square.0, square.1), centre(partner.0, partner.1));
            let inset = if rows.iter().flatten().any(|square| matches!(square, Square::Piece(_))) {
                2.0
            } else {
                6.0 + 4.0 * *style as f64
            };
            let size = to - from + at(step.x - inset, if token == Token::Domino { 47.0 } else { step.y - inset });
            if partner >= square {
                canvas.rectangle(&format!("mark mark-{style}"), (from + to) * 0.5, size, 6.0);
            }
        }
    }
    for (row, squares) in rows.iter().enumerate() {
        for (column, square) in squares.iter().enumerate() {
            match square {
                Square::Piece(colour) => piece(&mut canvas, centre(row, column), *colour, token),
                Square::Letter(letter) => canvas.text("", centre(row, column), Anchor::Middle, &letter.to_string()),
                Square::Empty | Square::Blocked => {}
            }
        }
    }
    if token == Token::Coin && rows.iter().any(|row| !row.is_empty()) {
        let edge = at(-SIDE / 2.0 - 4.0, 0.0);
        canvas.line("axis", &[edge + at(-1.0, -5.0), edge + at(-6.0, 0.0), edge + at(-1.0, 5.0)]);
    }
    canvas
}
