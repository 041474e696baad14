//! The one list of engines. [`Engine`], its names and the choice of the search to run are all made
//! from it.

/// Passes the list to the macro `$then`. Each entry shares its name with a type in `least_time`.
macro_rules! with_engines {
    ($then:ident) => {
        $then! {
            /// If the queue fills, the heap drops out.
            #[default]
            Auto("auto", "The contour engine and the heap take turns, and the first to finish wins."),
            /// For floats, and after a thousand floods, it skips to the next time that unlocks a cell.
            Scan("scan", "Tries each time in turn, with a fresh flood from the start for each."),
            Bisect("bisect", "Binary search on the time, with a flood from the start for each probe."),
            /// If the queue fills, [`Contour`](Self::Contour) takes over.
            Heap("heap", "Pops the frontier's lowest cell from a heap, and pushes its neighbors."),
            /// The fastest on most grids, and the only one that can do without a workspace.
            Contour("contour", "Binary search in which a probe follows the edges of locked ground."),
        }
    };
}
pub(crate) use with_engines;

macro_rules! declare_engine {
    ($($(#[$more:meta])* $engine:ident($name:literal, $summary:literal),)*) => {
        /// How the least time is found. All engines give the same time and the same route length.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        #[non_exhaustive]
        pub enum Engine {
            $(#[doc = $summary] $(#[$more])* $engine,)*
        }

        impl Engine {
            /// Every engine.
            pub const ALL: &'static [Self] = &[$(Self::$engine),*];
            /// Every engine, with its name in documents and on the command line.
            pub const NAMED: &'static [(Self, &'static str)] = &[$((Self::$engine, $name)),*];

            /// The engine's method, in one sentence.
            pub const fn summary(self) -> &'static str {
                match self { $(Self::$engine => $summary,)* }
            }
        }
    };
}
with_engines!(declare_engine);
