//! Points on a lattice, and lists of cells.

use gridtime::gridtime_nostd::{Pos, Wrap};
use gridtime::{Choice, Format, Layout, MapPoint, ReadOptions};
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{
    assert_notes, assert_reads, assert_refused, choices, for_all, read, read_with, shown,
    unwatched, written,
};

const POINTS: &str = "10 0.5 1\n20 0.5 2\n30 0.5 3\n10 1.5 4\n20 1.5 5\n30 1.5 6\n";
const GRID: &str = "4 5 6 / 1 2 3";
pub(crate) const PLUMED: &str = "#! FIELDS a b file.free der_a der_b
#! SET min_a -pi\n#! SET nbins_a 3\n#! SET periodic_a true
#! SET min_b 0\n#! SET nbins_b 2\n#! SET periodic_b false
-3.14 0 1 9 9\n-1.05 0 2 9 9\n1.05 0 inf 9 9\n\n-3.14 1 4 9 9\n-1.05 1 5 9 9\n1.05 1 6 9 9\n";
pub(crate) const COLVARS: &str = "# 2\n# -1 2 2 0\n# -1 2 2 1\n\n0 0 1\n0 2 2\n\n2 0 3\n2 2 4\n";

#[test]
fn points_are_cell_centers_with_the_greatest_y_on_top() {
    let swapped = POINTS.lines().map(|line| {
        let fields: Vec<_> = line.split(' ').collect();
        format!("7,{},{},{}\n", fields[1], fields[0], fields[2])
    });
    let labelled = POINTS.lines().map(|line| {
        let (place, value) = line.rsplit_once(' ').unwrap();
        format!("{place} 1 0 {value}\n")
    });
    for text in [
        POINTS.into(),
        format!("x y band spatial_ref height\n{}", labelled.collect::<String>()),
        format!("PC 1,PC 2,G (kJ/mol)\n{}", POINTS.replace(' ', ",")),
        format!("X;Y;Z\r\n{}", POINTS.replace(' ', ";").replace('.', ",")),
        format!("@ title \"G\"\n# x y z\n{POINTS}"),
        format!(",lat,lon,z\n{}", swapped.collect::<String>()),
    ] {
        let opened = assert_reads(&text, GRID);
        let center = opened.document.georeference.unwrap().center(Pos::new(0, 2));
        assert_eq!((opened.format, center), (Format::Lattice, MapPoint { x: 30.0, y: 1.5 }));
    }
    assert_reads(
        POINTS.replace("20 1.5 5\n", "").replace("10 0.5", "x y z\n10 0.5"),
        "4 # 6 / 1 2 3",
    );
    assert_reads("z,y,x\n1,0,0\n2,0,1\n3,1,0\n4,1,1\n", "3 4 / 1 2");
    assert_reads("x y z\n0 0 NA\n1 0 2\n0 1 3\n1 1 4\n", "3 4 / # 2");
    assert_reads(POINTS.replace("20 1.5", "20.0000001 1.5"), GRID);
}

#[test]
fn a_periodic_axis_wraps() {
    let wrap = |text: &str, grid| assert_reads(text, grid).document.query.wrap;
    assert_eq!(wrap(PLUMED, "4 5 6 / 1 2 inf"), Wrap::Cols);
    assert_eq!(wrap(&PLUMED.replace("false", "True"), "4 5 6 / 1 2 inf"), Wrap::Both);
    assert_eq!(wrap(COLVARS, "2 4 / 1 3"), Wrap::Rows);
    assert_eq!(wrap(POINTS, GRID), Wrap::None);
}

#[test]
fn rounded_points_in_any_order_find_their_cells() {
    let order = (4..12_usize, 4..12_usize).prop_flat_map(|(rows, cols)| {
        (Just(cols), Just((0..rows * cols).collect::<Vec<_>>()).prop_shuffle())
    });
    for_all(
        200,
        (order, -1e4..1e4, 0.1..40.0, select(&[2, 5][..])),
        |((cols, order), origin, step, decimals): (_, f64, f64, usize)| {
            let point = |cell: &usize| {
                let (x, y) = (origin + step * (cell % cols) as f64, -step * (cell / cols) as f64);
                format!("{x:.decimals$} {y:.decimals$} {cell}\n")
            };
            let raster =
                read(order[1..].iter().map(point).collect::<String>()).unwrap().document.raster;
            let expected =
                (0..order.len()).map(|cell| (cell != order[0]).then_some((cell as u64).into()));
            assert!(
                raster.size().cols == cols && raster.values().eq(expected),
                "{}",
                shown(&raster)
            );
        },
    );
}

