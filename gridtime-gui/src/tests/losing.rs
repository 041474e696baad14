//! The ways in which work could be lost between the app and its files.

use std::time::SystemTime;

use super::*;

#[test]
fn a_save_during_an_open_does_not_give_its_path_to_the_opened_file() {
    let (mut user, plan, folder) = opening_plan("1,2");
    user.1.hold(true);
    user.open(&file_of(folder.path(), "other.csv", "7,8,9"));
    user.save();
    user.release();
    assert_eq!(user.grid(), "7 8 9");
    user.save();
    assert_eq!(rows_in(&plan), "1 2");
    assert!(user.sees("Save the document"));
}

#[test]
fn a_save_during_a_save_waits_its_turn() {
    let (mut user, plan, _folder) = opening_plan("1,2");
    user.1.hold(true);
    user.save();
    user.type_into((0, 1), "5");
    user.save();
    user.release();
    assert_eq!(rows_in(&plan), "1 5");
}

/// The user has saved `1 5` over a file into which another program has put `7 8 9`.
fn in_conflict() -> (User, PathBuf, TempDir) {
    let (mut user, plan, folder) = opening_plan("1,2");
    user.type_into((0, 1), "5");
    file_of(folder.path(), "plan.gridtime", "7,8,9");
    user.save();
    (user, plan, folder)
}

#[test]
fn no_key_pressed_by_habit_overwrites_another_programs_changes() {
    let (mut user, plan, _folder) = in_conflict();
    for key in [Key::Enter, Key::Space, Key::Y, Key::Escape] {
        assert!(user.sees("changed by another program"), "before {key:?}");
        user.save();
        user.press(Modifiers::NONE, key);
    }
    assert_eq!((rows_in(&plan), user.grid()), ("7 8 9".into(), "1 5".into()));
}

#[test]
fn another_programs_changes_can_be_reloaded_overwritten_or_left_alone() {
    let (mut user, plan, _folder) = in_conflict();
    user.click("Reload");
    assert_eq!((rows_in(&plan), user.grid()), ("7 8 9".into(), "7 8 9".into()));

    let (mut user, plan, _folder) = in_conflict();
    user.click("Overwrite");
    assert_eq!(rows_in(&plan), "1 5");

    let (mut user, plan, folder) = in_conflict();
    let mine = folder.path().join("mine.gridtime");
    user.click("Save as…");
    user.type_path(&mine);
    assert_eq!((rows_in(&plan), rows_in(&mine)), ("7 8 9".into(), "1 5".into()));
}

#[test]
fn recovered_work_is_saved_to_its_own_file() {
    let folder = tempdir().unwrap();
    let plan = file_of(folder.path(), "plan.gridtime", "1,2");
    let mut user = User::with_data_in(folder.path());
    user.open(&plan);
    user.type_into((0, 1), "5");
    user.wait_until(|model| model.next_update().is_none());
    drop(user);

    let mut user = User::with_data_in(folder.path());
    user.click("Recover plan.gridtime");
    user.save();
    assert_eq!(rows_in(&plan), "1 5");
}

#[test]
fn the_copies_that_crashes_left_are_offered_and_each_is_kept_until_it_is_chosen() {
    let folder = tempdir().unwrap();
    let unsaved = folder.path().join("unsaved");
    fs::create_dir(&unsaved).unwrap();
    // The second label is as the first release wrote it.
    let saved = r#"{"name":"dunes.asc","home":{"path":"coast/dunes.gridtime","stamp":null}}"#;
    let labels = [saved, "hills.csv", "maze-1"];
    for (hours, label) in (2..).zip(labels) {
        fs::write(unsaved.join(format!("work-{hours}.lock")), label).unwrap();
        let copy = file_of(&unsaved, &format!("work-{hours}.gridtime"), &format!("{hours},5"));
        let copy = fs::File::options().write(true).open(copy).unwrap();
        copy.set_modified(SystemTime::now() - Duration::from_hours(hours)).unwrap();
    }
    let mut user = User::with_data_in(folder.path());
    user.click_through(&["Delete maze-1, from 4 hours ago", "Not now", "Recover unsaved work…"]);
    user.click("Recover hills.csv, from 3 hours ago");
    assert_eq!((user.model().files.name(), user.grid()), ("hills.csv", "3 5".into()));
    assert!(user.sees("Recovered hills.csv"));
    user.click_through(&["File", "Quit", "Don't save"]);
    drop(user);

    let user = User::with_data_in(folder.path());
    assert!(user.sees("Recover dunes.asc") && !user.sees("hills.csv") && !user.sees("maze-1"));
    assert!(user.sees("coast/dunes.gridtime"));
}

#[test]
fn an_edit_made_while_a_file_loads_is_asked_about() {
    let (mut user, plan, folder) = opening_plan("1,2");
    user.1.hold(true);
    user.open(&file_of(folder.path(), "other.csv", "7,8,9"));
    user.type_into((0, 1), "5");
    user.release();
    assert!(user.sees("Save your changes?") && user.grid() == "1 5");
    user.press(Modifiers::NONE, Key::Enter);
    assert_eq!(rows_in(&plan), "1 5");
    assert_eq!(user.grid(), "7 8 9");
}

#[test]
fn an_export_over_the_documents_own_file_leaves_the_document_unsaved() {
    let (mut user, plan, _folder) = opening_plan("0,7,2");
    user.click_through(&["File", "Export arrival map", "CSV"]);
    user.type_path(&plan);
    user.click("Replace");
    assert!(rows_in(&plan) == "0 7 7" && user.model().editor.is_unsaved());
}
