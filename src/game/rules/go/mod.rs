//! Go endgames, after Berlekamp and Wolfe.
//!
//! Nobody passes. A player with nothing better to do fills a point of territory or hands back a prisoner, so each
//! of those is worth one move, and the normal-play value counts the score.

mod aside;
mod atlas;
mod board;
mod bounds;
mod duel;
mod promise;
mod records;
mod region;
mod repetition;
mod score;
mod search;
mod sure;
mod window;

use board::Board;
use region::{Played, signed};
use window::Window;

use crate::game::grid::{Grid, Wide};
use crate::game::{
    Action, Argument, Built, Call, Described, Engine, Entry, Moves, Picture, Player, Position, Result, Ruleset, Value,
    invalid,
};

pub const ENTRY: Entry = Entry {
    name: "go",
    calls: &[&["board"], &["board", "prisoners"]],
    about: "A Go endgame, whose value counts territory and prisoners. `L` and `R` are stones that live, `l` and `r` \
            are stones that can be captured, and `#` is off the board. `prisoners` is how many more Left holds than \
            Right. A region that turns on a ko is an error.",
    example: "value(go(\"LLLL|R.rL|LLLL\")) == value(\"{2|0}\")",
    build,
};

fn build(arguments: &[Argument]) -> Result<Built> {
    let (text, prisoners) = match arguments {
        [Argument::Text(text)] => (text, 0),
        [Argument::Text(text), Argument::Integer(prisoners)] => (text, *prisoners),
        _ => {
            let expected = "a board, such as \"LLLL|R..L|LLLL\", and perhaps Left's lead in prisoners";
            return Argument::expected(expected, arguments);
        }
    };
    let (grid, board) = Board::read(text)?;
    Ok(Built::Position(Position::new::<Go>(Go { grid }, board.with_prisoners(prisoners)?)))
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Go {
    grid: Grid<Wide>,
}

impl Go {
    fn list_moves(&self, board: &Board, player: Player, moves: &mut impl Moves<Board>) -> Result<()> {
        for Played { point, captured, secured, after } in board.open.plays(&self.grid, player) {
            let captured = self.grid.cells(captured);
            let prisoners = board.prisoners + signed(player, captured.len());
            let result = Board { open: after, ..*board }.with_living(secured).with_prisoners(prisoners)?;
            moves.add(result, |_| Action::Stone {
                point: self.grid.cell(point),
                captured,
                secured: self.grid.cells(secured[0] | secured[1]),
            });
        }
        let one = signed(player, 1);
        if board.prisoners.signum() == one {
            moves.add(Board { prisoners: board.prisoners - one, ..*board }, |_| Action::ReturnPrisoner);
        }
        Ok(())
    }

    fn regions(&self, board: &Board) -> Result<Vec<Window>> {
        board.open.parts(&self.grid).map(|region| Window::around(&self.grid, &region)).collect()
    }
}

impl Ruleset for Go {
    type Board = Board;
    const MAY_LOOP: bool = true;

    fn moves(&self, board: &Board, player: Player, options: &mut Vec<Board>) -> Result<()> {
        self.list_moves(board, player, options)
    }

    fn described_moves(&self, board: &Board, player: Player) -> Result<Vec<Described<Board>>> {
        let mut moves = Vec::<Described<Board>>::new();
        self.list_moves(board, player, &mut moves)?;
        Ok(moves)
    }

    fn call(&self, board: &Board) -> Option<Call> {
        let rows = board.squares(&self.grid);
        let lines: Vec<String> = rows.iter().map(|row| row.iter().map(|square| square.letter()).collect()).collect();
        let (text, lead) = (Argument::Text(lines.join("|")), Argument::Integer(board.prisoners));
        Some(match board.prisoners {
            0 => Call::new(ENTRY.name, vec![text]).leaving_out(lead),
            _ => Call::new(ENTRY.name, vec![text, lead]),
        })
    }

    fn picture(&self, board: &Board) -> Result<Picture> {
        Ok(Picture::Goban { rows: board.squares(&self.grid), prisoners: board.prisoners })
    }

    fn negative(&self, board: &Board) -> Option<Board> {
        Some(board.with_colours_exchanged())
    }

    /// The regions are added here and not in `split`: prisoners cancel, which keeps the value but not the tree.
    fn known_value(&self, board: &Board, engine: &Engine) -> Result<Option<Value>> {
        let mut sum = engine.values().integer(board.prisoners);
        for window in self.regions(board)? {
            let Some(value) = search::value(engine, &window)? else {
                invalid!(
                    "{} of {} turns on a ko: its score depends on who may repeat a \
                     position, so it has no value",
                    window.name(),
                    self.spell(board)
                );
            };
            sum = engine.values().add(sum, value);
        }
        Ok(Some(sum))
    }

    fn check_followers(&self, board: &Board, engine: &Engine) -> Result<()> {
        for window in self.regions(board)? {
            if repetition::can_repeat(engine, &window)? {
                invalid!(
                    "in {} of {}, stones can be captured and replaced for ever, as in a \
                     ko, so not every line of play can be followed; `value` and `outcome` may still answer",
                    window.name(),
                    self.spell(board)
                );
            }
        }
        Ok(())
    }
}