#[test]
fn the_layout_settles_what_could_be_points_or_three_columns() {
    let with =
        |text, layout| read_with(text, ReadOptions::default().with(Choice::Layout(layout))).0;
    let small = "0 0 1\n1 0 2\n0 1 3\n1 1 4\n";
    assert_eq!(choices(small), [Layout::Lattice, Layout::Table].map(Choice::Layout));
    assert_reads("0 0 1\n1 0 0\n0 1 0\n1 1 1\n", "0 0 1 / 1 0 0 / 0 1 0 / 1 1 1");
    assert_eq!(with(small, Layout::Lattice), "3 4 / 1 2");
    assert_eq!(with(small, Layout::Indexed), "1 3 / 2 4");
    assert_notes(POINTS, GRID, "Layout(Table)");
    assert!(with(POINTS, Layout::Table).starts_with("10 0.5 1 / 20"));
    assert_reads("x,y,z\n5,9,2\n4,8,6\n7,1,9\n", "5 9 2 / 4 8 6 / 7 1 9");
}

#[test]
fn a_grid_that_looks_like_points_reads_back_as_it_was_written() {
    let table = ReadOptions::default().with(Choice::Layout(Layout::Table));
    let document = table.read(POINTS.as_bytes(), unwatched).unwrap().document;
    assert_reads(written(&document, Format::Csv).unwrap(), &shown(&document.raster));
}

#[test]
fn a_list_of_rows_columns_and_values_is_a_grid() {
    assert_reads("row,col,value\n0,0,1\n0,2,2\n1,1,3\n", "1 # 2 / # 3 #");
    assert_reads("col row value\n1 1 1\n2 1 2\n", "1 2");
    assert_refused("row,col,value\n0,0,1\n0,2.5,2\n", "whole number");
}

#[test]
fn points_that_make_no_grid_are_refused_by_name() {
    let ambiguous = |text: String, says| {
        assert_refused(&text, says);
        assert!(!read(&text).unwrap_err().choices().is_empty(), "{text}");
    };
    ambiguous(POINTS.replace("30", "34"), "no lattice: x is not evenly spaced");
    ambiguous(
        format!("{POINTS}20 1.5 7\n"),
        "line 7: this point of the lattice repeats that on line 5",
    );
    let scattered = (0..20).map(|point: i32| format!("{} {} 1\n", point.pow(3), point * 7 % 20));
    ambiguous(format!("x y z\n{}", scattered.collect::<String>()), "no lattice");
    ambiguous(COLVARS.replace("# 2\n", "# 3\n# 0 1 1 0\n"), "declares 3");
    ambiguous(PLUMED.replace("nbins_b 2", "nbins_b 5"), "declares a lattice with 5 values of y");
    assert_refused("x y z\n0 0 1\n1 0 1\n0 1 1\n60000 60000 1\n", "limit");
    assert_refused("x y z\n0 0 1\n1 0 1\n0 1 1\n1e300 1 1\n", "limit");
    let more = format!("{POINTS}10 2.5 7\n20 2.5 8\n30 2.5 9\n");
    assert_refused(more.replacen("10", "1O", 1), "line 1: expected a number");
    assert_refused(more.replacen("10", "NA", 1), "line 1: expected a coordinate");
    assert_refused(more.replace("10 2.5", "\"10 2.5"), "line 7: expected a closing quote");
    assert_refused(format!("{POINTS}10 2.5"), "line 7: expected 3 fields");
    assert_refused(format!("{POINTS}10 2.5 x"), "line 7: expected a number");
}

#[test]
fn a_lattice_may_have_more_points_than_a_table_has_rows() {
    let points = (0..300 * 300).map(|cell| format!("{} {} 7\n", cell % 300, cell / 300));
    assert_eq!(read(points.collect::<String>()).unwrap().document.raster.size().rows, 300);
}

