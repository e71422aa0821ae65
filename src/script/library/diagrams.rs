//! Pictures of positions, with their labels and marks.

use starlark::environment::GlobalsBuilder;
use starlark::eval::Evaluator;
use starlark::starlark_module;
use starlark::values::Value;
use starlark::values::list::AllocList;
use starlark::values::none::NoneType;

use super::figures::{entries_for, labels_for, name, one_each, show, unfit};
use crate::game::{GameError, Move, Picture, Position};
use crate::results::{Body, Computed, Diagram, Marks, summands};
use crate::script::context::with_engine;
use crate::script::values::{Kind, PositionValue, describe, expect_count, given, items, pairs, refuse, sequence};

/// Finding a move lists them all, and a heap has a move or more for each counter.
const MOST_COUNTERS_TO_SEARCH: u64 = 2_000;

fn picture_of<'v>(x: Value<'v>, eval: &mut Evaluator<'v, '_, '_>) -> starlark::Result<Picture> {
    let Some(position) = PositionValue::from_value(x) else {
        refuse!("`draw` takes positions, but got {}", describe(x); "`draw_tree` draws a value or a form")
    };
    with_engine(eval, |_| position.0.picture())
}

/// `None` if no one move leads to the option, or if the moves cannot be listed.
fn move_between(position: &Position, picture: &Picture, option: &Position) -> Result<Option<Move>, GameError> {
    // An author's moves have no identity, and listing them would run the author's code.
    if position.store().is_none() {
        return Ok(None);
    }
    for summand in summands(picture) {
        if let Picture::Heaps { sizes, .. } = summand.picture
            && sizes.iter().any(|&heap| heap > MOST_COUNTERS_TO_SEARCH)
        {
            return Ok(None);
        }
    }
    match position.move_to(option) {
        Err(GameError::Invalid(_)) => Ok(None),
        found => found,
    }
}

fn marks_of<'v>(
    x: Value<'v>,
    picture: &Picture,
    label: Option<String>,
    mark: Value<'v>,
    eval: &mut Evaluator<'v, '_, '_>,
) -> starlark::Result<Marks> {
    if let (Some(position), Some(option)) = (PositionValue::from_value(x), PositionValue::from_value(mark)) {
        let after = picture_of(mark, eval)?;
        let marks = match with_engine(eval, |_| move_between(&position.0, picture, &option.0))? {
            Some(played) => Marks::of_move(label, &played, picture, &after),
            None => Marks::of_change(label, picture, &after),
        };
        return marks.map_err(unfit);
    }
    let is_single = matches!(Kind::of(mark), Kind::Tuple([first, ..]) if first.unpack_i32().is_some());
    let mut places = Vec::new();
    for place in if is_single { vec![mark] } else { items(mark, eval.heap())? } {
        // An edge may be given with its colour, as it was to `hackenbush`.
        let fields = sequence(place).map_or(vec![place], |fields| fields.iter().copied().take(2).collect());
        places.push(
            fields
                .into_iter()
                .map(|field| expect_count(field, "a place to mark"))
                .collect::<starlark::Result<Vec<_>>>()?,
        );
    }
    Marks::of_places(label, picture, &places).map_err(unfit)
}

fn diagram_of<'v>(
    x: Value<'v>,
    label: Option<Computed>,
    mark: Option<Value<'v>>,
    eval: &mut Evaluator<'v, '_, '_>,
) -> starlark::Result<Diagram> {
    let picture = picture_of(x, eval)?;
    let mut marks = Vec::new();
    if let Some(named) = given(mark).and_then(pairs) {
        for pair in named {
            marks.push(marks_of(x, &picture, Some(name(&pair.key.to_str(), eval)), pair.value, eval)?);
        }
    } else if let Some(mark) = given(mark) {
        marks.push(marks_of(x, &picture, None, mark, eval)?);
    }
    Ok(Diagram { picture, text: x.to_str(), label, marks })
}

/// The place of each label among the dict's keys, if the labels are just those keys in some order.
fn order_of_keys<'v>(dict: Value<'v>, labels: Value<'v>) -> Option<Vec<usize>> {
    let (entries, labels) = (pairs(dict)?, sequence(labels)?);
    let are_the_keys = entries.len() == labels.len() && entries.iter().all(|entry| labels.contains(&entry.key));
    let place = |label: &Value<'v>| entries.iter().position(|entry| entry.key == *label);
    if are_the_keys { labels.iter().map(place).collect() } else { None }
}

#[starlark_module]
pub fn register(builder: &mut GlobalsBuilder) {
    /// Draws a position, a list of them side by side with `labels`, or a dict from labels to positions.
    /// `labels` that are the dict's keys set their order.
    ///
    /// `mark` picks out squares `(row, column)`, edges `(a, b)`, or heaps, vertices and pieces of cake by number.
    /// Given an option, it marks the move there. A dict of up to three such marks gives each its own style and a key. For several positions, give a
    /// list with a mark or `None` for each.
    ///
    /// ```starlark
    /// draw(cram(3, 4), mark = {"move": [(0, 0), (0, 1)], "reply": [(2, 2), (2, 3)]})
    /// draw([hackenbush("LR"), nim(1, 3) + toads_and_frogs("T.F")], labels = [1 / 2, "a sum"])
    /// ```
    fn draw<'v>(
        x: Value<'v>,
        #[starlark(require = named)] labels: Option<Value<'v>>,
        #[starlark(require = named)] mark: Option<Value<'v>>,
        #[starlark(require = named)] caption: Option<Value<'v>>,
        #[starlark(require = named)] id: Option<Value<'v>>,
        eval: &mut Evaluator<'v, '_, '_>,
    ) -> starlark::Result<NoneType> {
        let heap = eval.heap();
        let order = given(labels).and_then(|labels| order_of_keys(x, labels));
        let labels = labels.filter(|_| order.is_none());
        let (positions, labels, marks) = match (pairs(x), sequence(x)) {
            (Some(pairs), _) => (
                pairs.iter().map(|pair| pair.value).collect(),
                given(labels).or_else(|| Some(heap.alloc(AllocList(pairs.iter().map(|pair| pair.key))))),
                given(mark),
            ),
            (_, Some(positions)) => (positions.to_vec(), given(labels), given(mark)),
            _ => (vec![x], given(labels), given(mark).map(|mark| heap.alloc(vec![mark]))),
        };
        let labels = labels.map(|labels| labels_for(&positions, labels, eval)).transpose()?;
        let marks =
            marks.map(|marks| one_each("mark", entries_for(&positions, marks, eval)?, positions.len())).transpose()?;
        let mut diagrams = Vec::new();
        for (index, position) in positions.into_iter().enumerate() {
            let label = labels.as_ref().map(|labels| labels[index].clone());
            let mark = marks.as_ref().map(|marks| marks[index]);
            diagrams.push(diagram_of(position, label, mark, eval)?);
        }
        if let Some(order) = order {
            diagrams = order.into_iter().map(|place| diagrams[place].clone()).collect();
        }
        show(Body::Diagrams(diagrams), caption, id, eval)
    }
}
