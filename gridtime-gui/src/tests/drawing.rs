//! What is painted, read back from the frame's shapes.

use egui::{Color32, Pos2, Rect, Shape, vec2};
use gridtime::drawing::View;
use gridtime::gridtime_nostd::Wrap;
use gridtime::{ColorMap, Colors, HeatScale, Picture, Place, Quantity, Question};

use super::teaching::EXERCISE;
use super::*;
use crate::views::canvas::shading::Shading;
use crate::views::palette::Palette;

impl User {
    /// From the bottom up, each with the rectangle that it is cut to.
    pub(super) fn shapes(&self) -> impl DoubleEndedIterator<Item = (Rect, &Shape)> {
        self.0.output().shapes.iter().map(|clipped| (clipped.clip_rect, &clipped.shape))
    }

    /// The painted texts that touch an area.
    fn texts_in(&self, area: Rect) -> Vec<(String, Rect)> {
        let text = |(_, shape): (Rect, &Shape)| match shape {
            Shape::Text(text) => Some((
                text.galley.text().to_owned(),
                text.galley.rect.translate(text.pos.to_vec2()),
            )),
            _ => None,
        };
        self.shapes().filter_map(text).filter(|(_, place)| area.intersects(*place)).collect()
    }

    fn canvas(&self) -> Rect {
        self.0.get_by_role(Role::Grid).rect()
    }

    pub(super) fn look_of(&self, (row, col): (usize, usize)) -> Look {
        let (model, pos) = (self.model(), Pos::new(row, col));
        let palette = Palette::new(HeatScale::of(model.displayed()), ColorMap::Terrain);
        let time = model.displayed().get(pos).unwrap();
        Shading::of(model, &palette).of_cell(pos, time, Size::new(1, 1)).0
    }

    pub(super) fn label_on_grid(&self, label: &str) -> Rect {
        let mut texts = self.texts_in(self.canvas()).into_iter();
        texts.find(|(text, _)| text == label).unwrap_or_else(|| panic!("no {label:?}")).1
    }

    pub(super) fn has_on_grid(&self, label: &str) -> bool {
        self.texts_in(self.canvas()).iter().any(|(text, _)| text == label)
    }

    pub(super) fn has_frame(&self, cell: (usize, usize), color: Color32) -> bool {
        self.shapes().any(|(_, shape)| {
            matches!(shape, Shape::Rect(it) if it.stroke.color == color && it.rect.contains(self.point(cell)))
        })
    }

    /// The color of the topmost opaque box or line at a point.
    fn paint_at(&self, point: Pos2) -> Option<Color32> {
        let touches = |[a, b]: [Pos2; 2], width: f32| {
            let along = ((point - a).dot(b - a) / (b - a).length_sq()).clamp(0.0, 1.0);
            point.distance(a.lerp(b, along)) <= width / 2.0
        };
        let color = |(_, shape): (Rect, &Shape)| match shape {
            Shape::Rect(it) if it.rect.contains(point) => Some(it.fill),
            Shape::Path(it) => match it.stroke.color {
                egui::epaint::ColorMode::Solid(color)
                    if it.points.array_windows().any(|&ends| touches(ends, it.stroke.width)) =>
                {
                    Some(color)
                }
                _ => None,
            },
            _ => None,
        };
        self.shapes().rev().filter_map(color).find(Color32::is_opaque)
    }

    fn has_route_between(&self, from: Pos2, to: Pos2) -> bool {
        let mut points = (0..=40_u8).map(|step| from.lerp(to, f32::from(step) / 40.0));
        points.all(|point| self.paint_at(point) == Some(Color32::WHITE))
    }

    fn zoom_to(&mut self, cell_width: f32) {
        self.0.state_mut().zoom_to(Some(cell_width));
        self.settle();
    }

    pub(super) fn resize(&mut self, width: f32, height: f32) {
        self.0.set_size(vec2(width, height));
        self.settle();
    }
}

/// A grid too large to fit at a readable zoom, with a valley along its middle row.
fn valley() -> User {
    let cell = |row, col| match (row, col) {
        (30, _) | (..30, 0) | (30.., 60) => 1000 + (col + row) % 7 + 900 * usize::from(col == 5),
        _ => 5000,
    };
    let row = |row| Vec::from_iter((0..61).map(|col| cell(row, col)));
    User::with_grid(&format!("{:?}", Vec::from_iter((0..61).map(row))))
}

