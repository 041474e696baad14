//! The cell types, and the unsigned keys that the engines compare in their place.

use core::fmt::{Debug, Display};
use core::ops::BitXor;

/// A cell type: `u8` to `u64`, `i8` to `i64`, `f32` or `f64`.
///
/// Every value is a legal unlock time, the type's maximum and the infinities too. NaN is a wall,
/// and `-0.0` equals `0.0`. The trait is sealed.
pub trait Time:
    Copy + PartialOrd + Debug + Display + Default + Send + Sync + 'static + Keyed
{
}

/// Which way time runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Objective {
    /// The least time such that the cells at or below it join the ends.
    #[default]
    Minimax,
    /// The greatest time such that the cells at or above it join the ends. Wherever these docs say
    /// "least", "lowest" or "earlier", read the opposite.
    Maximin,
}

impl Objective {
    /// Turns a time into a level, of which the lower is always the earlier, and back.
    pub(crate) fn level<T: Time>(self, time: T) -> T {
        if self == Self::Maximin { time.reversed() } else { time }
    }
}

mod sealed {
    use super::{BitXor, Debug};

    /// Maps a cell type to unsigned integers of the same order.
    pub trait Keyed: Sized {
        /// Narrow types share `u32`, which no chip with 32-bit registers has to mask.
        type SortKey: Key;
        const LOWEST: Self;
        const HIGHEST: Self;
        const IS_INTEGER: bool;

        /// `None` for NaN.
        fn key(self) -> Option<Self::SortKey>;
        fn from_key(key: Self::SortKey) -> Self;
        /// Reverses the order of the values. Doing it twice changes nothing.
        fn reversed(self) -> Self;
        /// `None` if the sum is out of range.
        fn plus(self, other: Self) -> Option<Self>;
    }

    pub trait Key:
        Copy + Ord + Debug + Send + Sync + BitXor<Output = Self> + From<u32> + 'static
    {
        const MIN: Self;
        const MAX: Self;

        /// Rounds down, and never overflows.
        fn halfway_to(self, other: Self) -> Self;
        fn before(self) -> Option<Self>;
        fn after(self) -> Option<Self>;
        /// The key itself if it fits, and otherwise a number that depends on all its bits.
        fn folded(self) -> u32;
    }
}
pub(crate) use sealed::{Key, Keyed};

macro_rules! keys {
    ($($key:ty),*) => {$(
        impl Key for $key {
            const MIN: Self = <$key>::MIN;
            const MAX: Self = <$key>::MAX;

            #[inline]
            fn halfway_to(self, other: Self) -> Self {
                self.midpoint(other)
            }

            #[inline]
            fn before(self) -> Option<Self> {
                self.checked_sub(1)
            }

            #[inline]
            fn after(self) -> Option<Self> {
                self.checked_add(1)
            }

            #[inline(always)]
            fn folded(self) -> u32 {
                self as u32 ^ ((u64::from(self) >> 32) as u32).wrapping_mul(0x85EB_CA6B)
            }
        }
    )*};
}
keys!(u32, u64);

macro_rules! integer_times {
    ($($time:ty => $key:ty),*) => {$(
        impl Time for $time {}

        impl Keyed for $time {
            type SortKey = $key;
            const LOWEST: Self = <$time>::MIN;
            const HIGHEST: Self = <$time>::MAX;
            const IS_INTEGER: bool = true;

            #[inline(always)]
            fn key(self) -> Option<$key> {
                Some((self as $key).wrapping_sub(Self::MIN as $key))
            }

            #[inline]
            fn from_key(key: $key) -> Self {
                key.wrapping_add(Self::MIN as $key) as Self
            }

            #[inline(always)]
            fn reversed(self) -> Self {
                !self
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Option<Self> {
                self.checked_add(other)
            }
        }
    )*};
}
integer_times!(u8 => u32, u16 => u32, u32 => u32, u64 => u64);
integer_times!(i8 => u32, i16 => u32, i32 => u32, i64 => u64);

// Keys count up or down from the middle by the float's magnitude, which makes both zeros one key.
// Only integer operations are used, so a chip without an FPU links no float routine.
macro_rules! float_times {
    ($($time:ty => $key:ty),*) => {$(
        impl Time for $time {}

        impl Keyed for $time {
            type SortKey = $key;
            const LOWEST: Self = <$time>::NEG_INFINITY;
            const HIGHEST: Self = <$time>::INFINITY;
            const IS_INTEGER: bool = false;

            #[inline(always)]
            fn key(self) -> Option<$key> {
                const SIGN: $key = (-0.0 as $time).to_bits();
                let magnitude = self.to_bits() & !SIGN;
                if magnitude > Self::INFINITY.to_bits() {
                    None
                } else if self.is_sign_negative() {
                    Some(SIGN.wrapping_sub(magnitude))
                } else {
                    Some(SIGN | magnitude)
                }
            }

            #[inline]
            fn from_key(key: $key) -> Self {
                const SIGN: $key = (-0.0 as $time).to_bits();
                Self::from_bits(if key < SIGN { SIGN | SIGN.wrapping_sub(key) } else { key ^ SIGN })
            }

            #[inline(always)]
            fn reversed(self) -> Self {
                -self
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Option<Self> {
                Some(self + other).filter(|sum| sum.is_finite() || self.is_infinite())
            }
        }
    )*};
}
float_times!(f32 => u32, f64 => u64);
