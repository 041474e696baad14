use std::ops::ControlFlow;

use gridtime::gridtime_nostd::{Axis, End, Neighbors, Objective, Origin, Pos, Shape, Size};
use gridtime::{
    Document, ErrorKind, GridKind, Minimum, Place, Raster, Tree, arrival_map, generate, parse_text,
    write_minima,
};
use proptest::prelude::*;

use crate::naive::{documents, indices, neighbors, rank, seeded, sign, spread, unwatched};

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_column_is_what_a_flood_from_the_minimum_finds(document in documents(8, 8), is_drained: bool) {
        let cells: Vec<Pos> = document.raster.size().positions().collect();
        let (around, ground) = (neighbors(&document), |cell: usize| rank(&document, cells[cell]).unwrap_or(f64::INFINITY));
        let (places, drains) = match is_drained {
            true => (&document.query.starts[..], indices(&document, End::Start)),
            false => (&[][..], Vec::new()),
        };
        let is_earlier = |a: usize, b: usize| (ground(a), a) < (ground(b), b);
        let joined = |cell, level: f64| spread(&around, &[cell], |other| ground(other) <= level);
        let spill = |cell| (-12..12).map(f64::from).find(|&level| {
            joined(cell, level).into_iter().any(|other| is_earlier(other, cell) || drains.contains(&other))
        });
        let mut wanted: Vec<_> = (0..cells.len()).filter(|&cell| ground(cell).is_finite() && spill(cell) != Some(ground(cell))).collect();
        wanted.sort_by_key(|&cell| spill(cell).map_or((false, ground(cell) as i32), |level| (true, (ground(cell) - level) as i32)));

        let minima = document.minima(places, unwatched).unwrap();
        prop_assert!(minima.iter().map(|minimum| minimum.pos).eq(wanted.iter().map(|&cell| cells[cell])));
        for (row, (minimum, &cell)) in minima.iter().zip(&wanted).enumerate() {
            prop_assert_eq!((Some(minimum.value), minima.row_below(minimum.pos)), (document.raster.get(minimum.pos), Some(row)));
            prop_assert_eq!(minimum.lake.map(|lake| lake.time.to_f64() * sign(&document)), spill(cell));
            let Some((lake, level)) = minimum.lake.zip(spill(cell)) else { continue };
            prop_assert_eq!((lake.rise.to_f64(), document.raster.get(lake.pass)), (level - ground(cell), Some(lake.time)));
            let wet = joined(cell, level - 0.5);
            prop_assert_eq!((lake.cells, lake.area, lake.volume), (wet.len(), wet.len() as f64, wet.iter().map(|&cell| level - ground(cell)).sum()));
            prop_assert!((0..cells.len()).filter(|&cell| minima.is_in_lake(row, cells[cell])).eq(wet));
            let all = joined(cell, level);
            let lowest = all.iter().copied().reduce(|a, b| if is_earlier(b, a) { b } else { a });
            prop_assert_eq!(lake.parent.map(|row| wanted[row]), lowest.filter(|_| !all.iter().any(|cell| drains.contains(cell))));
        }
    }
}

#[test]
fn the_mueller_brown_surface_has_three_minima_and_two_saddles() {
    let terms = [
        [-200.0, -1.0, 0.0, -10.0, 1.0, 0.0],
        [-100.0, -1.0, 0.0, -10.0, 0.0, 0.5],
        [-170.0, -6.5, 11.0, -6.5, -0.5, 1.5],
        [15.0, 0.7, 0.6, 0.7, -1.0, 1.0],
    ];
    let point = |Pos { row, col }| [-1.5 + col as f64 / 100.0, -0.3 + row as f64 / 100.0];
    let energy = |pos| {
        let term = |[height, a, b, c, x0, y0]: [f64; 6]| {
            let (x, y) = (point(pos)[0] - x0, point(pos)[1] - y0);
            height * (a * x * x + b * x * y + c * y * y).exp()
        };
        terms.map(term).iter().sum::<f64>()
    };
    let size = Size::new(230, 260);
    let mut document =
        Document::new(Raster::from_cells(size, size.positions().map(energy).collect()).unwrap());
    document.query.neighbors = Neighbors::Eight;
    let mut minima = document.minima(&[], unwatched).unwrap();
    minima.truncate(minima.count_rising(1.into()));
    let passes = minima.iter().filter_map(|minimum| Some(minimum.lake?.pass));
    let found: Vec<_> = minima.iter().map(|minimum| minimum.pos).chain(passes).collect();
    let known = [
        [-0.558, 1.442, -146.70],
        [0.623, 0.028, -108.17],
        [-0.050, 0.467, -80.77],
        [-0.822, 0.624, -40.66],
        [0.212, 0.293, -72.25],
    ];
    assert_eq!(found.len(), known.len());
    for (pos, [x, y, value]) in found.into_iter().zip(known) {
        let away = (point(pos)[0] - x).hypot(point(pos)[1] - y);
        assert!(away < 0.015 && (energy(pos) - value).abs() < 0.1, "{pos}");
    }
}

