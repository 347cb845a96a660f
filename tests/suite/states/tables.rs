//! Rule files: where they are found, how they are typed, and what is refused.

use std::fs;

use fastrand::Rng;
use hashlife::{Engine, Error, ErrorKind, Loader, Rule};

use super::{DRIFT, rule_of};
use crate::common::{NaiveAutomaton, each_way, engine, pattern_with, states_of};

const HEAD: &str = "n_states:3\nneighborhood:vonNeumann\nsymmetries:none\n";

fn from_file(name: &str, content: impl AsRef<[u8]>) -> Result<Rule, Error> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), content).unwrap();
    let loader = Loader::new().rules(&folder);
    loader.find_rule(name.rsplit_once('.').unwrap().0)
}

/// A table whose number of states tells which it is.
fn with_states(name: &str, states: u16) -> String {
    format!(
        "@RULE {name}\n@TABLE\n{}",
        HEAD.replace('3', &states.to_string())
    )
}

#[test]
fn the_nearest_definition_of_a_name_wins() {
    let folders = [(); 3].map(|()| tempfile::tempdir().unwrap());
    let path = folders[0].path().join("a.rle");
    let loader = Loader::new().rules(&folders[1]).rules(&folders[2]);
    let states = || loader.load(&path).unwrap().pattern.rule().states();
    let cells = "x = 1, y = 1, rule = WireWorld\nA!\n";
    fs::write(&path, cells).unwrap();
    assert_eq!(states(), 4);
    for (folder, extension, count) in [
        (2, "rule", 5),
        (1, "table", 6),
        (1, "rule", 7),
        (0, "rule", 8),
    ] {
        let file = folders[folder]
            .path()
            .join(format!("WireWorld.{extension}"));
        fs::write(file, with_states("WireWorld", count)).unwrap();
        assert_eq!(states(), count);
    }
    fs::write(&path, cells.to_owned() + &with_states("WireWorld", 9)).unwrap();
    assert_eq!(states(), 9);
}

#[test]
fn any_file_of_a_less_known_name_wins() {
    for (file, name) in [
        ("Frogs", "Frogs"),
        ("frogs", "Frogs"),
        ("Hutton32", "modJvN-32"),
        ("History", "History"),
        ("GoatsHistory", "GoatsHistory"),
        ("Bugs", "Bugs"),
    ] {
        let (folder, table) = (tempfile::tempdir().unwrap(), with_states(file, 9));
        fs::write(folder.path().join(format!("{file}.rule")), &table).unwrap();
        let found = Loader::new().rules(&folder).find_rule(name);
        assert_eq!(found.unwrap().states(), 9, "{name}");
        let own = Loader::new()
            .rule_named(file)
            .parse(format!("x = 1, y = 1\nA!\n{table}"));
        assert_eq!(own.unwrap().pattern.rule().states(), 9, "{name}");
    }
}

#[test]
fn the_last_symmetries_hold_for_every_transition() {
    let mut rng = Rng::with_seed(2);
    for (first, last) in [
        ("rotate4", "none"),
        ("none", "permute"),
        ("permute", "rotate4"),
    ] {
        let text = format!(
            "{}0,1,2,0,0,1\nsymmetries:{last}\n1,0,1,0,0,2\n",
            HEAD.replace("none", first)
        );
        let naive = NaiveAutomaton::table("Twice", &text);
        let cells = naive.random_fill(&mut rng, 40);
        let end = pattern_with(&Engine::new(), &cells, rule_of(&naive)).advance(3);
        assert_eq!(states_of(&end.unwrap()), naive.advance(&cells, 3), "{text}");
    }
}

#[test]
fn a_name_opens_no_file_outside_the_folders() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("rules");
    fs::create_dir_all(folder.join("below")).unwrap();
    for place in ["Outside.table", "rules/below/Outside.table"] {
        fs::write(root.path().join(place), DRIFT).unwrap();
    }
    let absolute = root.path().join("Outside").display().to_string();
    for name in ["../Outside", "..\\Outside", "below/Outside", &absolute] {
        let error = Loader::new().rules(&folder).find_rule(name).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidInput, "{name}");
    }
    let error = Loader::new()
        .rules(&folder)
        .find_rule("Outside")
        .unwrap_err();
    assert!(
        error.to_string().contains(&*folder.to_string_lossy()),
        "{error}"
    );

    fs::write(folder.join("below_Outside.table"), DRIFT).unwrap();
    assert!(
        Loader::new()
            .rules(&folder)
            .find_rule("below/Outside")
            .is_ok()
    );
}

