use gridtime::gridtime_nostd::{Query, Size};
use gridtime::{GridKind, Named, generate, solve};

use crate::support::shown;

#[test]
fn a_seed_always_gives_the_same_grid() {
    let grid = |kind| shown(&generate(kind, Size::new(3, 4), 1).unwrap());
    assert_eq!(grid(GridKind::Permutation), "7 0 4 1 / 2 11 5 10 / 3 9 8 6");
    assert_eq!(
        grid(GridKind::Terrain),
        "5528 5900 6339 5049 / 4748 5762 6518 5541 / 3207 5000 5850 5243"
    );
    assert_eq!(grid(GridKind::Maze), "56 74 97 # / # # 87 # / 28 79 40 60");
    assert_eq!(grid(GridKind::Spiral), "5 7 9 4 / 94 97 98 5 / 2 7 4 6");
    assert_eq!(grid(GridKind::Serpentine), "0 9 0 0 / 0 9 0 9 / 0 0 0 9");
}

#[test]
fn every_kind_has_a_route_at_every_small_size() {
    for &(kind, name) in GridKind::NAMES {
        for corner in Size::new(7, 7).positions() {
            let raster = generate(kind, Size::new(corner.row + 1, corner.col + 1), 5).unwrap();
            assert!(solve(&raster, &Query::new()).unwrap().is_some(), "{name} to {corner}");
        }
    }
}

#[test]
fn a_permutation_has_each_time_once() {
    let raster = generate(GridKind::Permutation, Size::new(20, 30), 9).unwrap();
    let mut times = raster.as_slice::<u16>().unwrap().to_vec();
    times.sort_unstable();
    assert!(times.into_iter().eq(0..600));
}
