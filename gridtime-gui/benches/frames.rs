//! The cost of a frame of the whole app, from input to triangles, on a small and a large grid.

use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};

use egui::{Context, Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, Vec2, pos2, vec2};
use gridtime::gridtime_nostd::Size;
use gridtime::{Document, GridKind};
use gridtime_gui::{App, Settings};

type Failure = Box<dyn std::error::Error>;

const FRAMES_A_DRAG: u16 = 120;
const ROUNDS: usize = 7;

fn main() -> Result<(), Failure> {
    let folder = tempfile::tempdir()?;
    let mut windows = [Window::open(256, folder.path())?, Window::open(4096, folder.path())?];
    println!("| A frame of | 256x256 | 4096x4096 | Ratio |\n|---|--:|--:|--:|");
    for (view, points_a_cell) in [("whole grid", None), ("zoomed in", Some(8.0))] {
        for (action, button) in
            [("Panning", PointerButton::Secondary), ("Painting", PointerButton::Primary)]
        {
            let mut best = [Duration::MAX; 2];
            for _ in 0..ROUNDS {
                for (window, best) in windows.iter_mut().zip(&mut best) {
                    window.look(points_a_cell);
                    *best = window.drag(button).min(*best);
                }
            }
            let [small, large] = best;
            let ratio = large.div_duration_f64(small);
            println!("| {action}, {view} | {small:.2?} | {large:.2?} | {ratio:.1}x |");
        }
    }
    let [_, large] = &mut windows;
    large.look(None);
    println!("\n| The longest frame at 4096x4096, while | |\n|---|--:|");
    for (action, keys) in [
        ("Raising every cell", &[Key::A, Key::Enter][..]),
        ("Undoing that", &[Key::Z]),
        ("Turning to the depth", &[Key::Num3]),
    ] {
        let longest = keys.iter().map(|&key| large.press(Modifiers::COMMAND, key)).max();
        println!("| {action} | {:.0?} |", longest.unwrap_or_default());
    }
    assert!(windows.iter().all(|window| window.app.is_unsaved()), "nothing was painted");
    Ok(())
}

struct Window {
    context: Context,
    app: App,
}

impl Window {
    fn open(side: usize, folder: &Path) -> Result<Self, Failure> {
        let path = folder.join(format!("{side}.npy"));
        let terrain = gridtime::generate(GridKind::Terrain, Size::new(side, side), 1)?;
        gridtime::export(
            &Document::new(terrain),
            &path,
            gridtime::Format::of_path(&path)?,
            |_| std::ops::ControlFlow::Continue(()),
        )?;
        let context = Context::default();
        let app = App::new(&context, Settings { file: Some(path), ..Settings::default() });
        let mut window = Self { context, app };
        window.settle();
        window.press(Modifiers::NONE, Key::R);
        Ok(window)
    }

    fn frame(&mut self, events: Vec<Event>) -> Duration {
        let began = Instant::now();
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 800.0)));
        let input = RawInput { screen_rect, events, ..RawInput::default() };
        let mut output = self.context.run_ui(input, |ui| self.app.frame(ui));
        black_box(self.context.tessellate(output.shapes, output.pixels_per_point));
        output.textures_delta.clear();
        began.elapsed()
    }

    /// Runs frames until the work in the background is done, and returns the longest.
    fn settle(&mut self) -> Duration {
        let (mut longest, mut idle_frames) = (Duration::ZERO, 0);
        while idle_frames < 3 {
            longest = longest.max(self.frame(Vec::new()));
            idle_frames += 1;
            if self.app.is_busy() {
                idle_frames = 0;
                std::thread::sleep(Duration::from_millis(10));
            }
        }
        longest
    }

    /// The longest frame until all that the key sets off is done.
    fn press(&mut self, modifiers: Modifiers, key: Key) -> Duration {
        let press = Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
        self.frame(vec![press]).max(self.settle())
    }

    fn look(&mut self, points_a_cell: Option<f32>) {
        for zoom in [None, points_a_cell] {
            self.app.zoom_to(zoom);
            self.settle();
        }
    }

    /// The mean frame of a drag once round a circle, its beginning and its end included.
    fn drag(&mut self, button: PointerButton) -> Duration {
        let point = |frame: u16| {
            let angle = std::f32::consts::TAU * f32::from(frame) / f32::from(FRAMES_A_DRAG);
            pos2(470.0, 400.0) + 200.0 * Vec2::angled(angle)
        };
        let click = |pressed| Event::PointerButton {
            pos: point(0),
            button,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.frame(vec![Event::PointerMoved(point(0))]);
        let began = Instant::now();
        self.frame(vec![click(true)]);
        for frame in 1..FRAMES_A_DRAG {
            self.frame(vec![Event::PointerMoved(point(frame))]);
        }
        self.frame(vec![click(false)]);
        self.frame(Vec::new());
        let mean = began.elapsed() / u32::from(FRAMES_A_DRAG + 2);
        self.settle();
        mean
    }
}
