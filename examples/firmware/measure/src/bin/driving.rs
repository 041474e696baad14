//! Prints what room for a robot and a route cost on floors of 128x128 cells, one `name value` a line.

#![no_std]
#![no_main]

use core::hint::black_box;

use defmt::println;
use defmt_semihosting as _;
use gridtime_nostd::*;
use measure::IS_SPOILED;
use measure::instruments::{instructions, stack};

board::main!(run);
measure::exit_on_panic!();

const SIDE: usize = 128;
const FLOORS: u32 = 20;
const QUEUE: usize = 256;
const WALL: u8 = 255;

type Floor = Grid<u8, SIDE, SIDE>;
type FloorWorkspace =
    Workspace<u8, { marks_for(SIDE, SIDE) }, { if IS_SPOILED { 512 } else { QUEUE } }>;

/// Knuth's 64-bit linear congruential generator.
struct Random(u64);

impl Random {
    fn below(&mut self, end: usize) -> usize {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % end
    }
}

/// Four rooms, each with a door of 16 cells to the next, and twelve boxes.
fn floor(random: &mut Random) -> Floor {
    let mut cells = [[0; SIDE]; SIDE];
    let mut block = |[top, left]: [usize; 2], [rows, cols]: [usize; 2], cell| {
        cells[top..top + rows].iter_mut().for_each(|row| row[left..left + cols].fill(cell));
    };
    block([0, 63], [SIDE, 2], WALL);
    block([63, 0], [2, SIDE], WALL);
    for first in [4, 68] {
        block([first + random.below(40), 63], [16, 2], 0);
        block([63, first + random.below(40)], [2, 16], 0);
    }
    for _ in 0..12 {
        block(
            [(); 2].map(|()| random.below(SIDE - 8)),
            [(); 2].map(|()| 2 + random.below(6)),
            WALL,
        );
    }
    Grid::new(cells)
}

#[inline(never)]
fn room<'a>(floor: &Floor, radius: Radius, words: &'a mut [u32]) -> FreeSpace<'a> {
    FreeSpace::new(&floor.with_wall(WALL), radius, words).unwrap()
}

#[inline(never)]
fn route<'w, const HAS_DIAGONALS: bool>(
    space: &FreeSpace,
    [start, goal]: [Pos; 2],
    workspace: &'w mut FloorWorkspace,
) -> Option<Route<'w, u8>> {
    let neighbors = if HAS_DIAGONALS { Neighbors::EightStrict } else { Neighbors::Four };
    let rules = Query::new().with_neighbors(neighbors).with_engine(Engine::Contour);
    solve(space, &rules.with_start(start).with_goal(goal), workspace).unwrap()
}

fn run() -> i32 {
    let (words, workspace) =
        (&mut [0; free_space_words_for(SIDE, SIDE)], &mut FloorWorkspace::new());
    let (random, mut deepest, mut floors) = (&mut Random(7), 0, 0);
    let [mut for_room, mut for_four, mut for_strict, mut for_legs] = [0; 4];
    let mut measure = |total: &mut u32, work: &mut dyn FnMut()| {
        for _ in 0..if IS_SPOILED { 3 } else { 1 } {
            *total += instructions(&mut *work);
        }
        deepest = deepest.max(stack(work));
    };
    while floors < FLOORS {
        let (floor, radius) = black_box((floor(random), Radius::new(4 + floors as u16 % 2, 1)));
        let ends = [(); 2].map(|()| Pos::new(random.below(SIDE), random.below(SIDE)));
        let space = room(&floor, radius, words);
        if !ends.iter().all(|&end| space.is_open(end)) {
            continue;
        }
        let Some(found) = route::<true>(&space, ends, workspace) else { continue };
        measure(&mut for_legs, &mut || _ = black_box(found.any_angle_waypoints(&space).count()));
        measure(&mut for_four, &mut || _ = black_box(route::<false>(&space, ends, workspace)));
        measure(&mut for_strict, &mut || _ = black_box(route::<true>(&space, ends, workspace)));
        measure(&mut for_room, &mut || _ = black_box(room(&floor, radius, words)));
        floors += 1;
    }
    println!("room_instructions {}", for_room / FLOORS);
    println!("four_instructions {}", for_four / FLOORS);
    println!("strict_instructions {}", for_strict / FLOORS);
    println!("legs_instructions {}", for_legs / FLOORS);
    println!("driving_ram {}", size_of_val(words) + size_of_val(workspace) + deepest);
    0
}
