//! Pictures, decoded and compared with the cells that they show.

use std::collections::HashMap;
use std::io::Cursor;
use std::time::Duration;

use fastrand::Rng;
use hashlife::render::Raster;
use hashlife::{Animation, BigInt, ErrorKind, Pattern, Picture, Rect, Rule, Zoom};

use crate::common::{Cells, LWSS, NaiveRule, cells_of, glider, gun, random_cells, watching};

/// Grey levels, row by row.
type Image = Vec<Vec<u8>>;

fn white_on_black() -> Picture {
    Picture::new().colours([255; 3], [0; 3]).grid_lines(false)
}

/// The red of each pixel.
fn decode_png(bytes: &[u8]) -> Image {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut rgb = vec![0; reader.output_buffer_size().unwrap()];
    let line = reader.next_frame(&mut rgb).unwrap().line_size;
    let reds = |row: &[u8]| row.iter().step_by(3).copied().collect();
    rgb.chunks(line).map(reds).collect()
}

/// What is on the screen after each frame, and the delay.
fn decode_gif(bytes: &[u8]) -> Vec<(Image, u16)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(bytes).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    let mut screen = vec![vec![77; decoder.width().into()]; decoder.height().into()];
    let mut frames = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        for (pixel, rgba) in screen.iter_mut().flatten().zip(frame.buffer.chunks(4)) {
            if rgba[3] != 0 {
                *pixel = rgba[0];
            }
        }
        frames.push((screen.clone(), frame.delay));
    }
    frames
}

fn image_of(picture: &Picture, pattern: &Pattern) -> Image {
    decode_png(&picture.draw(pattern).unwrap().to_png().unwrap())
}

/// `cells` at `scale` pixels each, in an image whose corner is at pixel (`left`, `top`).
fn expected(cells: &Cells, [left, top, width, height]: [i64; 4], scale: i64) -> Image {
    let grey = |x: i64, y: i64| {
        255 * u8::from(cells.contains(&(x.div_euclid(scale), y.div_euclid(scale))))
    };
    let row = |y| (left..left + width).map(|x| grey(x, y)).collect();
    (top..top + height).map(row).collect()
}

fn pixels(raster: &Raster) -> impl Iterator<Item = (u32, u32)> + '_ {
    (0..raster.height()).flat_map(|y| (0..raster.width()).map(move |x| (x, y)))
}

#[test]
fn zoomed_in_pixels_are_the_cells() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..40 {
        let cells = random_cells(&mut rng, -50, -50, 100, 100, 0.4);
        let (x, y) = (rng.i64(-90..60), rng.i64(-90..60));
        let (width, height, scale) = (rng.i64(1..70), rng.i64(1..70), rng.i64(1..7));
        let picture = white_on_black()
            .region(Rect::new(x, y, width, height))
            .zoom(Zoom::In(scale as u32));
        let image = image_of(&picture, &Pattern::from_cells(cells.clone()).unwrap());
        let view = [x, y, width, height].map(|cells| cells * scale);
        assert_eq!(image, expected(&cells, view, scale));
    }
}

#[test]
fn densities_are_exact_at_any_zoom_and_offset() {
    let mut rng = Rng::with_seed(2);
    for round in 0..240 {
        let (level, reach) = (round % 12, 1_i64 << rng.u32(1..13));
        let mut cells = Cells::new();
        for _ in 0..4 {
            let (x, y) = (rng.i64(-reach..reach), rng.i64(-reach..reach));
            let side = rng.i64(1..50).min(reach);
            cells.extend(random_cells(&mut rng, x, y, side, side, 0.5));
        }
        let &(x, y) = cells.iter().min().unwrap_or(&(0, 0));
        let (x, y) = (x - rng.i64(0..9 << level), y - rng.i64(0..9 << level));
        let (width, height) = (rng.u64(1..40 << level), rng.u64(1..40 << level));
        let mut counts = HashMap::new();
        for cell in &cells {
            let pixel = ((cell.0 - x) >> level, (cell.1 - y) >> level);
            *counts.entry(pixel).or_insert(0.0) += 1.0;
        }

        let far = BigInt::from(rng.i64(-9..9)).pow([1, 41, 301][round as usize % 5 % 3]);
        let pattern = Pattern::from_cells(cells).unwrap();
        let raster = white_on_black()
            .region(Rect::new(x + &far, y - &far, width, height))
            .zoom(Zoom::Out(level))
            .draw(&pattern.translate(&far, -&far).unwrap())
            .unwrap();
        let size = [raster.width(), raster.height()].map(u64::from);
        assert_eq!(size, [width, height].map(|side| side.div_ceil(1 << level)));
        let image = decode_png(&raster.to_png().unwrap());
        let mut greys = Vec::new();
        for (x, y) in pixels(&raster) {
            let count = *counts.get(&(x.into(), y.into())).unwrap_or(&0.0);
            assert_eq!(raster.density(x, y), count / (1 << (2 * level)) as f32);
            let grey = image[y as usize][x as usize];
            assert!(if count == 0.0 { grey == 0 } else { grey > 50 });
            greys.push((count as u32, grey));
        }
        greys.sort_unstable();
        assert!(greys.is_sorted_by_key(|&(_, grey)| grey));
    }
}

