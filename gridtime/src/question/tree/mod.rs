//! The core's merge tree for a grid of any cell type, built on all cores.

pub(crate) mod basins;
pub(crate) mod minima;

use std::any::Any;
use std::fmt;
use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use gridtime_nostd::{End, MergeTree, Objective, Shape, TreeError, TreeRoute, Workers};

use super::problem::Problem;
use crate::error::{Error, ErrorKind, Result};
use crate::grid::cell_type::with_type;
use crate::{CellType, CellValue, Document, Ground, Place, Question, Value, memory, workers};

type OnProgress<'a> = &'a mut dyn FnMut(f32) -> ControlFlow<()>;

/// The merge tree: every minimum of a grid, where each spills, and the time between any two cells.
///
/// A cell is named by its row-major index, since the grid may have any number of axes. The tree
/// borrows nothing, and is cheap to clone.
///
/// ```
/// use std::ops::ControlFlow::Continue;
///
/// let document = gridtime::parse_text("1,5,2,9,0")?.document;
/// let tree = gridtime::Tree::new(&document, &document.query, &[], |_| Continue(()))?;
/// assert_eq!(tree.time(0, 2), Some(5.into()));
/// let minima = tree.minima(|_| Continue(()))?;
/// let rises = minima.iter().map(|minimum| minimum.lake.map(|lake| lake.rise));
/// assert!(rises.eq([None, Some(8.into()), Some(3.into())]));
/// # Ok::<(), gridtime::Error>(())
/// ```
#[derive(Clone)]
pub struct Tree {
    /// A `MergeTree` of the cell type.
    typed: Arc<dyn Any + Send + Sync>,
    cell_type: CellType,
    objective: Objective,
    row_len: usize,
    /// `None` where a cell has no size but 1.
    ground: Option<Ground>,
}

/// Evaluates `$body` with `$typed` bound to the `MergeTree` inside a [`Tree`].
macro_rules! with_tree {
    ($tree:expr, $typed:ident => $body:expr) => {
        with_type!($tree.cell_type, T => {
            let $typed = $tree.typed::<T>();
            $body
        })
    };
}
use with_tree;

impl Tree {
    /// The tree of a document's cells under a question's rules; its ends play no part. For maximin
    /// the minima are peaks. The cells of `drains` are joined to each other, and are lower than any
    /// minimum. `progress` hears a fraction from 0 to 1, and can cancel. Fails for a step time.
    pub fn new(
        document: &Document,
        question: &Question,
        drains: &[Place],
        mut progress: impl FnMut(f32) -> ControlFlow<()>,
    ) -> Result<Self> {
        Self::of_document(document, question, drains, &mut progress)
    }

    fn of_document(
        document: &Document,
        question: &Question,
        drains: &[Place],
        progress: OnProgress,
    ) -> Result<Self> {
        if question.step_time.is_some() {
            return Err(Error::malformed("basins, minima and peaks cannot honor a step time"));
        }
        let question = Question { starts: drains.into(), ..question.clone() };
        let (problem, size) = (Problem::of(document, &question), document.raster.size());
        let drains = match drains {
            [] => Vec::new(),
            _ => problem.ends(End::Start)?.positions(),
        };
        let drains =
            memory::collected(drains.into_iter().map(|pos| pos.row * size.cols + pos.col))?;
        let shape = Shape::plane(size, question.wrap, question.neighbors())?;
        let surface = problem.open_surface()?;
        let walls = Some(surface.walls()).filter(|walls| walls.count() > 0);
        let is_open = move |cell| !walls.is_some_and(|walls| walls.contains(cell));
        let tree = with_type!(surface.cell_type(), T => {
            let cells = surface.as_slice::<T>().unwrap_or_default();
            let time_of = move |cell: usize| is_open(cell).then_some(cells[cell]);
            Self::of_cells(shape, question.objective(), time_of, &drains, progress)?
        });
        Ok(Self { ground: document.georeference.map(|_| document.ground()), ..tree })
    }

    /// The tree of any cells. `time_of` is asked once for each, and gives `None` or NaN for a wall.
    pub fn from_fn<T: CellValue>(
        shape: Shape,
        objective: Objective,
        time_of: impl Fn(usize) -> Option<T> + Sync,
        mut progress: impl FnMut(f32) -> ControlFlow<()>,
    ) -> Result<Self> {
        Self::of_cells(shape, objective, time_of, &[], &mut progress)
    }

    fn of_cells<T: CellValue>(
        shape: Shape,
        objective: Objective,
        time_of: impl Fn(usize) -> Option<T> + Sync,
        drains: &[usize],
        progress: OnProgress,
    ) -> Result<Self> {
        let row_len = shape.row_len();
        let typed = MergeTree::new(shape, objective, time_of, drains, &mut AllCores(progress))?;
        Ok(Self { typed: Arc::new(typed), cell_type: T::TYPE, objective, row_len, ground: None })
    }

    /// The type of the cells that it was made from.
    pub fn cell_type(&self) -> CellType {
        self.cell_type
    }

    /// The core's tree, whose calls give times in the cell type, if `T` is that type.
    pub fn as_typed<T: CellValue>(&self) -> Option<&MergeTree<T>> {
        self.typed.downcast_ref()
    }

    fn typed<T: CellValue>(&self) -> &MergeTree<T> {
        self.as_typed().expect("the tree is of its cell type")
    }

    /// A cell's own time, or `None` for a wall or an index outside the grid.
    pub fn value(&self, cell: usize) -> Option<Value> {
        with_tree!(self, tree => tree.value(cell).map(Into::into))
    }

    /// The least time that joins two cells. `None` if walls separate them, or one is no open cell.
    pub fn time(&self, start: usize, goal: usize) -> Option<Value> {
        with_tree!(self, tree => tree.time(start, goal).map(Into::into))
    }

    /// A route with the fewest steps at that time, with its bottleneck.
    pub fn route(
        &self,
        start: usize,
        goal: usize,
        mut progress: impl FnMut(f32) -> ControlFlow<()>,
    ) -> Result<Option<TreeRoute<Value>>> {
        let cores = &mut AllCores(&mut progress);
        with_tree!(self, tree => Ok(tree.route(start, goal, cores)?.map(|route| {
            TreeRoute { time: route.time.into(), bottleneck: route.bottleneck, cells: route.cells }
        })))
    }
}

impl fmt::Debug for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        with_tree!(self, tree => tree.fmt(f))
    }
}

/// The callback for one stage of the work, which takes this part of the whole.
fn stage(progress: OnProgress, part: Range<f32>) -> impl FnMut(f32) -> ControlFlow<()> {
    move |done| progress(part.start + (part.end - part.start) * done)
}

struct AllCores<'a>(OnProgress<'a>);

impl Workers for AllCores<'_> {
    fn threads(&self) -> usize {
        std::thread::available_parallelism().map_or(1, usize::from)
    }

    fn for_each<Job: Send>(&self, jobs: &mut [Job], work: impl Fn(&mut Job) + Sync) {
        workers::each(jobs.iter_mut(), work);
    }

    fn progress(&mut self, done: f32) -> ControlFlow<()> {
        self.0(done)
    }
}

impl From<TreeError> for Error {
    fn from(error: TreeError) -> Self {
        match error {
            TreeError::Cancelled => Self::cancelled(),
            TreeError::OutOfMemory => Self::out_of_memory(),
            _ => Self::new(ErrorKind::Size, error),
        }
    }
}
