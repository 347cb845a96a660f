//! The named rules that need no file.

use super::symmetries::NEIGHBOURHOODS;
use super::{Diagram, Lookup, Method, Table, hutton, von_neumann};
use crate::rule::more_states::colours::from_hex;
use crate::rule::{Symmetry, Transition, TruthTable};

const VON_NEUMANN_COLOURS: [u32; 32] = [
    0x303030, 0xff0000, 0xff7d00, 0xff9619, 0xffaf32, 0xffc84b, 0xffe164, 0xfffa7d, 0xfbff00,
    0x5959ff, 0x6a6aff, 0x7a7aff, 0x8b8bff, 0x1bb01b, 0x24c824, 0x49ff49, 0x6aff6a, 0xeb2424,
    0xff3838, 0xff4949, 0xff5959, 0xb938ff, 0xbf49ff, 0xc559ff, 0xcb6aff, 0x00ff80, 0xff8040,
    0xffff80, 0x21d7d7, 0x1bb0b0, 0x189c9c, 0x158989,
];

/// The rule with this name, which is in lower case and has no blanks or punctuation.
pub(in crate::rule) fn built_in(name: &str) -> Option<Table> {
    let (table, colours, names): (_, &[u32], &[&str]) = match name {
        "wireworld" => (
            wireworld(),
            &[0x303030, 0x0080ff, 0xffffff, 0xff8000],
            &["empty", "electron head", "electron tail", "conductor"],
        ),
        "briansbrain" => (
            brians_brain(),
            &[0x303030, 0xffffff, 0x3070ff],
            &["ready", "firing", "refractory"],
        ),
        "jvn29" => (constructor("JvN29", 29), &VON_NEUMANN_COLOURS, &[]),
        "nobili32" | "jvn32" => (constructor("Nobili32", 32), &VON_NEUMANN_COLOURS, &[]),
        _ => return None,
    };
    Some(with_looks(table, colours, names))
}

/// Likewise, for a name that any file takes from its built-in rule.
pub(in crate::rule) fn built_in_last(name: &str) -> Option<Table> {
    let hutton = || table("Hutton32", 32, 1, hutton::diagram());
    matches!(name, "hutton32" | "modjvn32").then(|| with_looks(hutton(), &VON_NEUMANN_COLOURS, &[]))
}

fn with_looks(mut table: Table, colours: &[u32], names: &[&str]) -> Table {
    for (own, &colour) in table.looks.colours.iter_mut().zip(colours) {
        *own = from_hex(colour);
    }
    for (own, &name) in table.looks.names.iter_mut().zip(names) {
        *own = Some(name.into());
    }
    table.looks.is_coloured = true;
    table
}

fn table(name: &str, states: u16, neighbourhood: usize, diagram: Diagram) -> Table {
    let lookup = Lookup {
        states,
        places: NEIGHBOURHOODS[neighbourhood].places,
        method: Method::Diagram(diagram),
    };
    Table::new(name, lookup, vec![Symmetry::Identity])
}

/// Brian Silverman's: a conductor beside one or two heads becomes a head, and then a tail.
fn wireworld() -> Table {
    let see = |place, state| {
        if place == 0 {
            state
        } else {
            u8::from(state == 1)
        }
    };
    let next = |seen: &[u8]| match (seen[0], seen[1..].iter().sum()) {
        (0, _) => 0,
        (1, _) => 2,
        (3, 1 | 2_u8) => 1,
        _ => 3,
    };
    Table {
        symmetries: Symmetry::ALL.into(),
        ..table("WireWorld", 4, 0, Diagram::from_fn((4, 9), see, next))
    }
}

/// Brian Silverman's too: the Generations rule `/2/3`.
fn brians_brain() -> Table {
    Table::with_transition(
        "BriansBrain",
        3,
        Transition::Generations(TruthTable::life_like(1 << 2, 0), 3),
        Symmetry::ALL.into(),
    )
}

fn constructor(name: &str, states: u16) -> Table {
    table(name, states, 1, von_neumann::diagram(states))
}
