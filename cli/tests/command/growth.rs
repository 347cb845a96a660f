//! `hashlife growth`.

use super::shell::Shell;
use crate::common::GLIDER;

#[test]
fn it_prints_and_saves() {
    let shell = Shell::new();
    let growth = |options| shell.hashlife(&format!("growth {GLIDER} {options}")).ok();
    let table = "generation,population,x,y,width,height\n0,5,0,0,3,3\n8,5,2,2,3,3\n12,5,3,3,3,3\n";
    assert_eq!(growth("-n 12 --step 8"), table);
    assert_eq!(growth("-n 12 --step 8 -o a.csv -o a.PNG"), "");
    assert_eq!(shell.read("a.csv"), table.as_bytes());
    assert!(shell.read("a.PNG").starts_with(b"\x89PNG"));
    assert_eq!(growth("-n 1e9").lines().count(), 102);
    assert_eq!(
        growth("-n 1e30 --factor 10 -o - -o a.svg").lines().count(),
        32
    );
    assert!(
        String::from_utf8(shell.read("a.svg"))
            .unwrap()
            .contains(">1e15<")
    );
}

#[test]
fn it_refuses_before_it_starts() {
    let shell = Shell::new();
    for (options, status) in [
        ("-n 9 --step 0", 2),
        ("-n 9 --factor 1", 2),
        ("-n 9 --step 2 --factor 2", 2),
        ("-n 9 -o - -o a.jpg", 2),
        ("-n 1e30 --step 1 -o a.svg", 2),
        ("-n 9 -o - -o missing/a.svg", 1),
    ] {
        shell
            .hashlife(&format!("growth {GLIDER} {options}"))
            .fails(status, "error");
    }
}
