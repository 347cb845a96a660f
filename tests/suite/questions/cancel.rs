//! Work that is not a step can be cancelled too.

use hashlife::{Cancel, Control, Engine, ErrorKind, Inquiry, Loader, Pattern, Rect};

use crate::common::{gun, random_cells};

fn soup(side: i64, density: f64) -> Pattern {
    let cells = random_cells(&mut fastrand::Rng::with_seed(1), 0, 0, side, side, density);
    Engine::new().pattern(cells).unwrap()
}

#[test]
fn each_call_stops_and_leaves_its_pattern() {
    let (soup, gun, cancel) = (soup(200, 0.4), gun(), Cancel::new());
    let digest = soup.digest();
    cancel.cancel();
    let control = &mut Control::new().cancel_on(&cancel);
    let batch = Loader::new().cancel_on(&cancel).read_each("3o!".as_bytes());
    let outcomes = [
        soup.find_with(&gun, 1, control).map(drop),
        soup.replace_with(&gun, &soup, 1, control).map(drop),
        soup.convolve_with(&gun, control).map(drop),
        gun.metafy_with(&soup, &soup, 100, 0, control).map(drop),
        soup.rewind_with(4, control).map(drop),
        soup.until_alive_with(&Rect::new(900, 900, 1, 1), 10_000, control)
            .map(drop),
        Inquiry::new()
            .period(100)
            .identify_with(&soup, control)
            .map(drop),
        Inquiry::new().identify_each(batch, |_| Ok(())),
        #[cfg(feature = "render")]
        hashlife::Picture::new().draw_with(&soup, control).map(drop),
        #[cfg(feature = "render")]
        hashlife::Picture::new()
            .draw(&soup)
            .unwrap()
            .to_png_with(control)
            .map(drop),
    ];
    for (index, outcome) in outcomes.into_iter().enumerate() {
        assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Cancelled, "{index}");
    }
    assert_eq!(soup.digest(), digest);
    assert!(soup.find(&soup, 0).unwrap().contains(0, 0));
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
        cloud.convolve_with(&other, &mut Control::new().cancel_on(&cancel))
    });
    assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Cancelled);
}
