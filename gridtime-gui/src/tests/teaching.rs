//! Watching the engines.

use egui::Shape;
use gridtime::Named;
use gridtime::gridtime_nostd::Engine;

use super::*;
use crate::model::solving::{Mark, Run};
use crate::views::palette::{FOLLOWER, PUSHED};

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
        self.model().watch.run.as_ref().unwrap()
    }

    /// Every cell's mark, and every text that the panel shows of the run.
    fn watched(&self) -> (Vec<Mark>, Vec<String>) {
        let marks = self.model().editor.size().positions().map(|pos| self.run().mark(pos));
        let labels = self.0.query_all_by_role(Role::Label).filter_map(|label| label.value());
        let of_the_run =
            |text: &String| text.starts_with("Step ") || text.starts_with("Cells visited ");
        (marks.collect(), labels.filter(of_the_run).collect())
    }
}

#[test]
fn scan_floods_at_each_time_in_turn() {
    let mut user = User::watching("Scan", EXERCISE);
    for (line, time) in
        [("t = time[start]", 0), ("flood", 0), ("if it reached", 0), ("t = t + 1", 1)]
    {
        user.go("Step");
        assert!(user.sees(&format!("Now: {line}")) && user.sees(&format!("t = {time}")), "{line}");
    }
}

#[test]
fn the_heap_is_listed_in_order_with_what_was_popped_and_pushed_marked_there_and_on_the_grid() {
    let mut user = User::watching("Heap", "[[2,9,0],[5,1,7]]");
    let listed = |user: &User| {
        let labels =
            user.0.query_all_by_role(Role::Code).filter_map(|it| it.accesskit_node().label());
        Vec::from_iter(labels.filter(|it| it.starts_with(char::is_uppercase))).join(" / ")
    };
    for (expected, framed, color) in [
        ("Now: push start; t = time[start] / Pushed: 2 (0,0)", (0, 0), PUSHED),
        ("Now: cell = pop the lowest / Popped: 2 (0,0)", (0, 0), FOLLOWER),
        ("Now: push its unseen neighbors / Pushed: 5 (1,0) / Pushed: 9 (0,1)", (0, 1), PUSHED),
        ("Now: t = max(t, time[cell]) / Popped: 5 (1,0) / Waiting: 9 (0,1)", (1, 0), FOLLOWER),
        ("Now: push its unseen neighbors / Pushed: 1 (1,1) / Waiting: 9 (0,1)", (1, 1), PUSHED),
    ] {
        user.go("Step");
        assert_eq!(listed(&user), expected);
        assert!(user.has_frame(framed, color), "{expected}");
    }
    assert!(user.sees("t = 5  cell = 1,0"));
}

#[test]
fn the_table_shows_each_textbook_method_improving_on_the_last() {
    let mut classroom = User::new();
    classroom.click_through(&["Examples", "Classroom", "Engines"]);
    for (user, floods) in [(User::watching("Heap", EXERCISE), [17, 5, 0]), (classroom, [16, 4, 0])]
    {
        let column = |title: &str| {
            ["Scan", "Bisect", "Heap"].map(|engine| {
                let label = format!("{engine}, {title}: ");
                let cell = user.0.get_by_label_contains(&label).accesskit_node().label();
                cell.unwrap().rsplit(' ').next().unwrap().parse::<u32>().unwrap()
            })
        };
        assert_eq!(column("Floods"), floods);
        assert!(column("Cells visited").is_sorted_by(|more, fewer| more > fewer));
    }
}

#[test]
fn a_step_back_shows_just_what_the_step_before_showed() {
    for engine in Engine::ALL {
        let name = gridtime::drawing::capitalized(engine.name());
        let mut user = User::watching(&name, "[[0,20,90],[10,30,5]]");
        let mut seen = Vec::new();
        while user.model().watch.run.as_ref().is_none_or(|run| !run.is_over()) {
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
    assert!(user.sees("lo = 0  hi = 24  mid = 12") && user.sees("Now: mid = (lo + hi) / 2"));
    user.go("Next time");
    assert!(user.sees("12: separated") && user.sees("lo = 13  hi = 24") && user.sees("Now: else"));
    assert_eq!(user.run().mark(Pos::new(1, 4)), Mark::Reached);
    user.go("Next time");
    assert!(
        user.sees("18: joined") && user.sees("12: separated") && user.sees("Now: if it reached")
    );
    assert_eq!(user.run().mark(Pos::new(4, 4)), Mark::Reached);
    (0..4).for_each(|_| user.go("Next time"));
    assert!(user.sees("The bounds have closed on 16.") && user.sees("Now: return lo"));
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
    user.go("Next time");
    assert!(user.sees("only walls are in the way, so there is no route"));
}