#[test]
fn a_lattice_may_begin_with_any_number_of_missing_values() {
    let point =
        |at: usize| format!("{},{},{}\n", at % 40, 99 - at / 40, if at < 1500 { "" } else { "7" });
    let text = "x,y,z\n".to_owned() + &(0..1600).map(point).collect::<String>();
    let raster = read(text).unwrap().document.raster;
    assert_eq!((raster.size().rows, raster.wall_count()), (40, 1500));
}

#[test]
fn many_bare_points_that_are_no_lattice_are_asked_about() {
    let twice: String = (0..60).map(|at| format!("{} {} 7\n", at % 5, at / 5 % 6)).collect();
    assert_eq!(choices(twice), [Layout::Lattice, Layout::Table].map(Choice::Layout));
    let narrow = (0..60).map(|at| format!("{} {} {}\n", at * 7 % 61, at * 11 % 61, at * 17 % 61));
    assert_eq!(read(narrow.collect::<String>()).unwrap().format, Format::Csv);
}

#[test]
fn a_table_is_not_taken_for_points_by_the_names_of_its_columns() {
    for header in ["north,east,south,west", "a,b,c,d,e,f,g,h,i,j", "t,u,v,w,x,y,z"] {
        let cell = |row: usize, col: usize| {
            ((row * row * 7 + col * col * 3 + row * col) % 23_usize).to_string()
        };
        let line = |row| Vec::from_iter((0..header.split(',').count()).map(|col| cell(row, col)));
        let rows = Vec::from_iter((0..12).map(|row| line(row).join(",")));
        assert_reads(format!("{header}\n{}", rows.join("\n")), &rows.join(" / ").replace(',', " "));
    }
    assert_reads(",x,y\n0,1,1\n1,1,2\n2,2,1\n3,2,2\n", "1 1 / 1 2 / 2 1 / 2 2");
}

/// The six points under a header, each with the fields that `line` makes of x, y, z and its number.
fn points(header: &str, line: impl Fn(f64, f64, usize, usize) -> String) -> String {
    let point =
        |at: usize| line(10.0 + (at % 3) as f64, 0.5 + (at / 3) as f64, [7, 2, 9, 4, 8, 6][at], at);
    format!("{header}\n{}\n", Vec::from_iter((0..6).map(point)).join("\n"))
}

#[test]
fn the_value_is_named_like_a_height_or_is_the_only_column_that_varies_freely() {
    for text in [
        points("x,y,id,z", |x, y, z, at| format!("{x},{y},{at},{z}")),
        points("lat,lon,time,elev", |x, y, z, _| format!("{y},{x},2020,{z}")),
        points("decimalLatitude,decimalLongitude,v", |x, y, z, _| format!("{y},{x},{z}")),
        points("nav_lat,nav_lon,v", |x, y, z, _| format!("{y},{x},{z}")),
        points("x,z,y", |x, y, z, _| format!("{x},{z},{y}")),
        points("z,n,y,x", |x, y, z, at| format!("{z},{},{y},{x}", at * 5 % 6)),
        points("site,kind,POINT_X,POINT_Y,z_error,Z", |x, y, z, at| {
            format!("a{at},b,{x},{y},{},{z}", z % 3)
        }),
        points("x,y,elev_sd,Elevation (m)", |x, y, z, _| format!("{x},{y},{},{z}", z % 3)),
        points("x,y,year,n,rain,checked", |x, y, z, at| format!("{x},{y},2020,{at},{z},yes")),
        points("OBJECTID,x,y,cell_id,rain", |x, y, z, at| format!("{at},{x},{y},{},{z}", at * 7)),
        points("row,col,x,y,rain", |x, y, z, at| format!("{},{},{x},{y},{z}", at / 3, at % 3)),
        points("x,y,z,energy", |x, y, z, _| format!("{x},{y},0,{z}")),
        points(
            "Survey\nlatitude,longitude,altitude\ndegrees_north,degrees_east,m",
            |x, y, z, _| format!("{y},{x},{z}"),
        ),
        points("time,y,x,h\nUTC,m,m,m", |x, y, z, _| format!("2020-01-01,{y},{x},{z}")),
        points("x,y,F_kJmol,energy_error", |x, y, z, _| format!("{x},{y},{z},{}", z % 3)),
        points("x,y,Band1,elev_sd", |x, y, z, _| format!("{x},{y},{z},{}", z % 3)),
        points("T,cv1,cv2,energy", |x, y, z, _| format!("300,{x},{y},{z}")),
        points("structure,r1,r2,energy", |x, y, z, at| format!("s{at},{x},{y},{z}")),
        points("energy,cv1,cv2", |x, y, z, _| format!("{z},{x},{y}")),
        points("# x y count F", |x, y, z, _| format!("{x} {y} {} {z}", z % 3)),
        points("#! FIELDS a b bias energy", |x, y, z, _| format!("{x} {y} {z} {}", z % 3)),
    ] {
        assert_reads(text, "4 8 6 / 7 2 9");
    }
}