#[test]
fn the_route_is_unbroken_at_every_zoom() {
    let mut user = valley();
    for cell_width in [6.0, 13.0, 20.0, 28.0, 36.0, 44.0, 70.0, 140.0] {
        user.zoom_to(cell_width);
        assert!(user.has_route_between(user.point((30, 28)), user.point((30, 32))), "{cell_width}");
        let shows_numbers = user.texts_in(user.canvas()).iter().any(|(text, _)| text == "1004");
        assert!(shows_numbers || cell_width < 36.0, "{cell_width}");
    }
}

#[test]
fn labels_cover_neither_each_other_nor_a_marker() {
    let mut user = valley();
    user.resize(800.0, 500.0);
    for (start, goal) in [("0,0", "1,0"), ("0,0", "0,1"), ("30,4", "30,6"), ("60,60", "59,60")] {
        user.click("Question");
        user.answer_with("Start", start);
        user.answer_with("Goal", goal);
        let route = user.model().solver.solved().unwrap().answer.route().to_vec();
        for cell_width in [4.0, 10.0, 18.0, 30.0, 60.0] {
            user.zoom_to(cell_width);
            user.0.state_mut().views.canvas.camera.reveal(route[0]);
            user.0.state_mut().views.canvas.camera.reveal(route[route.len() - 1]);
            user.settle();
            let labels = ["Start", "Goal", "Bottleneck"].map(|label| user.label_on_grid(label));
            let marker =
                |at: &Pos| Rect::from_center_size(user.point((at.row, at.col)), vec2(16., 16.));
            let mut taken = Vec::from_iter([&route[0], &route[route.len() - 1]].map(marker));
            for label in labels.map(|text| text.expand2(vec2(4.0, 1.0))) {
                let is_free = taken.iter().all(|other| !other.intersects(label));
                assert!(is_free && user.canvas().contains_rect(label), "{start} at {cell_width}");
                taken.push(label);
            }
        }
    }
}

#[test]
fn labels_stand_beside_a_grid_of_numbers_but_never_far_from_their_markers() {
    let mut user = User::with_grid(EXERCISE);
    user.resize(800.0, 500.0);
    let cells = Rect::from_two_pos(user.point((0, 0)), user.point((4, 4))).expand(12.0);
    for label in ["Start", "Goal", "Bottleneck"] {
        assert!(!user.label_on_grid(label).intersects(cells), "{label}");
    }
    user.click_through(&["Examples", "Two valleys", "Don't save"]);
    assert!(user.label_on_grid("Start").center().distance(user.point((2, 2))) < 45.0);
}

#[test]
fn an_infinite_cell_is_labelled_on_the_grid_and_in_the_key() {
    let user = User::with_grid("0,inf,2\n1,5,3");
    assert!(user.label_on_grid("∞").contains(user.point((0, 1))) && user.sees("Key: Infinite"));
    assert!(!User::with_grid("0,1,2").sees("Key: Infinite"));
}

#[test]
fn the_profile_has_whole_labels_on_both_axes_and_on_the_answers_line() {
    let user = User::with_grid(&format!("[[3,14,{}2]]", "5,".repeat(98)));
    let plot = user.0.get_by_label("Profile").rect();
    let texts = user.texts_in(plot.shrink(1.0));
    assert!(texts.iter().all(|(_, place)| plot.expand(0.5).contains_rect(*place)), "{texts:?}");
    for label in ["5", "10", "14", "0", "100"] {
        assert!(texts.iter().any(|(text, _)| text == label), "{label} is not in {texts:?}");
    }
}

