//! Fills the hollows of a terrain, from a file if one is given, and measures the lakes.

use gridtime::GridKind;
use gridtime_nostd::{Origin, Query, Size};

fn main() -> Result<(), gridtime::Error> {
    let ground = match std::env::args_os().nth(1) {
        Some(path) => gridtime::open(path)?.document.raster,
        None => gridtime::generate(GridKind::Terrain, Size::new(200, 300), 1)?,
    };
    let surface = gridtime::arrival_map(&ground, &Query::new(), Origin::Edge)?;
    let depths: Vec<f64> = std::iter::zip(surface.values(), ground.values())
        .filter_map(|(surface, ground)| Some(surface?.to_f64() - ground?.to_f64()))
        .filter(|&depth| depth > 0.0)
        .collect();
    let deepest = depths.iter().copied().fold(0.0, f64::max);
    println!("Lakes cover {} cells, and the deepest is {deepest} deep.", depths.len());
    Ok(())
}
