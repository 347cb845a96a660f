//! The ways of writing the rules that need no file.

use fastrand::Rng;
use hashlife::{ErrorKind, Rule};

use super::rule_of;
use crate::common::NaiveAutomaton;

#[test]
fn each_spelling_has_its_canonical_form() {
    let bosco = "R5,C0,M1,S34..58,B34..45,NM";
    for (text, canonical) in [
        ("B2/345/4", "345/2/4"),
        ("S345/B2/4", "345/2/4"),
        ("B2/S345/C4", "345/2/4"),
        ("g4b2s345", "345/2/4"),
        ("b2/s/3", "/2/3"),
        ("//3", "//3"),
        ("B2a/S3-i/5", "3-i/2a/5"),
        ("3-i_2a_5", "3-i/2a/5"),
        ("34/2/4v", "34/2/4V"),
        ("g3b2s34h", "34/2/3H"),
        ("23/3/2", "B3/S23"),
        ("b3s23history:t9", "LifeHistory:T9,9"),
        ("HighLifeSuper", "B36/S23Super"),
        ("lifeinvestigator", "LifeInvestigator"),
        ("wireworld", "WireWorld"),
        ("Brian's Brain", "BriansBrain"),
        ("JvN-29", "JvN29"),
        ("jvn-32", "Nobili32"),
        ("r5,c2,m1,s34..58,b34..45,nm", bosco),
        ("5,34,45,34,58", bosco),
        ("r5b34t45s34t58", bosco),
        ("R2,C2,S2-3,4,6,B3,NM", "R2,C0,S2-4,6,B3"),
        ("R2,C3,S,B3,N+:P3,0", "R2,C3,S,B3,N+:P4,4"),
    ] {
        let rule: Rule = text.parse().unwrap();
        assert_eq!(rule.to_string(), canonical, "{text}");
        assert_eq!(canonical.parse::<Rule>().unwrap(), rule, "{text}");
    }
}

#[test]
fn what_is_printed_is_read_back() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..300 {
        let naive = NaiveAutomaton::random_any(&mut rng);
        if naive.file.is_none() {
            let rule = rule_of(&naive);
            assert_eq!(rule.to_string().parse::<Rule>().unwrap(), rule);
        }
    }
}

#[test]
fn a_faulty_rule_is_refused_with_its_cause() {
    for (text, cause) in [
        ("345/2/257", "from 2 to 256"),
        ("345/2/1", "from 2 to 256"),
        ("345/02/4", "B0"),
        ("B03/S23History", "S8"),
        ("W110History", "W110"),
        ("345/2/4History", "two-state rule"),
        ("R0,C0,M1,S1..1,B1..1,NM", "500"),
        ("R501,C0,M1,S1..1,B1..1,NM", "500"),
        ("R1,C0,M1,S1..10,B1..1,NM", "10"),
        ("R2,C0,S2,B3,NQ", "neighbourhood"),
        ("R2,C0,S2,B3,N@ff", "digits"),
        ("R2,C0,S2,B3:K9*,9", ":P or :T"),
        ("R2,C3,S2,B0", "bounded grid"),
        ("Hutton32", "github.com/GollyGang/ruletablerepository"),
    ] {
        let error = text.parse::<Rule>().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidInput, "{text}");
        assert!(error.to_string().contains(cause), "{error}");
    }
}
