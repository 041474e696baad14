//! The heat map, as textures that are made when they come into sight and kept until they change.
//!
//! A tile never has more texels than the pixels that it covers: from afar, it samples every second,
//! fourth or eighth cell. So a frame's cost follows the window and not the grid.

use std::collections::HashMap;

use egui::{Color32, ColorImage, Painter, Pos2, Rect, TextureHandle, TextureOptions, pos2};
use gridtime::drawing::{Relief, Sampling, opaque};
use gridtime::gridtime_nostd::{Pos, Size};
use gridtime::{HeatScale, Value};

use super::camera::Camera;
use super::coloring::FittedColors;
use super::shading::{Shading, ShadingKey};
use crate::model::editing::{Area, Damage};
use crate::views::palette::Look;

const TILE_TEXELS: usize = 128;
/// Tiles out of sight are dropped beyond this many: 25 MB of textures.
const MOST_TILES: usize = 400;
/// How much of the ground's relief shows through water.
const RELIEF_UNDER_WATER: f32 = 0.4;

/// All but the cells that a tile's colors depend on.
type Style = (ShadingKey, HeatScale, Option<Relief>);

struct Tile {
    texture: TextureHandle,
    area: Area,
    /// `None` once its cells have changed.
    style: Option<Style>,
}

#[derive(Default)]
pub(super) struct Tiles {
    /// By their top left cell, and the rows and columns from one texel to the next.
    tiles: HashMap<(Pos, Size), Tile>,
}

impl Tiles {
    pub(super) fn invalidate(&mut self, damage: Damage, grid: Size) {
        match damage {
            Damage::Nothing => {}
            Damage::Cells(area) => {
                for ((_, stride), tile) in &mut self.tiles {
                    // A texel's shade depends on those beside it.
                    let read = tile.area.grown(*stride, grid);
                    tile.style.take_if(|_| read.intersection(area).is_some());
                }
            }
            Damage::Everything => self.tiles.clear(),
        }
    }

    pub(super) fn paint(
        &mut self,
        painter: &Painter,
        camera: &Camera,
        fit: &FittedColors,
        shading: &Shading,
    ) {
        let (cell, visible) = (camera.cell_size(), camera.visible());
        let stride_for = |points: f32| (points.recip().ceil() as usize).next_power_of_two();
        let stride = Size::new(stride_for(cell.y), stride_for(cell.x));
        let span = Size::new(stride.rows * TILE_TEXELS, stride.cols * TILE_TEXELS);
        if self.tiles.len() > MOST_TILES {
            let is_in_sight = |tile: &Tile| tile.area.intersection(visible).is_some();
            self.tiles.retain(|&(_, own), tile| own == stride && is_in_sight(tile));
        }
        let relief = fit.relief(shading.heights, stride);
        let style = Some((shading.key, fit.palette.scale, relief));

        let grid = Area::whole(shading.raster.size());
        let tile_of = |pos: Pos| Pos::new(pos.row / span.rows, pos.col / span.cols);
        for index in Area::between(tile_of(visible.min), tile_of(visible.max)).positions() {
            let corner = Pos::new(index.row * span.rows, index.col * span.cols);
            let Some(area) = Area::at(corner, span).intersection(grid) else { continue };
            let image = || image(area, stride, shading, relief);
            let tile = self.tiles.entry((corner, stride)).or_insert_with(|| {
                let texture = painter.ctx().load_texture("tile", image(), TextureOptions::NEAREST);
                Tile { texture, area, style }
            });
            if std::mem::replace(&mut tile.style, style) != style {
                tile.texture.set(image(), TextureOptions::NEAREST);
            }
            // The last texel of a row or a column may reach past the grid.
            let [width, height] = tile.texture.resolution();
            let used = pos2(
                area.size().cols as f32 / (width * stride.cols) as f32,
                area.size().rows as f32 / (height * stride.rows) as f32,
            );
            let used = Rect::from_min_max(Pos2::ZERO, used);
            painter.image(tile.texture.id(), camera.screen_from_area(area), used, Color32::WHITE);
        }
    }
}

fn image(area: Area, stride: Size, shading: &Shading, relief: Option<Relief>) -> ColorImage {
    let size = area.size();
    let [width, height] = [size.cols.div_ceil(stride.cols), size.rows.div_ceil(stride.rows)];
    // Each cell is read once, with a rim of one texel for the slopes at the tile's edge.
    let rimmed = Size::new(height + 2, width + 2);
    let cell_of = |texel: Pos| {
        let row = (area.min.row + texel.row * stride.rows).wrapping_sub(stride.rows);
        Pos::new(row, (area.min.col + texel.col * stride.cols).wrapping_sub(stride.cols))
    };
    let sample = |raster| {
        let sampling = Sampling::new(raster, stride);
        rimmed.positions().map(move |at| sampling.get(cell_of(at)))
    };
    let times: Vec<_> = sample(shading.raster).collect();
    let height_of = |time: Option<Value>| time.map_or(f64::NAN, Value::to_f64);
    let heights: Vec<_> = match std::ptr::eq(shading.heights, shading.raster) {
        true => times.iter().copied().map(height_of).collect(),
        false => sample(shading.heights).map(height_of).collect(),
    };

    let color = |texel: Pos| {
        let at = texel.row * rimmed.cols + texel.col;
        let Some(time) = times[at] else { return shading.palette.wall };
        let (look, color) = shading.of_cell(cell_of(texel), time, stride);
        let Some(relief) = relief else { return color };
        let around = [at - rimmed.cols, at + rimmed.cols, at - 1, at + 1].map(|at| heights[at]);
        let strength = if look == Look::Locked { 1.0 } else { RELIEF_UNDER_WATER };
        let rgb = [color.r(), color.g(), color.b()];
        opaque(Relief::shade(rgb, strength * relief.light(heights[at], around)))
    };
    let mut pixels = Vec::with_capacity(width * height);
    for row in 1..=height {
        pixels.extend((1..=width).map(|col| color(Pos::new(row, col))));
    }
    ColorImage::new([width, height], pixels)
}
