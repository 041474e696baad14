//! Pasting, cutting and filling: no cell moves or changes without a word.

use gridtime::CellType;

use super::*;

#[test]
fn one_pasted_value_is_never_a_whole_grid() {
    let mut user = User::with_grid("[[1,2],[3,4]]");
    user.paste("42");
    assert!(user.grid() == "1 2 / 3 4" && user.sees("select a cell"));
}

#[test]
fn a_pasted_grid_opens_as_an_untitled_document() {
    for (text, has_selection) in [("[[7,8,9]]", true), ("7\t8\t9\n", false)] {
        let (mut user, plan, _folder) = opening_plan("1,2");
        if has_selection {
            user.drag((0, 0), (0, 0));
        }
        user.paste(text);
        user.save();
        assert_eq!((user.grid(), rows_in(&plan)), ("7 8 9".into(), "1 2".into()));
        assert_eq!(user.model().files.name(), "Untitled");
    }
}

#[test]
fn pasted_cells_land_in_their_own_places() {
    for (text, expected) in [
        ("h [m]\n91\n92\n", "1 91 3 / 4 92 6 / 7 8 9"),
        ("91\r\n\r\n92\r\n", "1 91 3 / 4 NA 6 / 7 92 9"),
        ("\n91\n", "1 NA 3 / 4 91 6 / 7 8 9"),
        ("91,92\n\n93,94\n\n", "1 91 92 / 4 NA NA / 7 93 94"),
        ("\t\r\n91\t\r\n", "1 NA NA / 4 91 NA / 7 8 9"),
        ("0\t1\n0.5\t2\n", "1 0 1 / 4 0.5 2 / 7 8 9"),
    ] {
        let mut user = User::with_grid("[[1,2,3],[4,5,6],[7,8,9]]");
        user.drag((0, 1), (0, 1));
        user.paste(text);
        assert_eq!(user.grid(), expected, "{text:?}");
    }
}

#[test]
fn a_paste_over_the_edge_says_so_leaves_the_goal_and_opens_no_road() {
    let mut user = User::with_grid("[[1,2],[3,4]]");
    user.drag((0, 1), (0, 1));
    user.paste("1\t8\n5\t9\n");
    assert!(user.sees("grew from 2x2 to 2x3") && user.sees("reached at time 5"));
    user.drag((1, 2), (1, 2));
    user.paste("6\t7\n");
    assert_eq!(user.grid(), "1 1 8 NA / 3 5 6 7");
    user.click("Erase wall");
    user.drag((0, 3), (0, 3));
    assert_eq!(user.grid(), "1 1 8 7 / 3 5 6 7");
}

#[test]
fn one_value_pasted_on_a_range_fills_it() {
    let mut user = User::with_grid("[[1,2,3],[4,5,6]]");
    user.drag((0, 1), (1, 2));
    user.paste("9\n");
    assert_eq!(user.grid(), "1 9 9 / 4 9 9");
}

#[test]
fn ctrl_enter_fills_a_range_with_what_was_typed() {
    let mut user = User::with_grid("[[1,2,3],[4,5,6]]");
    user.drag((0, 1), (1, 2));
    user.send([Event::Text("9".into())]);
    user.press(Modifiers::COMMAND, Key::Enter);
    assert_eq!(user.grid(), "1 9 9 / 4 9 9");
    user.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(user.grid(), "1 2 3 / 4 5 6");
}

#[test]
fn a_cut_says_that_it_leaves_walls() {
    let mut user = User::with_grid("[[1,2,3],[4,5,6]]");
    user.drag((0, 1), (0, 2));
    user.send([Event::Cut]);
    assert!(user.grid() == "1 NA NA / 4 5 6" && user.sees("now walls"));
}

#[test]
fn a_new_cell_type_is_announced_and_is_no_narrower() {
    let mut user = User::with_grid("[[100000,2],[3,4]]");
    user.type_into((0, 0), "1");
    user.type_into((0, 1), "-1");
    assert_eq!(user.model().editor.raster().cell_type(), CellType::I32);
    assert!(user.sees("from u32 to i32"));
}

#[test]
fn blank_lines_under_a_title_are_refused_since_their_rows_are_in_doubt() {
    let mut user = User::with_grid("[[1,2,3],[4,5,6],[7,8,9]]");
    user.drag((0, 1), (0, 1));
    user.paste("h [m]\n91\n\n92\n");
    assert!(user.sees("both blank lines and lines that are not cells"));
    assert_eq!(user.grid(), "1 2 3 / 4 5 6 / 7 8 9");
}
