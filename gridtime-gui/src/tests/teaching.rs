//! Watching the engines.

use egui::accesskit::Role;
use egui::{Key, Modifiers, Shape};
use egui_kittest::kittest::Queryable;
use gridtime::Named;
use gridtime::gridtime_nostd::{Engine, Pos};

use super::User;
use crate::model::solving::{Mark, Run};

pub(super) const EXERCISE: &str =
    "[[0,1,2,3,4],[24,23,22,21,5],[12,13,14,15,16],[11,17,18,19,20],[10,9,8,7,6]]";

impl User {
    fn watching(engine: &str, grid: &str) -> Self {
        let mut user = Self::with_grid(grid);
        user.click("Engines");
        user.0.get_by_role_and_label(Role::Button, engine).click();
        user.settle();
        user
    }

    fn go(&mut self, button: &str) {
        self.click(button);
        self.wait_until(|model| !model.watch.is_playing());
        self.0.step();
    }

    fn run(&self) -> &Run {
        self.model().watch.run().unwrap()
    }

    /// Every cell's mark, and every text that the panel shows of the run.
    fn watched(&self) -> (Vec<Mark>, Vec<String>) {
        let marks = self.model().editor.size().positions().map(|pos| self.run().mark(pos));
        let labels = self.0.query_all_by_role(Role::Label).filter_map(|label| label.value());
        let of_the_run =
            |text: &String| text.starts_with("Step ") || text.starts_with("Cells read ");
        (marks.collect(), labels.filter(of_the_run).collect())
    }
}

#[test]
fn each_engine_says_why_it_begins_where_it_does() {
    for engine in ["Scan", "Heap", "Contour"] {
        let mut user = User::watching(engine, EXERCISE);
        user.go("Step");
        assert!(
            user.sees("Step 1: It begins at time 6, since no route can open until"),
            "{engine}"
        );
    }
}

#[test]
fn a_step_back_shows_just_what_the_step_before_showed() {
    for engine in Engine::ALL {
        let name = gridtime::drawing::capitalized(engine.name());
        let mut user = User::watching(&name, "[[0,20,90],[10,30,5]]");
        let mut seen = Vec::new();
        while user.model().watch.run().is_none_or(|run| !run.is_over()) {
            user.go("Step");
            seen.push(user.watched());
        }
        assert!(seen.pop().is_some_and(|(_, texts)| texts.len() == 2) && seen.len() > 5);
        user.press(Modifiers::NONE, Key::PageUp);
        while let Some(before) = seen.pop() {
            assert_eq!(user.watched(), before, "{name}");
            user.go("Back");
        }
        assert!(user.sees("Press Play or Step."));
    }
}

#[test]
fn bisect_shows_its_bounds_closing_and_stops_while_each_flood_can_be_seen() {
    let mut user = User::watching("Bisect", EXERCISE);
    user.go("Step");
    assert!(user.sees("Left to try: 6 to 24") && user.sees("15: trying"));
    user.go("Next time");
    assert!(user.sees("15: parted") && user.sees("Left to try: 16 to 24"));
    assert!(user.sees("the flood stops short of the goal; nothing in the way unlocks until 16"));
    assert_eq!(user.run().mark(Pos::new(1, 4)), Mark::Reached);
    user.go("Next time");
    assert!(user.sees("20: joined") && user.sees("15: parted"));
    assert_eq!(user.run().mark(Pos::new(4, 4)), Mark::Reached);
    (0..3).for_each(|_| user.go("Next time"));
    assert!(user.sees("The bounds have closed on 16."));
}

#[test]
fn contour_shows_both_followers() {
    let mut user = User::watching("Contour", "[[0,0,0,0,0],[0,0,0,9,0],[0,0,9,9,0],[0,9,9,0,0]]");
    user.go("Step");
    while user.run().followers.is_none_or(|[moved, waiting]| moved == waiting) {
        assert!(!user.run().is_over());
        user.go("Step");
    }
    let half_a_cell = (user.point((0, 1)).x - user.point((0, 0)).x) / 2.0;
    for pos in user.run().followers.unwrap() {
        let is_there = |(_, shape): (_, &Shape)| {
            matches!(shape, Shape::Circle(it) if it.fill.is_opaque()
                && (it.center - user.point((pos.row, pos.col))).abs().max_elem() < half_a_cell)
        };
        assert!(user.shapes().any(is_there), "{pos}");
    }
    assert!(user.sees("One follower keeps to the locked edge"));
}

#[test]
fn the_last_verdict_explains_why_there_is_no_route() {
    let mut user = User::watching("Scan", "0,1,,2\n0,1,,2");
    user.go("Next time");
    assert!(user.sees("only walls are in the way, so there is no route"));
}
