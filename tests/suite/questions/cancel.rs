//! Work that is not a step can be cancelled too.

use hashlife::{Cancel, Control, Engine, ErrorKind, Finder, Inquiry, Loader, Pattern, Rect};

use crate::common::{InEngine, gun, random_cells};

fn soup(side: i64, density: f64) -> Pattern {
    let cells = random_cells(&mut fastrand::Rng::with_seed(1), 0, 0, side, side, density);
    Engine::new().pattern(cells).unwrap()
}

#[test]
fn each_call_stops_and_leaves_its_pattern() {
    let (soup, gun, cancel) = (soup(200, 0.4), gun(), Cancel::new());
    let digest = soup.digest();
    cancel.cancel();
    let control = &Control::new().cancel_on(&cancel);
    let batch = Loader::new()
        .with_control(control)
        .read_each("3o!".as_bytes());
    let outcomes = [
        soup.with_control(control).find(&gun, 1).map(drop),
        soup.with_control(control).replace(&gun, &soup, 1).map(drop),
        Finder::new(&gun)
            .any_orientation(true)
            .find(&soup.with_control(control))
            .map(drop),
        Finder::new(&gun)
            .replace(&soup.with_control(control), &gun)
            .map(drop),
        soup.with_control(control).heat(10).map(drop),
        soup.with_control(control)
            .arrivals(&Rect::new(0, 0, 1, 1), 10)
            .map(drop),
        soup.with_control(control)
            .components(2)
            .next()
            .unwrap()
            .map(drop),
        Inquiry::new().census_each(Loader::new().with_control(control).each([&gun]), |_| Ok(())),
        soup.with_control(control).convolve(&gun).map(drop),
        gun.with_control(control)
            .metafy(&soup, &soup, 100, 0)
            .map(drop),
        soup.with_control(control).rewind(4).map(drop),
        soup.with_control(control)
            .until_alive(&Rect::new(900, 900, 1, 1), 10_000)
            .map(drop),
        Inquiry::new()
            .period(100)
            .identify(&soup.with_control(control))
            .map(drop),
        Loader::new().with_control(control).parse("3o!").map(drop),
        Loader::new()
            .with_control(control)
            .from_cells([(0, 0)])
            .map(drop),
        Loader::new().with_control(control).soup("k_1").map(drop),
        soup.with_control(control)
            .to_text(hashlife::Format::Rle)
            .map(drop),
        soup.with_control(control).census().map(drop),
        soup.with_control(control)
            .begin_advance(1)
            .unwrap()
            .slice()
            .map(drop),
        soup.root().with_control(control).result().map(drop),
        Inquiry::new().identify_each(batch, |_| Ok(())),
        #[cfg(feature = "render")]
        hashlife::Picture::new()
            .draw(&soup.with_control(control))
            .map(drop),
        #[cfg(feature = "render")]
        hashlife::Picture::new()
            .draw(&soup)
            .unwrap()
            .with_control(control)
            .to_png()
            .map(drop),
    ];
    for (index, outcome) in outcomes.into_iter().enumerate() {
        assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Cancelled, "{index}");
    }
    assert_eq!(soup.digest(), digest);
    assert!(soup.find(&soup, 0).unwrap().contains(0, 0));
}

#[test]
fn nothing_that_is_made_inherits_the_control() {
    let cancel = Cancel::new();
    let control = Control::new().cancel_on(&cancel);
    let (watched, rect) = (gun().with_control(&control), Rect::new(0, 0, 9, 9));
    let made = [
        watched.advance(0),
        watched.advance(1),
        watched.rewind(0),
        watched.translate(0, 0),
        watched.crop(&rect),
        watched.with_rule(hashlife::Rule::LIFE),
        watched.with_engine(watched.engine()),
        watched.with_generation(0),
        watched.without_marks(),
        watched.select([1]),
        &watched | &watched,
        watched.until_alive(&rect, 0).map(|arrival| arrival.pattern),
        watched.arrivals(&rect, 0).map(|arrivals| arrivals.pattern),
        Finder::new(&watched).replace(&watched, &watched),
        watched.components(1).next().unwrap(),
        watched.root().to_pattern(),
        (Loader::new().with_control(&control).named("glider")).map(|loaded| loaded.pattern),
    ];
    cancel.cancel();
    for (index, pattern) in made.into_iter().enumerate() {
        assert!(pattern.unwrap().advance(1).is_ok(), "{index}");
    }
}

#[test]
fn work_under_way_stops() {
    // A copy of one sparse cloud for each cell of another would take hours.
    let cloud = soup(300, 0.1);
    let cloud = cloud
        .metafy(&"!".parse().unwrap(), &"o!".parse().unwrap(), 100_003, 0)
        .unwrap();
    let (other, cancel) = (soup(2000, 0.01), Cancel::new());
    let outcome = std::thread::scope(|scope| {
        scope.spawn(|| {
            std::thread::sleep(std::time::Duration::from_millis(50));
            cancel.cancel();
        });
        cloud
            .with_control(&Control::new().cancel_on(&cancel))
            .convolve(&other)
    });
    assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Cancelled);
}
