//! What an author hands to a ruleset to make a position.

use super::{Result, invalid};

#[derive(Debug, Clone, PartialEq)]
pub enum Argument {
    Integer(i64),
    Text(String),
    List(Vec<Argument>),
    /// Anything else, described for a message.
    Other(String),
}

impl Argument {
    pub fn describe(&self) -> String {
        match self {
            Argument::Integer(n) => n.to_string(),
            Argument::Text(text) if text.len() <= 40 => format!("the string {text:?}"),
            Argument::Text(_) => "a string".to_owned(),
            Argument::List(items) => format!("a list of {}", items.len()),
            Argument::Other(description) => description.clone(),
        }
    }

    /// A whole number, 0 or more, that fits the type. `what` names it for the message.
    pub(super) fn count<N: TryFrom<i64>>(&self, what: &str) -> Result<N> {
        match *self {
            Argument::Integer(n @ 0..) => N::try_from(n).or_else(|_| invalid!("{what} is past the limit: {n}")),
            _ => invalid!("{what} must be a whole number, 0 or more, but this is {}", self.describe()),
        }
    }

    /// The items of a lone list, or else the arguments themselves.
    pub(super) fn spread(arguments: &[Argument]) -> &[Argument] {
        match arguments {
            [Argument::List(items)] => items,
            _ => arguments,
        }
    }

    /// The error for a call that has the wrong shape.
    pub(super) fn expected<T>(expected: &str, arguments: &[Argument]) -> Result<T> {
        let given: Vec<String> = arguments.iter().map(Argument::describe).collect();
        invalid!(
            "expected {expected}, but got {}",
            if given.is_empty() { "nothing".into() } else { given.join(" and ") }
        )
    }
}
