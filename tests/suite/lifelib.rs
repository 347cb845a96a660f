//! Soups and apgcodes beside lifelib's. `HASHLIFE_PYTHON` names a Python that has lifelib.

use std::collections::BTreeMap;
use std::io::{Seek, Write};
use std::process::Command;
use std::sync::Mutex;

use hashlife::search::SoupSymmetry;
use hashlife::{Engine, SoupSearch};

use crate::common::{Cells, InEngine, cells_of};

const SOUPS: usize = 300;

/// Generations, plain and hexagonal; Larger than Life; and HROT with dying cells. lifelib compiles them
/// together, as each compilation takes most of a minute.
const WIDER_RULES: [&str; 4] = [
    "g5b34s23",
    "g3b2s2h",
    "r3b14t19s14t23",
    "g3r2b0000c0s0001f0",
];

/// lifelib compiles all rules in one folder, so two at once would be mixed up.
static LIFELIB: Mutex<()> = Mutex::new(());

/// For each line, prints what the function `answer` makes of it.
const FRAME: &str = "
import os, sys, lifelib
tree = lifelib.load_rules(*sys.argv[2:]).lifetree(n_layers=None if sys.argv[1][0] == 'g' else 1)
for line in sys.stdin:
    print('answer:', *answer(line.strip()), flush=True)
os._exit(0)
";

const CELLS: &str = "
def answer(soup):
    return tree.hashsoup('b3s23', *soup.split('/')).coords().flatten()
";

/// The apgcode of each piece of a soup's ash, where a piece is connected over 30 generations.
/// Only gliders and the like are left to move by then, and they are far from the rest.
const PIECES: &str = "
def answer(question):
    seed, generation = question.split()
    ash = tree.hashsoup('b3s23', 'C1', seed)[int(generation)]
    trail = tree.pattern()
    for later in range(30):
        trail |= ash[later]
    for region in trail.components(halo='5o$5o$5o$5o$5o!'):
        piece = ash & region
        yield ','.join([piece.apgcode, *map(str, piece.coords().flatten())])
";

/// The words of lifelib's answer to each question.
fn ask(rule: &str, function: &str, questions: &[String]) -> Vec<Vec<String>> {
    let mut input = tempfile::tempfile().unwrap();
    writeln!(input, "{}", questions.join("\n")).unwrap();
    input.rewind().unwrap();
    let python = std::env::var_os("HASHLIFE_PYTHON").unwrap_or("python3".into());
    let compiled = if WIDER_RULES.contains(&rule) {
        &WIDER_RULES[..]
    } else {
        &[rule]
    };
    let _turn = LIFELIB.lock();
    let output = Command::new(python)
        .args(["-c", &format!("{function}{FRAME}"), rule])
        .args(compiled)
        .stdin(input)
        .output()
        .expect("Python should start");
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{complaint}");
    let text = String::from_utf8(output.stdout).unwrap();
    let answers: Vec<_> = (text.lines().filter_map(|line| line.strip_prefix("answer:")))
        .map(|line| line.split_whitespace().map(String::from).collect())
        .collect();
    assert_eq!(answers.len(), questions.len());
    answers
}

fn to_cells<T: AsRef<str>>(numbers: &[T]) -> Cells {
    let parse = |pair: &[T], axis: usize| pair[axis].as_ref().parse().unwrap();
    let pairs = numbers.chunks(2);
    pairs.map(|pair| (parse(pair, 0), parse(pair, 1))).collect()
}

fn seeds() -> Vec<String> {
    (0..SOUPS).map(|number| format!("k_ash{number}")).collect()
}

#[test]
#[ignore = "needs lifelib"]
fn soups_have_the_same_cells() {
    let engine = Engine::new();
    let symmetries = Vec::from_iter(SoupSymmetry::all());
    let soups = seeds().into_iter().zip(symmetries.iter().cycle());
    let mut soups = Vec::from_iter(soups.map(|(seed, symmetry)| format!("{symmetry}/{seed}")));
    // Some beginnings of a seed are treated specially.
    for seed in [
        "l_1", "l1", "L_1", "m_1", "@k_1", "@l_1", "@@l_1", "k@1", "a-1",
    ] {
        soups.extend(
            symmetries
                .iter()
                .map(|symmetry| format!("{symmetry}/{seed}")),
        );
    }
    for (prefix, seed) in [("i", "k_1"), ("ii", "@k_2"), ("i", "l_3")] {
        soups.extend(
            symmetries
                .iter()
                .map(|plain| format!("{prefix}{plain}/{seed}")),
        );
    }
    for (soup, answer) in soups.iter().zip(ask("b3s23", CELLS, &soups)) {
        let ours = engine.parse(&format!("soup:{soup}")).unwrap();
        assert_eq!(cells_of(&ours), to_cells(&answer), "{soup}");
    }
}

