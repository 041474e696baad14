//! The one list of engines. [`Engine`](crate::Engine), its names and the choice of the search to
//! run are all made from it.

/// Passes the list to the macro `$then`. Each entry shares its name with a `TimeSearch` in `engine`.
macro_rules! with_engines {
    ($then:ident) => {
        $then! {
            /// Finishes with [`Contour`](Self::Contour) if the queue fills.
            #[default]
            Heap("heap", "Grows a region from each end, always through the cell that unlocks first."),
            Bisect("bisect", "Binary search on the time, with a flood from the start for each probe."),
            /// Its work grows with the square of the cell count: it is for teaching and small grids.
            Scan("scan", "Floods from the start, moves on to the next time, and floods again."),
            /// The fastest on most grids, and the only one that can do without a workspace.
            Contour("contour", "Binary search in which a probe follows the edges of locked ground."),
        }
    };
}
pub(crate) use with_engines;
