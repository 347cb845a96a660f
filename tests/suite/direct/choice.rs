//! The engine's own choice, as its count of misses shows it.

use std::time::Duration;

use fastrand::Rng;
use hashlife::{Checkpoint, Direct, Engine, Pattern};

use super::{builder, misses, soup};
use crate::common::{GLIDER_CELLS, InEngine, NaiveGrid, NaiveRule, cells_of, gun, pattern_of};

/// The misses of `auto` and of `off`, whose cells agree.
fn both_ways(start: &Pattern, run: impl Fn(&Pattern) -> Pattern) -> [u64; 2] {
    let ends = [Direct::Auto, Direct::Off]
        .map(|direct| run(&start.with_engine(&builder(direct).build()).unwrap()));
    assert!(ends[0] == ends[1]);
    ends.each_ref().map(misses)
}

#[test]
fn lasting_chaos_goes_into_tiles() {
    for (rule, side, generations) in [
        ("B34/S34:T256,256", 256, 4096),
        // Its border hides the chaos until a slice has ended, which takes a while.
        ("B2/S:P300,300", 300, 100_000),
        ("B34/S34", 200, 2000),
        ("/2/3:T100,100", 100, 1000),
    ] {
        let start = soup(&Engine::new(), rule, side, side);
        let [auto, off] = both_ways(&start, |start| start.advance(generations).unwrap());
        assert!(auto > 0 && 5 * auto < off, "{rule}: {auto} and {off}");
    }
}

#[test]
fn a_switch_in_the_middle_of_a_run_matches_the_naive_simulator() {
    let grid = NaiveGrid::torus(40, 36);
    for rule in [
        NaiveRule::life_like(&[3, 4], &[3, 4]),
        NaiveRule::life_like(&[0, 2, 3], &[1, 3]),
    ] {
        let (rule, cells) = (
            rule.on_grid(grid),
            grid.random_fill(&mut Rng::with_seed(1), 0.5),
        );
        let start = pattern_of(&Engine::new(), &cells, &rule);
        let [auto, off] = both_ways(&start, |start| start.advance(1501).unwrap());
        assert!(auto > 0 && 2 * auto < off, "{rule:?}: {auto} and {off}");
        assert!(cells_of(&start.advance(1501).unwrap()) == rule.advance(&cells, 0, 1501));
    }
}

#[test]
fn what_is_learnt_lasts_from_call_to_call() {
    let start = soup(&Engine::new(), "B34/S34:T256,256", 256, 256);
    let by_frames =
        |start: &Pattern| (0..64).fold(start.clone(), |now, _| now.advance(64).unwrap());
    let [auto, off] = both_ways(&start, by_frames);
    assert!(5 * auto < off, "{auto} and {off}");
}

#[test]
fn a_soup_that_burns_out_still_leaps() {
    // On a plane it leaves gliders, and on a torus oscillators of period 3, so tiles never sleep.
    for rule in ["B3/S23", "B3/S23:T500,500"] {
        let start = soup(&Engine::new(), rule, 500, 500);
        let [auto, off] = both_ways(&start, |start| {
            start
                .advance(512)
                .and_then(|young| young.advance(10_u128.pow(30)))
                .unwrap()
        });
        assert!(auto < off, "{rule}: {auto} and {off}");
    }
}

#[test]
fn a_long_cycle_of_chaos_is_still_found() {
    // The rule is linear, so its period on this torus divides 2^20 − 1.
    let start = soup(&Engine::new(), "B1357/S1357:T31,25", 31, 25)
        .advance(8)
        .unwrap();
    let turns = ((1_u128 << 20) - 1) << 60;
    assert_eq!(start.advance(turns + 5).unwrap(), start.advance(5).unwrap());
}

#[test]
fn order_that_breaks_down_goes_into_tiles() {
    // The glider flies for a billion generations, and then a block turns it into lasting chaos.
    let flight = 250_000_000;
    let block = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| (flight + x - 3, flight + y));
    let fuse = Pattern::from_cells(GLIDER_CELLS.into_iter().chain(block)).unwrap();
    let fuse = fuse.with_rule("B367/S2356".parse().unwrap()).unwrap();
    let [auto, off] = both_ways(&fuse, |start| start.advance(4 * flight + 6000).unwrap());
    assert!(off > 100_000);
    assert!(2 * auto < off, "{auto} and {off}");
}

#[test]
fn machinery_stays_with_the_memo() {
    let [auto, off] = both_ways(&gun(), |start| start.advance(10_u128.pow(30)).unwrap());
    assert_eq!(auto, off);
    // Even where it is asked for tiles, which would never get there.
    let forced = gun().with_engine(&builder(Direct::On).build()).unwrap();
    assert_eq!(
        forced.advance(1_000_000_000).unwrap().population(),
        166_666_713_u32.into()
    );
}

#[test]
fn a_checkpointed_run_in_tiles_ends_alike() {
    let (folder, engine) = (tempfile::tempdir().unwrap(), builder(Direct::On).build());
    let start = soup(&engine, "B34/S34:T100,100", 100, 100);
    let to = |generation: u32| {
        let run = Checkpoint::open(folder.path().join("run.mc"), &start).unwrap();
        run.every(Duration::ZERO).advance_to(generation).unwrap()
    };
    assert_eq!(to(333).generation(), 333_u32.into());
    let later = to(1001);
    assert_eq!(misses(&later), 0);
    let plain = start.with_engine(&builder(Direct::Off).build()).unwrap();
    assert_eq!(later, plain.advance(1001).unwrap());
}

#[test]
fn the_setting_is_auto_on_or_off() {
    assert_eq!(" ON ".parse::<Direct>().unwrap(), Direct::On);
    let error = "maybe".parse::<Direct>().unwrap_err().to_string();
    assert_eq!(error, "direct is auto, on or off, not \"maybe\"");
    assert_eq!(
        builder(Direct::Off)
            .build()
            .parse("o!")
            .unwrap()
            .engine()
            .direct(),
        Direct::Off
    );
}
