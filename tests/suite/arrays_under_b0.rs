//! Arrays hold true states, whatever the background is.

use fastrand::Rng;
use hashlife::{Pattern, Rect};

use crate::common::{NaiveGrid, NaiveRule};

const SIDE: usize = 12;

fn step_on_a_torus(rule: &NaiveRule, cells: &[u8]) -> Vec<u8> {
    let next = |at: usize| {
        let near = |centre: usize, offset: usize| (centre + SIDE + offset - 1) % SIDE;
        let cell = |x, y| cells[near(at / SIDE, y) * SIDE + near(at % SIDE, x)] == 1;
        rule.next_state([0, 1, 2].map(|y| [0, 1, 2].map(|x| cell(x, y))))
    };
    (0..cells.len()).map(|at| next(at).into()).collect()
}

#[test]
fn an_array_evolves_by_the_rule_as_it_is_written() {
    let (mut rng, window) = (Rng::with_seed(1), Rect::new(-6, -6, SIDE, SIDE));
    for _ in 0..60 {
        let naive = NaiveRule::random_b0(&mut rng).on_grid(NaiveGrid::torus(12, 12));
        let mut cells = Vec::from_iter((0..SIDE * SIDE).map(|_| rng.u8(..2)));
        let start = Pattern::from_states(&window, &cells, naive.text.parse().unwrap()).unwrap();
        for generation in 0..4 {
            let later = start.advance(generation).unwrap();
            assert_eq!(later.to_dense(&window).unwrap(), cells, "{}", naive.text);
            let background = naive.background(generation);
            assert_eq!(later.is_background_alive(), background);
            let listed = cells.iter().filter(|&&cell| cell != u8::from(background));
            assert_eq!(later.population(), listed.count().into());
            cells = step_on_a_torus(&naive, &cells);
        }
    }
}
