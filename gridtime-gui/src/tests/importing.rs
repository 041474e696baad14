//! The import dialog.

use super::*;

#[test]
fn an_ambiguous_file_is_asked_about_with_a_preview() {
    let (mut user, _, _folder) = opening_csv("1,234\t5,678\n2,345\t6,789\n");
    assert!(user.sees("How should grid.csv be read?") && !user.sees("--"));
    user.click("Numbers: 1,234.5");
    assert!(user.sees("5678"));
    user.click("Numbers: 1.234,5");
    assert!(user.sees("5.678") && user.sees("2x2 f64"));
    user.press(Modifiers::NONE, Key::Enter);
    assert_eq!(user.grid(), "1.234 5.678 / 2.345 6.789");
}

#[test]
fn a_filler_is_asked_about_with_a_button_for_each_choice() {
    for (button, grid) in [("Make -9999 a wall", "7 NA"), ("Keep -9999 as a time", "7 -9999")] {
        let (mut user, _, _folder) = opening_csv("7,-9999\n");
        assert!(user.sees("lies far from all other cells") && !user.sees("--wall"));
        user.click_through(&[button, "Open"]);
        assert_eq!(user.grid(), grid);
    }
}

#[test]
fn a_files_notes_offer_the_options_that_undo_them() {
    let (mut user, _, _folder) = opening_csv("# remark\n7,8,9\n4,-99,1\n5,2,3\n6,255,4\n");
    user.click("Import options…");
    user.fill_in("Wall values", "x");
    assert!(user.sees("expected a number"));
    user.fill_in("Wall values", "-99 255");
    user.click_through(&["Header row: Yes", "Row names: Yes", "Open"]);
    assert_eq!(user.grid(), "NA 1 / 2 3 / NA 4");
}

#[test]
fn a_cancelled_import_changes_nothing() {
    let (mut user, _, _folder) = opening_csv("1,2\n3,4\n");
    user.click_through(&["File", "Read again", "Header row: Yes", "Cancel"]);
    assert_eq!(user.grid(), "1 2 / 3 4");
}

#[test]
fn a_ros_maps_unknown_cells_can_be_opened() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("map.yaml");
    fs::write(folder.path().join("map.pgm"), "P2 3 1 255 254 205 254\n").unwrap();
    let settings = "image: map.pgm\nresolution: 0.05\norigin: [0, 0, 0]\nnegate: 0\n";
    fs::write(&file, format!("{settings}occupied_thresh: 0.65\nfree_thresh: 0.19\n")).unwrap();
    let mut user = User::opening(&file);
    assert_eq!(user.grid(), "0 NA 0");
    user.click_through(&["File", "Read again", "Unknown cells: Open", "Open"]);
    assert_eq!(user.grid(), "0 0 0");
}