#[test]
fn a_table_means_the_same_however_it_is_typed() {
    let clean = from_file("Drift.table", DRIFT).unwrap();
    let whole = format!("@RULE Drift\n@TABLE\n{DRIFT}");
    let utf16 = |text: &str| {
        let units = [0xfeff].into_iter().chain(text.encode_utf16());
        Vec::from_iter(units.flat_map(u16::to_le_bytes))
    };
    for content in [
        whole.replace('\n', "\r\n").into_bytes(),
        whole.replace('\n', "\r").into(),
        whole.replace('\n', " \t\n\n  ").into(),
        whole.replace(',', " , ").replace(':', " : ").into(),
        whole.replace(',', "\t").into(),
        whole.replace(',', ";").into(),
        whole.replace("2}", "2]").into(),
        whole.replace('}', "").into(),
        whole.replace('}', "} // a remark").into(),
        whole.replace("2}", "2 ) .").into(),
        whole.replace(",2\n", ",2. note: a={1}\n").into(),
        format!("{whole}n_states:3\nneighborhood:oneDimensional").into(),
        whole.to_uppercase().into(),
        whole.to_lowercase().into(),
        whole.replace("neighborhood", "neighbourhood").into(),
        format!("\u{feff}My rule\n\n{whole}").into(),
        [b"Caf\xe9\n", whole.as_bytes()].concat(),
        utf16(&whole),
    ] {
        let found = from_file("Drift.rule", &content);
        assert_eq!(found.unwrap(), clean, "{}", content.escape_ascii());
    }
    assert_eq!(whole.parse::<Rule>().unwrap(), clean);
}

#[test]
fn a_malformed_table_is_refused_with_its_file_line_and_cause() {
    let table = |rest: &str| ("Bad.table", format!("{HEAD}{rest}"));
    let tree = |rest: &str| {
        let head = "num_states=2\nnum_neighbors=4\nnum_nodes=5\n";
        ("Bad.tree", format!("{head}{rest}"))
    };
    for ((file, text), line, cause) in [
        (table("0,1,0,0,0"), 4, "6 entries"),
        (table("\n# note\n0,1,0,0,0,3"), 6, "state 3 is beyond"),
        (table("0,1,0,0,a,1"), 4, "\"a\" is neither"),
        (table("var a={0,1}\n0,1,0,0,0,a"), 5, "not among"),
        (table("var a={0,300}"), 4, "state 300 is beyond"),
        (table("var a={}"), 4, "no states"),
        (table("var a={0,b]"), 4, "\"b]\" is neither"),
        (table("var"), 4, "needs a name"),
        (table("symmetries:none\nsymmetries:spiral"), 5, "spiral"),
        (table("0,{1,2},0,0,0,1"), 4, "line of its own"),
        (table("010001\nn_states:4"), 5, "must come before"),
        (table("symmetries:rotate8"), 4, "rotate8"),
        (table("neighborhood:Margolus"), 4, "Margolus"),
        (
            table("1,0,0,0,0,2\n0,0,0,0,0,1"),
            5,
            "empty space comes alive",
        ),
        (("Bad.table", HEAD.replace('3', "257")), 1, "2 to 256"),
        (
            ("Bad.rule", "@RULE Bad\n\n@TABLE\n010001".into()),
            4,
            "n_states is missing",
        ),
        (tree("1 0 2"), 4, "state 2 is beyond"),
        (tree("1 0 1 1"), 4, "2 entries"),
        (tree("1 0 1\n2 0 1"), 5, "node 1 is not yet defined"),
        (tree("1 0 1\n3 0 0"), 5, "level 1 and not 2"),
        (tree("1 0 1\n2 0 0"), 5, "num_nodes is 5"),
    ] {
        let error = from_file(file, &text).unwrap_err();
        let message = error.to_string();
        assert!(
            message.contains(file) && message.contains(cause),
            "{message}"
        );
        assert_eq!(
            (error.kind(), error.line()),
            (ErrorKind::InvalidInput, Some(line)),
            "{message}"
        );
    }
}

/// The head of a table of 256 states, with variables `a` to `i` for them all.
fn wide_head(symmetry: &str) -> String {
    let all = Vec::from_iter((0..256).map(|state| state.to_string())).join(",");
    let variables = String::from_iter(('a'..='i').map(|name| format!("var {name}={{{all}}}\n")));
    format!("n_states:256\nneighborhood:Moore\nsymmetries:{symmetry}\n{variables}")
}

