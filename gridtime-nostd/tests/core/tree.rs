//! The merge tree, against naive floods in one to four dimensions.

use std::ops::ControlFlow;

use gridtime_nostd::{
    Axis, Lakes, MergeTree, Objective, OneThread, Shape, Time, TreeError, Workers, Wrap, from_fn,
    least_time,
};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::cases::{cases, for_all};

/// Cuts even a tiny grid into bands, and does them last first.
struct Bands(usize);

impl Workers for Bands {
    fn for_each<Job: Send>(&self, jobs: &mut [Job], work: impl Fn(&mut Job) + Sync) {
        jobs.iter_mut().rev().for_each(work);
    }

    fn cells_a_job(&self) -> usize {
        self.0
    }
}

#[derive(Clone, Debug)]
struct Landscape {
    axes: Vec<Axis>,
    diagonals: bool,
    /// Up to `u32::MAX`, which is also the key of a wall.
    cells: Vec<Option<u32>>,
    drains: Vec<usize>,
    band: usize,
}

fn landscapes(most_drains: usize) -> impl Strategy<Value = Landscape> {
    let axes = |count, side: usize| {
        let axis =
            (1..=side, prop::bool::weighted(0.3)).prop_map(|(len, wraps)| Axis { len, wraps });
        prop::collection::vec(axis, count)
    };
    let axes = prop_oneof![axes(1, 80), axes(2, 9), axes(2, 9), axes(3, 4), axes(4, 3)];
    let texture = (select(&[2, 4, 9, 1000][..]), select(&[0.999, 0.9, 0.6][..]));
    (axes, texture).prop_flat_map(move |(axes, (levels, open))| {
        let count: usize = axes.iter().map(|axis| axis.len).product();
        let cell = prop::option::weighted(open, u32::MAX - (levels - 1)..=u32::MAX);
        let drains = prop::collection::vec(0..count, 0..=most_drains);
        (prop::collection::vec(cell, count), drains, any::<bool>(), 1..100_usize).prop_map(
            move |(cells, drains, diagonals, band)| Landscape {
                axes: axes.clone(),
                diagonals,
                cells,
                drains,
                band,
            },
        )
    })
}

impl Landscape {
    fn tree(&self) -> MergeTree<u32> {
        let shape = Shape::new(&self.axes, self.diagonals).unwrap();
        let time_of = |cell: usize| self.cells[cell];
        MergeTree::new(shape, Objective::Minimax, time_of, &self.drains, &mut Bands(self.band))
            .unwrap()
    }

    fn touch(&self, mut a: usize, mut b: usize) -> bool {
        let mut moves = 0;
        for Axis { len, wraps } in self.axes.iter().rev() {
            match (a % len).abs_diff(b % len) {
                0 => {}
                gap if gap == 1 || *wraps && gap == len - 1 => moves += 1,
                _ => return false,
            }
            (a, b) = (a / len, b / len);
        }
        moves == 1 || moves > 1 && self.diagonals
    }

    fn flood(&self) -> Flood<'_> {
        let all = || 0..self.cells.len();
        let neighbors = all().map(|a| all().filter(|&b| self.touch(a, b)).collect()).collect();
        Flood { cells: &self.cells, neighbors }
    }
}

struct Flood<'a> {
    cells: &'a [Option<u32>],
    neighbors: Vec<Vec<usize>>,
}

impl Flood<'_> {
    /// The cells that `from` reaches through those that pass, each with its steps from there.
    fn reach(&self, from: usize, passes: impl Fn(usize, u32) -> bool) -> Vec<(usize, usize)> {
        let mut is_left: Vec<_> = (self.cells.iter().enumerate())
            .map(|(cell, time)| time.is_some_and(|time| passes(cell, time)))
            .collect();
        let mut found = Vec::from_iter(std::mem::take(&mut is_left[from]).then_some((from, 0)));
        for done in 0.. {
            let Some(&(cell, steps)) = found.get(done) else { break };
            let new =
                self.neighbors[cell].iter().filter(|&&next| std::mem::take(&mut is_left[next]));
            found.extend(new.map(|&next| (next, steps + 1)));
        }
        found
    }

    fn joined(&self, from: usize, passes: impl Fn(usize, u32) -> bool) -> Vec<usize> {
        let mut cells: Vec<_> = self.reach(from, passes).iter().map(|found| found.0).collect();
        cells.sort_unstable();
        cells
    }

    /// The least time at which `from` is joined to a cell that `is_goal`.
    fn time_to(&self, from: usize, is_goal: impl Fn(usize) -> bool) -> Option<u32> {
        let mut times: Vec<_> = self.cells.iter().flatten().copied().collect();
        times.sort_unstable();
        let is_apart =
            |&level: &u32| !self.joined(from, |_, time| time <= level).into_iter().any(&is_goal);
        times.get(times.partition_point(is_apart)).copied()
    }
}

