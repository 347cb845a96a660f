//! The well-known patterns of Life, and what people call the objects that turn up most.

use crate::record::record;

record! {
    /// A well-known pattern of Life, which [`Pattern::named`](crate::Pattern::named) makes.
    ///
    /// ```
    /// let glider = hashlife::format::names().iter().find(|known| known.name == "glider").unwrap();
    /// assert_eq!((glider.credit, glider.apgcode), ("Richard Guy, 1970", Some("xq4_153")));
    /// ```
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub struct NamedPattern {
        /// One word for it, such as `lwss`.
        pub name: &'static str,
        /// What people call it, such as `lightweight spaceship`.
        pub title: &'static str,
        /// What it does.
        pub about: &'static str,
        /// Who found it and when, or `finder unrecorded`.
        pub credit: &'static str,
        /// What a census or a soup search calls it.
        pub apgcode: Option<&'static str>,
        // As RLE or an apgcode.
        pub(crate) cells: &'static str,
    }
}

const fn row(
    name: &'static str,
    title: &'static str,
    about: &'static str,
    credit: &'static str,
) -> NamedPattern {
    NamedPattern {
        name,
        title,
        about,
        credit,
        apgcode: None,
        cells: "",
    }
}

impl NamedPattern {
    const fn code(self, apgcode: &'static str) -> Self {
        Self {
            apgcode: Some(apgcode),
            ..self.cells(apgcode)
        }
    }

    const fn cells(self, cells: &'static str) -> Self {
        Self { cells, ..self }
    }
}

pub(super) const NOBODY: &str = "finder unrecorded";
const CONWAYS_GROUP: &str = "Conway's group, 1970";
const STILL: &str = "still life";

