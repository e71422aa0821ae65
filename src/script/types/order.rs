//! Equality that refuses to compare unlike things, and the partial order.

use std::cmp::Ordering;

use starlark::values::dict::DictRef;
use starlark::values::structs::StructRef;
use starlark::values::{Heap, Value, ValueLike};

use super::{Game, Tex, describe, game_value, number, sequence, truth};
use crate::game::Dyadic;
use crate::script::faults::refuse;
use crate::script::session::session;

/// Lists may hold themselves.
const MAX_DEPTH: usize = 1_000;

/// Two things of different kinds are never equal, so comparing them can only be a mistake.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Value,
    Form,
    Position,
    Text,
    Truth,
    Function,
}

fn kind(value: Value) -> Option<Kind> {
    Some(match value.get_type() {
        "int" | "rational" | "value" => Kind::Value,
        "form" => Kind::Form,
        "position" => Kind::Position,
        "string" | "tex" => Kind::Text,
        "bool" | "check" => Kind::Truth,
        "function" | "ruleset" => Kind::Function,
        _ => return None,
    })
}

fn mismatch<'v, T>(a: Value<'v>, b: Value<'v>) -> starlark::Result<T> {
    let either = |wanted| [a, b].iter().any(|&value| kind(value) == Some(wanted));
    let help = match () {
        _ if either(Kind::Function) => "call the function",
        _ if either(Kind::Truth) => "compare true or false with `True` or `False`",
        _ if either(Kind::Form) => {
            "pass both through `form(…)` to compare trees, or through `value(…)` to compare values"
        }
        _ if either(Kind::Position) => "pass the position through `value(…)`, or `outcome(…)`",
        _ => "`value(\"…\")` reads notation, and `str(…)` writes it",
    };
    refuse!("{} and {} are different kinds of thing, so they cannot be compared", describe(a), describe(b); help)
}

/// `a == b`. Two sets or dicts whose keys are of different kinds are refused too.
#[inline]
pub fn equal_with_keys<'v>(a: Value<'v>, b: Value<'v>, heap: Heap<'v>) -> starlark::Result<bool> {
    let same = equal(a, b)?;
    if !same
        && matches!((a.get_type(), b.get_type()), ("set", "set") | ("dict", "dict"))
        && let Some(key) = a.iterate(heap)?.next()
    {
        check_comparable(key, b.iterate(heap)?)?;
    }
    Ok(same)
}

#[inline]
fn equal<'v>(a: Value<'v>, b: Value<'v>) -> starlark::Result<bool> {
    match (a.unpack_i32(), b.unpack_i32(), a.unpack_str(), b.unpack_str()) {
        (Some(a), Some(b), ..) => Ok(a == b),
        (.., Some(a), Some(b)) => Ok(a == b),
        _ => equal_within(a, b, MAX_DEPTH),
    }
}

fn equal_within<'v>(a: Value<'v>, b: Value<'v>, depth: usize) -> starlark::Result<bool> {
    let Some(depth) = depth.checked_sub(1) else { refuse!("these nest past the limit of {} levels", MAX_DEPTH) };
    let all_equal = |pairs: &mut dyn Iterator<Item = (Value<'v>, Value<'v>)>| {
        pairs.map(|(a, b)| equal_within(a, b, depth)).find(|same| !matches!(same, Ok(true))).unwrap_or(Ok(true))
    };
    if let (Some(xs), Some(ys)) = (sequence(a), sequence(b)) {
        return Ok(xs.len() == ys.len()
            && a.get_type() == b.get_type()
            && all_equal(&mut xs.iter().copied().zip(ys.iter().copied()))?);
    }
    if let (Some(xs), Some(ys)) = (DictRef::from_value(a), DictRef::from_value(b)) {
        let pairs: Option<Vec<_>> = xs.iter_hashed().map(|(key, x)| Some((x, ys.get_hashed(key)?))).collect();
        return pairs.filter(|_| xs.len() == ys.len()).map_or(Ok(false), |pairs| all_equal(&mut pairs.into_iter()));
    }
    if let (Some(xs), Some(ys)) = (StructRef::from_value(a), StructRef::from_value(b)) {
        let pairs: Option<Vec<_>> =
            xs.iter().map(|(name, x)| Some((x, ys.iter().find(|field| field.0 == name)?.1))).collect();
        return pairs
            .filter(|_| xs.iter().len() == ys.iter().len())
            .map_or(Ok(false), |pairs| all_equal(&mut pairs.into_iter()));
    }
    let text = |value: Value<'v>| value.unpack_str().or_else(|| value.downcast_ref::<Tex>().map(|tex| tex.0.as_str()));
    match (kind(a), kind(b)) {
        (Some(Kind::Truth), Some(Kind::Truth)) => Ok(truth(a) == truth(b)),
        (Some(Kind::Text), Some(Kind::Text)) => Ok(text(a) == text(b)),
        (Some(x), Some(y)) if x != y => mismatch(a, b),
        _ => a.equals(b),
    }
}

