//! Exports for firmware, and the workspace that the app shows for them.

use super::*;

impl User {
    fn exported(&mut self, format: &str, extension: &str) -> String {
        let file = self.export(&["Export for firmware", format], "map");
        let text = fs::read_to_string(file.with_extension(extension)).unwrap();
        fs::remove_file(file.with_extension(extension)).unwrap();
        text
    }

    /// The bytes and the queue's entries.
    fn shown_workspace(&mut self) -> [String; 2] {
        self.click("Engines");
        let text = self.0.get_by_label_contains("Exported for firmware").value().unwrap();
        let words = text.split(' ').map(|word| word.replace(',', ""));
        Vec::from_iter(words.filter(|word| word.parse::<usize>().is_ok())).try_into().unwrap()
    }
}

#[test]
fn the_workspace_that_is_shown_is_the_one_that_is_exported() {
    let mut user = User::new();
    for (example, suits_c) in [("Classroom", true), ("Robot floor", true), ("Periodic", false)] {
        user.click_through(&["Examples", example]);
        let [bytes, queue] = user.shown_workspace();
        let rust = user.exported("Rust source", "rs");
        assert!(rust.contains(&format!("takes {bytes} bytes")), "{example}");
        assert!(rust.contains(&format!("}}, {queue}>;")) && user.sees(&format!(", {queue}>")));
        if suits_c {
            assert!(user.exported("C header", "h").contains(&format!(", {queue})")), "{example}");
        }
    }
}

#[test]
fn a_workspace_that_was_sized_before_an_edit_is_not_shown() {
    let mut user = User::with_grid("[[0,7,2]]");
    user.1.hold(true);
    user.click("Engines");
    user.type_into((0, 1), "-0.5");
    user.release();
    assert!(user.sees("Workspace<f") && !user.sees("Workspace<u8"));
}

#[test]
fn a_question_that_c_cannot_ask_is_refused_before_a_path_is_given() {
    let mut user = User::with_grid("[[0,7,2]]");
    user.click_through(&["Question", "Wrap: Cols", "File", "Export for firmware", "C header"]);
    assert!(user.sees("This cannot be exported") && user.model().files.prompt().is_none());
}

#[test]
fn an_edited_floor_is_saved_as_a_ros_map_that_reads_back_the_same() {
    let mut user = User::new();
    user.click_through(&["Examples", "Robot floor", "Wall line"]);
    user.drag((5, 5), (5, 20));
    let reopened = User::opening(&user.export(&["Export grid", "ROS"], "floor.yaml"));
    let place = |user: &User| user.model().editor.document().georeference;
    assert_eq!((reopened.grid(), place(&reopened)), (user.grid(), place(&user)));
}
