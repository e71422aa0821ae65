//! A figure in which the reader plays.

use indexmap::IndexSet;
use rustc_hash::FxHashMap;
use starlark::environment::GlobalsBuilder;
use starlark::eval::Evaluator;
use starlark::starlark_module;
use starlark::values::Value;
use starlark::values::none::NoneType;

use super::figures::{show, unfit};
use super::strategies::{TooLarge, consult, expect_position};
use crate::game::{self, Annotated, Engine, GameError, MAX_PLAYABLE_MOVES, Picture, Playbook, Position, Terms, Worth};
use crate::results::{Body, Computed, Mover, Opponent, Play, Scene, Step, Turn, check_picture, summands};
use crate::script::context::{Strategy, snapshot, with_engine};
use crate::script::values::{alloc_sides, expect_player, given, refuse};
use crate::source::Code;
use crate::typeset::abridged;

/// A larger heap takes long even to list the moves of.
const MAX_COUNTERS: u64 = 1_000;
/// A value with longer notation would tell a reader nothing.
const LONGEST_WORTH: usize = 200;

const TO_PLAY: TooLarge = TooLarge {
    code: Code::Figure,
    purpose: "to play on a page",
    help: "start from a smaller or a later position: `domineering(5, 5)`, `cram(4, 5)`, `hex(3)` and \
           `nim(10, 15, 20)` all fit",
};

/// `None` for an author's ruleset that says nothing of how to draw it.
fn picture_of(position: &Position) -> game::Result<Option<Picture>> {
    match position.picture() {
        Err(GameError::Undrawn(_)) => Ok(None),
        picture => picture.map(Some),
    }
}

fn check_start(start: &Position, eval: &mut Evaluator) -> starlark::Result<()> {
    let Some(picture) = with_engine(eval, |_| picture_of(start))? else { return Ok(()) };
    for summand in summands(&picture) {
        if matches!(summand.picture, Picture::Heaps { sizes, .. } if sizes.iter().any(|&heap| heap > MAX_COUNTERS)) {
            return Err(TO_PLAY.error(&format!("a heap passes the limit of {MAX_COUNTERS} counters")));
        }
    }
    check_picture(&picture).map_err(unfit)
}

fn follow<'v>(strategy: Value<'v>, terms: Terms, eval: &mut Evaluator<'v, '_, '_>) -> starlark::Result<Annotated> {
    let mut strategy = Strategy::new(strategy, eval)?;
    let mut book = TO_PLAY.run(eval, |_| Playbook::new(terms, MAX_PLAYABLE_MOVES))?;
    while let Some(question) = book.next_question() {
        consult(&mut strategy, &mut book, question, &TO_PLAY, eval)?;
    }
    TO_PLAY.run(eval, |engine| Annotated::new(engine, book))
}

fn shown(worth: Worth, eval: &mut Evaluator) -> Option<Computed> {
    match worth {
        Worth::Misere(outcome) => Some(Computed::Text(outcome.letter().to_owned())),
        Worth::Value(g) => {
            let value = snapshot(alloc_sides(g, eval.heap()), eval).ok();
            value.filter(|value| value.to_string().chars().count() <= LONGEST_WORTH)
        }
    }
}

fn scenes(game: &Annotated, places: &FxHashMap<Worth, Option<u32>>, engine: &Engine) -> game::Result<Vec<Scene>> {
    let mut scenes = Vec::new();
    for (position, worth) in game.positions.iter().zip(&game.worths) {
        engine.stop.check()?;
        let picture = picture_of(position)?;
        let text = (scenes.is_empty() || picture.is_none()).then(|| position.to_string());
        scenes.push(Scene { picture, text, worth: worth.and_then(|worth| places[&worth]) });
    }
    Ok(scenes)
}

fn figure(game: &Annotated, opponent: Opponent, eval: &mut Evaluator) -> starlark::Result<Play> {
    let (mut worths, mut places) = (Vec::new(), FxHashMap::default());
    for &worth in game.worths.iter().flatten() {
        places.entry(worth).or_insert_with(|| {
            worths.push(shown(worth, eval)?);
            Some(worths.len() as u32 - 1)
        });
    }
    let (terms, mut actions, mut turns) = (&game.book.terms, IndexSet::new(), Vec::new());
    for (turn, note) in game.book.turns.iter().zip(&game.notes) {
        let steps = turn.steps.iter();
        turns.push(Turn {
            scene: note.position as u32,
            mover: if turn.mover == terms.defender { Mover::Page } else { Mover::Reader },
            ending: note.ending,
            steps: steps
                .map(|it| Step { action: actions.insert_full(&it.played).0 as u32, to: it.to as u32 })
                .collect(),
            hint: note.soonest_win.map(|step| step as u32),
        });
    }
    let defeat = if opponent == Opponent::Strategy { game.book.defeat() } else { None };
    Ok(Play {
        reader: terms.challenger(),
        misere: terms.misere,
        impartial: terms.start.is_impartial(),
        opponent,
        scenes: with_engine(eval, |engine| scenes(game, &places, engine))?,
        turns,
        actions: actions.into_iter().cloned().collect(),
        worths,
        refutation: defeat.filter(|line| !line.is_endless).map(|line| line.steps.iter().map(|&it| it as u32).collect()),
    })
}

#[starlark_module]
pub fn register(builder: &mut GlobalsBuilder) {
    /// A figure in which the reader plays `p` as `"L"` or `"R"`. `first` is `"reader"` or `"page"`. The page plays
    /// perfectly, or follows a `strategy` as `strategy_wins` takes it. See [Playing](play.md).
    ///
    /// ```starlark
    /// play(nim(3, 4, 5), caption = "You can win, but only just")
    /// play(domineering(3, 3), reader = "R", first = "page")
    /// ```
    #[allow(clippy::too_many_arguments, reason = "an author gives them by name")]
    fn play<'v>(
        p: Value<'v>,
        #[starlark(default = "L")] reader: &str,
        #[starlark(default = "reader")] first: &str,
        strategy: Option<Value<'v>>,
        #[starlark(default = false)] misere: bool,
        #[starlark(require = named)] caption: Option<Value<'v>>,
        #[starlark(require = named)] id: Option<Value<'v>>,
        eval: &mut Evaluator<'v, '_, '_>,
    ) -> starlark::Result<NoneType> {
        let (start, reader) = (expect_position(p, "play")?, expect_player(reader)?);
        let first = match first {
            "reader" => reader,
            "page" => reader.opponent(),
            _ => refuse!("`first` is \"reader\" or \"page\", but this is {:?}", abridged(first, 40)),
        };
        check_start(&start, eval)?;
        let terms = Terms { start, defender: reader.opponent(), first, misere };
        let (game, opponent) = match given(strategy) {
            Some(strategy) => (follow(strategy, terms, eval)?, Opponent::Strategy),
            None => (TO_PLAY.run(eval, |engine| Annotated::perfect(engine, terms))?, Opponent::Perfect),
        };
        let body = Body::Play(figure(&game, opponent, eval)?);
        show(body, caption, id, eval)
    }
}
