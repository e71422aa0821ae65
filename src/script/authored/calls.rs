//! Lets a search, which knows nothing of Starlark, call an author's functions.

use std::cell::Cell;

use scoped_tls_hkt::scoped_thread_local;
use starlark::ErrorKind;
use starlark::environment::Module;
use starlark::eval::Evaluator;
use starlark::values::Value;

use super::{Functions, Role, State};
use crate::game::{self, Engine, GameError};
use crate::script::evaluate::{MAX_CALL_DEPTH, evaluator};
use crate::script::faults::refuse;
use crate::script::session::{Session, session};
use crate::script::types::{brief, describe};

/// Nothing is collected during a call. Past this size of heap, calls move to heaps that are thrown away.
const ROOMY_HEAP: usize = 48 << 20;
const CALLS_BETWEEN_LOOKS: u32 = 4096;
/// Setting up for deep calls costs more than most move functions do.
const USUAL_CALL_DEPTH: usize = 64;

trait Caller {
    fn call(&mut self, id: u32, role: Role, state: &State, results: &mut Vec<State>) -> game::Result<()>;
}

scoped_thread_local!(static mut CALLER: for<'a> &'a mut (dyn Caller + 'a));

thread_local! {
    static CALLS: Cell<u32> = const { Cell::new(0) };
}

struct Live<'s, 'v, 'a, 'e> {
    session: &'s Session,
    eval: &'s mut Evaluator<'v, 'a, 'e>,
    last_used: Option<(u32, Functions<'v>)>,
    heap_is_full: bool,
    error: Option<starlark::Error>,
}

/// Runs core code that may need the moves of an author's ruleset.
pub fn with_engine<T>(eval: &mut Evaluator, work: impl FnOnce(&Engine) -> game::Result<T>) -> starlark::Result<T> {
    let session = session();
    if session.rulesets.changes_unseen.get() {
        session.rulesets.forget_volatile(&session.engine);
    }
    let mut live = Live { session: &session, eval, last_used: None, heap_is_full: false, error: None };
    let result = CALLER.set(&mut live, || work(&session.engine));
    result.map_err(|error| live.error.take().unwrap_or_else(|| error.into()))
}

/// Appends the states that the function gives.
pub(super) fn call(id: u32, role: Role, state: &State, results: &mut Vec<State>) -> game::Result<()> {
    CALLER.with(|caller| caller.call(id, role, state, results))
}

impl Caller for Live<'_, '_, '_, '_> {
    fn call(&mut self, id: u32, role: Role, state: &State, results: &mut Vec<State>) -> game::Result<()> {
        let in_progress = &self.session.rulesets.calls_in_progress;
        in_progress.update(|count| count + 1);
        let result = self.try_call(id, role, state, results);
        in_progress.update(|count| count - 1);
        result.map_err(|error| {
            self.error = Some(error);
            GameError::Foreign
        })
    }
}

impl<'v> Live<'_, 'v, '_, '_> {
    fn function(&mut self, id: u32, role: Role) -> starlark::Result<Value<'v>> {
        if self.last_used.is_none_or(|(last, _)| last != id) {
            let found = self.session.rulesets.functions(self.eval.module(), id);
            if let Some((rules, _)) =
                found.filter(|(_, all)| all.iter().flatten().any(|function| function.unpack_frozen().is_none()))
            {
                self.session.rulesets.note_volatile(rules);
            }
            self.last_used = found.map(|(_, functions)| (id, functions));
        }
        let Some(function) = self.last_used.and_then(|(_, functions)| functions[role as usize]) else {
            refuse!("this position's ruleset cannot be reached from inside another ruleset"; "define the ruleset in an earlier block")
        };
        Ok(function)
    }

    fn try_call(&mut self, id: u32, role: Role, state: &State, results: &mut Vec<State>) -> starlark::Result<()> {
        let function = self.function(id, role)?;
        if CALLS.replace(CALLS.get().wrapping_add(1)).is_multiple_of(CALLS_BETWEEN_LOOKS)
            && self.eval.heap().allocated_bytes() > ROOMY_HEAP
        {
            self.heap_is_full = true;
            if function.unpack_frozen().is_none()
                && self.running_statement().is_some_and(|span| self.session.rulesets.want_cut(span))
            {
                refuse!("the block starts again, with this function frozen");
            }
        }
        let Some(frozen) = function.unpack_frozen().filter(|_| self.heap_is_full) else {
            return invoke(self.eval, function, role, state, results);
        };
        let mut apart = |depth| {
            Module::with_temp_heap(|module| {
                invoke(&mut evaluator(self.session, &module, depth)?, frozen.to_value(), role, state, results)
            })
        };
        match apart(USUAL_CALL_DEPTH) {
            Err(error) if matches!(error.kind(), ErrorKind::StackOverflow(_)) => apart(MAX_CALL_DEPTH),
            result => result,
        }
    }

    fn running_statement(&self) -> Option<crate::source::Span> {
        let outermost =
            (0..self.eval.call_stack_count()).rev().find_map(|depth| self.eval.call_stack_nth_location(depth))?;
        self.session.tidied_span(&outermost)
    }
}

fn invoke<'v>(
    eval: &mut Evaluator<'v, '_, '_>,
    function: Value<'v>,
    role: Role,
    state: &State,
    results: &mut Vec<State>,
) -> starlark::Result<()> {
    let argument = state.alloc(eval.heap());
    let returned = eval.eval_function(function, &[argument], &[])?;
    match (role, returned.get_type()) {
        (Role::Key | Role::Draw, _) => results.push(State::encode(returned, true)?),
        (_, "list" | "tuple" | "set" | "range") => {
            for item in returned.iterate(eval.heap())? {
                results.push(State::of(item)?);
            }
        }
        _ => {
            let name = if role == Role::Components { "`components`" } else { "a move function" };
            refuse!(
                "{} must return a list of states, but for {} it returned {}",
                name,
                brief(argument),
                describe(returned)
            )
        }
    }
    Ok(())
}