#[test]
fn in_a_small_window_the_key_takes_no_room_until_it_is_asked_for() {
    let mut user = User::new();
    user.resize(800.0, 500.0);
    for tab in ["Engines", "Answer"] {
        user.click(tab);
        assert!(!user.sees("Key: "));
        user.click("Key…");
        let keys: Vec<_> =
            user.0.query_all_by_label_contains("Key: ").map(|it| it.rect()).collect();
        assert!(keys.len() >= 9);
        for key in keys {
            let is_shown = |(clip, shape): (Rect, &Shape)| {
                matches!(shape, Shape::Text(text) if key.contains(text.pos + vec2(1.0, 4.0)))
                    && clip.contains_rect(key)
            };
            assert!(key.right() <= 800.0 && key.bottom() <= 500.0 && user.shapes().any(is_shown));
        }
    }
}

#[test]
fn a_notice_hides_no_cell_and_is_whole_in_a_small_window() {
    let mut user = User::with_grid("[[1,2],[3,4]]");
    user.resize(800.0, 500.0);
    user.type_into((0, 1), "4x");
    let notice = user.0.get_by_label_contains("expected a number").rect();
    assert!(!notice.intersects(user.canvas()) && notice.right() <= 800.0 && notice.top() >= 0.0);
    user.click("OK");
    assert!(!user.sees("expected a number"));
}

#[test]
fn a_small_window_shows_the_whole_profile() {
    let mut user = User::new();
    for example in ["Classroom", "Coast", "Periodic surface"] {
        user.click_through(&["Examples", example]);
        user.resize(800.0, 500.0);
        let [profile, legend] =
            ["Profile", "Colors…"].map(|label| user.0.get_by_label(label).rect());
        assert!(profile.bottom() <= legend.top() && legend.bottom() <= 500.0, "{example}");
    }
}

#[test]
fn a_room_in_a_sea_of_walls_opens_large_and_the_whole_grid_is_a_key_away() {
    let cell =
        |row, col| if (60..70).contains(&row) && (10..20).contains(&col) { "0" } else { "NA" };
    let line = |row| Vec::from_iter((0..80).map(|col| cell(row, col))).join(",");
    let mut user = User::with_grid(&Vec::from_iter((0..80).map(line)).join("\n"));
    let room = Rect::from_two_pos(user.point((60, 10)), user.point((69, 19)));
    assert!(user.canvas().contains_rect(room) && room.height() > user.canvas().height() / 2.0);
    user.press(Modifiers::COMMAND, Key::Num0);
    assert!([(0, 0), (79, 79)].iter().all(|&corner| user.canvas().contains(user.point(corner))));
}

#[test]
fn the_color_map_the_range_and_the_relief_can_be_chosen_and_are_saved() {
    let (mut user, plan, _folder) = opening_plan("[[0,20,90],[10,30,5]]");
    assert!(user.sees("Colors from 0 to 90"));
    user.click("Colors…");
    user.click("Magma");
    user.click("Relief shading");
    for (field, value) in [("From", "100"), ("to", "250")] {
        user.0.get_by_role_and_label(Role::SpinButton, field).focus();
        user.settle();
        user.press(Modifiers::COMMAND, Key::A);
        user.enter(value);
    }
    assert!(user.sees("Colors from 100 to 250"));
    user.save();
    let mut user = User::opening(&plan);
    let chosen =
        Colors { map: Some(ColorMap::Magma), range: Some((100.0, 250.0)), relief: Some(true) };
    assert!(user.model().editor.document().colors == chosen && user.sees("Colors from 100 to 250"));
    user.click("Colors…");
    user.click("Fit range");
    assert!(user.sees("Colors from 0 to 90"));
}

impl User {
    fn ask(&mut self, ask: impl FnOnce(&mut Question, &mut Quantity)) {
        let mut document = Document::clone(self.model().editor.document());
        ask(&mut document.query, &mut document.quantity);
        *self = Self::with_document(&document);
    }
}

#[test]
fn a_wrapped_route_leaves_at_one_border_and_enters_at_the_other() {
    let mut user = User::with_grid("[[1,0,9,0,2]]");
    user.ask(|question, _| {
        (question.starts, question.goals) = (places("0,1"), places("0,3"));
        question.wrap = Wrap::Cols;
    });
    let half_a_cell = (user.point((0, 1)) - user.point((0, 0))) / 2.0;
    let (left, right) = (user.point((0, 0)) - half_a_cell, user.point((0, 4)) + half_a_cell);
    assert!(user.has_route_between(user.point((0, 1)), left));
    assert!(user.has_route_between(right, user.point((0, 3))));
    assert_ne!(user.paint_at(user.point((0, 2))), Some(Color32::WHITE));
    let arrows = user.shapes().filter_map(|(_, shape)| match shape {
        Shape::Path(it) if it.fill == Color32::WHITE && it.points.len() == 3 => Some(it.points[1]),
        _ => None,
    });
    let tips: Vec<_> = arrows.collect();
    assert!(matches!(tips[..], [out, back] if out.x < left.x && back.distance(right) < 1.0));
}

