//! `hashlife render` and `hashlife view` as a shell runs them.

#![cfg(feature = "cli")]

use std::fs;
use std::path::Path;
use std::process::{Command, Output};
use std::time::Duration;

use hashlife::{Animation, Pattern, Picture, Rect, Zoom};

const ACORN: &str = "bo$3bo$2o2b3o!";

fn run(folder: &Path, command: &str, options: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_hashlife"))
        .current_dir(folder)
        .args([command, ACORN])
        .args(options.split_whitespace())
        .output()
        .unwrap()
}

#[test]
fn options_reach_the_picture() {
    let folder = tempfile::tempdir().unwrap();
    let render = |options: &str, name: &str| {
        let output = run(
            folder.path(),
            "render",
            &format!("-n 200 {options} -o {name}"),
        );
        assert!(output.status.success(), "{output:?}");
        fs::read(folder.path().join(name)).unwrap()
    };
    let later = ACORN.parse::<Pattern>().unwrap().advance(200).unwrap();
    let (new, region) = (Picture::new, Rect::new(-100, -8, 200, 30));
    for (options, picture) in [
        ("", new()),
        ("--size 90x40", new().size(90, 40)),
        ("--max-size 50", new().max_size(50, 50)),
        ("--zoom 1/2^2", new().zoom(Zoom::Out(2))),
        ("--region -1e2,-2^3,200,30", new().region(region)),
        (
            "-z 6 --no-grid-lines",
            new().zoom(Zoom::In(6)).grid_lines(false),
        ),
        (
            "--colours #010203,FFfe00",
            new().colours([1, 2, 3], [255, 254, 0]),
        ),
    ] {
        let png = picture.draw(&later).unwrap().to_png().unwrap();
        assert!(render(options, "out.png") == png, "{options}");
    }
    let earlier = ACORN.parse::<Pattern>().unwrap().advance(150).unwrap();
    let file = folder.path().join("150.rle");
    earlier.save(&file).unwrap();
    let mut to = Command::new(env!("CARGO_BIN_EXE_hashlife"));
    to.current_dir(&folder)
        .args("render 150.rle --to 200 -o to.png".split(' '));
    assert!(to.status().unwrap().success());
    assert!(fs::read(folder.path().join("to.png")).unwrap() == render("", "out.png"));
    let film = Animation::new(new(), 3).step(7).follow(true);
    let gif = film.delay(Duration::from_secs(2)).to_gif(&later).unwrap();
    assert!(render("--frames 3 --step 7 --delay 2s --follow", "out.GIF") == gif);
}

#[test]
fn a_refusal_is_one_line_and_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for (command, options, status, cause) in [
        ("render", "-o a.jpg", 2, ".png or .gif"),
        ("render", "-o a.png --follow", 2, "ends in .gif"),
        ("render", "-o a.png --zoom 1/3", 2, "power of two"),
        ("render", "-o a.png --region 1,2", 2, "width and height"),
        ("render", "-o a.png --colours red", 2, "hexadecimal"),
        ("render", "-o a.png --size 1e5", 2, "65535 pixels"),
        ("render", "-o a.gif --frames 0", 2, "one frame"),
        // Refused before a step that would fail for another reason.
        (
            "render",
            "-o a.gif --delay 1ms -r B2/S -n 1e9 --memory 1M",
            2,
            "20 ms",
        ),
        (
            "render",
            "-o a.png --size 4000 --zoom 1 --memory 16M",
            1,
            "memory",
        ),
        ("render", "-o a.png -n 1 --to 1", 2, "cannot be used with"),
        ("render", "-o missing/a.png", 1, "cannot write"),
        ("view", "", 1, "needs a terminal"),
    ] {
        let output = run(folder.path(), command, options);
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(status), "{message}");
        assert!(
            message.contains(cause) && message.lines().count() == 1,
            "{message}"
        );
        assert!(output.stdout.is_empty());
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}
