//! The route shows at once, and nothing holds the window.

use gridtime::CellType;

use super::*;

#[test]
fn moving_the_cursor_does_not_restart_solving() {
    let mut user = User::with_grid("[[0,2],[1,3]]");
    user.1.hold(true);
    user.type_into((0, 1), "5");
    let started = user.1.count();
    for key in [Key::ArrowLeft, Key::ArrowUp, Key::Tab, Key::Enter, Key::Escape] {
        user.press(Modifiers::NONE, key);
    }
    assert_eq!(user.1.count(), started);
}

#[test]
fn the_answer_shows_before_the_sliders_scan() {
    let mut user = User::with_grid("[[0,2],[1,3]]");
    user.1.hold(true);
    user.type_into((1, 1), "5");
    user.1.run(0);
    user.settle();
    assert!(user.sees("reached at time 5"));
    assert!(!user.model().timeline.is_early(&user.model().solver.stops), "the route is hidden");
    assert_eq!(user.model().solver.stops.last(), Some(0));
    user.release();
    assert_eq!(user.model().solver.stops.last(), Some(3));
}

#[test]
fn work_that_is_no_longer_wanted_leaves_no_progress_bar() {
    let mut user = User::with_grid("[[0,2],[1,3]]");
    user.1.hold(true);
    user.press(Modifiers::COMMAND, Key::Num3);
    assert_eq!(user.model().activity().unwrap().0, "Finding depths");
    user.press(Modifiers::COMMAND, Key::Num1);
    user.1.run(0);
    user.settle();
    assert_eq!(user.model().activity(), None);
}

#[test]
fn a_large_edit_and_its_undo_run_in_the_background_and_later_edits_wait() {
    let raster = Raster::filled(Size::new(400, 400), CellType::U8, 1.into()).unwrap();
    let mut user = User::with_document(&Document::new(raster));
    let corners = |user: &User| {
        let raster = user.model().editor.raster();
        [0, 399].map(|at| raster.get(Pos::new(at, at)).unwrap().to_f64())
    };
    user.click("Raise");
    user.press(Modifiers::COMMAND, Key::A);
    user.1.hold(true);
    user.click("Apply");
    user.enter("7");
    assert_eq!((user.model().activity().unwrap().0, corners(&user)), ("Editing", [1.0, 1.0]));
    user.release();
    assert_eq!(corners(&user), [7.0, 2.0]);

    user.press(Modifiers::COMMAND, Key::Z);
    user.1.hold(true);
    user.press(Modifiers::COMMAND, Key::Z);
    assert_eq!((user.model().activity().unwrap().0, corners(&user)), ("Editing", [2.0, 2.0]));
    user.release();
    assert_eq!((corners(&user), user.model().editor.is_unsaved()), ([1.0, 1.0], false));
}

#[test]
fn a_map_with_walls_in_its_corners_opens_with_its_ends_in_the_largest_open_region() {
    let folder = tempdir().unwrap();
    let rows = "NA,9,NA,NA,NA\nNA,NA,1,2,NA\nNA,NA,5,3,NA\nNA,NA,NA,NA,NA";
    let user = User::opening(&file_of(folder.path(), "coast.asc", rows));
    assert!(user.sees("reached at time 3") && user.sees("start is at 1,2"));
    assert!(!user.model().editor.is_unsaved());
}

#[test]
fn with_no_selection_an_end_goes_under_the_pointer() {
    let mut user = User::with_grid("[[9,2,4,8]]");
    for (key, col) in [(Key::S, 1), (Key::T, 2)] {
        user.send([Event::PointerMoved(user.point((0, col)))]);
        user.press(Modifiers::NONE, key);
    }
    assert!(user.sees("reached at time 4"));
}
