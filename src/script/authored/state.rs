//! An author's state as a few bytes, so that millions can be remembered outside any Starlark heap.

use indexmap::IndexSet;
use num_rational::BigRational;
use smallvec::SmallVec;
use starlark::values::structs::{AllocStruct, StructRef};
use starlark::values::tuple::{AllocTuple, TupleRef};
use starlark::values::{Heap, Value, ValueLike};

use crate::game::{self, Form, Position};
use crate::script::faults::refuse;
use crate::script::session::session;
use crate::script::types::{FormValue, Game, PositionValue, alloc_number, describe, number, sequence, truth};

const MAX_DEPTH: usize = 200;

/// A tag below `INTEGER` is itself a small whole number.
const INTEGER: u8 = 0xf0;
const NONE: u8 = 0xf1;
const FALSE: u8 = 0xf2;
const TRUE: u8 = 0xf3;
const TEXT: u8 = 0xf4;
const TUPLE: u8 = 0xf5;
const STRUCT: u8 = 0xf6;
const EXOTIC: u8 = 0xf7;

/// Equal states have equal bytes.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct State(SmallVec<[u8; 16]>);

/// A part of a state that is stored once and referred to by number.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Exotic {
    Number(BigRational),
    Game(game::Value),
    Form(Form),
    Position(Position),
}

pub type Exotics = IndexSet<Exotic>;

impl State {
    pub fn of(value: Value) -> starlark::Result<State> {
        State::encode(value, false)
    }

    /// What a `draw` function returns is never a key, so it may hold lists.
    pub fn encode(value: Value, allow_lists: bool) -> starlark::Result<State> {
        let mut state = State(SmallVec::new());
        state.write(value, MAX_DEPTH, allow_lists)?;
        state.0.shrink_to_fit();
        Ok(state)
    }

    fn write_count(&mut self, tag: u8, mut count: usize) {
        self.0.push(tag);
        while count >= 0x80 {
            self.0.push(count as u8 | 0x80);
            count >>= 7;
        }
        self.0.push(count as u8);
    }

    fn write_text(&mut self, text: &str) {
        self.write_count(TEXT, text.len());
        self.0.extend_from_slice(text.as_bytes());
    }

    fn write(&mut self, value: Value, depth: usize, allow_lists: bool) -> starlark::Result<()> {
        let Some(depth) = depth.checked_sub(1) else { refuse!("a state nests past the limit of {} levels", MAX_DEPTH) };
        if let Some(n) = value.unpack_i32() {
            match u8::try_from(n) {
                Ok(small @ ..INTEGER) => self.0.push(small),
                _ => self.write_count(INTEGER, n.cast_unsigned() as usize),
            }
        } else if let Some(text) = value.unpack_str() {
            self.write_text(text);
        } else if let Some(items) = sequence(value).filter(|_| allow_lists || TupleRef::from_value(value).is_some()) {
            self.write_count(TUPLE, items.len());
            items.iter().try_for_each(|&item| self.write(item, depth, allow_lists))?;
        } else if let Some(holds) = truth(value) {
            self.0.push(if holds { TRUE } else { FALSE });
        } else if value.is_none() {
            self.0.push(NONE);
        } else if let Some(fields) = StructRef::from_value(value) {
            let mut fields: Vec<_> = fields.iter().collect();
            fields.sort_by_key(|(name, _)| name.as_str());
            self.write_count(STRUCT, fields.len());
            for (name, field) in fields {
                self.write_text(name.as_str());
                self.write(field, depth, allow_lists)?;
            }
        } else {
            let exotic = (number(value).map(Exotic::Number))
                .or_else(|| value.downcast_ref::<Game>().map(|g| Exotic::Game(g.0)))
                .or_else(|| value.downcast_ref::<FormValue>().map(|g| Exotic::Form(g.tree())))
                .or_else(|| value.downcast_ref::<PositionValue>().map(|p| Exotic::Position(p.0.clone())));
            let Some(exotic) = exotic else {
                refuse!("a state must be hashable data, but this one holds {}", describe(value); "use a tuple in place of a list, a set or a dict")
            };
            self.write_count(EXOTIC, session().rulesets.exotics.borrow_mut().insert_full(exotic).0);
        }
        Ok(())
    }

    pub fn alloc<'v>(&self, heap: Heap<'v>) -> Value<'v> {
        Decoder(&self.0).value(heap)
    }

    /// The state as a grid of characters, if it has that shape.
    pub fn as_rows(&self) -> Option<Vec<Vec<char>>> {
        let rows: Vec<Vec<char>> = Heap::temp(|heap| {
            let value = self.alloc(heap);
            let letter = |cell: &Value| cell.to_str().parse::<char>().ok();
            let row = |row: &Value| {
                row.unpack_str()
                    .map(|text| text.chars().collect())
                    .or_else(|| sequence(*row)?.iter().map(letter).collect())
            };
            match value.unpack_str() {
                Some(text) => Some(text.split(['|', '\n']).map(|row| row.chars().collect()).collect()),
                None => row(&value).map(|only| vec![only]).or_else(|| sequence(value)?.iter().map(row).collect()),
            }
        })?;
        rows.iter().all(|row| row.len() == rows[0].len()).then_some(rows)
    }
}

/// Reads only what [`State::write`] wrote.
struct Decoder<'a>(&'a [u8]);

impl<'a> Decoder<'a> {
    fn take(&mut self, count: usize) -> &'a [u8] {
        let taken;
        (taken, self.0) = self.0.split_at(count);
        taken
    }

    fn count(&mut self) -> usize {
        let length = self.0.iter().take_while(|&&byte| byte >= 0x80).count() + 1;
        self.take(length).iter().rev().fold(0, |count, byte| count << 7 | usize::from(byte & 0x7f))
    }

    fn value<'v>(&mut self, heap: Heap<'v>) -> Value<'v> {
        match self.take(1)[0] {
            small @ ..INTEGER => heap.alloc(i32::from(small)),
            INTEGER => heap.alloc((self.count() as u32).cast_signed()),
            NONE => Value::new_none(),
            tag @ (FALSE | TRUE) => Value::new_bool(tag == TRUE),
            TEXT => {
                let length = self.count();
                heap.alloc(&*String::from_utf8_lossy(self.take(length)))
            }
            TUPLE => heap.alloc(AllocTuple((0..self.count()).map(|_| self.value(heap)).collect::<SmallVec<[_; 16]>>())),
            STRUCT => {
                let fields: Vec<_> = (0..self.count()).map(|_| (self.value(heap).to_str(), self.value(heap))).collect();
                heap.alloc(AllocStruct(fields))
            }
            _ => match session().rulesets.exotics.borrow()[self.count()].clone() {
                Exotic::Number(x) => alloc_number(x, heap),
                Exotic::Game(g) => heap.alloc(Game(g)),
                Exotic::Form(g) => heap.alloc(FormValue(g.into())),
                Exotic::Position(p) => heap.alloc(PositionValue(p)),
            },
        }
    }
}
