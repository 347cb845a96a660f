//! `hashlife render` and `hashlife view` as a shell runs them.

use std::time::Duration;

use hashlife::{Animation, Picture, Rect, Zoom};

use super::shell::Shell;
use crate::common::{ACORN, parse};

#[test]
fn options_reach_the_picture() {
    let shell = Shell::new();
    let render = |options: &str, name: &str| {
        shell
            .hashlife(&format!("render {ACORN} -n 200 {options} -o {name}"))
            .ok();
        shell.read(name)
    };
    let later = parse(ACORN).advance(200).unwrap();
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
    let earlier = parse(ACORN).advance(150).unwrap();
    earlier.save(shell.path("150.rle")).unwrap();
    shell.hashlife("render 150.rle --to 200 -o to.png").ok();
    assert!(shell.read("to.png") == render("", "out.png"));
    let film = Animation::new(new(), 3).step(7).follow(true);
    let gif = film.delay(Duration::from_secs(2)).to_gif(&later).unwrap();
    assert!(render("--frames 3 --step 7 --delay 2s --follow", "out.GIF") == gif);
    let (first, heat) = (new().draw(&later).unwrap(), later.heat(50).unwrap());
    assert!(render("", "out.svg") == first.to_svg().unwrap().as_bytes());
    let hot = new().draw_heat(&heat).unwrap().to_png().unwrap();
    assert!(render("--heat 50", "heat.png") == hot);
    shell
        .hashlife(&format!("render {ACORN} -n 200 --frames 1 -o f.png"))
        .ok();
    assert!(shell.read("f-0000.png") == first.to_png().unwrap());
}

#[test]
fn a_refusal_is_one_line_and_writes_nothing() {
    let shell = Shell::new();
    for (command, options, status, cause) in [
        ("render", "-o a.jpg", 2, ".png, .svg or .gif"),
        ("render", "-o a.gif --heat 5", 2, ".png or .svg"),
        ("render", "-o a.png --heat 0", 2, "at least 1"),
        (
            "render",
            "-o a.png --heat 5 --frames 2",
            2,
            "cannot be used with",
        ),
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
        shell
            .hashlife(&format!("{command} {ACORN} {options}"))
            .fails(status, cause);
    }
    assert_eq!(shell.files(), ["gun.rle"]);
}
