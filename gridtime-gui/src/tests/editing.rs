use egui::OutputCommand;

use super::*;
use crate::model::editing::Edit;

#[test]
fn typing_changes_cells_as_in_a_spreadsheet_and_the_answer_follows() {
    let mut user = User::with_grid("[[0,2],[1,3]]");
    assert!(user.sees("reached at time 3"));
    user.type_into((0, 1), "300");
    user.enter("-4.5");
    user.press(Modifiers::NONE, Key::ArrowLeft);
    user.enter("7");
    assert_eq!(user.grid(), "0 300 / 7 -4.5");
    assert!(user.sees("reached at time 7"));
}

#[test]
fn a_mistyped_value_is_refused_with_the_reason() {
    let mut user = User::with_grid("[[0,2],[1,3]]");
    user.type_into((0, 1), "4x");
    assert!(user.sees("expected a number, found \"4x\""));
    assert_eq!(user.grid(), "0 2 / 1 3");
}

#[test]
fn a_fast_stroke_leaves_no_gap_and_is_undone_in_one_step() {
    let mut user = User::with_grid("[[1,1,1,1],[1,1,1,1],[1,1,1,1]]");
    user.press(Modifiers::NONE, Key::W);
    user.drag((1, 0), (1, 3));
    assert_eq!(user.grid(), "1 1 1 1 / NA NA NA NA / 1 1 1 1");
    assert!(user.sees("There is no route"));
    user.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(user.grid(), "1 1 1 1 / 1 1 1 1 / 1 1 1 1");
    user.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(user.model().editor.raster().wall_count(), 4);
}

#[test]
fn a_picked_value_fills_a_patch_and_a_selection_is_raised() {
    let mut user = User::with_grid("[[0,5,5],[7,5,0]]");
    user.click("Pick");
    user.drag((1, 0), (1, 0));
    user.click("Fill");
    user.drag((0, 1), (0, 1));
    assert_eq!(user.grid(), "0 7 7 / 7 7 0");
    user.click("Select");
    user.drag((0, 1), (1, 1));
    user.click("Raise");
    user.click("Apply");
    assert_eq!(user.grid(), "0 8 7 / 7 8 0");
}

#[test]
fn a_picked_value_has_the_grids_own_digits_while_clearance_is_measured() {
    let cells = Raster::from_cells(Size::new(1, 3), vec![0.1_f32, 5.0, f32::NAN]).unwrap();
    let mut user = User::with_document(&Document::new(cells));
    user.click_through(&["Question", "Measure: Clearance", "Question", "Pick"]);
    user.drag((0, 0), (0, 0));
    let field = user.0.get_by_role_and_label(Role::TextInput, "Value");
    assert_eq!(field.value().unwrap(), "0.1");
}

#[test]
fn dragging_an_end_moves_it_and_a_wall_under_it_is_explained() {
    let mut user = User::with_grid("[[0,2,null],[1,9,3]]");
    user.drag((1, 2), (0, 1));
    assert!(user.sees("reached at time 2"));
    user.drag((0, 1), (0, 2));
    assert!(user.sees("is on a wall"));
    user.press(Modifiers::COMMAND, Key::Z);
    assert!(user.sees("reached at time 2"));
}

#[test]
fn cells_go_to_and_from_a_spreadsheet() {
    let mut user = User::with_grid("[[0,2,null],[1,9,3]]");
    user.drag((0, 1), (1, 2));
    user.0.input_mut().events.push(Event::Copy);
    user.0.step();
    assert_eq!(
        user.0.output().platform_output.commands,
        [OutputCommand::CopyText("2\tNA\n9\t3\n".into())]
    );
    user.drag((1, 0), (1, 0));
    user.paste("4\t5\r\n6\t\r\n");
    assert_eq!(user.grid(), "0 2 NA / 4 5 3 / 6 NA NA");
}

