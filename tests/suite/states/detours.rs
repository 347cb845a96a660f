//! Direct steps of tables in which few cells change, and of long ranges.

use fastrand::Rng;
use hashlife::{Direct, Engine, ErrorKind};

use super::start;
use crate::common::{NaiveAutomaton, NaiveGrid, States, each_way, states_of};

/// An ant on four colours, which turns by each colour's own angle and then changes the colour.
fn turmite(rng: &mut Rng, neighbourhood: &str, ways: usize) -> NaiveAutomaton {
    let ant = |colour: usize, way: usize| 4 + colour * ways + way % ways;
    let all = Vec::from_iter((0..ant(4, 0)).map(|state| state.to_string())).join(",");
    let any = Vec::from_iter((0..ways).map(|way| format!("any{way}")));
    let mut text = format!("n_states:{}\nneighborhood:{neighbourhood}\n", ant(4, 0));
    text += "symmetries:none\n";
    text.extend(any.iter().map(|name| format!("var {name}={{{all}}}\n")));
    for way in 0..ways {
        let ants = [0, 1, 2, 3].map(|colour| ant(colour, way).to_string());
        text += &format!("var ant{way}={{{}}}\n", ants.join(","));
    }
    for (colour, turn) in [1, ways - 1, rng.usize(..ways), 0].into_iter().enumerate() {
        for way in 0..ways {
            let mut around = any.clone();
            text += &format!(
                "{},{},{}\n",
                ant(colour, way),
                any.join(","),
                (colour + 1) % 4
            );
            around[(way + ways / 2) % ways] = format!("ant{way}");
            text += &format!(
                "{colour},{},{}\n",
                around.join(","),
                ant(colour, way + turn)
            );
        }
    }
    NaiveAutomaton::table("Turmite", &text)
}

/// Takes the `steps` in each way, and compares the first with the naive simulator.
fn compare(naive: &NaiveAutomaton, cells: &States, steps: &[u64]) {
    let first = start(&Engine::new(), cells, naive);
    let mut patterns = each_way().map(|engine| first.with_engine(&engine).unwrap());
    for (number, &step) in steps.iter().enumerate() {
        patterns = patterns.map(|pattern| pattern.advance(step).unwrap());
        assert!(patterns.iter().all(|it| *it == patterns[0]), "{naive:?}");
        if number == 0 {
            assert!(
                states_of(&patterns[0]) == naive.advance(cells, step),
                "{naive:?}"
            );
        }
    }
}

#[test]
fn turmites_walk_in_every_neighbourhood() {
    let mut rng = Rng::with_seed(1);
    for (neighbourhood, ways) in [
        ("oneDimensional", 2),
        ("vonNeumann", 4),
        ("hexagonal", 6),
        ("Moore", 8),
    ] {
        for ants in [1, 3] {
            let naive = turmite(&mut rng, neighbourhood, ways);
            let ant = |_| {
                (
                    (rng.i64(-9..9), rng.i64(-9..9)),
                    rng.u8(4..naive.states as u8),
                )
            };
            let cells = States::from_iter((0..ants).map(ant));
            compare(&naive, &cells, &[300, 20_001, 7]);
        }
    }
}

#[test]
fn a_lone_turmite_leaves_the_memo_by_itself() {
    let naive = turmite(&mut Rng::with_seed(2), "vonNeumann", 4);
    let ant = start(&Engine::new(), &[((0, 0), 4)].into(), &naive);
    let [auto, _, off] = each_way().map(|engine| {
        let later = ant.with_engine(&engine).unwrap().advance(1 << 18).unwrap();
        (states_of(&later), engine.counters().results)
    });
    assert!(auto.0 == off.0);
    assert!(2 * auto.1 < off.1, "{} and {}", auto.1, off.1);
}

#[test]
fn a_turmite_can_be_looked_at_on_its_way() {
    let naive = turmite(&mut Rng::with_seed(3), "Moore", 8);
    let [_, direct, memo] = each_way().map(|engine| {
        let mut run = start(&engine, &[((0, 0), 4)].into(), &naive).simulation();
        let look = |step| {
            run.step(step).unwrap();
            (run.population(), run.bounding_box(), run.state(1, 1))
        };
        let looks = Vec::from_iter([700, 1, 1, 30, 2].repeat(8).into_iter().map(look));
        (looks, run.to_pattern().unwrap())
    });
    assert!(direct == memo);
}

#[test]
fn small_patterns_of_a_long_range_on_planes_and_tori() {
    let mut rng = Rng::with_seed(4);
    for (shape, range) in [
        ('M', 9),
        ('M', 21),
        ('N', 12),
        ('C', 18),
        ('X', 30),
        ('L', 6),
        ('+', 24),
    ] {
        for (grid, states) in [(None, 2), (None, 4), (Some(0), 3), (Some(1), 2)] {
            let mut naive = NaiveAutomaton::hrot(shape, range, states, vec![3..=9], vec![2..=14]);
            let [width, height] = [(); 2].map(|()| 2 * naive.reach + rng.i64(2..12) * 2);
            naive.grid = grid.map(|at| [NaiveGrid::plane, NaiveGrid::torus][at](width, height));
            let cell = |_| ((rng.i64(-width / 2..0), rng.i64(-height / 2..0)), 1);
            let cells = States::from_iter((0..14).map(cell));
            compare(&naive, &cells, &[2, 5]);
        }
    }
}

#[test]
fn a_square_of_range_130_counts_past_16_bits() {
    let naive = NaiveAutomaton::hrot('M', 130, 2, vec![20_000..=36_000], vec![30_000..=66_000]);
    let block = (0..270).flat_map(|y| (0..270).map(move |x| ((x, y), 1)));
    let first = start(&Engine::new(), &block.collect(), &naive);
    // The naive simulator would take minutes. A cell sees a rectangle of the block.
    let seen = |at: i64| ((at + 131).min(270) - (at - 130).max(0)).max(0);
    let is_alive = |&(x, y): &(i64, i64)| match (0..270).contains(&x) && (0..270).contains(&y) {
        true => (30_000..=66_000).contains(&(seen(x) * seen(y) - 1)),
        false => (20_000..=36_000).contains(&(seen(x) * seen(y))),
    };
    let all = (-130..400).flat_map(|y| (-130..400).map(move |x| (x, y)));
    let expected = States::from_iter(all.filter(is_alive).map(|cell| (cell, 1)));
    for engine in each_way() {
        let later = first.with_engine(&engine).unwrap().advance(1).unwrap();
        assert!(states_of(&later) == expected, "{}", engine.direct());
    }
}

#[test]
fn range_500_keeps_to_the_memory_limit() {
    let naive = NaiveAutomaton::hrot('M', 500, 2, vec![2..=2], vec![]);
    let cells = States::from([((0, 0), 1), ((998, 999), 1)]);
    let overlap = (498..=500).flat_map(|x| [((x, 499), 1), ((x, 500), 1)]);
    let expected = States::from_iter(overlap);
    for direct in [Direct::Auto, Direct::On, Direct::Off] {
        let run = |mib: usize| {
            let engine = Engine::builder().direct(direct).memory_limit(mib << 20);
            start(&engine.build(), &cells, &naive).advance(1)
        };
        assert_eq!(states_of(&run(128).unwrap()), expected, "{direct}");
        assert_eq!(run(4).unwrap_err().kind(), ErrorKind::OutOfMemory);
    }
}