#[test]
fn several_columns_that_could_be_the_value_are_settled_by_name_or_number() {
    let column = |name: &str| Choice::Column(name.into());
    let with = |text: &str, name| read_with(text, ReadOptions::default().with(column(name))).0;
    let text = points("x,y,rain,wind speed", |x, y, z, _| format!("{x},{y},{z},{}", z % 3));
    assert_eq!(choices(&text), ["rain", "4"].map(column));
    for (name, grid) in
        [("RAIN", "4 8 6 / 7 2 9"), ("4", "1 2 0 / 1 2 0"), ("wind speed", "1 2 0 / 1 2 0")]
    {
        assert_eq!(with(&text, name), grid);
    }
    assert_eq!(choices(text.replace("rain,wind speed", "2019,2020")), ["2019", "2020"].map(column));
    assert_eq!(
        choices(text.replace("rain,wind speed", "height,depth")),
        ["height", "depth"].map(column)
    );
    assert_eq!(with(&points("", |x, y, z, _| format!("{z} {x} {y}")), "1"), "4 8 6 / 7 2 9");
    assert_eq!(choices(points("x,y,id", |x, y, z, _| format!("{x},{y},{z}"))), [column("id")]);
    let surface = points("x,y,altitude,sst", |x, y, z, _| format!("{x},{y},0,{z}"));
    assert_eq!(choices(surface), ["altitude", "sst"].map(column));
    assert_eq!(with(PLUMED, "der_b"), "9 9 9 / 9 9 9");
    let missing = ReadOptions::default().with(column("snow")).read(text.as_bytes(), unwatched);
    assert!(
        missing.unwrap_err().to_string().contains("no column \"snow\" among the 4 columns, \"x\"")
    );
}

#[test]
fn the_values_unit_comes_from_its_name_or_a_row_of_units() {
    for (header, unit) in [
        ("x,y,z (ft)", "ft"),
        ("x,y,z\nm,m,[ft]", "ft"),
        ("x,y,elev_ft", "ft"),
        ("x_m,y_m,Z_FEET", "ft"),
        ("x,y,elev_ft_navd88", "ft"),
        ("x,y,z (FT)", "ft"),
        ("x,y,z (ft MSL)", "ft"),
        ("x,y,z (NAVD88) (ft)", "ft"),
        ("x,y,G (kJ/mol)", "kJ/mol"),
        ("x,y,depth_in_well", ""),
        ("x,y,z", ""),
    ] {
        let opened = read(points(header, |x, y, z, _| format!("{x},{y},{z}"))).unwrap();
        assert_eq!(opened.document.quantity.unit, unit);
    }
}

#[test]
fn the_unit_of_the_axes_goes_into_areas_and_volumes() {
    for header in ["easting (km),northing (km),elev (m)", "x_km,y_km,z_m", "x,y,z\nkm,km,m"] {
        let text = points(header, |x, y, z, _| format!("{x},{y},{z}"));
        let ground = read(text).unwrap().document.ground();
        assert_eq!((&*ground.volume_unit, ground.volume_factor), ("km³", 0.001), "{header}");
    }
}