#[test]
fn enter_confirms_a_new_grid() {
    let mut user = User::new();
    user.press(Modifiers::COMMAND, Key::N);
    user.click("maze");
    user.press(Modifiers::NONE, Key::Enter);
    assert!(user.sees("16x24") && user.model().editor.raster().wall_count() > 0);
}

#[test]
fn a_line_and_a_box_of_walls_are_each_one_step() {
    let mut user = User::with_grid("[[1,1,1,1,1],[1,1,1,1,1],[1,1,1,1,1]]");
    user.click("Wall box");
    user.drag((2, 1), (0, 3));
    assert_eq!(user.grid(), "1 NA NA NA 1 / 1 NA 1 NA 1 / 1 NA NA NA 1");
    user.press(Modifiers::COMMAND, Key::Z);
    user.click("Wall line");
    user.drag((2, 1), (0, 3));
    assert_eq!(user.grid(), "1 1 1 NA 1 / 1 1 NA NA 1 / 1 NA NA 1 1");
}

#[test]
fn a_smaller_grid_keeps_its_ends_inside() {
    let mut user = User::with_grid("[[0,2,4,6,8]]");
    user.drag((0, 4), (0, 3));
    user.click_through(&["Edit", "Resize…"]);
    user.0.get_by_role_and_label(Role::SpinButton, "Columns").focus();
    user.settle();
    user.enter("2");
    assert!(user.grid() == "0 2" && user.sees("reached at time 2"));
}

#[test]
fn shift_and_an_arrow_widen_the_selection() {
    let mut user = User::with_grid("[[1,1,1,1,1]]");
    user.drag((0, 1), (0, 1));
    user.press(Modifiers::SHIFT, Key::ArrowRight);
    user.click_through(&["Raise", "Apply"]);
    assert_eq!(user.grid(), "1 2 2 1 1");
}

#[test]
fn a_wall_value_that_no_cell_has_is_named() {
    let mut user = User::with_grid("[[0,2],[1,3]]");
    user.0.state_mut().model.apply(Edit::WallValue(9.into()).into());
    user.settle();
    assert!(user.sees("cell has the value 9"));
}

#[test]
fn enter_returns_to_the_column_where_the_tabs_began() {
    let mut user = User::with_grid("[[0,0,0,0],[0,0,0,0],[0,0,0,0]]");
    user.drag((0, 1), (0, 1));
    for (text, key) in
        ["1", "2", "3", "4", "5", "6"].iter().zip([Key::Tab, Key::Tab, Key::Enter].repeat(2))
    {
        user.send([Event::Text((*text).into())]);
        user.press(Modifiers::NONE, key);
    }
    assert_eq!(user.grid(), "0 1 2 3 / 0 4 5 6 / 0 0 0 0");
}

#[test]
fn an_erased_wall_gives_back_a_real_value_and_no_data_takes_its_neighbors() {
    let header = "ncols 5\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 30\nnodata_value -32768";
    let (mut imported, _, folder) = opening("dem.asc", &format!("{header}\n7 0 8 -32768 9"));
    let saved = folder.path().join("dem.gridtime");
    imported.save();
    imported.type_path(&saved);
    for mut user in [imported, User::opening(&saved), User::with_grid("[[7,0,8,null,9]]")] {
        user.click("Wall");
        user.drag((0, 1), (0, 2));
        user.click("Erase wall");
        user.drag((0, 1), (0, 3));
        assert_eq!(user.grid(), "7 0 8 8 9");
    }
}

#[test]
fn an_edit_in_the_arrival_view_shows_the_cells_that_it_changes() {
    let mut user = User::with_grid("[[0,9,2,3]]");
    user.press(Modifiers::COMMAND, Key::Num2);
    user.drag((0, 3), (0, 1));
    assert_eq!(rows_of(user.model().displayed()), "0 9 9 9");
    user.type_into((0, 2), "5");
    assert_eq!(rows_of(user.model().displayed()), "0 9 5 3");
}
