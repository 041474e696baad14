//! The question panel, the layers and the exports that follow from them.

use super::*;
use crate::views::palette::FOLLOWER;

impl User {
    fn asking_of(rows: &str) -> Self {
        let mut user = Self::with_grid(rows);
        user.click("Question");
        user
    }

    pub(super) fn answer_with(&mut self, field: &str, text: &str) {
        self.fill_in(field, text);
        self.press(Modifiers::NONE, Key::Enter);
    }

    pub(super) fn route(&self) -> String {
        let route = self.model().solver.solved().unwrap().answer.route();
        route.iter().map(Pos::to_string).collect::<Vec<_>>().join(" ")
    }
}

#[test]
fn the_rules_can_be_changed() {
    let mut user = User::asking_of("[[3,9],[8,4]]");
    user.click("Neighbors: 8");
    assert!(user.sees("The answer is 4"));
    user.click("Objective: Maximin");
    assert!(user.sees("The answer is 3"));
}

#[test]
fn ends_are_added_typed_dragged_and_removed() {
    let mut user = User::asking_of("[[0,9,2,7,1,4,0]]");
    user.click("Add a start");
    assert!(user.sees("The answer is 7"));
    user.answer_with("Start 2", "0,4");
    assert_eq!(user.route(), "0,4 0,5 0,6");
    user.drag((0, 4), (0, 2));
    assert!(user.sees("The answer is 7"));
    user.drag((0, 3), (0, 3));
    user.press(Modifiers::SHIFT, Key::T);
    assert_eq!(user.route(), "0,2 0,3");
    user.click("Start 2: remove");
    assert_eq!(user.route(), "0,0 0,1 0,2 0,3");
}

#[test]
fn an_end_that_cannot_be_had_is_explained() {
    let mut user = User::asking_of("[[0,9,2]]");
    user.answer_with("Start", "nowhere");
    assert!(user.sees("\"nowhere\"") && user.sees("The answer is 9"));
    user.answer_with("Start", "5,5");
    assert!(user.sees("outside") && !user.sees("on a wall"));
}

#[test]
fn an_end_can_be_chosen_by_name() {
    let mut user = User::asking_of("[[3,5,1,9,0]]");
    user.click("Goal: choose by name");
    user.click("where a pit spills");
    assert_eq!(user.route(), "0,0 0,1 0,2");
}

#[test]
fn a_route_can_wrap_keep_low_or_settle_for_good_enough() {
    let mut user = User::asking_of("[[0,4,0,9,0],[0,1,0,9,9]]");
    user.click("Route: Lowest");
    assert!(user.route().contains("1,1"));
    user.answer_with("Good enough", "4");
    assert!(!user.route().contains("1,1"));
    user.click("Wrap: Cols");
    assert_eq!(user.route(), "0,0 0,4 1,4");
}

#[test]
fn the_verdict_on_a_robot_comes_first_and_agrees_with_the_export() {
    let mut user = User::new();
    user.click_through(&["Examples", "Robot floor", "Question", "Measure: Values"]);
    assert!(user.sees("The answer is 0 m"));
    user.answer_with("Robot radius", "0.45");
    user.click("Answer");
    assert!(user.sees("The robot fits") && !user.has_on_grid("Bottleneck"));
    assert_eq!([(1, 1), (14, 15)].map(|cell| user.look_of(cell)), [Look::TooTight, Look::Reached]);

    user.click("Question");
    user.answer_with("Robot radius", "0.8");
    user.click("Answer");
    assert!(user.sees("The robot does not fit") && user.sees("radius that passes is 0.55 m"));
    let wide_door = user.point((51, 50));
    assert!(user.label_on_grid("Tightest").center().distance(wide_door) < 80.0);
    user.click_through(&["File", "Export for firmware", "Rust source"]);
    assert!(user.sees("cannot be exported: the robot does not fit"));
}

#[test]
fn a_floor_plan_offers_the_way_with_the_most_room() {
    let mut user = User::with_grid("[[0,0,0,0,0],[0,0,0,0,0],[0,0,0,0,0],[0,null,0,0,0]]");
    assert!(user.sees("There is a way through") && !user.sees("bottleneck at"));
    assert!(!user.has_on_grid("Bottleneck"));
    user.click("Find the way with the most room");
    assert!(
        user.sees("The clearance stays at 0.5 cells or more") && user.has_on_grid("Bottleneck")
    );
    assert!(!User::with_grid("[[0,1],[null,0]]").sees("Find the way with the most room"));
}