#[test]
fn each_listed_end_has_its_own_label_and_a_named_one_is_labelled_where_the_route_meets_it() {
    let mut user = User::with_grid("[[9,9,9,9,9],[9,5,9,0,9],[9,9,9,4,9],[9,9,9,1,9]]");
    user.ask(|question, _| (question.starts, question.goals) = (places("1,1 1,3"), places("edge")));
    let cell = user.point((0, 1)).x - user.point((0, 0)).x;
    for (label, pos) in [("Start 1", (1, 1)), ("Start 2", (1, 3)), ("Goal: edge", (3, 3))] {
        assert!(user.label_on_grid(label).center().distance(user.point(pos)) < cell, "{label}");
    }
}

#[test]
fn the_answer_gives_the_rise_the_place_and_the_values_name_and_unit() {
    let header = "ncols 3\nnrows 1\nxllcorner 600000\nyllcorner 5000000\ncellsize 50";
    let mut user = User::with_grid(&format!("{header}\n1500 1679 900"));
    user.ask(|_, quantity| *quantity = Quantity { name: "height".into(), unit: "m".into() });
    for text in
        ["reached at height 1679 m", "a rise of 179 m", "x 600075, y 5000025", "Height 1679 m"]
    {
        assert!(user.sees(text), "{text}");
    }
}

#[test]
fn the_exported_figure_has_the_colors_the_layer_and_the_cells_on_the_screen() {
    let mut user = User::with_grid("[[0,7,2,2,2,2,2,2,1,1,1,1,1,1,1,3]]");
    user.click_through(&["Colors…", "Grey", "Colors…", "View", "Show the arrival map"]);
    user.zoom_to(140.0);
    let (exported, expected) =
        (user.export(&["Export figure…"], "app.png"), user.path("library.png"));
    let mut figure = Picture::figure();
    figure.color_map = ColorMap::Grey;
    let arrivals = gridtime::parse_text("0,7,7,7,7,7,7,7,7,7,7,7,7,7,7,7").unwrap().document.raster;
    let area = Some(Area::at(Pos::new(0, 4), Size::new(1, 8)));
    let view = View { layer: Some((&arrivals, "arrival time")), area };
    let answer = user.model().solver.solved().map(|solved| &solved.answer);
    figure.save_view(user.model().editor.document(), answer, view, &expected).unwrap();
    assert!(fs::read(exported).unwrap() == fs::read(expected).unwrap());
}

#[test]
fn a_grid_in_degrees_has_its_true_shape_and_axes_that_line_up_with_its_cells() {
    let header = "ncols 3\nnrows 3\nxllcenter 10\nyllcenter 59\ncellsize 1";
    let text = format!("{header}\n1 2 3\n4 5 6\n7 8 9");
    let mut document = gridtime::parse_text(&text).unwrap().document;
    document.coordinate_system = Some(gridtime::CoordinateSystem::wgs84());
    let user = User::with_document(&document);
    let [first, middle] = [(0, 0), (1, 1)].map(|cell| user.point(cell));
    assert!(((middle.x - first.x) / (middle.y - first.y) - 0.5).abs() < 0.01);
    let texts = user.texts_in(user.canvas().expand(50.0));
    let place = |label: &str| texts.iter().find(|(text, _)| text == label).unwrap().1.center();
    assert!((place("11").x - middle.x).abs() < 1.0 && (place("60").y - middle.y).abs() < 1.0);
    assert!(place("degrees").y > user.canvas().bottom() && user.sees("°, y "));
}

fn places(text: &str) -> Vec<Place> {
    text.split(' ').map(|place| place.parse().unwrap()).collect()
}