#[test]
fn the_default_view_holds_every_cell_as_closely_as_fits() {
    let mut rng = Rng::with_seed(3);
    for bits in 0..60 {
        let mut far = || rng.i64(-1 << bits..1 << bits);
        let cells = [(far(), far()), (far(), far()), (far(), far())];
        let pattern = Pattern::from_cells(cells).unwrap();
        let free = Picture::new().max_size(200, 150).draw(&pattern).unwrap();
        assert!(free.width() <= 200 && free.height() <= 150);
        assert!(free.width() > 100 || free.height() > 75 || free.zoom() == Zoom::In(16));
        let exact = Picture::new().size(200, 150).draw(&pattern).unwrap();
        assert_eq!((exact.width(), exact.height()), (200, 150));
        for region in [free.region(), exact.region()] {
            let inside = |&(x, y): &(i64, i64)| {
                region.contains(x - 1, y - 1) && region.contains(x + 1, y + 1)
            };
            assert!(cells.iter().all(inside));
        }
    }
}

#[test]
fn the_stream_of_a_gun_shows_at_any_generation() {
    let gun = gun();
    for generation in [BigInt::from(10).pow(30), BigInt::from(1) << 10_000] {
        let later = gun.advance(&generation).unwrap();
        let image = image_of(&white_on_black().size(100, 100), &later);
        let lit = |x: usize, y: usize| image[y][x] > 50;
        assert!((0..100).all(|y| (0..100_usize).all(|x| !lit(x, y) || x.abs_diff(y) <= 1)));
        assert!((27..73).all(|at| lit(at, at)));

        let middle = generation >> 3;
        let region = Rect::new(&middle, &middle, 60, 60);
        let small = |at: BigInt| i64::try_from(at - &middle).unwrap();
        let cells = later.cells_in(&region).map(|(x, y)| (small(x), small(y)));
        let cells: Cells = cells.collect();
        assert!(cells.len() >= 20);
        let close = white_on_black().region(region).zoom(Zoom::In(1));
        assert_eq!(
            image_of(&close, &later),
            expected(&cells, [0, 0, 60, 60], 1)
        );
    }
}

#[test]
fn the_largest_pattern_can_be_drawn() {
    let far: BigInt = (BigInt::from(1) << 16_384) - 2;
    let corners = Pattern::from_cells([(-&far, -&far), (far.clone(), far)]).unwrap();
    for (picture, lit) in [
        (Picture::new().size(50, 50), 2),
        (Picture::new().size(1, 1), 1),
        (Picture::new().zoom(Zoom::Out(16_400)), 1),
    ] {
        let raster = picture.draw(&corners).unwrap();
        let visible = pixels(&raster).filter(|&(x, y)| raster.shade(x, y) > 0.2);
        assert_eq!(visible.count(), lit);
    }
}

#[test]
fn an_empty_pattern_is_blank() {
    let empty = Pattern::from_cells::<i32>([]).unwrap();
    assert_eq!(image_of(&white_on_black(), &empty), vec![vec![0; 80]; 80]);
    let film = Animation::new(white_on_black(), 2).follow(true);
    let frames = decode_gif(&film.to_gif(&empty).unwrap());
    assert_eq!(frames, vec![(vec![vec![0; 80]; 80], 10); 2]);
}

#[test]
fn lines_part_wide_cells() {
    let picture = white_on_black().grid_lines(true);
    let picture = picture.region(Rect::new(0, 0, 2, 1)).zoom(Zoom::In(5));
    let image = image_of(&picture, &"o!".parse().unwrap());
    assert_eq!(image[0], [255, 255, 255, 255, 18, 0, 0, 0, 0, 18]);
    assert_eq!(image[4], [18; 10]);
}

