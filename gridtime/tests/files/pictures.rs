//! Pictures and figures, read back pixel by pixel.

use gridtime::gridtime_nostd::Wrap;
use gridtime::{ColorMap, Document, Picture, Question};

use crate::support::unwatched;

const WHITE: [u8; 3] = [255; 3];
const RED: [u8; 3] = [255, 64, 32];

#[derive(PartialEq)]
struct Image {
    width: usize,
    pixels: Vec<[u8; 3]>,
}

impl Image {
    fn of(picture: Picture, document: &Document) -> Self {
        let answer = document.solve(unwatched).unwrap();
        Self::saved_by(|path| picture.save(document, answer.as_ref(), path).unwrap())
    }

    fn saved_by(save: impl Fn(&std::path::Path)) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.png");
        save(&path);
        let file = std::io::Cursor::new(std::fs::read(path).unwrap());
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let mut pixels = vec![[0; 3]; reader.output_buffer_size().unwrap() / 3];
        let frame = reader.next_frame(pixels.as_flattened_mut()).unwrap();
        Self { width: frame.width as usize, pixels }
    }

    /// In a plain picture of a small grid, the color at a place given in rows and columns.
    fn at(&self, row: f32, col: f32) -> [u8; 3] {
        let [y, x] = [row, col].map(|place| (44.0 + 96.0 * place) as usize);
        self.pixels[y * self.width + x]
    }

    fn rows_with(&self, color: [u8; 3]) -> impl Iterator<Item = usize> {
        let rows = self.pixels.chunks(self.width).enumerate();
        rows.filter(move |(_, row)| row.contains(&color)).map(|(index, _)| index)
    }
}

fn asking(grid: &str, ask: impl FnOnce(&mut Question)) -> Document {
    let mut document = gridtime::parse_text(grid).unwrap().document;
    ask(&mut document.query);
    document
}

#[test]
fn a_wrapped_route_leaves_at_one_border_and_is_not_drawn_across_the_grid() {
    let document = asking("[[1,0,9,0,2]]", |question| {
        (question.starts, question.goals) =
            (vec!["0,1".parse().unwrap()], vec!["0,3".parse().unwrap()]);
        question.wrap = Wrap::Cols;
    });
    let image = Image::of(Picture::plain(), &document);
    assert_eq!([image.at(0.5, 0.05), image.at(0.5, 4.95)], [WHITE; 2]);
    assert_eq!(image.at(0.5, 2.5), ColorMap::Viridis.color(1.0));
}

#[test]
fn every_listed_end_is_marked_and_a_named_one_where_the_route_meets_it() {
    let document = asking("[[9,9,9,9,9],[9,5,9,0,9],[9,9,9,4,9],[9,9,9,1,9]]", |question| {
        question.starts = vec!["1,1".parse().unwrap(), "1,3".parse().unwrap()];
        question.goals = vec!["edge".parse().unwrap()];
    });
    let image = Image::of(Picture::plain(), &document);
    let is_marked = |(row, col): (f32, f32)| image.at(row + 0.5, col + 0.6) == WHITE;
    let cells = [(1.0, 1.0), (1.0, 3.0), (3.0, 3.0), (0.0, 0.0), (3.0, 4.0)];
    assert_eq!(cells.map(is_marked), [true, true, true, false, false]);
    assert_eq!(image.at(2.5, 3.5), RED);
}

#[test]
fn clearance_is_what_is_colored_when_it_is_asked_for() {
    let document =
        asking("[[7,7,7,7,7],[7,7,7,7,null],[7,7,7,7,7]]", |question| question.clearance = true);
    let image = Image::of(Picture::plain(), &document);
    let colors = [image.at(0.1, 4.9), image.at(1.1, 2.5)];
    assert_eq!(colors, [0.0, 1.0].map(|end| ColorMap::Viridis.color(end)));
}

#[test]
fn the_colors_and_their_range_can_be_chosen_and_a_backward_range_is_refused() {
    let document = asking("[[0,10,20]]", |_| {});
    let mut picture = Picture::plain();
    (picture.color_map, picture.range) = (ColorMap::Magma, Some((0.0, 40.0)));
    assert_eq!(Image::of(picture, &document).at(0.1, 1.1), ColorMap::Magma.color(0.25));
    picture.range = Some((3.0, 3.0));
    assert!(picture.scale(&document.raster).unwrap_err().to_string().contains("3 to 3"));
}