#[test]
fn every_minimum_spills_as_a_flood_from_it_does() {
    for_all(400, landscapes(3), |landscape| {
        let (tree, flood) = (landscape.tree(), landscape.flood());
        let Landscape { cells, drains, axes, band, .. } = &landscape;
        let row_len = axes.last().unwrap().len;
        let area = |row: usize, col: usize| (1 + row % 3 + col % 2) as f64;
        let distance = |a: u32, b: u32| f64::from(a - b);
        let sizes = tree.lake_sizes(Lakes::All, area, distance, &mut Bands(*band)).unwrap();
        let (mut minima, mut basins) = (tree.minima(), vec![None; cells.len()]);
        for (cell, value) in (0..).zip(cells).filter_map(|(cell, &value)| Some((cell, value?))) {
            let order = |cell: usize| (cells[cell], cell);
            let is_goal = |other| order(other) < order(cell) || drains.contains(&other);
            let time = flood.time_to(cell, is_goal);
            if time == Some(value) {
                continue;
            }
            let found = minima.next().unwrap();
            assert_eq!((found.cell, found.value), (cell, value));
            assert_eq!(found.spill.map(|spill| spill.time), time);
            let lake = flood.joined(cell, |_, own| time.is_some_and(|time| own < time));
            assert!((0..cells.len()).filter(|&at| tree.is_in_lake(found.id, at)).eq(lake.clone()));
            let Some(spill) = found.spill else { continue };

            let sum = |of: &dyn Fn(usize) -> f64| {
                lake.iter().map(|&at| area(at / row_len, at % row_len) * of(at)).sum()
            };
            let volume = sum(&|at| distance(spill.time, cells[at].unwrap()));
            let size = sizes[found.id];
            assert_eq!((size.cells, size.area, size.volume), (lake.len(), sum(&|_| 1.0), volume));

            let joined = flood.joined(cell, |_, own| own <= spill.time);
            let is_drained = joined.iter().any(|cell| drains.contains(cell));
            let lowest = joined.into_iter().min_by_key(|&cell| order(cell)).filter(|_| !is_drained);
            assert_eq!(spill.parent.map(|id| tree.minimum(id).unwrap().cell), lowest);
            lake.iter().filter(|_| is_drained).for_each(|&at| basins[at] = Some(found.id));

            // The pass is on the shore, and the water gets away from it without coming back.
            assert_eq!(cells[spill.pass], time);
            assert!(flood.neighbors[spill.pass].iter().any(|cell| lake.contains(cell)));
            let beyond =
                flood.joined(spill.pass, |at, own| own <= spill.time && !lake.contains(&at));
            assert!(beyond.iter().any(|&at| lowest.map_or(drains.contains(&at), |to| at == to)));
        }
        assert_eq!(minima.next(), None);
        assert!(tree.basin_of_each_cell().unwrap().eq(basins));
    });
}

#[test]
fn a_route_is_a_shortest_one_at_the_least_time() {
    for_all(400, (landscapes(0), any::<[Index; 2]>()), |(landscape, ends)| {
        let (tree, flood, cells) = (landscape.tree(), landscape.flood(), &landscape.cells);
        let [start, goal] = ends.map(|end| end.index(cells.len()));
        let time = flood.time_to(start, |cell| cell == goal);
        let route = tree.route(start, goal, &mut OneThread).unwrap();
        assert_eq!((tree.time(start, goal), route.as_ref().map(|route| route.time)), (time, time));
        let Some(route) = route else { return };
        let reached = flood.reach(start, |_, own| own <= route.time);
        assert!(reached.contains(&(goal, route.cells.len() - 1)));
        assert_eq!((route.cells.first(), route.cells.last()), (Some(&start), Some(&goal)));
        assert!(route.cells.windows(2).all(|step| landscape.touch(step[0], step[1])));
        assert!(route.cells.iter().all(|&cell| cells[cell].is_some_and(|own| own <= route.time)));

        let earlier = flood.joined(start, |_, own| own < route.time);
        let is_pass = earlier.iter().any(|&cell| landscape.touch(cell, route.bottleneck));
        assert!(is_pass || [start, goal].contains(&route.bottleneck));
        assert!(cells[route.bottleneck] == time && route.cells.contains(&route.bottleneck));
    });
}