#[test]
fn the_coast_and_the_periodic_surface_open_from_the_menu_on_their_routes() {
    let mut user = User::new();
    for (name, result) in [("Coast", "at height"), ("Periodic surface", "at energy")] {
        user.click_through(&["Examples", name]);
        assert!(user.sees(result), "{name}");
    }
    assert_eq!(user.model().solver.solved().unwrap().drawing.crossings.len(), 1);
}

const ON_A_MAP: &str = "ncols 3\nnrows 1\nxllcorner 100\nyllcorner 50\ncellsize 10\n0 7 2\n";

#[test]
fn a_map_is_read_and_typed_in_its_own_coordinates_and_units() {
    let mut user = User::asking_of(ON_A_MAP);
    user.answer_with("Name", "height");
    user.answer_with("Unit", "m");
    user.answer_with("Goal", "xy:112,58");
    assert_eq!(user.route(), "0,0 0,1");
    user.send([Event::PointerMoved(user.point((0, 2)))]);
    assert!(user.sees("(x 125, y 55): height 2 m, arrival height 7 m"));
}

#[test]
fn the_whole_question_outlives_edits_undo_and_a_save_from_within_a_field() {
    let mut user = User::asking_of(ON_A_MAP);
    let file = user.path("mine.gridtime");
    user.click_through(&["Add a goal", "Wrap: Both", "Route: Lowest"]);
    user.answer_with("Name", "height");
    let mut asked = Document::clone(user.model().editor.document());
    user.drag((0, 1), (0, 1));
    user.paste("0.5\t-1\t300\n");
    assert_eq!(user.grid(), "0 0.5 -1 300");
    assert_eq!(user.model().editor.document().with_raster(asked.raster.clone()), asked);
    user.press(Modifiers::COMMAND, Key::Z);
    user.save();
    user.type_path(&file);
    user.fill_in("Unit", "m");
    user.save();
    asked.quantity.unit = "m".into();
    assert_eq!(gridtime::open(&file).unwrap().document, asked);
}

#[test]
fn the_arrival_map_and_its_depth_are_shown_and_exported() {
    let mut user = User::asking_of("[[0,100,-100,null,4],[null,null,2,null,null]]");
    user.answer_with("Goal", "1,2");
    for (layer, export, rows) in [
        ("Show: Arrival", "Export arrival map", "0 100 100 NA NA / NA NA 100 NA NA"),
        ("Show: Depth", "Export depth", "0 0 200 NA NA / NA NA 98 NA NA"),
    ] {
        user.click(layer);
        let file = user.export(&[export, "ESRI"], &format!("{export}.tif"));
        assert_eq!([rows_of(user.model().displayed()), rows_in(&file)], [rows; 2]);
    }
    user.press(Modifiers::COMMAND, Key::Num1);
    assert_eq!(rows_of(user.model().displayed()), user.grid());
}

#[test]
fn the_route_is_exported_with_its_coordinates() {
    let mut user = User::with_grid(ON_A_MAP);
    let file = user.export(&["Export route", "CSV"], "way").with_extension("csv");
    let text = fs::read_to_string(file).unwrap();
    assert_eq!(text.lines().nth(2), Some("1,0,1,7,115,55"));
}

#[test]
fn a_map_offers_to_have_its_values_named() {
    let mut user = User::with_grid(ON_A_MAP);
    user.click("Name the values");
    user.enter("height");
    user.click("Answer");
    assert!(user.sees("reached at height 7") && !user.sees("Name the values"));
}

#[test]
fn ends_that_are_too_tight_can_be_moved_to_where_the_robot_fits() {
    let mut user = User::asking_of("[[0,0,0,0,0],[0,0,0,0,0],[0,0,0,0,0]]");
    user.answer_with("Robot radius", "1");
    user.click_through(&["Answer", "Move the ends to where it fits"]);
    assert_eq!(user.route(), "1,1 1,2 1,3");
}

#[test]
fn with_a_step_time_the_slider_moves_the_robot_and_it_waits_where_it_must() {
    let mut user = User::asking_of("[[0,0,8,0]]");
    user.answer_with("Step time", "2");
    user.click("Answer");
    assert!(user.sees("reached at time 10") && user.sees("last waits"));
    for (time, label, col) in [
        (8, "Robot", 2),
        (6, "Robot", 1),
        (4, "Robot, waiting for 0,2", 1),
        (2, "Robot, waiting for 0,2", 1),
        (0, "Robot", 0),
    ] {
        user.click_through(&["View", "Step back"]);
        assert!(user.sees(&format!("Time {time}")) && user.has_on_grid(label), "{time}");
        assert!(user.has_frame((0, col), FOLLOWER), "{time}");
    }
}