#[rustfmt::skip]
const NAMES: &[NamedPattern] = &[
    row("glider", "glider", "c/4 diagonal spaceship", "Richard Guy, 1970")
        .code("xq4_153")
        .cells("bo$2bo$3o!"),
    row("lwss", "lightweight spaceship", "c/2 spaceship", "John Conway, 1970").code("xq4_6frc"),
    row("mwss", "middleweight spaceship", "c/2 spaceship", "John Conway, 1970").code("xq4_27dee6"),
    row("hwss", "heavyweight spaceship", "c/2 spaceship", "John Conway, 1970").code("xq4_27deee6"),
    row("weekender", "weekender", "2c/7 spaceship", "David Eppstein, 2000")
        .code("xq7_7dfxg88gxfd7zw123u2222u321")
        .cells("bo12bo$bo12bo$obo10bobo$bo12bo$bo12bo$2bo3b4o3bo$6b4o$2b4o4b4o2$4bo6bo$5b2o2b2o!"),
    row("loafer", "loafer", "c/7 spaceship", "Josh Ball, 2013")
        .code("xq7_3nw17862z6952")
        .cells("b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!"),
    row("copperhead", "copperhead", "c/10 spaceship", "zdr, 2016")
        .code("xq10_o5995ozes88sezw33")
        .cells("b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!"),
    row("schick-engine", "Schick engine", "c/2 spaceship", "Paul Schick, 1972")
        .code("xq12_fh1i0i1hfzw8sms8zxfjf")
        .cells("bo2bo$o$o3bo$4o9b2o$6b3o5b2o$6b2ob2o6b3o$6b3o5b2o$4o9b2o$o3bo$o$bo2bo!"),
    row("gosper-gun", "Gosper glider gun", "gun of period 30", "Bill Gosper, 1970")
        .cells("24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"),
    row("simkin-gun", "Simkin glider gun", "gun of period 120", "Michael Simkin, 2015")
        .cells("2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$21b3o$23bo!"),
    row("block-laying-switch-engine", "block-laying switch engine", "puffer of period 288", "Charles Corderman, 1971")
        .code("yl144_1_16_afb5f3db909e60548f086e22ee3353ac")
        .cells("6bo$4bob2o$4bobo$4bo$2bo$obo!"),
    row("glider-producing-switch-engine", "glider-producing switch engine", "puffer of period 384", "Charles Corderman, 1971")
        .code("yl384_1_59_7aeb1999980c43b4945fb7fcdb023326")
        .cells("4bobo$3bo$4bo2bo$6b3o7$2o$2o!"),
    row("puffer-train", "puffer train", "puffer of period 140", "Bill Gosper, 1971")
        .cells("3bo$4bo$o3bo$b4o4$o$b2o$2bo$2bo$bo3$3bo$4bo$o3bo$b4o!"),
    row("riley-breeder", "Riley's breeder", "grows quadratically", "Mitchell Riley, 2006")
        .cells("131b4o$130bo3bo$134bo$133bo3$130b2o$130bobo$132bo$130b3o5$131b4o$130bo3bo$134bo$133bo9$94b4o$93bo3bo$97bo$96bo8$b4o$o3bo$4bo$3bo!"),
    row("r-pentomino", "R-pentomino", "settles at generation 1103", "John Conway, 1969")
        .cells("b2o$2o$bo!"),
    row("acorn", "acorn", "settles at generation 5206", "Charles Corderman, 1971")
        .cells("bo$3bo$2o2b3o!"),
    row("rabbits", "rabbits", "settles at generation 17331", "Andrew Trevorrow, 1986")
        .cells("o3b3o$3o2bo$bo!"),
    row("diehard", "diehard", "dies at generation 130", NOBODY).cells("6bo$2o$bo3b3o!"),
    row("blinker", "blinker", "oscillator of period 2", "John Conway, 1970")
        .code("xp2_7")
        .cells("3o!"),
    row("toad", "toad", "oscillator of period 2", "Simon Norton, 1970").code("xp2_7e"),
    row("beacon", "beacon", "oscillator of period 2", "John Conway, 1970").code("xp2_318c"),
    row("clock", "clock", "oscillator of period 2", "Simon Norton, 1970").code("xp2_2a54"),
    row("bipole", "bipole", "oscillator of period 2", CONWAYS_GROUP).code("xp2_31ago"),
    row("spark-coil", "spark coil", "oscillator of period 2", NOBODY).code("xp2_rhewehr"),
    row("pulsar", "pulsar", "oscillator of period 3", "John Conway, 1970")
        .code("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"),
    row("mold", "mold", "oscillator of period 4", "Achim Flammenkamp, 1988").code("xp4_37bkic"),
    row("pinwheel", "pinwheel", "oscillator of period 4", "Simon Norton, 1970")
        .code("xp4_gg0g88bbgz11078c9a7066zy033")
        .cells("6b2o$6b2o2$4b4o$2obo4bo$2obo2bobo$3bo3b2ob2o$3bobo2bob2o$4b4o2$4b2o$4b2o!"),
    row("octagon-2", "octagon 2", "oscillator of period 5", "Sol Goodman and Arthur Taber, 1971")
        .code("xp5_idiidiz01w1")
        .cells("3b2o$2bo2bo$bo4bo$o6bo$o6bo$bo4bo$2bo2bo$3b2o!"),
    row("figure-eight", "figure eight", "oscillator of period 8", "Simon Norton, 1970")
        .code("xp8_gk2gb3z11"),
    row("koks-galaxy", "Kok's galaxy", "oscillator of period 8", "Jan Kok, 1971")
        .code("xp8_4b23021eaz57840c4d2")
        .cells("6ob2o$6ob2o$7b2o$2o5b2o$2o5b2o$2o5b2o$2o$2ob6o$2ob6o!"),
    row("tumbler", "tumbler", "oscillator of period 14", "George Collins, 1970")
        .code("xp14_j9d0d9j"),
    row("pentadecathlon", "pentadecathlon", "oscillator of period 15", "John Conway, 1970")
        .code("xp15_4r4z4r4"),
    row("queen-bee-shuttle", "queen bee shuttle", "oscillator of period 30", "Bill Gosper, 1970")
        .code("xp30_w33z8kqrqk8zzzw33")
        .cells("9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!"),
    row("twin-bees-shuttle", "twin bees shuttle", "oscillator of period 46", "Bill Gosper, 1971")
        .code("xp46_033y133zzzckgsxsgkczz0cc")
        .cells("17b2o$2o15bobo7b2o$2o17bo7b2o$17b3o4$17b3o$2o17bo$2o15bobo$17b2o!"),
    row("block", "block", STILL, CONWAYS_GROUP).code("xs4_33"),
    row("beehive", "beehive", STILL, CONWAYS_GROUP).code("xs6_696"),
    row("loaf", "loaf", STILL, CONWAYS_GROUP).code("xs7_2596"),
    row("boat", "boat", STILL, CONWAYS_GROUP).code("xs5_253"),
    row("ship", "ship", STILL, CONWAYS_GROUP).code("xs6_356"),
    row("tub", "tub", STILL, CONWAYS_GROUP).code("xs4_252"),
    row("pond", "pond", STILL, CONWAYS_GROUP).code("xs8_6996"),
    row("long-boat", "long boat", STILL, CONWAYS_GROUP).code("xs7_25ac"),
    row("ship-tie", "ship-tie", STILL, NOBODY).code("xs12_g8o653z11"),
    row("half-bakery", "half-bakery", STILL, NOBODY).code("xs14_g88m952z121"),
    row("barge", "barge", STILL, CONWAYS_GROUP).code("xs6_25a4"),
    row("mango", "mango", STILL, NOBODY).code("xs8_69ic"),
    row("eater", "eater 1", STILL, "Bill Gosper, 1971").code("xs7_178c"),
    row("long-barge", "long barge", STILL, CONWAYS_GROUP).code("xs8_25ak8"),
    row("aircraft-carrier", "aircraft carrier", STILL, NOBODY).code("xs6_39c"),
    row("paperclip", "paperclip", STILL, NOBODY).code("xs14_69bqic"),
    row("long-ship", "long ship", STILL, CONWAYS_GROUP).code("xs8_35ac"),
    row("boat-tie", "boat-tie", STILL, NOBODY).code("xs10_g8o652z01"),
    row("shillelagh", "shillelagh", STILL, NOBODY).code("xs8_3pm"),
    row("snake", "snake", STILL, CONWAYS_GROUP).code("xs6_bd"),
    row("integral-sign", "integral sign", STILL, NOBODY).code("xs9_31ego"),
    row("big-s", "big S", STILL, NOBODY).code("xs14_g88b96z123"),
    row("bipond", "bipond", STILL, NOBODY).code("xs16_g88m996z1221"),
    row("trans-boat-with-tail", "trans-boat with tail", STILL, NOBODY).code("xs9_178ko"),
    row("hat", "hat", STILL, NOBODY).code("xs9_4aar"),
    row("very-long-ship", "very long ship", STILL, NOBODY).code("xs10_35ako"),
    row("very-long-boat", "very long boat", STILL, NOBODY).code("xs9_25ako"),
    row("tub-with-tail", "tub with tail", STILL, NOBODY).code("xs8_178k8"),
    row("canoe", "canoe", STILL, NOBODY).code("xs8_312ko"),
    row("long-snake", "long snake", STILL, NOBODY).code("xs7_3lo"),
    row("table-on-table", "table on table", STILL, NOBODY).code("xs12_raar"),
    row("dead-spark-coil", "dead spark coil", STILL, NOBODY).code("xs18_rhe0ehr"),
    row("elevener", "elevener", STILL, NOBODY).code("xs11_g0s453z11"),
    row("loop", "loop", STILL, NOBODY).code("xs10_69ar"),
    row("honeycomb", "honeycomb", STILL, NOBODY).code("xs12_4alla4"),
];

/// The patterns that have a name: spaceships, things that grow, long-lived seeds, oscillators and
/// still lifes, in that order.
///
/// ```
/// for known in hashlife::format::names() {
///     assert!(!hashlife::Pattern::named(known.name)?.is_empty());
/// }
/// # Ok::<(), hashlife::Error>(())
/// ```
pub fn names() -> &'static [NamedPattern] {
    NAMES
}

/// The everyday name of an apgcode, for the objects of Life that [`names`] lists.
///
/// ```
/// assert_eq!(hashlife::common_name("xs6_696"), Some("beehive"));
/// assert_eq!(hashlife::common_name("xs8_33cc"), None);
/// ```
pub fn common_name(apgcode: &str) -> Option<&'static str> {
    let known = NAMES.iter().find(|known| known.apgcode == Some(apgcode));
    known.map(|known| known.title)
}
