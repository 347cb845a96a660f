//! What people call the objects that turn up most.

const NAMES: &[(&str, &str)] = &[
    ("xs4_33", "block"),
    ("xs6_696", "beehive"),
    ("xs7_2596", "loaf"),
    ("xs5_253", "boat"),
    ("xs6_356", "ship"),
    ("xs4_252", "tub"),
    ("xs8_6996", "pond"),
    ("xs7_25ac", "long boat"),
    ("xs12_g8o653z11", "ship-tie"),
    ("xs14_g88m952z121", "half-bakery"),
    ("xs6_25a4", "barge"),
    ("xs8_69ic", "mango"),
    ("xs7_178c", "eater 1"),
    ("xs8_25ak8", "long barge"),
    ("xs6_39c", "aircraft carrier"),
    ("xs14_69bqic", "paperclip"),
    ("xs8_35ac", "long ship"),
    ("xs10_g8o652z01", "boat-tie"),
    ("xs8_3pm", "shillelagh"),
    ("xs6_bd", "snake"),
    ("xs9_31ego", "integral sign"),
    ("xs14_g88b96z123", "big S"),
    ("xs16_g88m996z1221", "bipond"),
    ("xs9_178ko", "trans-boat with tail"),
    ("xs9_4aar", "hat"),
    ("xs10_35ako", "very long ship"),
    ("xs9_25ako", "very long boat"),
    ("xs8_178k8", "tub with tail"),
    ("xs8_312ko", "canoe"),
    ("xs7_3lo", "long snake"),
    ("xs12_raar", "table on table"),
    ("xs18_rhe0ehr", "dead spark coil"),
    ("xs11_g0s453z11", "elevener"),
    ("xs10_69ar", "loop"),
    ("xs12_4alla4", "honeycomb"),
    ("xp2_7", "blinker"),
    ("xp2_7e", "toad"),
    ("xp2_318c", "beacon"),
    ("xp2_2a54", "clock"),
    ("xp2_31ago", "bipole"),
    ("xp2_rhewehr", "spark coil"),
    ("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar"),
    ("xp4_37bkic", "mold"),
    ("xp8_gk2gb3z11", "figure eight"),
    ("xp14_j9d0d9j", "tumbler"),
    ("xp15_4r4z4r4", "pentadecathlon"),
    ("xq4_153", "glider"),
    ("xq4_6frc", "lightweight spaceship"),
    ("xq4_27dee6", "middleweight spaceship"),
    ("xq4_27deee6", "heavyweight spaceship"),
    (
        "yl144_1_16_afb5f3db909e60548f086e22ee3353ac",
        "block-laying switch engine",
    ),
    (
        "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326",
        "glider-producing switch engine",
    ),
];

/// The everyday name of an apgcode, for some fifty well-known objects of Life.
///
/// ```
/// assert_eq!(hashlife::common_name("xs6_696"), Some("beehive"));
/// assert_eq!(hashlife::common_name("xs8_33cc"), None);
/// ```
pub fn common_name(apgcode: &str) -> Option<&'static str> {
    let known = NAMES.iter().find(|(code, _)| *code == apgcode);
    known.map(|&(_, name)| name)
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_code_is_that_of_one_object_of_life() {
        for (code, _) in super::NAMES.iter().filter(|row| row.0.starts_with('x')) {
            let census = code.parse::<crate::Pattern>().unwrap().census().unwrap();
            assert_eq!(census.commonest_first(), [(*code, 1)]);
        }
    }
}
