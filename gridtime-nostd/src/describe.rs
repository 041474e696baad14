//! One short description of a type, for `core::fmt` and for `defmt`.

/// Implements `Debug`, and with the feature `defmt::Format`. A cell type that is shown follows `where`.
macro_rules! describe {
    ([$($generics:tt)*] $type:ty $(where $time:ty)?, |$this:pat_param| $text:literal $(, $value:expr)*) => {
        impl<$($generics)*> core::fmt::Debug for $type {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                let $this = self;
                write!(f, $text $(, $value)*)
            }
        }

        #[cfg(feature = "defmt")]
        impl<$($generics)*> defmt::Format for $type $(where $time: defmt::Format)? {
            fn format(&self, f: defmt::Formatter<'_>) {
                let $this = self;
                defmt::write!(f, $text $(, $value)*);
            }
        }
    };
}
pub(crate) use describe;
