//! Floors that a robot might cross, on which a small queue or `8-strict` could be slow.

use std::hint::black_box;
use std::time::Instant;

use gridtime::gridtime_nostd::{
    Engine, GridView, Memory, Neighbors, Pos, Query, Size, WithWall, Workspace, marks_for, solve,
    walk,
};

use crate::workloads::mixed;

const SIDE: usize = 384;
const SIZE: Size = Size::new(SIDE, SIDE);
const WALL: u8 = u8::MAX;

const MARKS: usize = marks_for(SIDE, SIDE);
const ROUNDS: usize = 7;
const QUERIES: usize = 200;
/// The first of the queries.
const TIMED: usize = 8;
const NEIGHBORHOODS: [Neighbors; 3] = [Neighbors::Four, Neighbors::Eight, Neighbors::EightStrict];

const ROOM: usize = 48;
const DOOR: usize = 4;

struct Floor {
    name: &'static str,
    cells: Vec<u8>,
    /// From corner to corner, and between seeded pairs of open cells.
    queries: Vec<Query>,
}

/// Prints each ratio for all of a floor's searches together, and in brackets for the worst one.
pub(crate) fn print_cliffs(seed: u64) {
    let mut small = Box::new(Workspace::<u8, MARKS, 64>::new());
    let mut roomy = Box::new(Workspace::<u8, MARKS, { SIDE * SIDE }>::new());
    println!(
        "\n| 64 entries over a queue that never fills | `4` | `8` | `8-strict` | `8-strict` over `8` |"
    );
    println!("|---|--:|--:|--:|--:|");
    for floor in floors(seed) {
        let [four, eight, strict] = NEIGHBORHOODS.map(|neighbors| {
            let searches =
                floor.queries[..TIMED].iter().map(|query| query.with_neighbors(neighbors));
            let both = searches.map(|query| {
                (0..ROUNDS).fold([f64::MAX; 2], |[best_small, best_roomy], _| {
                    let (small, answer) = floor.timed(&query, &mut *small);
                    let (roomy, wanted) = floor.timed(&query, &mut *roomy);
                    assert!(answer == wanted, "the answers differ");
                    [best_small.min(small), best_roomy.min(roomy)]
                })
            });
            both.collect::<Vec<_>>()
        });
        let corners: Vec<_> =
            strict.iter().zip(&eight).map(|(strict, eight)| [strict[0], eight[0]]).collect();
        println!(
            "| {} | {} |",
            floor.name,
            [four, eight, strict, corners].map(|pairs| ratios(&pairs)).join(" | ")
        );
    }
}

/// As `print_cliffs`, but it counts cells, so it prints the same on any machine.
pub(crate) fn print_walks(seed: u64) {
    let mut workspace = Box::new(Workspace::<u8, MARKS, 512>::new());
    println!("\n| `walk`'s cells over the shortest route's | `4` | `8` | `8-strict` |");
    println!("|---|--:|--:|--:|");
    for floor in floors(seed) {
        let map = floor.map();
        let lengths = NEIGHBORHOODS.map(|neighbors| {
            let both = floor.queries.iter().filter_map(|query| {
                let query = query.with_neighbors(neighbors).with_engine(Engine::Contour);
                let way = walk(&map, &query).expect("both ends are open")?;
                let route = solve(&map, &query, &mut *workspace).expect("both ends are open")?;
                Some([way.count() as f64, route.cells().len() as f64])
            });
            ratios(&both.collect::<Vec<_>>())
        });
        println!("| {} | {} |", floor.name, lengths.join(" | "));
    }
}

fn ratios(pairs: &[[f64; 2]]) -> String {
    let [slow, quick] = [0, 1].map(|side| pairs.iter().map(|pair| pair[side]).sum::<f64>());
    let worst = pairs.iter().map(|[slow, quick]| slow / quick).fold(0.0, f64::max);
    format!("{:.1}x ({worst:.1}x)", slow / quick)
}

impl Floor {
    fn map(&self) -> WithWall<GridView<'_, u8>> {
        GridView::new(&self.cells, SIZE).expect("a cell for each position").with_wall(WALL)
    }

    /// The seconds that a search and the reading of its route take, with its time and its cells.
    fn timed(&self, query: &Query, workspace: &mut impl Memory<u8>) -> (f64, Option<(u8, usize)>) {
        let map = self.map();
        let began = Instant::now();
        let route = solve(&map, black_box(query), workspace).expect("both ends are open");
        let answer =
            black_box(route.map(|route| (route.time(), route.cells().map(black_box).count())));
        (began.elapsed().as_secs_f64(), answer)
    }
}

fn floors(seed: u64) -> [Floor; 4] {
    let random = move |index: usize| mixed(mixed(seed) ^ index as u64) as usize;
    let of_cell = move |pos: Pos| random(pos.row * SIDE + pos.col);
    let rooms = |Pos { row, col }: Pos| {
        let room = 2 * (row / ROOM * SIDE + col / ROOM);
        let is_wall = |across: usize, along: usize, wall: usize| {
            let door = random(room + wall) % (ROOM - DOOR);
            across % ROOM == ROOM - 1
                && across < SIDE - 1
                && !(door..door + DOOR).contains(&(along % ROOM))
        };
        if is_wall(row, col, 0) || is_wall(col, row, 1) { WALL } else { 0 }
    };
    let is_in_corner = |pos: Pos| !(8..2 * SIDE - 10).contains(&(pos.row + pos.col));
    let clutter = |pos| if of_cell(pos) % 4 == 0 && !is_in_corner(pos) { WALL } else { 0 };
    let floor = |name, time: &dyn Fn(Pos) -> u8| {
        let ends: Vec<Pos> = (SIDE * SIDE..)
            .map(|index| Pos::new(random(2 * index) % SIDE, random(2 * index + 1) % SIDE))
            .filter(|&pos| time(pos) != WALL)
            .take(2 * (QUERIES - 1))
            .collect();
        let pairs = ends.chunks(2).map(|ends| Query::new().with_start(ends[0]).with_goal(ends[1]));
        let queries = [Query::new()].into_iter().chain(pairs).collect();
        Floor { name, cells: SIZE.positions().map(time).collect(), queries }
    };
    [
        floor("Open floor", &|_| 0),
        floor("Rooms with doors", &rooms),
        floor("25% clutter", &clutter),
        floor("Noise", &|pos| (of_cell(pos) % usize::from(WALL)) as u8),
    ]
}
