//! Where the functions of authors' rulesets are kept.
//!
//! While a module runs, they hang from its extra value as a chain of `(rules, functions…, earlier)`, where the
//! collector can see and move them. When the module is frozen they are copied into a table.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use starlark::environment::{FrozenModule, Module};
use starlark::values::tuple::AllocTuple;
use starlark::values::{OwnedFrozenValue, Value};

use super::state::Exotics;
use super::{Authored, Functions, Rules};
use crate::game::Engine;
use crate::script::types::sequence;
use crate::source::Span;

/// How far back a new ruleset looks for an identical one. It keeps a sweep over many rulesets linear.
const RECENT: usize = 64;

#[derive(Default)]
pub struct Registry {
    next_id: Cell<u32>,
    frozen: RefCell<HashMap<u32, OwnedFrozenValue>>,
    /// Rulesets with functions that can still see names change, and that have been searched since the last change.
    volatile: RefCell<Vec<Rules>>,
    /// How many of these functions are running. What they change while they run is their own scratch work.
    pub(super) calls_in_progress: Cell<u32>,
    /// Whether the running block may make changes that it does not announce, so that nothing can be remembered.
    pub changes_unseen: Cell<bool>,
    pub(super) exotics: RefCell<Exotics>,
    /// The statements before which the running block could be frozen, and the one that a search asks for.
    cuts: RefCell<Vec<Span>>,
    wanted_cut: Cell<Option<usize>>,
}

fn chain<'v>(start: Option<Value<'v>>) -> impl Iterator<Item = Value<'v>> {
    std::iter::successors(start, |&link| sequence(link)?.last().copied().filter(|earlier| !earlier.is_none()))
}

pub fn unpack(link: Value) -> Option<(Rules, Functions)> {
    let [rules, functions @ .., _] = sequence(link)? else { return None };
    Some((
        *Rules::from_value(*rules)?,
        std::array::from_fn(|role| Some(functions[role]).filter(|function| !function.is_none())),
    ))
}

fn forget(engine: &Engine, rules: Rules) {
    engine.forget(&Authored::<true>(rules));
    engine.forget(&Authored::<false>(rules));
}

impl Registry {
    /// The same functions make the same ruleset, so that its positions are equal.
    pub fn register<'v>(&self, module: &Module<'v>, functions: Functions<'v>, impartial: bool) -> Rules {
        let identities = |functions: &Functions<'v>| functions.map(|function| function.map(Value::identity));
        let mut recent = chain(module.extra_value()).take(RECENT).filter_map(unpack);
        if let Some((rules, _)) =
            recent.find(|(rules, known)| rules.impartial == impartial && identities(known) == identities(&functions))
        {
            return rules;
        }
        let id = self.next_id.replace(self.next_id.get() + 1);
        let rules = Rules { id, has: functions.map(|function| function.is_some()), impartial };
        let fields = [Some(module.heap().alloc(rules))].into_iter().chain(functions).chain([module.extra_value()]);
        module.set_extra_value(module.heap().alloc(AllocTuple(fields.map(|field| field.unwrap_or(Value::new_none())))));
        rules
    }

    pub fn adopt(&self, module: &FrozenModule) {
        self.volatile.take();
        let Some(newest) = module.owned_extra_value() else { return };
        for link in chain(Some(newest.value())) {
            if let Some(((rules, _), frozen)) = unpack(link).zip(link.unpack_frozen()) {
                self.frozen.borrow_mut().insert(rules.id, newest.map(|_| frozen));
            }
        }
    }

    pub(super) fn functions<'v>(&self, module: &Module<'v>, id: u32) -> Option<(Rules, Functions<'v>)> {
        let frozen = self.frozen.borrow().get(&id).map(|link| module.heap().access_owned_frozen_value(link));
        frozen
            .and_then(unpack)
            .or_else(|| chain(module.extra_value()).filter_map(unpack).find(|(rules, _)| rules.id == id))
    }

    pub(super) fn note_volatile(&self, rules: Rules) {
        let mut volatile = self.volatile.borrow_mut();
        if volatile.last() != Some(&rules) {
            volatile.push(rules);
        }
    }

    /// Drops all that was worked out from functions that may now give other answers.
    pub fn forget_volatile(&self, engine: &Engine) {
        if self.calls_in_progress.get() == 0 {
            self.volatile.take().into_iter().for_each(|rules| forget(engine, rules));
        }
    }

    pub fn offer_cuts(&self, statements: Vec<Span>) {
        self.cuts.replace(statements);
    }

    /// Whether the statement that holds the span is one that the block can be cut before.
    pub(super) fn want_cut(&self, running: Span) -> bool {
        self.wanted_cut.set(
            self.cuts.borrow().iter().find(|statement| statement.covers(running)).map(|statement| statement.start),
        );
        self.wanted_cut.get().is_some()
    }

    pub fn take_wanted_cut(&self) -> Option<usize> {
        self.cuts.take();
        self.wanted_cut.take()
    }
}