#[test]
fn degrees_are_known_however_the_header_spells_them() {
    for header in [
        "latitude longitude sst\ndegrees_north degrees_east degree_C",
        "y x z\ndegrees_north degrees_east m",
        "lat (deg) lon (deg) height (m)",
        "# lat [deg N]  lon [deg E]  height [m]",
        "# columns: lat lon height",
        "Lat_N Lon_E elev",
        "grid_lat grid_lon v",
        "lats lons v",
    ] {
        let text = points(header, |x, y, z, _| format!("{y} {x} {z}"));
        let system = assert_reads(text, "4 8 6 / 7 2 9").document.coordinate_system;
        assert!(system.is_some_and(|system| system.is_geographic()), "{header}");
    }
    assert_reads("lon,lat,z\n179,0,1\n180,0,2\n-180,0,2\n-179,0,3\n", "1 2 3");
}

#[test]
fn points_in_degrees_join_across_the_date_line_and_the_prime_meridian() {
    for (longitudes, west) in [
        ([179.0, 180.0, -179.0], 179.0),
        ([179.5, -179.5, -178.5], 179.5),
        ([359.0, 0.0, 1.0], -1.0),
        ([-120.0, 0.0, 120.0], -120.0),
        ([-180.0, 0.0, 180.0], -180.0),
    ] {
        let text = points("lon,lat,z", |_, y, z, at| format!("{},{y},{z}", longitudes[at % 3]));
        let document = assert_reads(text, "4 8 6 / 7 2 9").document;
        assert_eq!(document.georeference.unwrap().center(Pos::new(0, 0)).x, west);
        assert!(document.coordinate_system.is_some());
    }
    let misnamed = points("lon,lat,z", |x, y, z, _| format!("{},{y},{z}", x * 1e4));
    assert!(read(misnamed).unwrap().document.coordinate_system.is_none());
}

#[test]
fn one_axis_is_a_row_and_three_are_refused() {
    let line = "-135 5\n-45 9\n45 3\n135 7\n";
    for (header, wrap) in [
        ("# 1\n# -180 90 4 1\n\n", Wrap::Cols),
        ("#! FIELDS a file.free\n", Wrap::None),
        ("phi energy\n", Wrap::None),
        ("angle E\n", Wrap::None),
        ("@ title \"PMF\"\n@TYPE xy\n", Wrap::None),
        ("distance free_energy\n", Wrap::None),
    ] {
        assert_eq!(assert_reads(format!("{header}{line}"), "5 9 3 7").document.query.wrap, wrap);
    }
    assert_reads(format!("#! FIELDS a file.free der_a\n{}", line.replace('\n', " 0\n")), "5 9 3 7");
    assert_reads("E,angle\n5,0\n9,90\n3,180\n", "5 9 3");
    assert_refused(line, "axis");
    assert_reads("lon,lat,elev\n175,0,1\n180,0,50\n-175,0,2\n", "1 50 2");
    assert_reads("x,y,z\n0,7,5\n1,7,9\n2,7,3\n3,7,4\n", "5 9 3 4");
    assert_refused("x,y,z\n0,5,1.5\n12,7,7.5\n21,35,2.5\n30,15,3\n33,1,2\n", "no lattice");
    for side in [2, 3, 41] {
        let point = |at: usize| {
            format!("{} {} {} {}\n", at % side, at / side % side, at / side / side, at % 7)
        };
        let cube: String = (0..side * side * side).map(point).collect();
        assert_refused(&cube, "two axes");
        assert_refused(format!("lon lat time height\n{cube}"), "two axes");
    }
    let named_last =
        (0..12).map(|at| format!("{},{},{},{}\n", at * 5 % 7, at % 2, at / 2 % 3, at / 6));
    assert_refused(
        format!("v,x,y,t\n{}", named_last.collect::<String>()).replace("v,", "height,"),
        "two axes",
    );
}

#[test]
fn a_list_of_cells_with_no_value_is_refused() {
    let cells = "4,4\n3,4\n0,4\n";
    for layout in [Layout::Indexed, Layout::Lattice] {
        let asked = ReadOptions::default().with(Choice::Layout(layout));
        for text in [cells, "4\n3\n"] {
            let error = asked.read(text.as_bytes(), unwatched).unwrap_err();
            assert!(error.to_string().contains("one for the value"), "{error}");
        }
    }
    for header in ["row,col", "lon,lat"] {
        assert_refused(format!("{header}\n{cells}"), "one for the value");
    }
}
