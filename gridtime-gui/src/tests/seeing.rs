use std::collections::HashSet;

use super::*;
use crate::model::Command;
use crate::model::editing::Edit;
use crate::model::solving::Layer;
use crate::views::preferences::Preferences;

#[test]
fn the_app_opens_on_a_solved_example_and_then_rests() {
    let mut user = User::new();
    assert!(user.sees("reached at time 14") && user.sees("bottleneck at 7,6"));
    user.0.run_steps(20);
    assert!(!user.0.ctx.has_requested_repaint());
}

#[test]
fn hovering_gives_a_cells_times() {
    let mut user = User::with_grid("[[0,7,2]]");
    user.send([Event::PointerMoved(user.point((0, 2)))]);
    assert!(user.sees("Row 0, column 2: unlock time 2, arrival time 7"));
}

#[test]
fn the_slider_moves_through_the_unlock_times_and_plays_to_the_answer() {
    let mut user = User::with_grid("[[0,20,90],[10,30,5]]");
    assert!(user.sees("Time 30"));
    user.click("Just before the answer");
    assert!(user.sees("Time 20"));
    user.0.get_by_role(Role::Slider).focus();
    user.settle();
    user.press(Modifiers::NONE, Key::ArrowLeft);
    assert!(user.sees("Time 10"));
    user.click("Play");
    user.wait_until(|model| !model.timeline.is_playing());
    assert!(user.sees("Time 30"));
}

#[test]
fn every_engine_can_be_stepped_and_played_to_the_same_answer() {
    let mut user = User::with_grid("[[0,20,90],[10,30,5]]");
    user.click("Engines");
    let mut cells_read = HashSet::new();
    for engine in ["Scan", "Bisect", "Heap", "Contour"] {
        user.0.get_by_role_and_label(Role::Button, engine).click();
        user.settle();
        user.click("Step");
        assert!(
            user.model().watch.run.as_ref().is_some_and(|run| run.steps == 1 && !run.is_over())
        );
        user.click("Play");
        user.wait_until(|model| !model.watch.is_playing());
        assert!(user.sees("Solved: time 30"), "{engine}");
        cells_read.extend(user.model().watch.run.as_ref().map(|run| run.totals.cells_read()));
    }
    assert!(cells_read.len() > 2, "one engine ran each time");
}

#[test]
fn an_edit_takes_the_old_answer_away_at_once() {
    let mut user = User::with_grid("[[0,2],[1,3]]");
    user.wait_until(|model| {
        model.solver.solved().is_some() && model.solver.layer(Layer::Arrival).is_some()
    });
    let model = &mut user.0.state_mut().model;
    model.apply(Command::Edit(Edit::WallValue(2.into())));
    assert!(model.solver.outcome.is_none() && model.solver.layer(Layer::Arrival).is_none());
}

#[test]
fn the_side_panel_fits_the_smallest_window_in_either_tab() {
    let mut user = User::new();
    user.resize(640.0, 480.0);
    for tab in ["Engines", "Minima", "Question", "Answer"] {
        user.click(tab);
        let is_in_panel = |left: f32| left > user.0.get_by_role(Role::Grid).rect().right();
        let widgets = [Role::Label, Role::Button, Role::TextInput]
            .into_iter()
            .flat_map(|role| user.0.query_all_by_role(role))
            .filter(|widget| is_in_panel(widget.rect().left()));
        let right = widgets.map(|widget| widget.rect().right()).reduce(f32::max);
        assert!(right.is_some_and(|right| right <= 640.0), "{tab} reaches {right:?}");
    }
}

#[test]
fn the_theme_and_the_windows_size_are_remembered() {
    let folder = tempdir().unwrap();
    let mut user = User::with_data_in(folder.path());
    user.0.set_size(egui::vec2(900.0, 600.0));
    user.click_through(&["View", "Light theme"]);
    user.press(Modifiers::COMMAND, Key::Q);
    // The harness sets a theme of its own.
    let context = egui::Context::default();
    App::new(&context, Settings { folder: Some(folder.path().into()), ..Settings::default() });
    assert_eq!(context.theme(), egui::Theme::Light);
    let window = Preferences::load(Some(folder.path())).window();
    assert_eq!(window.inner_size, Some(egui::vec2(900.0, 600.0)));
}

#[test]
fn errors_and_links_have_the_contrast_of_body_text_in_both_themes() {
    let user = User::new();
    let light = |color: egui::Color32| {
        let linear = egui::Rgba::from(color);
        0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
    };
    for theme in [egui::Theme::Dark, egui::Theme::Light] {
        let visuals = &user.0.ctx.style_of(theme).visuals;
        for ink in [visuals.error_fg_color, visuals.hyperlink_color] {
            let ratio = light(ink) / light(visuals.window_fill);
            assert!(ratio.max(ratio.recip()) >= 7.0, "{theme:?}: {ratio}");
        }
    }
}

#[test]
fn the_help_lists_the_keys_of_items_and_tools_until_escape() {
    let mut user = User::new();
    user.press(Modifiers::NONE, Key::F1);
    for key in ["Ctrl+S", "Ctrl+Shift+S", "S", "N", "M", "[", "]"] {
        assert_eq!(user.0.query_all_by_label(key).count(), 1, "{key}");
    }
    user.press(Modifiers::NONE, Key::Escape);
    assert!(!user.sees("Ctrl+Shift+S"));
}

#[test]
fn just_before_the_answer_a_locked_rim_holds_the_water_and_depth_is_water_on_dry_ground() {
    use Look::*;
    let mut user = User::with_grid("[[1,3,9,2,4]]");
    let looks = |user: &User| [0, 1, 2, 3, 4].map(|col| user.look_of((0, col)));
    user.click("Just before the answer");
    assert_eq!(looks(&user), [Reached, Reached, Rim, Unlocked, Unlocked]);
    user.press(Modifiers::COMMAND, Key::Num3);
    assert_eq!(looks(&user), [Locked, Locked, Locked, Reached, Reached]);
}