#[test]
fn a_spanning_forest_keeps_the_times_between_its_cells() {
    for_all(200, (landscapes(0), any::<[Index; 8]>()), |(landscape, chosen)| {
        let (tree, flood) = (landscape.tree(), landscape.flood());
        let chosen = chosen.map(|cell| cell.index(landscape.cells.len()));
        let mut groups: Vec<_> = (0..landscape.cells.len()).map(|cell| vec![cell]).collect();
        for (a, b, time) in tree.spanning_forest(&chosen).unwrap() {
            assert!(chosen.contains(&a) && chosen.contains(&b));
            let [a, b] = [a, b].map(|cell| {
                groups.swap_remove(groups.iter().position(|group| group.contains(&cell)).unwrap())
            });
            for (&a, &b) in a.iter().flat_map(|a| b.iter().map(move |b| (a, b))) {
                assert_eq!(flood.time_to(a, |cell| cell == b), Some(time));
            }
            groups.push([a, b].concat());
        }
        for group in groups.iter().filter(|group| chosen.contains(&group[0])) {
            let is_other = |cell| chosen.contains(&cell) && !group.contains(&cell);
            assert_eq!(flood.time_to(group[0], is_other), None);
        }
    });
}

#[test]
fn a_cell_drains_to_a_minimum_with_no_step_up() {
    for_all(200, landscapes(0), |landscape| {
        let (tree, flood, cells) = (landscape.tree(), landscape.flood(), &landscape.cells);
        for (cell, &value) in cells.iter().enumerate() {
            let below = tree.minimum_below(cell);
            assert_eq!(below.is_some(), value.is_some());
            let Some(below) = below else { continue };
            assert!(flood.joined(cell, |_, own| Some(own) <= value).contains(&below.cell));
            let open = flood.neighbors[cell].iter().filter(|&&next| cells[next].is_some());
            let lowest = open.min_by_key(|&&next| cells[next]).filter(|&&next| cells[next] < value);
            assert!(lowest.is_none_or(|&next| tree.minimum_below(next) == Some(below)));
        }
    });
}

fn agrees_with_least_time<T: Time>(time: impl Strategy<Value = T> + 'static) {
    for_all(60, cases(12, time), |case| {
        let (size, query) = (case.size, case.query);
        let shape = Shape::plane(size, Wrap::None, query.neighbors()).unwrap();
        let time_of = |cell: usize| case.cells[cell];
        let tree = MergeTree::new(shape, query.objective(), time_of, &[], &mut Bands(30)).unwrap();
        let [start, goal] =
            [query.start(), query.goal(size)].map(|end| size.index_of(end).unwrap());
        let terrain = from_fn(size, |pos| time_of(size.index_of(pos)?));
        assert_eq!(tree.time(start, goal), least_time(&terrain, &query).unwrap());
    });
}

#[test]
fn the_times_are_those_of_least_time_for_every_cell_type() {
    macro_rules! integers {
        ($($time:ty),*) => {$(
            agrees_with_least_time(prop_oneof![any::<$time>(), Just(<$time>::MIN), Just(<$time>::MAX)]);
        )*};
    }
    integers!(u8, i8, u16, i16, u32, i32, u64, i64);
    agrees_with_least_time(prop::num::f32::ANY);
    agrees_with_least_time(prop::num::f64::ANY);
}

#[test]
fn a_long_chain_of_lakes_is_climbed_by_jumps() {
    // Each pit spills into the next, which is lower, over a ridge that is higher than the last.
    let len = 200_001;
    let time_of = |cell: usize| Some(if cell % 2 == 1 { cell as i32 } else { -(cell as i32) });
    let shape = Shape::new(&[Axis { len, wraps: false }], false).unwrap();
    let tree = MergeTree::new(shape, Objective::Minimax, time_of, &[], &mut OneThread).unwrap();
    assert!((2..len).step_by(2).all(|goal| tree.time(0, goal) == Some(goal as i32 - 1)));
}

#[test]
fn progress_rises_and_can_cancel_at_any_report() {
    struct Watcher(Vec<f32>, usize);
    impl Workers for Watcher {
        fn progress(&mut self, done: f32) -> ControlFlow<()> {
            self.0.push(done);
            if self.0.len() == self.1 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        }

        fn cells_a_job(&self) -> usize {
            10
        }
    }
    let build = |watcher: &mut Watcher| {
        let shape = Shape::new(&[30, 10].map(|len| Axis { len, wraps: false }), false).unwrap();
        MergeTree::new(shape, Objective::Minimax, |cell| Some(cell as u32 * 7 % 13), &[], watcher)
            .err()
    };
    let mut whole = Watcher(Vec::new(), 0);
    assert_eq!(build(&mut whole), None);
    assert!(whole.0.len() > 10 && whole.0.is_sorted() && whole.0.last() <= Some(&1.0));
    for stop in 1..=whole.0.len() {
        assert_eq!(build(&mut Watcher(Vec::new(), stop)), Some(TreeError::Cancelled));
    }
}

#[test]
fn a_shape_with_no_cells_or_too_many_is_refused() {
    for lens in [[3, 0], [1 << 15, (1 << 15) + 1], [usize::MAX, 2]] {
        let axes = lens.map(|len| Axis { len, wraps: false });
        assert_eq!(Shape::new(&axes, false).err(), Some(TreeError::BadShape));
    }
}
