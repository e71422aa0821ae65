//! Essays grouped by their anchors, in the order of their rungs.

use std::collections::BTreeMap;

use super::{Config, Entry};
use crate::diagnostic::{Code, Diagnostic, Place};

pub struct Ladder<'a> {
    /// `None` for the essays that have no anchor.
    pub anchor: Option<&'a str>,
    /// Places in the list that the ladders were made from.
    pub essays: Vec<usize>,
}

/// Essays with no rung come last on their ladder, and those with no anchor last of all.
pub fn ladders<'a>(essays: &[&'a Entry], config: &Config) -> Vec<Ladder<'a>> {
    let mut groups = BTreeMap::<_, Ladder>::new();
    for (index, entry) in essays.iter().enumerate() {
        let anchor = entry.essay.front.anchor.as_deref();
        let key = anchor.map(str::to_lowercase);
        let listed = config.anchors.iter().position(|listed| Some(listed.to_lowercase()) == key).unwrap_or(usize::MAX);
        groups
            .entry((listed, anchor.is_none(), key))
            .or_insert(Ladder { anchor, essays: Vec::new() })
            .essays
            .push(index);
    }
    let mut ladders: Vec<Ladder> = groups.into_values().collect();
    for ladder in ladders.iter_mut().filter(|ladder| ladder.anchor.is_some()) {
        ladder.essays.sort_by_key(|&index| essays[index].essay.front.rung.map_or(u64::MAX, |(rung, _)| rung.into()));
    }
    ladders
}

/// Drafts count too: one would collide on the day that it was published.
pub fn shared_rungs(essays: &[Entry], config: &Config) -> Vec<Diagnostic> {
    let essays: Vec<&Entry> = essays.iter().collect();
    let mut diagnostics = Vec::new();
    for ladder in ladders(&essays, config) {
        for pair in ladder.essays.windows(2).map(|pair| [pair[0], pair[1]].map(|index| &essays[index].essay)) {
            if let (Some(anchor), [Some((a, first)), Some((b, second))]) =
                (ladder.anchor, pair.map(|essay| essay.front.rung))
                && a == b
            {
                let message = format!("rung {a} of `{anchor}` is already taken by {}", pair[0].source.path);
                let diagnostic = Diagnostic::at(Code::Duplicate, &pair[1].source, second, message);
                diagnostics.push(diagnostic.with_label(Place::new(&pair[0].source, first), "taken here"));
            }
        }
    }
    diagnostics
}
