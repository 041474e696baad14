//! `--picture` and its flags.

use crate::gridtime;

#[test]
fn each_picture_flag_changes_the_picture_and_needs_one() {
    let folder = tempfile::tempdir().unwrap();
    let mut pictures = Vec::new();
    for flags in [
        "--relief off",
        "--relief on",
        "--colors magma",
        "--color-range -5,5",
        "--figure",
        "--figure --name height --unit m",
    ] {
        let command = gridtime(&format!("solve - --picture out.png {flags}"), "0,9,1,2,5,3");
        command.current_dir(folder.path()).assert().success();
        let picture = std::fs::read(folder.path().join("out.png")).unwrap();
        assert!(!pictures.contains(&picture), "{flags}");
        pictures.push(picture);
    }
    gridtime("solve - --figure", "0,1").assert().code(2);
    gridtime("solve - --picture out.png --color-range 5,1", "0,1").assert().code(2);
}

#[test]
fn a_picture_shows_the_route_and_the_bottleneck() {
    let folder = tempfile::tempdir().unwrap();
    gridtime("solve - --picture out.png", "0,9,1\n2,5,3")
        .current_dir(folder.path())
        .assert()
        .success();
    let file = std::fs::read(folder.path().join("out.png")).unwrap();
    let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    let pixel = |row: u32, col: u32| &pixels[3 * (row * frame.width + col) as usize..][..3];
    let margin = (frame.width - 3 * 96) / 2;
    assert_eq!(pixel(margin + 144, margin + 144), [255, 64, 32]);
    assert_eq!(pixel(margin + 96, margin + 48), [255, 255, 255]);
}