#[test]
fn an_astronomical_expansion_is_refused() {
    let error = from_file("Huge.table", wide_head("permute") + "1,a,a,b,b,c,c,d,d,2").unwrap_err();
    assert_eq!((error.kind(), error.line()), (ErrorKind::Limit, Some(13)));
}

#[test]
fn a_table_too_tangled_to_compile_runs_all_the_same() {
    let mut rng = Rng::with_seed(1);
    for symmetry in ["permute", "rotate8reflect"] {
        let mut text = wide_head(symmetry) + "0,0,0,0,0,0,0,0,0,0\n";
        for _ in 0..12 {
            for name in 'a'..='i' {
                let values = (0..256)
                    .filter(|_| rng.u8(..3) > 0)
                    .map(|state| state.to_string());
                text += &format!("var {name}={{{}}}\n", Vec::from_iter(values).join(","));
            }
            text += &format!("a,b,c,d,e,f,g,h,i,{}\n", rng.u8(..));
        }
        let naive = NaiveAutomaton::table("Tangled", &text);
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("Tangled.table"), text).unwrap();
        let tight = engine(8 << 20, 1);
        let rule = Loader::new()
            .engine(&tight)
            .rules(&folder)
            .find_rule("Tangled");
        let cells = naive.random_fill(&mut rng, 12);
        let end = pattern_with(&tight, &cells, rule.unwrap())
            .advance(5)
            .unwrap();
        assert_eq!(states_of(&end), naive.advance(&cells, 5), "{symmetry}");
    }
}

#[test]
fn a_table_that_is_slow_to_compile_learns_its_answers_as_it_runs() {
    let mut rng = Rng::with_seed(2);
    let mut text = wide_head("rotate4reflect");
    for _ in 0..120 {
        let mut line = Vec::from_iter(('a'..='j').map(String::from));
        (line[0], line[9]) = (rng.u8(..6).to_string(), rng.u8(..24).to_string());
        for _ in 0..2 {
            line[rng.usize(1..9)] = rng.u8(1..24).to_string();
        }
        text += &(line.join(",") + "\n");
    }
    let mut naive = NaiveAutomaton::table("Tangled", &text);
    naive.palette = Vec::from_iter((1..24).chain([255]));
    let rule = super::rule_of(&naive);
    // Later soups meet the answers of earlier ones, and overwrite them.
    for engine in each_way() {
        let cells = naive.random_fill(&mut rng, 40);
        let end = pattern_with(&engine, &cells, rule.clone())
            .advance(9)
            .unwrap();
        assert!(states_of(&end) == naive.advance(&cells, 9));
    }
}

#[test]
fn bindings_are_tried_in_the_order_listed() {
    for (listed, expected) in [("1,2", 1), ("2,1", 2)] {
        let text = format!(
            "n_states:3\nneighborhood:oneDimensional\nsymmetries:reflect\n\
             var a={{{listed}}}\nvar b={{1,2}}\n0,a,b,a"
        );
        let rule = rule_of(&NaiveAutomaton::table("Order", &text));
        let pair = pattern_with(&Engine::new(), &[((0, 0), 1), ((2, 0), 2)].into(), rule);
        assert_eq!(pair.advance(1).unwrap().state(1, 0), expected);
    }
}

#[test]
fn colours_and_names_are_read() {
    let folder = tempfile::tempdir().unwrap();
    let looks = "@COLORS\n0 0 200 100 0 0\n0 1 2 3 the background\n9 9 9 9\n@NAMES\n2 a <b> #c\n";
    fs::write(
        folder.path().join("Own.rule"),
        with_states("Own", 4) + looks,
    )
    .unwrap();
    fs::write(folder.path().join("Kin-a.rule"), with_states("Kin-a", 4)).unwrap();
    fs::write(folder.path().join("Kin-shared.rule"), looks).unwrap();
    for name in ["Own", "Kin-a"] {
        let rule = Loader::new().rules(&folder).find_rule(name).unwrap();
        let expected = [[1, 2, 3], [0, 0, 200], [50, 0, 100], [100, 0, 0]];
        assert_eq!([0, 1, 2, 3].map(|state| rule.colour(state)), expected);
        assert_eq!(
            [1, 2].map(|state| rule.state_name(state)),
            [None, Some("a <b> #c")]
        );
    }
}