#[test]
fn absurd_options_are_refused() {
    use ErrorKind::{InvalidInput, Limit};
    let glider = glider();
    let new = Picture::new;
    let vast = Rect::new(0, 0, BigInt::from(1) << 20_000, 1);
    for (picture, kind) in [
        (new().size(0, 10), InvalidInput),
        (new().max_size(10, 0), InvalidInput),
        (new().zoom(Zoom::In(0)), InvalidInput),
        (new().region(Rect::new(0, 0, 0, 5)), InvalidInput),
        (new().size(65_536, 1), Limit),
        (new().size(9000, 9000), Limit),
        (new().size(u32::MAX, u32::MAX), Limit),
        (new().size(9, 9).zoom(Zoom::In(u32::MAX)), Limit),
        (new().zoom(Zoom::Out(u32::MAX)), Limit),
        (new().region(vast.clone()), Limit),
        (new().region(vast).zoom(Zoom::In(1)), Limit),
    ] {
        assert_eq!(picture.draw(&glider).unwrap_err().kind(), kind);
        let film = Animation::new(picture, 2);
        assert_eq!(film.to_gif(&glider).unwrap_err().kind(), kind);
    }
    let film = |frames| Animation::new(new(), frames);
    for (film, kind) in [
        (film(0), InvalidInput),
        (film(u32::MAX).follow(true), Limit),
        (film(2).step(0), InvalidInput),
        (film(2).step(-1), InvalidInput),
        (film(2).delay(Duration::ZERO), InvalidInput),
        (film(2).delay(Duration::MAX), InvalidInput),
    ] {
        assert_eq!(film.to_gif(&glider).unwrap_err().kind(), kind);
    }
}

#[test]
fn frames_are_the_generations() {
    let mut cells = random_cells(&mut Rng::with_seed(4), -10, -10, 20, 20, 0.4);
    let picture = white_on_black().region(Rect::new(-21, -20, 45, 40));
    let gif = Animation::new(picture.zoom(Zoom::In(2)), 12)
        .step(3)
        .delay(Duration::from_millis(38))
        .to_gif(&Pattern::from_cells(cells.clone()).unwrap());
    let frames = decode_gif(&gif.unwrap());
    assert_eq!(frames.len(), 12);
    for frame in frames {
        assert_eq!(frame, (expected(&cells, [-42, -40, 90, 80], 2), 4));
        cells = NaiveRule::life().advance(&cells, 0, 3);
    }
}

#[test]
fn the_default_view_holds_every_frame() {
    let film = Animation::new(white_on_black().zoom(Zoom::In(1)), 9).step(4);
    let ship: Pattern = LWSS.parse().unwrap();
    let mut cells = cells_of(&ship);
    for (image, _) in decode_gif(&film.to_gif(&ship).unwrap()) {
        assert_eq!(image, expected(&cells, [-18, -2, 25, 8], 1));
        cells = NaiveRule::life().advance(&cells, 0, 4);
    }
}

#[test]
fn a_followed_ship_glides_at_its_own_speed() {
    let ship: Pattern = LWSS.parse().unwrap();
    // Whether or not the frames make whole periods.
    for frames in [4, 7, 13] {
        let picture = white_on_black().region(Rect::new(-4, -4, 12, 12));
        let film = Animation::new(picture.zoom(Zoom::In(4)), frames).follow(true);
        let mut cells = cells_of(&ship);
        for (frame, (image, _)) in (0..).zip(decode_gif(&film.to_gif(&ship).unwrap())) {
            assert_eq!(image, expected(&cells, [-16 - 2 * frame, -16, 48, 48], 4));
            cells = NaiveRule::life().advance(&cells, 0, 1);
        }
    }
}

#[test]
fn a_followed_ship_stands_still_when_zoomed_out_or_far_away() {
    let ship: Pattern = LWSS.parse().unwrap();
    for zoom in [Zoom::In(3), Zoom::Out(1)] {
        let picture = white_on_black().zoom(zoom);
        let film = Animation::new(picture.clone(), 5).step(10_u128.pow(30) + 4);
        for (image, _) in decode_gif(&film.follow(true).to_gif(&ship).unwrap()) {
            assert_eq!(image, image_of(&picture, &ship));
        }
    }
}

