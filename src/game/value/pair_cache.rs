//! Remembered comparisons. A new answer may overwrite an old one, which costs only time.

use super::Value;

const FIRST_BITS: u32 = 10;
const MOST_BITS: u32 = 24;

/// A slot holds two 31-bit values and the answer. Zero is empty, as nothing asks whether 0 ≤ 0.
pub struct PairCache {
    slots: Vec<u64>,
    bits: u32,
    writes: usize,
}

impl Default for PairCache {
    fn default() -> PairCache {
        PairCache { slots: vec![0; 1 << FIRST_BITS], bits: FIRST_BITS, writes: 0 }
    }
}

impl PairCache {
    #[inline]
    pub fn get(&self, g: Value, h: Value) -> Option<bool> {
        let key = key(g, h);
        let slot = self.slots[self.place(key)];
        (slot >> 1 == key).then_some(slot & 1 == 1)
    }

    #[inline]
    pub fn insert(&mut self, g: Value, h: Value, answer: bool) {
        self.writes += 1;
        if self.writes > self.slots.len() && self.bits < MOST_BITS {
            self.grow();
        }
        let key = key(g, h);
        let place = self.place(key);
        self.slots[place] = key << 1 | u64::from(answer);
    }

    #[inline]
    fn place(&self, key: u64) -> usize {
        (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - self.bits)) as usize
    }

    #[cold]
    fn grow(&mut self) {
        self.bits += 1;
        self.writes = 0;
        for slot in std::mem::replace(&mut self.slots, vec![0; 1 << self.bits]) {
            let place = self.place(slot >> 1);
            self.slots[place] = self.slots[place].max(slot);
        }
    }
}

#[inline]
fn key(g: Value, h: Value) -> u64 {
    u64::from(g.0) << 31 | u64::from(h.0)
}
