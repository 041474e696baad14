use gridtime::gridtime_nostd::End;
use gridtime::{Format, Place};

use super::*;

#[test]
fn a_saved_document_reopens_whole_from_the_recent_files() {
    let folder = tempdir().unwrap();
    let mut user = User::with_data_in(folder.path());
    user.paste("[[0,2,null],[1,9,3]]");
    user.drag((1, 2), (0, 1));
    user.save();
    user.type_path(&folder.path().join("mine"));
    assert!(user.sees("Saved") && !user.model().editor.is_unsaved());

    let mut later = User::with_data_in(folder.path());
    later.click_through(&["File", "Open recent", "mine.gridtime"]);
    assert_eq!(later.model().editor.document(), user.model().editor.document());
    assert_eq!(
        *later.model().editor.question().places(End::Goal, later.model().editor.size()),
        [Place::Cell(Pos::new(0, 1))]
    );
}

#[test]
fn save_never_overwrites_an_imported_file() {
    let (mut user, file, folder) = opening_csv("A,B\n0,2\n1,3\n");
    assert!(user.sees("as a header"));
    user.type_into((0, 1), "5");
    user.save();
    user.type_path(&file);
    assert_eq!(fs::read_to_string(&file).unwrap(), "A,B\n0,2\n1,3\n");
    assert!(folder.path().join("grid.csv.gridtime").exists());
}

#[test]
fn leaving_unsaved_changes_asks_first() {
    let mut user = User::with_grid("[[0,2],[1,3]]");
    user.press(Modifiers::COMMAND, Key::Q);
    user.click("Cancel");
    assert!(!user.model().files.may_quit());
    user.click_through(&["Examples", "Classroom"]);
    assert_eq!(user.grid(), "0 2 / 1 3");
    user.click("Don't save");
    assert_eq!(user.model().files.name(), "Classroom");
}

#[test]
fn a_failed_open_or_save_names_the_cause_and_changes_nothing() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("bad.csv"), "1,2\n3,x\n").unwrap();
    let mut user = User::with_grid("[[0,2],[1,3]]");
    user.open(&folder.path().join("bad.csv"));
    user.click("Don't save");
    assert!(user.sees("line 2: cell 1,1"));

    user.press(Modifiers::COMMAND, Key::Q);
    user.click("Save");
    user.type_path(&folder.path().join("missing/mine"));
    assert!(user.sees("Nothing was written") && !user.model().files.may_quit());
    assert!(user.grid() == "0 2 / 1 3" && user.model().editor.is_unsaved());
}

#[test]
fn an_export_asks_before_it_replaces_a_file() {
    let mut user = User::with_grid("[[0,7,2]]");
    fs::write(user.path("arrival.csv"), "old").unwrap();
    let file = user.export(&["Export arrival map", "CSV"], "arrival.csv");
    assert_eq!(fs::read_to_string(&file).unwrap(), "old");
    user.click("Replace");
    assert_eq!(fs::read_to_string(&file).unwrap(), "0,7,7\n");
}

#[test]
fn unsaved_work_comes_back_after_a_crash_and_not_after_a_quit() {
    let folder = tempdir().unwrap();
    let copies = || {
        fs::read_dir(folder.path().join("unsaved"))
            .into_iter()
            .flatten()
            .flatten()
            .filter(|entry| entry.path().extension() == Some("gridtime".as_ref()))
            .count()
    };
    let mut user = User::with_data_in(folder.path());
    user.paste("[[4,5,6]]");
    user.wait_until(|_| copies() == 1);
    assert!(!User::with_data_in(folder.path()).sees("Recover"), "a running app keeps its copy");
    drop(user);

    let mut user = User::with_data_in(folder.path());
    user.click("Recover Untitled");
    assert!(user.grid() == "4 5 6" && user.model().editor.is_unsaved());
    user.press(Modifiers::COMMAND, Key::Q);
    user.click("Don't save");
    assert!(user.model().files.may_quit() && copies() == 0);
}

#[test]
fn an_export_that_must_fail_says_so_before_a_path_is_given() {
    let mut user = User::with_grid("[[0,7.5,2]]");
    user.click_through(&["File", "Export arrival map", "PNG"]);
    assert!(user.sees("PNG format holds only") && user.model().files.prompt().is_none());
}

#[test]
fn an_export_is_written_under_the_name_given_or_not_at_all() {
    let mut user = User::with_grid("[[0,7,2]]");
    user.export(&["Export arrival map", "ESRI"], "arr.jpg");
    assert!(user.sees("no format is written"));
    assert_eq!(fs::read_dir(user.path("")).unwrap().count(), 0);
    user.fill_in("Path", user.path("arr.npy").to_str().unwrap());
    user.click("Write");
    assert_eq!(gridtime::open(user.path("arr.npy")).unwrap().format, Format::Npy);
}

#[test]
fn typing_replaces_the_name_in_a_suggested_path_and_keeps_its_folder_and_extension() {
    let folder = tempdir().unwrap();
    let mut user = User::opening(&file_of(folder.path(), "høj.csv", "1,2"));
    for name in ["first", "second"] {
        user.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
        user.enter(name);
        assert!(folder.path().join(name).with_extension("gridtime").exists(), "{name}");
    }
}
