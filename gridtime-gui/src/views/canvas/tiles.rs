//! The heat map, as textures that are made when they come into sight and kept until they change.
//!
//! A tile never has more texels than the pixels that it covers: from afar, it samples every second,
//! fourth or eighth cell. So a frame's cost follows the window and not the grid.

use std::collections::HashMap;

use egui::{Color32, ColorImage, Painter, Rect, TextureHandle, TextureOptions, pos2};
use gridtime::gridtime_nostd::{Pos, Size};

use super::camera::Camera;
use super::shading::{Shading, ShadingKey};
use crate::model::editing::{Area, Damage};

const TILE_TEXELS: usize = 128;
/// Tiles out of sight are dropped beyond this many: 25 MB of textures.
const MOST_TILES: usize = 400;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Place {
    corner: Pos,
    stride: Size,
}

struct Tile {
    texture: TextureHandle,
    area: Area,
    is_stale: bool,
}

#[derive(Default)]
pub(super) struct Tiles {
    tiles: HashMap<Place, Tile>,
    shading: ShadingKey,
}

impl Tiles {
    pub(super) fn invalidate(&mut self, damage: Damage) {
        match damage {
            Damage::Nothing => {}
            Damage::Cells(area) => self
                .tiles
                .values_mut()
                .for_each(|tile| tile.is_stale |= tile.area.intersection(area).is_some()),
            Damage::Everything => self.tiles.clear(),
        }
    }

    pub(super) fn paint(
        &mut self,
        painter: &Painter,
        camera: &Camera,
        grid: Size,
        shading: &Shading,
    ) {
        if std::mem::replace(&mut self.shading, shading.key) != shading.key {
            self.invalidate(Damage::Cells(Area::whole(grid)));
        }
        let (cell, visible) = (camera.cell_size(), camera.visible());
        let stride_for = |points: f32| (points.recip().ceil() as usize).next_power_of_two();
        let stride = Size::new(stride_for(cell.y), stride_for(cell.x));
        let span = Size::new(stride.rows * TILE_TEXELS, stride.cols * TILE_TEXELS);
        if self.tiles.len() > MOST_TILES {
            self.tiles.retain(|place, tile| {
                place.stride == stride && tile.area.intersection(visible).is_some()
            });
        }
        let tile_of = |pos: Pos| Pos::new(pos.row / span.rows, pos.col / span.cols);
        for index in Area::between(tile_of(visible.min), tile_of(visible.max)).positions() {
            let corner = Pos::new(index.row * span.rows, index.col * span.cols);
            let Some(area) = Area::at(corner, span).intersection(Area::whole(grid)) else {
                continue;
            };
            let tile = self.tiles.entry(Place { corner, stride }).or_insert_with(|| {
                let texture = painter.ctx().load_texture(
                    "tile",
                    image(area, stride, shading),
                    TextureOptions::NEAREST,
                );
                Tile { texture, area, is_stale: false }
            });
            if std::mem::take(&mut tile.is_stale) {
                tile.texture.set(image(area, stride, shading), TextureOptions::NEAREST);
            }
            // The last texel of a row or a column may reach past the grid.
            let [width, height] = tile.texture.resolution();
            let used = pos2(
                area.size().cols as f32 / (width * stride.cols) as f32,
                area.size().rows as f32 / (height * stride.rows) as f32,
            );
            painter.image(
                tile.texture.id(),
                camera.screen_from_area(area),
                Rect::from_min_max(pos2(0.0, 0.0), used),
                Color32::WHITE,
            );
        }
    }
}

fn image(area: Area, stride: Size, shading: &Shading) -> ColorImage {
    let rows = (area.min.row..area.max.row + 1).step_by(stride.rows);
    let cols = (area.min.col..area.max.col + 1).step_by(stride.cols);
    let size = [cols.len(), rows.len()];
    let mut pixels = Vec::with_capacity(size[0] * size[1]);
    for row in rows {
        pixels.extend(cols.clone().map(|col| shading.color(Pos::new(row, col), stride)));
    }
    ColorImage::new(size, pixels)
}
