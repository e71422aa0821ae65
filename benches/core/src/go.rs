//! Times Go regions of eight empty points, each on a fresh engine.

use std::time::Instant;

use crate::game::{Engine, Entry, Result};

const EMPTY: usize = 8;
/// A region is grown from the middle of a square board with this side, and walled in by all the rest.
const SIDE: usize = 9;
const WALLS: [&str; 6] = ["L#", "LR", "LR#", "LLLR", "L###", "LR####"];

/// The same sequence on every run.
struct Dice(u64);

impl Dice {
    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        items[(self.0 >> 33) as usize % items.len()]
    }
}

fn region(dice: &mut Dice, stones: usize) -> String {
    let mut points = vec![SIDE * SIDE / 2];
    while points.len() < EMPTY + stones {
        let from = dice.pick(&points);
        let next = dice.pick(&[from - 1, from + 1, from - SIDE, from + SIDE]);
        if [next / SIDE, next % SIDE].iter().all(|at| (1..SIDE - 1).contains(at)) && !points.contains(&next) {
            points.push(next);
        }
    }
    let wall = dice.pick(&WALLS).as_bytes();
    let mut letters: Vec<u8> = (0..SIDE * SIDE).map(|_| dice.pick(wall)).collect();
    points.iter().for_each(|&point| letters[point] = b'.');
    for _ in 0..stones {
        let point = dice.pick(&points);
        points.retain(|&other| other != point);
        letters[point] = dice.pick(b"lr");
    }
    letters.chunks(SIDE).map(String::from_utf8_lossy).collect::<Vec<_>>().join("|")
}

/// Prints the median and the longest time for so many regions, each with so many stones in it.
pub fn time(regions: usize, stones: usize) -> Result<()> {
    let (entry, mut dice) = (Entry::named("go")?, Dice(1));
    let [mut valued, mut kos, mut too_large] = [(); 3].map(|()| Vec::new());
    while valued.len() + kos.len() + too_large.len() < regions {
        let Ok(position) = crate::position(entry, region(&mut dice, stones)) else { continue };
        let start = Instant::now();
        let times = match position.value(&Engine::default()) {
            Ok(_) => &mut valued,
            Err(error) if error.to_string().contains("turns on a ko") => &mut kos,
            Err(_) => &mut too_large,
        };
        times.push((start.elapsed(), position.to_string()));
    }
    for (fate, mut times) in [("valued", valued), ("kos", kos), ("past the limit", too_large)] {
        times.sort();
        let Some((longest, board)) = times.last() else { continue };
        println!("{} {fate}: median {:.1?}, longest {longest:.1?} for {board}", times.len(), times[times.len() / 2].0);
    }
    Ok(())
}
