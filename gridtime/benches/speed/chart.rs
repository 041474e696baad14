//! The speed-ups as an SVG bar chart on a logarithmic axis.

use crate::Row;

const SERIES: [(&str, &str); 3] =
    [("least_time", "#3b528b"), ("Contour and route", "#21918c"), ("Auto and route", "#9bc53d")];
/// Where 1x is, and the width of a factor of ten.
const AXIS: f64 = 290.0;
const DECADE: f64 = 115.0;
const TOP: usize = 44;
const ROW_HEIGHT: usize = 40;

pub(crate) fn svg(rows: &[Row]) -> String {
    let bottom = TOP + ROW_HEIGHT * rows.len();
    let mut shapes = vec![r#"<rect width="100%" height="100%" fill="white"/>"#.to_owned()];
    let text = |x: f64, y: usize, anchor: &str, text: &str| {
        format!(r#"<text x="{x:.0}" y="{y}" text-anchor="{anchor}">{text}</text>"#)
    };
    let bar = |x: f64, y: usize, width: f64, color: &str| {
        format!(r#"<rect x="{x:.0}" y="{y}" width="{width:.0}" height="10" fill="{color}"/>"#)
    };
    for (index, (name, color)) in SERIES.into_iter().enumerate() {
        let x = AXIS + 160.0 * index as f64;
        shapes.extend([bar(x, 14, 10.0, color), text(x + 15.0, 23, "start", name)]);
    }
    for power in 0..5 {
        let x = AXIS + DECADE * f64::from(power);
        shapes.push(format!(r#"<path d="M{x} {}V{bottom}" stroke="lightgray"/>"#, TOP - 6));
        shapes.push(text(x, bottom + 14, "middle", &format!("{}x", 10_u32.pow(power))));
    }
    for (index, row) in rows.iter().enumerate() {
        let top = TOP + ROW_HEIGHT * index;
        shapes.push(text(AXIS - 30.0, top + 20, "end", &row.name));
        for (place, (speed_up, (_, color))) in row.speed_ups.into_iter().zip(SERIES).enumerate() {
            let (length, y) = (DECADE * speed_up.log10(), top + 11 * place);
            shapes.push(bar(AXIS + length.min(0.0), y, length.abs(), color));
            shapes.push(text(
                AXIS + length.max(0.0) + 4.0,
                y + 9,
                "start",
                &crate::times(speed_up),
            ));
        }
    }
    let open = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="860" height="{}" font-family="sans-serif" font-size="11">"#,
        bottom + 24
    );
    format!("{open}\n{}\n</svg>\n", shapes.join("\n"))
}