/// Refuses an item that is of another kind than all of the others, `None` aside.
fn check_comparable<'v>(item: Value<'v>, others: impl Iterator<Item = Value<'v>>) -> starlark::Result<()> {
    let mut refusal = None;
    for other in others.filter(|other| !other.is_none()) {
        match equal(item, other) {
            Ok(_) => return Ok(()),
            Err(error) => refusal = refusal.or(Some(error)),
        }
    }
    refusal.map_or(Ok(()), Err)
}

/// `item in whole`. A search among things that are all of another kind is refused.
pub fn contains<'v>(item: Value<'v>, whole: Value<'v>, heap: Heap<'v>) -> starlark::Result<bool> {
    if kind(item) == Some(Kind::Truth)
        && sequence(whole).is_some_and(|all| all.iter().any(|&other| truth(other) == truth(item)))
    {
        return Ok(true);
    }
    let found = whole.is_in(item)?;
    if !found && matches!(whole.get_type(), "list" | "tuple" | "dict" | "set") {
        check_comparable(item, whole.iterate(heap)?)?;
    }
    Ok(found)
}

/// `None` when the two are confused. Lists and tuples go by their first difference.
pub fn order<'v>(a: Value<'v>, b: Value<'v>) -> starlark::Result<Option<Ordering>> {
    order_within(a, b, MAX_DEPTH)
}

fn order_within<'v>(a: Value<'v>, b: Value<'v>, depth: usize) -> starlark::Result<Option<Ordering>> {
    if let (Some(a), Some(b)) = (a.unpack_i32(), b.unpack_i32()) {
        return Ok(Some(a.cmp(&b)));
    }
    let Some(depth) = depth.checked_sub(1) else { refuse!("these nest past the limit of {} levels", MAX_DEPTH) };
    if let Some((xs, ys)) = sequence(a).zip(sequence(b)).filter(|_| a.get_type() == b.get_type()) {
        let difference = xs
            .iter()
            .zip(ys)
            .map(|(&x, &y)| order_within(x, y, depth))
            .find(|order| !matches!(order, Ok(Some(Ordering::Equal))));
        return difference.unwrap_or(Ok(Some(xs.len().cmp(&ys.len()))));
    }
    match (kind(a), kind(b)) {
        (Some(Kind::Value), Some(Kind::Value)) => order_values(a, b),
        (Some(Kind::Form | Kind::Position), _) | (_, Some(Kind::Form | Kind::Position)) => refuse!(
            "only values have an order, but these are {} and {}", describe(a), describe(b);
            "pass them through `value(…)`, or use `misere_ge` for misère play"
        ),
        (Some(x), Some(y)) if x != y => mismatch(a, b),
        _ => a.compare(b).map(Some),
    }
}

fn order_values<'v>(a: Value<'v>, b: Value<'v>) -> starlark::Result<Option<Ordering>> {
    let against = |g: &Game, other: Value<'v>| match number(other).filter(|x| Dyadic::from_rational(x).is_none()) {
        Some(x) => Ok(session().engine.values().compare_with_number(g.0, &x)),
        None => game_value(other).map(|h| session().engine.values().compare(g.0, h?)),
    };
    match (a.downcast_ref::<Game>(), b.downcast_ref::<Game>()) {
        (Some(g), _) => against(g, b),
        (_, Some(h)) => Ok(against(h, a)?.map(Ordering::reverse)),
        _ => Ok(number(a).partial_cmp(&number(b))),
    }
}
