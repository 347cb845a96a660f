//! The ways of writing the rules that need no file.

use fastrand::Rng;
use hashlife::{ErrorKind, Rule};

use super::rule_of;
use crate::common::{NaiveAutomaton, parse};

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
        ("R2,C0,S1,B1,NL:P9,0", "R2,C0,S1,B1,NL:P9,8"),
        ("R2,C0,S1,B1:T", "R2,C0,S1,B1"),
        ("modJvN-32", "Hutton32"),
        ("History", "LifeHistory"),
        ("super:T9", "LifeSuper:T9,9"),
        ("Star Wars", "345/2/4"),
        ("star_wars:T9", "345/2/4:T9,9"),
        ("Bosco\u{2019}s Rule", bosco),
        ("Conway--", "B3/S2-ei3"),
        ("Conway++History", "B3/S234cHistory"),
        ("Conway+-1", "B3/S23-inqy4aikqtwz"),
        // Golly takes these limits, and refuses the rest.
        ("R2,C0,M1,S1..25,B3..25,NM", "R2,C0,M1,S1..25,B3..25,NM"),
        (
            "R1,C0,M1,S2..10,B3..10,NW111111111",
            "R1,C0,M1,S2..10,B3..10,NW111111111",
        ),
        ("R2,C0,M1,S0..5,B3..4,NM", "R2,C0,M1,S1..5,B3..4,NM"),
        ("R2,C0,M0,S2..25,B3..25,NM", "R2,C0,M0,S2..24,B3..24,NM"),
        ("r2b3t4s0t5", "R2,C0,M1,S1..5,B3..4,NM"),
        ("R2,C0,M1,S0..0,B3..25,NM", "R2,C0,S,B3-24"),
        ("R2,C0,M0,S2..3,B25..25,NM", "R2,C0,S2-3,B"),
        (
            "R1,C0,M1,S0..9,B3..4,NW111101111",
            "R1,C0,M0,S0..8,B3..4,NW111101111",
        ),
    ] {
        let rule: Rule = text.parse().unwrap();
        assert_eq!(rule.to_string(), canonical, "{text}");
        assert_eq!(canonical.parse::<Rule>().unwrap(), rule, "{text}");
    }
}

#[test]
fn a_name_of_several_words_is_a_file_s_rule() {
    for text in [
        "x = 1, y = 1, rule = Star Wars\nA!",
        "#Life 1.05\n#R Star Wars\n*",
        "!Rule: Star Wars\nO",
    ] {
        assert_eq!(parse(text).rule().to_string(), "345/2/4", "{text}");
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
        ("Bugs", "B3567/S15678 or R5,C0,M1,S34..58,B34..45,NM"),
        ("Star WarsHistory", "two-state rule"),
        ("Conway-", "not built in"),
        ("Conway+", "not built in"),
        ("-Life", "not built in"),
        ("Life'", "not built in"),
        ("HighLife--History", "not built in"),
    ] {
        let error = text.parse::<Rule>().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidInput, "{text}");
        assert!(error.to_string().contains(cause), "{error}");
    }
}