#[test]
fn files_are_written_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out");
    let gun = gun();
    let raster = Picture::new().draw(&gun).unwrap();
    raster.save_png(&path).unwrap();
    assert_eq!(std::fs::read(&path).unwrap(), raster.to_png().unwrap());

    let picture = Picture::new().size(90, 90).region(Rect::new(0, 0, 40, 40));
    let (film, (control, reports)) = (Animation::new(picture.clone(), 5), watching(|_| false));
    film.save_gif(&gun.with_control(&control), &path).unwrap();
    let reports = Vec::from_iter(reports.try_iter());
    assert!(reports.is_sorted() && reports[0] == 0.0 && reports.last() == Some(&1.0));
    let saved = std::fs::read(&path).unwrap();
    assert_eq!(saved, film.to_gif(&gun).unwrap());

    let (control, _) = watching(|fraction| fraction > 0.0);
    let outcome = Animation::new(picture, 100_000).save_gif(&gun.with_control(&control), &path);
    assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Cancelled);
    assert_eq!(std::fs::read(&path).unwrap(), saved);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn each_state_has_the_colour_of_its_rule() {
    let mut rng = Rng::with_seed(9);
    let window = Rect::new(-13, 6, 37, 29);
    let picture = Picture::new().region(window.clone()).zoom(Zoom::In(1));
    let coloured = "@RULE Two\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n@COLORS\n0 9 9 9\n1 200 0 0";
    for text in [
        "WireWorld",
        "LifeSuper",
        "JvN29",
        "345/2/256",
        "R2,C9,S3,B4",
        coloured,
    ] {
        let rule: Rule = text.parse().unwrap();
        let states = Vec::from_iter((0..37 * 29).map(|_| rng.u16(..rule.states()) as u8));
        let pattern = Pattern::from_states(&window, &states, rule.clone()).unwrap();
        let reds = |pattern: &Pattern| {
            let states = pattern.to_dense(&window).unwrap().into_iter();
            Vec::from_iter(states.map(|state| rule.colour(state)[0]))
        };
        assert_eq!(
            image_of(&picture, &pattern).concat(),
            reds(&pattern),
            "{text}"
        );
        let frames = decode_gif(&Animation::new(picture.clone(), 2).to_gif(&pattern).unwrap());
        assert_eq!(
            frames[1].0.concat(),
            reds(&pattern.advance(1).unwrap()),
            "{text}"
        );
    }
}

#[test]
fn from_afar_a_pixel_has_the_colour_of_its_lowest_state() {
    let ring: Pattern = "x = 4, y = 2, rule = WireWorld\nA3C$4C!".parse().unwrap();
    let picture = Picture::new()
        .region(Rect::new(0, 0, 4, 2))
        .zoom(Zoom::Out(1));
    let raster = picture.draw(&ring).unwrap();
    assert_eq!(
        [0, 1].map(|x| raster.colour(x, 0)),
        [1, 3].map(|state| ring.rule().colour(state))
    );
    assert_eq!(
        image_of(&picture.colours([255; 3], [0; 3]), &ring),
        [[255, 255]]
    );
}

#[test]
fn a_region_fills_the_size_at_any_scale() {
    let mut rng = Rng::with_seed(11);
    for round in 0..200 {
        let unit = BigInt::from(1) << [0_u32, 0, 3, 80][round % 4];
        let [width, height] = [(); 2].map(|()| &unit * rng.u32(1..400) + rng.u32(..2));
        let (region, size) = (
            Rect::new(-77, 5, &width, &height),
            [rng.u32(20..120), rng.u32(20..120)],
        );
        let full = Pattern::from_cells::<i64>([])
            .unwrap()
            .with_rect(&region, true)
            .unwrap();
        let image = image_of(
            &white_on_black().region(region).size(size[0], size[1]),
            &full,
        );
        let rows = image
            .iter()
            .filter(|row| row.iter().any(|&grey| grey > 0))
            .count();
        let columns = image
            .iter()
            .map(|row| row.iter().filter(|&&grey| grey > 0).count())
            .max();
        let drawn = [columns.unwrap(), rows].map(|pixels| pixels as f64);
        let [width, height] = [width, height].map(|side| side.to_string().parse::<f64>().unwrap());
        let scale = (f64::from(size[0]) / width).min(f64::from(size[1]) / height);
        for (drawn, wanted) in drawn.into_iter().zip([width * scale, height * scale]) {
            assert!(
                (drawn - wanted).abs() <= 2.0 + wanted / 20.0,
                "round {round}: {drawn} for {wanted}"
            );
        }
    }
}

