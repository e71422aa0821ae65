//! Sets of squares or vertices, in the narrowest word that holds them.

use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

pub type Wide = ruint::Uint<1024, 16>;
pub const MAX_SQUARES: usize = Wide::BITS;

pub trait Bits:
    Copy
    + Ord
    + Hash
    + Send
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
    + 'static
{
    const NONE: Self;
    const WIDTH: usize;

    fn only(index: usize) -> Self;
    fn count(self) -> usize;
    /// The lowest member of a set that is not empty.
    fn first(self) -> usize;
    /// The highest member of a set that is not empty.
    fn last(self) -> usize;
    fn without_first(self) -> Self;
    fn reversed(self) -> Self;

    #[inline]
    fn any(self) -> bool {
        self != Self::NONE
    }

    #[inline]
    fn has(self, index: usize) -> bool {
        (self & Self::only(index)).any()
    }

    #[inline]
    fn members(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let first = self.any().then(|| self.first())?;
            self = self.without_first();
            Some(first)
        })
    }

    /// All that `spread` reaches from this set.
    #[inline]
    fn closure(mut self, spread: impl Fn(Self) -> Self) -> Self {
        loop {
            let larger = self | spread(self);
            if larger == self {
                return self;
            }
            self = larger;
        }
    }

    /// The pieces into which `spread` divides this set.
    #[inline]
    fn regions(mut self, spread: impl Fn(Self) -> Self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let region = self.any().then(|| (self ^ self.without_first()).closure(&spread))?;
            self = self & !region;
            Some(region)
        })
    }
}

macro_rules! bits {
    ($word:ty, $zero:expr, $one:expr) => {
        impl Bits for $word {
            const NONE: Self = $zero;
            const WIDTH: usize = <$word>::BITS as _;

            #[inline]
            fn only(index: usize) -> Self {
                $one << index
            }

            #[inline]
            fn count(self) -> usize {
                self.count_ones() as _
            }

            #[inline]
            fn first(self) -> usize {
                self.trailing_zeros() as _
            }

            #[inline]
            fn last(self) -> usize {
                (<$word>::BITS - 1 - self.leading_zeros()) as _
            }

            #[inline]
            fn without_first(self) -> Self {
                self & self.wrapping_sub($one)
            }

            #[inline]
            fn reversed(self) -> Self {
                self.reverse_bits()
            }
        }
    };
}

bits!(u64, 0, 1);
bits!(u128, 0, 1);
bits!(Wide, Wide::ZERO, Wide::ONE);

/// Evaluates the body with `$B` as the narrowest [`Bits`] that holds so many bits.
macro_rules! narrowest {
    ($bits:expr, $B:ident => $body:expr) => {
        match $bits {
            0..=64 => {
                type $B = u64;
                $body
            }
            65..=128 => {
                type $B = u128;
                $body
            }
            _ => {
                type $B = $crate::game::grid::Wide;
                $body
            }
        }
    };
}
pub(crate) use narrowest;
