//! Shows long work on a terminal, and nothing in a log.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::report::printable;

pub struct Progress {
    bar: ProgressBar,
    running: Mutex<BTreeSet<String>>,
}

impl Progress {
    pub fn new(essays: usize) -> Progress {
        let style = ProgressStyle::with_template("{spinner} {pos} of {len} essays, {elapsed}  {wide_msg}")
            .expect("the template is sound");
        Progress { bar: ProgressBar::new(essays as u64).with_style(style), running: Mutex::default() }
    }

    fn update(&self, change: impl FnOnce(&mut BTreeSet<String>) -> bool) {
        let mut running = self.running.lock().expect("no holder panics");
        if change(&mut running) && !self.bar.is_hidden() {
            self.bar.set_message(printable(&running.iter().map(String::as_str).collect::<Vec<_>>().join(", ")));
            self.bar.enable_steady_tick(Duration::from_millis(120));
        }
    }

    pub fn start(&self, essay: &str) {
        self.update(|running| running.insert(essay.to_owned()));
    }

    pub fn finish(&self, essay: &str) {
        self.update(|running| running.remove(essay));
        self.bar.inc(1);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
