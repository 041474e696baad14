use std::ops::ControlFlow;

use gridtime::gridtime_nostd::{End, Pos, Wrap};
use gridtime::{Document, Place, parse_text};
use proptest::prelude::*;
use proptest::sample::select;

use crate::naive::{documents, indices, neighbors, seeded, spread};

fn with_goals(document: &Document, goals: &[Place]) -> Document {
    let mut document = document.clone();
    document.query.goals = goals.to_vec();
    document
}

fn named(document: &Document, place: Place) -> Vec<usize> {
    let (size, wrap, around) = (document.raster.size(), document.query.wrap, neighbors(document));
    let cells: Vec<Pos> = size.positions().collect();
    let time = |cell: usize| document.raster.get(cells[cell]);
    let is_border = |cell: usize| {
        !wrap.rows() && [0, size.rows - 1].contains(&cells[cell].row)
            || !wrap.cols() && [0, size.cols - 1].contains(&cells[cell].col)
    };
    let border: Vec<usize> = (0..cells.len()).filter(|&cell| is_border(cell)).collect();
    let (sea, starts) =
        (spread(&around, &border, |cell| time(cell).is_none()), indices(document, End::Start));
    let is_named = |cell: usize| match place {
        Place::Edge => is_border(cell),
        Place::Outside => is_border(cell) || around[cell].iter().any(|next| sea.contains(next)),
        Place::Walls => around[cell].iter().any(|&next| time(next).is_none()),
        Place::Lower => starts.iter().all(|&start| time(cell) < time(start)),
        _ => starts.iter().all(|&start| time(cell) > time(start)),
    };
    (0..cells.len()).filter(|&cell| time(cell).is_some() && is_named(cell)).collect()
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn named_ends_are_pooled_and_together_must_name_a_cell(
        document in documents(9, 9),
        places in prop::collection::vec(select(vec![Place::Edge, Place::Outside, Place::Walls, Place::Lower, Place::Higher]), 1..3),
    ) {
        let (document, each) = (with_goals(&document, &places), places.iter().map(|&place| named(&document, place)).collect::<Vec<_>>());
        if each.iter().all(Vec::is_empty) {
            prop_assert!(document.cells_of(End::Goal).unwrap_err().to_string().contains("names no cell"));
        } else {
            let mut pooled = each.concat();
            pooled.sort_unstable();
            pooled.dedup();
            prop_assert_eq!(indices(&document, End::Goal), pooled);
        }
    }

    #[test]
    fn a_route_to_a_named_end_is_as_short_as_one_to_its_cells(
        document in documents(24, 24),
        place in select(vec![Place::Edge, Place::Outside, Place::Lower]),
    ) {
        let document = with_goals(&document, &[place]);
        let cells: Vec<_> = document.cells_of(End::Goal).into_iter().flatten().map(Place::Cell).collect();
        let found = |document: &Document| {
            let answer = document.query.solve(document, |_| ControlFlow::Continue(())).unwrap();
            answer.map(|answer| (answer.time(), answer.route().len()))
        };
        if !cells.is_empty() {
            prop_assert_eq!(found(&document), found(&with_goals(&document, &cells)));
        }
    }
}

#[test]
fn a_point_names_the_cell_that_holds_it() {
    let text = "ncols 3\nnrows 2\nxllcorner 100\nyllcorner -20\ncellsize 0.1\n1 2 3\n4 5 6";
    let mut document = parse_text(text).unwrap().document;
    let cell = |document: &Document, point: &str| {
        with_goals(document, &[point.parse().unwrap()]).cells_of(End::Goal)
    };
    assert_eq!(cell(&document, "xy:100.01,-19.99").unwrap(), [Pos::new(1, 0)]);
    assert_eq!(cell(&document, "XY: 100.1, -19.85").unwrap(), [Pos::new(0, 1)]);
    for beyond in ["xy:99.99,-19.99", "xy:100.31,-19.99", "xy:100.01,-20.01", "xy:1e300,0"] {
        let message = cell(&document, beyond).unwrap_err().to_string();
        assert!(message.contains("outside the map, which spans x 100 to 100.3"), "{message}");
    }

    document.query.wrap = Wrap::Cols;
    assert_eq!(cell(&document, "xy:100.3,-19.99").unwrap(), [Pos::new(1, 0)]);
    document.georeference = None;
    assert!(cell(&document, "xy:0,0").unwrap_err().to_string().contains("no map coordinates"));
}