#[test]
fn a_figure_marks_the_bottleneck_on_the_map_and_in_the_profile_and_names_the_values() {
    let mut document = asking("[[0,1,2,8,3,4,5,6,7,0]]", |_| {});
    let image = Image::of(Picture::figure(), &document);
    let red: Vec<_> = image.rows_with(RED).collect();
    let bands = red.chunk_by(|above, below| above + 1 == *below).count();
    assert_eq!(bands, 4, "the color bar, the map, the key and the profile: {red:?}");
    document.quantity.unit = "m".into();
    assert!(Image::of(Picture::figure(), &document) != image);
}

#[test]
fn a_figure_is_drawn_of_one_cell_of_extreme_values_and_with_no_route() {
    for (grid, has_route) in
        [("[[5]]", true), ("-1e308,inf,1e308,-0.95e308", true), ("[[1,null,2]]", false)]
    {
        let image = Image::of(Picture::figure(), &asking(grid, |_| {}));
        assert_eq!(image.rows_with(RED).next().is_some(), has_route, "{grid}");
    }
}

#[test]
fn a_figure_shows_an_island_among_many_walls_as_it_would_with_few() {
    // Both have the island at the same place on the map.
    let with_sea = |top: usize, left: usize, bottom: usize, right: usize| {
        let (rows, cols) = (top + 8 + bottom, left + 12 + right);
        let corner = format!("xllcorner {}\nyllcorner {}", 500 - left, 500 - bottom);
        let header = format!("ncols {cols}\nnrows {rows}\n{corner}\ncellsize 1\nnodata_value -1");
        let cell = |row: usize, col: usize| match (row.wrapping_sub(top), col.wrapping_sub(left)) {
            (row @ ..8, col @ ..12) => format!("{} ", (row + col) % 5),
            _ => "-1 ".into(),
        };
        let line = |row| (0..cols).map(|col| cell(row, col)).collect::<String>() + "\n";
        let text = format!("{header}\n{}", (0..rows).map(line).collect::<String>());
        let document = asking(&text, |question| {
            question.starts = vec!["xy:500.5,500.5".parse().unwrap()];
            question.goals = vec!["xy:510.5,506.5".parse().unwrap()];
        });
        let image = Image::of(Picture::figure(), &document);
        // The words above the map name the bottleneck's row and column.
        image.pixels[140 * image.width..].to_vec()
    };
    assert!(with_sea(20, 50, 45, 10) == with_sea(2, 2, 2, 2));
}

#[test]
fn minima_are_marked_with_their_passes_and_a_figure_draws_their_tree() {
    let document = gridtime::parse_text("1,5,2,9,0").unwrap().document;
    let mut minima = document.minima(&[], unwatched).unwrap();
    minima.truncate(2);
    let [plain, figure] = [Picture::plain(), Picture::figure()].map(|picture| {
        Image::saved_by(|path| picture.save_minima(&document, &minima, path).unwrap())
    });
    let marks = [0.5, 1.5, 2.5, 3.5, 4.5]
        .map(|col| Some(plain.at(0.5, col)).filter(|it| [WHITE, RED].contains(it)));
    assert_eq!(marks, [Some(WHITE), None, None, Some(RED), Some(WHITE)]);

    // Right of the map, the second branch ends in a pass, from which a line runs to the first.
    let rows = figure.pixels.chunks(figure.width).map(|row| &row[1800..]);
    let inked = rows
        .filter(|row| row.contains(&RED))
        .map(|row| row.iter().filter(|&&it| it == [0; 3]).count());
    assert!(inked.max().is_some_and(|pixels| (400..500).contains(&pixels)));
}

#[test]
fn sealed_pockets_do_not_crowd_the_passes_out_of_the_tree() {
    let document = gridtime::parse_text(&format!("{}1,5,2", "0,NA,".repeat(40))).unwrap().document;
    let minima = document.minima(&[], unwatched).unwrap();
    let figure =
        Image::saved_by(|path| Picture::figure().save_minima(&document, &minima, path).unwrap());
    assert!(figure.pixels.chunks(figure.width).any(|row| row[1700..].contains(&RED)));
}