#[test]
fn no_cell_is_lost_between_the_pixels_and_a_lone_block_stands_out() {
    let mut rng = Rng::with_seed(12);
    for side in [70, 99, 130, 1000, 77_777] {
        let (x, y) = (rng.i64(side / 2..side - 1), rng.i64(0..side - 1));
        let crowd = Rect::new(0, 0, side / 4, side);
        let block = Pattern::named("block").unwrap().translate(x, y).unwrap();
        let picture = white_on_black()
            .region(Rect::new(0, 0, side, side))
            .size(64, 64);
        let image = image_of(&picture, &block.with_rect(&crowd, true).unwrap());
        assert!(
            image
                .iter()
                .flat_map(|row| &row[24..])
                .any(|&grey| grey >= 127),
            "{side}"
        );
    }
}

#[test]
fn an_svg_has_the_cells() {
    let cells = random_cells(&mut Rng::with_seed(13), 0, 0, 30, 20, 0.4);
    let picture = white_on_black()
        .region(Rect::new(0, 0, 30, 20))
        .size(100, 100);
    let raster = picture
        .draw(&Pattern::from_cells(cells.clone()).unwrap())
        .unwrap();
    let (svg, top) = (
        raster.to_svg().unwrap(),
        i64::try_from(raster.region().y()).unwrap(),
    );
    let path = svg
        .split("<path fill='#ffffff' d='M")
        .nth(1)
        .unwrap()
        .split('\'')
        .next()
        .unwrap();
    let runs = path.split('M').flat_map(|run| {
        let mut numbers = run
            .split([' ', 'h', 'v'])
            .map(|number| number.parse::<i64>().unwrap());
        let [x, y, length] = [(); 3].map(|()| numbers.next().unwrap());
        (x..x + length).map(move |x| (x, y + top))
    });
    assert_eq!(Cells::from_iter(runs), cells);
    assert!(
        svg.contains("width='100' height='100' viewBox='0 0 30 30'"),
        "{svg}"
    );
}

#[test]
fn frames_are_those_of_the_animation() {
    let (folder, film) = (
        tempfile::tempdir().unwrap(),
        Animation::new(white_on_black(), 3).step(7),
    );
    let expected = decode_gif(&film.to_gif(&gun()).unwrap());
    for (name, last) in [
        ("a.png", "a-0002.png"),
        ("b%02dc.PNG", "b02c.PNG"),
        ("5%.%d.png", "5%.2.png"),
    ] {
        let paths = film.save_frames(&gun(), folder.path().join(name)).unwrap();
        assert_eq!(paths[2], folder.path().join(last));
        let images = paths
            .iter()
            .map(|path| decode_png(&std::fs::read(path).unwrap()));
        assert!(images.eq(expected.iter().map(|frame| frame.0.clone())));
    }
    assert!(
        film.save_frames(&gun(), folder.path().join("a.gif"))
            .is_err()
    );
}

#[test]
fn heat_is_drawn_lighter_where_cells_lived_longer() {
    let (heat, region) = (gun().heat(90).unwrap(), Rect::new(0, 0, 40, 24));
    let picture = Picture::new().region(region.clone());
    let close = picture.clone().zoom(Zoom::In(1)).draw_heat(&heat).unwrap();
    let mut lights = Vec::from_iter((0..).zip(heat.to_dense(&region).unwrap()).map(
        |(at, count)| {
            assert!((close.density(at % 40, at / 40) - count as f32 / 90.0).abs() < 1e-5);
            (
                count,
                close
                    .colour(at % 40, at / 40)
                    .map(u32::from)
                    .iter()
                    .sum::<u32>(),
            )
        },
    ));
    lights.sort_unstable();
    assert!(lights.is_sorted_by_key(|light| light.1) && lights[0].1 < lights[959].1);
    let far = picture.zoom(Zoom::Out(3)).draw_heat(&heat).unwrap();
    let sum: u32 = heat.to_dense(&Rect::new(8, 0, 8, 8)).unwrap().iter().sum();
    assert!((far.density(1, 0) - sum as f32 / 90.0 / 64.0).abs() < 1e-5);
}
