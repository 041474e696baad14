use gridtime::gridtime_nostd::{End, Pos, Size};
use gridtime::{Basin, Document, Place, Raster, parse_text, write_basins};
use proptest::prelude::*;

use crate::naive::{
    arrivals, documents, indices, neighbors, rank, seeded, sign, spread, unwatched,
};

fn basins_of(document: &Document) -> Vec<Basin> {
    document.basins(unwatched).unwrap().iter().collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn basins_are_the_joined_patches_of_raised_cells(document in prop_oneof![documents(9, 9), documents(3, 150), documents(200, 5)]) {
        let cells: Vec<Pos> = document.raster.size().positions().collect();
        let (levels, around) = (arrivals(&document), neighbors(&document));
        let depth = |cell: usize| rank(&document, cells[cell]).map_or(0.0, |ground| levels[cell] - ground);
        let is_raised = |cell: usize| levels[cell].is_finite() && depth(cell) > 0.0;
        let basins = basins_of(&document);
        let (mut covered, mut numbers) = (Vec::new(), vec![0; cells.len()]);
        for (basin, number) in basins.iter().zip(1..) {
            let [bottom, spill] = [basin.bottom, basin.spill].map(|pos| cells.binary_search(&pos).unwrap());
            let patch = spread(&around, &[bottom], is_raised);
            let deepest = patch.iter().copied().reduce(|a, b| if depth(b) > depth(a) { b } else { a });
            prop_assert_eq!(deepest, Some(bottom));
            prop_assert_eq!((basin.time.to_f64() * sign(&document), basin.depth.to_f64()), (levels[bottom], depth(bottom)));
            prop_assert_eq!((basin.cells, basin.volume), (patch.len(), patch.iter().map(|&cell| depth(cell)).sum()));

            // The water gets away from the spill without crossing the basin again.
            let is_downstream = |cell: usize| levels[cell] <= levels[bottom] && !patch.contains(&cell);
            let downstream = spread(&around, &[spill], is_downstream);
            prop_assert!(around[spill].iter().any(|cell| patch.contains(cell)));
            prop_assert!(indices(&document, End::Start).iter().any(|start| downstream.contains(start)));
            patch.iter().for_each(|&cell| numbers[cell] = number);
            covered.extend(patch);
        }
        let grid = document.basins(unwatched).unwrap().numbers().unwrap();
        prop_assert_eq!(grid.as_slice::<u32>(), Some(&numbers[..]));
        covered.sort_unstable();
        prop_assert_eq!(covered, (0..cells.len()).filter(|&cell| is_raised(cell)).collect::<Vec<_>>());
        prop_assert!(basins.is_sorted_by(|a, b| a.depth > b.depth || a.depth == b.depth && a.bottom < b.bottom));
    }
}

#[test]
fn thousands_of_pits_on_flat_ground_each_spill_toward_the_nearest_start() {
    // Lanes of many levels between high ridges, with starts at the left, the right or both.
    let size = Size::new(59, 303);
    let ground = |Pos { row, col }| match (row % 2, col % 3) {
        (1, _) => 200,
        (_, 2) if (3..300).contains(&col) => 0,
        _ => 10 + row as u8,
    };
    let ends = |row: usize| [&[0][..], &[302], &[0, 302]][row % 3].iter().copied();
    let raster = Raster::from_cells(size, size.positions().map(ground).collect()).unwrap();
    let mut document = Document::new(raster);
    let starts = (0..size.rows).step_by(2).flat_map(|row| ends(row).map(move |col| (row, col)));
    document.query.starts = starts.map(|(row, col)| Place::Cell(Pos::new(row, col))).collect();

    let basins = basins_of(&document);
    assert_eq!(basins.len(), 30 * 99);
    for basin in basins {
        let Pos { row, col } = basin.bottom;
        let nearest = ends(row).min_by_key(|end| end.abs_diff(col)).unwrap();
        assert_eq!(basin.spill, Pos::new(row, if nearest < col { col - 1 } else { col + 1 }));
    }
}

#[test]
fn area_and_volume_are_in_map_units() {
    let header = "ncols 4\nnrows 1\nxllcorner 0\nyllcorner 0\ndx 10\ndy 2\n";
    let mut document = parse_text(&format!("{header}5 1 2 7")).unwrap().document;
    document.query.starts = vec![Place::Cell(Pos::new(0, 0))];
    let [basin] = basins_of(&document)[..] else { panic!("one basin") };
    assert_eq!((basin.area, basin.volume), (40.0, 140.0));
}

#[test]
fn a_depth_between_huge_integers_is_exact() {
    let document = parse_text("18446744073709551615 18446744073709551612").unwrap().document;
    let [basin] = basins_of(&document)[..] else { panic!("one basin") };
    assert_eq!((basin.depth, basin.volume), (3.into(), 3.0));
}

#[test]
fn many_basins_are_written_in_their_order() {
    let size = Size::new(401, 401);
    let ground = |Pos { row, col }| match row * col % 2 {
        1 => -2.25 - ((row * 401 + col) * 7919 % 1009) as f64,
        _ => -2.0,
    };
    let raster = Raster::from_cells(size, size.positions().map(ground).collect()).unwrap();
    let (document, mut text) = (Document::new(raster), Vec::new());
    write_basins(&document, &document.basins(unwatched).unwrap(), &mut text).unwrap();

    let mut pits: Vec<Pos> = size.positions().filter(|&pos| ground(pos) < -2.0).collect();
    pits.sort_by(|&a, &b| ground(a).total_cmp(&ground(b)));
    let text = String::from_utf8(text).unwrap();
    assert_eq!(text.lines().count(), 1 + pits.len());
    for (line, pit) in text.lines().skip(1).zip(pits) {
        let depth = -2.0 - ground(pit);
        assert!(line.starts_with(&format!("{pit},-2,{depth},1,1,{depth},")), "{line}");
    }
}