#[test]
fn a_cell_whose_minimum_is_cut_from_the_table_drains_to_the_one_that_it_spills_into() {
    let mut minima = parse_text("1,5,2,9,0").unwrap().document.minima(&[], unwatched).unwrap();
    assert_eq!([3, 4, 8, 9].map(|rise| minima.count_rising(rise.into())), [3, 2, 2, 1]);
    assert_eq!(minima.row_below(Pos::new(0, 2)), Some(2));
    minima.truncate(2);
    assert_eq!((minima.row_below(Pos::new(0, 2)), minima.get(2)), (Some(1), None::<Minimum>));
}

#[test]
fn a_grid_of_many_bands_has_the_basins_of_its_fill() {
    for kind in [GridKind::Terrain, GridKind::Permutation] {
        let mut document = Document::new(generate(kind, Size::new(400, 401), 3).unwrap());
        document.query.starts = vec![Place::Edge];
        let mut filled = arrival_map(&document.raster, &document.query, Origin::Edge).unwrap();
        let rises = filled.values().flatten().zip(document.raster.values().flatten());
        let raised: f64 = rises.map(|(level, ground)| level.to_f64() - ground.to_f64()).sum();
        let basins = document.basins(unwatched).unwrap();
        assert_eq!(basins.iter().map(|basin| basin.volume).sum::<f64>(), raised);
        basins.leave_unfilled(&mut filled).unwrap();
        assert!(raised > 0.0 && filled == document.raster);
    }
}

#[test]
fn a_route_in_three_dimensions_goes_through_the_lowest_hole_in_a_floor() {
    let mut cells = [[0_u8; 9], [9, 9, 9, 9, 7, 9, 9, 9, 4], [0; 9]];
    cells[2][0] = 1;
    let time_of = |cell: usize| Some(cells.as_flattened()[cell]);
    let tree = |wraps| {
        let shape = Shape::new(&[wraps, false, false].map(|wraps| Axis { len: 3, wraps }), false);
        Tree::from_fn(shape.unwrap(), Objective::Minimax, time_of, unwatched).unwrap()
    };
    let route = tree(false).route(0, 18, unwatched).unwrap().unwrap();
    assert_eq!((route.time, route.bottleneck, route.cells.len()), (4.into(), 17, 11));
    assert_eq!(tree(true).time(0, 18), Some(1.into()));
}

#[test]
fn the_table_leaves_empty_what_a_minimum_does_not_have() {
    let grid = "ncols 5\nnrows 1\nxllcorner 100\nyllcorner 0\ncellsize 2\n1 5 2.5 9 0";
    let (document, mut text) = (parse_text(grid).unwrap().document, Vec::new());
    write_minima(&document, &document.minima(&[], unwatched).unwrap(), &mut text).unwrap();
    let wanted = "\
id,row,col,value,time,rise,pass_row,pass_col,parent,cells,area,volume,x,y,pass_x,pass_y
1,0,4,0,,,,,,,,,109,1,,
2,0,0,1,9,8,0,3,1,3,12,74,101,1,107,1
3,0,2,2.5,5,2.5,0,1,2,1,4,10,105,1,103,1
";
    assert_eq!(String::from_utf8(text).unwrap(), wanted);
}

#[test]
fn the_callback_can_cancel_the_table() {
    let document = parse_text("1,5,2").unwrap().document;
    let error = document.minima(&[], |_| ControlFlow::Break(())).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
}