#[test]
#[ignore = "needs lifelib"]
fn the_ash_of_soups_has_the_same_apgcodes() {
    let engine = Engine::new();
    let census_of = |seed: &String| {
        engine
            .loader()
            .soup(seed)
            .unwrap()
            .pattern
            .census()
            .unwrap()
    };
    let censuses: Vec<_> = seeds().iter().map(census_of).collect();
    let questions: Vec<_> = (seeds().iter().zip(&censuses))
        .map(|(seed, census)| format!("{seed} {}", census.settled_at.as_ref().unwrap() + 5000_u32))
        .collect();
    let mut counted = BTreeMap::new();
    for (census, pieces) in censuses.into_iter().zip(ask("b3s23", PIECES, &questions)) {
        let mut objects = BTreeMap::new();
        for piece in &pieces {
            let words: Vec<_> = piece.split(',').collect();
            let pattern = engine.pattern(to_cells(&words[1..])).unwrap();
            assert_eq!(pattern.identify().unwrap().apgcode.unwrap(), words[0]);
            // A piece may be a constellation, such as a traffic light.
            for (apgcode, count) in pattern.census().unwrap().objects {
                *objects.entry(apgcode).or_insert(0) += count;
            }
        }
        assert_eq!(objects, census.objects);
        for (apgcode, count) in objects {
            *counted.entry(apgcode).or_insert(0) += count;
        }
    }
    let found = SoupSearch::new("k_ash").run(0..SOUPS as u64).unwrap();
    assert_eq!(found.objects, counted);
    let apgcodes: Vec<_> = counted.into_keys().collect();
    assert!(apgcodes.len() > 15);
    let respell = "def answer(code): return [tree.pattern(code)[1].apgcode]";
    assert_eq!(ask("b3s23", respell, &apgcodes).concat(), apgcodes);
}

#[test]
#[ignore = "needs lifelib"]
fn a_hexagonal_rule_with_letters_has_the_same_cells_and_apgcodes() {
    // Each of the nine letters differs from the other two of its count, in birth or in survival.
    const RULE: &str = "b2p3o4ms12o3m4oh";
    let (engine, rule) = (Engine::new(), RULE.parse::<hashlife::Rule>().unwrap());
    let soup = |seed: &String| {
        engine
            .loader()
            .soup(seed)
            .unwrap()
            .pattern
            .with_rule(rule.clone())
            .unwrap()
    };
    let later =
        "def answer(seed): return tree.hashsoup(sys.argv[1], 'C1', seed)[9].coords().flatten()";
    for (seed, answer) in seeds().iter().zip(ask(RULE, later, &seeds())) {
        assert_eq!(
            cells_of(&soup(seed).advance(9).unwrap()),
            to_cells(&answer),
            "{seed}"
        );
    }
    let search = SoupSearch::new("k_").rule(rule.clone());
    let found = search
        .budget(hashlife::Budget::generations(2000))
        .run(0..2000)
        .unwrap();
    let apgcodes: Vec<_> = found.objects.into_keys().collect();
    assert!(apgcodes.len() > 10, "{apgcodes:?}");
    let respell = "def answer(code): return [tree.pattern(code, sys.argv[1]).apgcode]";
    assert_eq!(ask(RULE, respell, &apgcodes).concat(), apgcodes);
}

#[test]
#[ignore = "needs lifelib"]
fn more_states_and_longer_ranges_have_the_same_soups_and_apgcodes() {
    for name in WIDER_RULES {
        let rule: hashlife::Rule = name.parse().unwrap();
        let loader = Engine::new().loader().rule(rule.clone());
        let later =
            "def answer(seed): return [tree.hashsoup(sys.argv[1], 'C1', seed)[9].population]";
        for (seed, answer) in seeds().iter().zip(ask(name, later, &seeds())) {
            let ours = loader.soup(seed).unwrap().pattern.advance(9).unwrap();
            assert_eq!([ours.population().to_string()], answer[..], "{name} {seed}");
        }
        let search = SoupSearch::new("k_").rule(rule).max_population(2000);
        let found = search
            .budget(hashlife::Budget::generations(1000))
            .run(0..300)
            .unwrap();
        let apgcodes: Vec<_> = found.objects.into_keys().collect();
        assert!(apgcodes.len() > 3, "{name}: {apgcodes:?}");
        // lifelib is given the cells of a later phase, and names them itself.
        let rles = Vec::from_iter(apgcodes.iter().map(|code| {
            let object = loader.parse(code).unwrap().pattern.advance(3).unwrap();
            let text = object.to_text(hashlife::Format::Rle).unwrap();
            String::from_iter(text.lines().filter(|line| !line.starts_with(['#', 'x'])))
        }));
        let spell = "
def answer(rle):
    return [tree.pattern(f'x = 0, y = 0, rule = {sys.argv[1]}\\n{rle}', sys.argv[1]).apgcode]";
        assert_eq!(ask(name, spell, &rles).concat(), apgcodes, "{name}");
    }
}
