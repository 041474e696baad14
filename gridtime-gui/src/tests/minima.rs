//! The table of minima and peaks.

use gridtime::GridKind;

use super::*;

const HILLS: &str = "[[6,1,5,2,3,9,0,8,7,8]]";

impl User {
    fn listing(grid: &str) -> Self {
        let mut user = Self::with_grid(grid);
        user.click("Minima");
        user
    }

    fn rows(&self, noun: &str) -> Vec<String> {
        let labels =
            self.0.query_all_by_role(Role::Button).filter_map(|it| it.accesskit_node().label());
        labels.filter_map(|label| Some(label.strip_prefix(noun)?.trim().into())).collect()
    }
}

#[test]
fn the_table_is_sorted_filtered_and_exported() {
    let mut user = User::listing(HILLS);
    assert_eq!(user.rows("Minimum "), ["1: 0 – – –", "2: 1 9 8 5", "3: 2 5 3 2", "4: 7 8 1 1"]);
    user.click("Sort by Pass");
    assert_eq!(user.rows("Minimum "), ["3: 2 5 3 2", "4: 7 8 1 1", "2: 1 9 8 5", "1: 0 – – –"]);
    user.0.get_all_by_role(Role::SpinButton).last().unwrap().focus();
    user.settle();
    user.press(Modifiers::COMMAND, Key::A);
    user.enter("3");
    user.click("Sort by Pass");
    assert_eq!(user.rows("Minimum "), ["1: 0 – – –", "2: 1 9 8 5", "3: 2 5 3 2"]);

    user.click("Peaks");
    let text = fs::read_to_string(user.export(&["Export peaks", "CSV"], "peaks.csv")).unwrap();
    let rows: Vec<_> = text.lines().skip(1).map(|line| &line[..7]).collect();
    assert_eq!(rows, ["1,0,5,9", "2,0,7,8", "3,0,0,6", "4,0,2,5"]);
}

#[test]
fn a_row_shows_its_lake_and_its_pass_and_two_rows_give_their_barrier() {
    use Look::*;
    let mut user = User::listing(HILLS);
    user.click("Minimum 3:");
    assert_eq!([2, 3, 4, 5].map(|col| user.look_of((0, col))), [Locked, Reached, Reached, Locked]);
    assert!((user.label_on_grid("Pass").center().x - user.point((0, 2)).x).abs() < 2.0);
    user.click_through(&["Make start", "Minimum 2:", "Make goal"]);
    assert!(user.sees("The answer is 5, a rise of 3 from the start"));
}

#[test]
fn a_dragged_end_snaps_to_the_minimum_that_it_drains_to_and_the_tree_is_built_only_once() {
    let mut user = User::listing(HILLS);
    user.click("Snap ends to minima");
    user.drag((0, 9), (0, 4));
    assert_eq!((user.route().as_str(), user.model().minima.tables_made), ("0,0 0,1 0,2 0,3", 1));
    user.1.hold(true);
    user.type_into((0, 5), "-1");
    assert!(user.sees("Building the table"));
    user.release();
    assert!(user.sees("Minimum 1: -1"));
}

#[test]
fn a_long_table_lays_out_only_the_rows_in_sight() {
    let noise = gridtime::generate(GridKind::Permutation, Size::new(100, 100), 1).unwrap();
    let mut user = User::with_document(&Document::new(noise));
    user.click("Minima");
    assert!(
        user.model().minima.rows.len() > 1000 && (5..40).contains(&user.rows("Minimum ").len())
    );
}
