//! History, Super and Investigator: files keep their marks, and questions look beneath them.

use fastrand::Rng;
use hashlife::{Engine, Format, Inquiry, Loader, Pattern, Rect, Rule};

use crate::common::{
    Cells, NaiveAutomaton, NaiveRule, R_PENTOMINO, States, cells_of, glider, gun, parse,
    pattern_with, states_of, text,
};

/// The pattern so many generations later, with all the marks that it has left on the way.
fn marked(start: &Pattern, generations: u32) -> Pattern {
    let start = start.with_rule("LifeHistory".parse().unwrap()).unwrap();
    parse(&text(&start.advance(generations).unwrap(), Format::Rle))
}

fn living(cells: &States) -> Cells {
    let odd = cells.iter().filter(|cell| cell.1 % 2 == 1);
    odd.map(|cell| *cell.0).collect()
}

#[test]
fn a_file_keeps_its_marks_unless_it_is_given_a_two_state_rule() {
    let life = Loader::new().rule_named("Life");
    for (rule, cell, state, alive) in [
        ("LifeHistory", 'A', 1, Some("2o!")),
        ("LifeHistory", 'B', 2, Some("o!")),
        ("LifeHistory", 'E', 5, Some("2o!")),
        ("LifeHistory", 'F', 6, None),
        ("LifeSuper", 'F', 6, None),
        ("LifeSuper", 'I', 9, Some("2o!")),
        ("LifeInvestigator", 'A', 1, Some("2o!")),
        ("LifeInvestigator", 'B', 2, None),
    ] {
        let start = parse(&format!("x = 2, y = 1, rule = {rule}\nA{cell}!"));
        for format in [Format::Rle, Format::Macrocell, Format::MCell] {
            let file = text(&start, format);
            let loaded = Loader::new().parse(&file).unwrap();
            assert_eq!(loaded.pattern.rule().to_string(), rule);
            assert_eq!(
                states_of(&loaded.pattern),
                [((0, 0), 1), ((1, 0), state)].into()
            );
            assert_eq!(loaded.warnings, [""; 0]);
            assert_eq!(
                life.parse(&file).ok().map(|it| it.pattern),
                alive.map(parse),
                "{file}"
            );
        }
        assert_eq!(start.with_rule(Rule::LIFE).ok(), alive.map(parse));
    }
}

#[test]
fn marks_are_dropped_only_where_the_living_cells_run_the_same() {
    let mut rng = Rng::with_seed(1);
    for suffix in ["History", "Super"].repeat(20) {
        let naive = NaiveAutomaton::marked(NaiveRule::life(), suffix);
        let mut cells = naive.random_fill(&mut rng, 20);
        cells.retain(|_, state| *state != 6);
        let start = pattern_with(&Engine::new(), &cells, naive.text().parse().unwrap());
        let later = start.with_rule(Rule::LIFE).unwrap().advance(12).unwrap();
        assert_eq!(cells_of(&later), living(&naive.advance(&cells, 12)));
    }
}

#[test]
fn questions_are_about_the_living_cells() {
    let full = Inquiry::new().stats(true).parts(true);
    for start in [glider(), parse("3o!"), parse("7o!"), gun()] {
        let (plain, marked) = (start.advance(40).unwrap(), marked(&start, 40));
        assert!(marked.population() > plain.population());
        let brief = full.clone().budget(hashlife::Budget::generations(3000));
        assert_eq!(
            brief.identify(&marked).unwrap(),
            brief.identify(&plain).unwrap()
        );
        assert_eq!(
            brief.census(&marked).unwrap(),
            brief.census(&plain).unwrap()
        );
    }
    let (plain, marked) = (glider().advance(40).unwrap(), marked(&glider(), 40));
    assert_eq!(marked.rewind(40).unwrap(), glider());
    assert_eq!(
        cells_of(&marked.find(&glider(), 1).unwrap()),
        [(10, 10)].into()
    );
    assert_eq!(cells_of(&plain.find(&marked, 1).unwrap()), [(0, 0)].into());
    assert_eq!(
        marked.convolve(&marked).unwrap(),
        plain.convolve(&plain).unwrap()
    );
    assert_eq!(
        marked.metafy(&marked, &marked, 20, 0).unwrap(),
        plain.metafy(&plain, &plain, 20, 0).unwrap()
    );
    assert_eq!((parse("!") | &marked).unwrap(), plain);

    // The trail is no signal, and the pattern that comes back still has it.
    assert!(
        !marked
            .until_alive(&Rect::new(0, 0, 3, 3), 100)
            .unwrap()
            .reached
    );
    let ahead = Rect::new(30, 30, 1, 1);
    let [plain, found] = [&plain, &marked].map(|it| it.until_alive(&ahead, 1000).unwrap());
    assert!(found.reached && found.pattern.generation() == plain.pattern.generation());
    let wait = found.pattern.generation() - marked.generation();
    assert_eq!(found.pattern, marked.advance(wait).unwrap());
}

#[test]
fn a_boundary_is_no_mark_to_look_beneath() {
    let walled = parse("x = 4, y = 2, rule = LifeHistory\n2AF$2A!");
    assert_ne!(
        walled.identify().unwrap().apgcode.as_deref(),
        Some("xs4_33")
    );
    assert!(walled.census().unwrap_err().to_string().contains("select"));
}

#[test]
fn a_living_cell_can_be_put_on_a_mark() {
    let trail = marked(&parse(R_PENTOMINO), 60);
    let before = states_of(&trail);
    let expected = &living(&before) | &cells_of(&glider());
    let dotted = (cells_of(&glider()).into_iter())
        .try_fold(trail.clone(), |it, (x, y)| it.with_cell(x, y, true));
    for edited in [&trail | glider(), dotted] {
        let after = states_of(&edited.unwrap());
        assert!(living(&after) == expected && expected != living(&before));
        assert!(before.keys().all(|cell| after.contains_key(cell)));
    }
    let row = parse("x = 6, y = 1, rule = LifeHistory\nBCBD2E!");
    let replaced = row.replace(&parse("o!"), &parse("bo!"), 1).unwrap();
    assert_eq!(replaced, parse("x = 6, y = 1, rule = LifeHistory\nB.AD2E!"));
}
