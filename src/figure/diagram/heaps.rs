//! Heaps, as piles of counters with their sizes beneath.

use std::ops::Range;

use super::{Highlight, mark_class};
use crate::figure::canvas::{Anchor, Canvas};
use crate::figure::metrics::text_width;
use crate::figure::place::{Outline, Part, Place};
use crate::figure::point::at;
use crate::results::Markable;
use crate::typeset::grouped;

const THICKNESS: f64 = 9.0;
/// A taller heap is drawn with its middle left out.
const TALLEST: u64 = 16;
/// The heights at which it has dots.
const LEFT_OUT: Range<u64> = 6..9;
/// How far a finger may stray below a heap, to its size. It may stray half as far above.
const REACH: f64 = 20.0;

pub fn draw(heaps: &[u64], most: Option<u64>, highlights: &[Highlight]) -> Canvas {
    let (mut canvas, mut left) = (Canvas::default(), 0.0);
    for (number, &heap) in heaps.iter().enumerate() {
        let label = grouped(&heap.into(), ',');
        let width = text_width(&label).max(24.0) + 10.0;
        let x = left + width / 2.0;
        for highlight in highlights {
            for part in highlight.parts {
                if let Markable::Heap { index, kept } = *part
                    && index == number
                {
                    draw_mark(&mut canvas, x, heap, kept, highlight.style);
                }
            }
        }
        draw_counters(&mut canvas, x, heap);
        canvas.places.extend(places(number, heap, x, width));
        canvas.line("ground", &[at(left, 0.0), at(left + width, 0.0)]);
        canvas.text("", at(x, 13.0), Anchor::Middle, &label);
        left += width;
    }
    if let Some(most) = most {
        canvas.text("quiet", at(left / 2.0, 29.0), Anchor::Middle, &format!("up to {}", grouped(&most.into(), ',')));
    }
    canvas
}

/// The middle of the counter that has this many beneath it.
fn counter_y(height: u64) -> f64 {
    -(height as f64 + 0.5) * THICKNESS - 1.0
}

fn draw_counters(canvas: &mut Canvas, x: f64, heap: u64) {
    for height in 0..heap.min(TALLEST) {
        let centre = at(x, counter_y(height));
        if heap > TALLEST && LEFT_OUT.contains(&height) {
            canvas.circle("joint", centre, 1.2);
        } else {
            canvas.rectangle("counter", centre, at(24.0, THICKNESS - 2.0), 3.5);
        }
    }
}

/// One for each counter that is drawn, and one for the dots.
fn places(number: usize, heap: u64, x: f64, width: f64) -> Vec<Place> {
    let (shown, mut places, mut height) = (heap.min(TALLEST), Vec::new(), 0);
    while height < shown {
        let next = if heap > TALLEST && height == LEFT_OUT.start { LEFT_OUT.end } else { height + 1 };
        let beneath = |height: u64| if height > LEFT_OUT.start { height + (heap - shown) } else { height };
        let (top, bottom) = (counter_y(next - 1) - THICKNESS / 2.0, counter_y(height) + THICKNESS / 2.0);
        let between = |top: f64, bottom: f64, width: f64| Outline::Rectangle {
            centre: at(x, (top + bottom) / 2.0),
            size: at(width, bottom - top),
        };
        let reach = |is_end: bool| if is_end { REACH } else { 0.0 };
        places.push(Place {
            part: Part::Counters { heap: number, lowest: beneath(height), highest: beneath(next) - 1 },
            centre: at(x, (top + bottom) / 2.0),
            area: between(top - reach(next == shown) / 2.0, bottom + reach(height == 0), width),
            mark: between(top - 1.5, bottom + 1.5, 31.0),
        });
        height = next;
    }
    places
}

fn draw_mark(canvas: &mut Canvas, x: f64, heap: u64, kept: u64, style: usize) {
    let shown = heap.min(TALLEST);
    let taken = heap.saturating_sub(kept).min(shown);
    let middle = counter_y(shown - taken) - (taken as f64 - 1.0) * THICKNESS / 2.0;
    canvas.rectangle(&mark_class(style), at(x, middle), at(31.0, taken as f64 * THICKNESS + 3.0), 4.0);
}
