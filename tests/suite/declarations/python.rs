//! Records as frozen dataclasses, with the types that `python/src/records.rs` gives their values.

use hashlife::analysis::{Census, Grower, Identity, Match, Matches, Part, Stats};
use hashlife::format::NamedPattern;
use hashlife::pattern::Notes;
use hashlife::record::{Description, Field, Record, Type};
use hashlife::search::SoupCensus;
use hashlife::{Counters, Sample};

use super::prose::{WIDTH, paragraphs, wrapped};
use super::quoted;

/// It is left out of the hash, so that an `Identity` has one.
const UNHASHED: (&str, &str) = ("Grower", "emits");

pub fn dataclasses() -> String {
    // Each comes after those that it holds, with the number of arguments that it needed when it was
    // released. Any later field has a default, so that older calls and pickles go on working.
    let classes = [
        (Notes::description(), 0),
        (Sample::description(), 3),
        (Counters::description(), 4),
        (NamedPattern::description(), 5),
        (Grower::description(), 5),
        (Stats::description(), 10),
        (Identity::description(), 6),
        (Part::description(), 7),
        (Census::description(), 5),
        (Match::description(), 4),
        (Matches::description(), 2),
        // The file goes on with the methods of the last.
        (SoupCensus::description(), 0),
    ];
    classes.map(dataclass).concat()
}

fn dataclass((record, needed): (Description, usize)) -> String {
    let mut text = format!("\n\n@dataclass(frozen=True)\nclass {}:\n", record.name);
    text += &docstring(&record);
    for (index, Field { name, ty, .. }) in record.fields.iter().enumerate() {
        let mut line = format!("    {name}: {}", annotation(ty));
        if index >= needed {
            line += &format!(" = {}", default(ty));
        } else if (record.name, *name) == UNHASHED {
            line += " = field(hash=False)";
        }
        if line.len() > WIDTH {
            line += "  # fmt: skip";
        }
        text += &(line + "\n");
    }
    text
}

fn docstring(record: &Description) -> String {
    let paragraphs = |doc: &str| paragraphs(&doc.replace("`None`", "None"));
    let (mut text, mut start) = (String::new(), "    \"\"\"");
    for paragraph in paragraphs(record.doc) {
        text += &(wrapped(&paragraph, start, "    ") + "\n");
        start = "    ";
    }
    text += "    Attributes:\n";
    for field in record.fields {
        let entry = format!("{}: {}", field.name, paragraphs(field.doc).join(" "));
        text += &wrapped(&entry, "        ", "            ");
    }
    text + "    \"\"\"\n\n"
}

fn annotation(ty: &Type) -> String {
    match ty {
        Type::Bool => "bool".into(),
        Type::Integer => "int".into(),
        Type::Float => "float".into(),
        Type::Text => "str".into(),
        Type::Choice(words) => format!("Literal[{}]", quoted(words, ", ")),
        Type::Displacement => "tuple[int, int]".into(),
        Type::Rect => "Rect".into(),
        Type::Counts => "dict[str, int]".into(),
        Type::Optional(ty) | Type::LeftOut(ty) => format!("{} | None", annotation(ty)),
        Type::Pair(one, other) => format!("tuple[{}, {}]", annotation(one), annotation(other)),
        Type::List(item) => format!("tuple[{}, ...]", annotation(item)),
        Type::Set(item) => format!("frozenset[{}]", annotation(item)),
        Type::Map(key, value) => format!("dict[{}, {}]", annotation(key), annotation(value)),
        Type::Record(name) => (*name).into(),
    }
}

fn default(ty: &Type) -> &'static str {
    match ty {
        Type::Bool => "False",
        Type::Integer => "0",
        Type::Float => "0.0",
        Type::Text => "\"\"",
        Type::Optional(_) | Type::LeftOut(_) => "None",
        Type::List(_) => "()",
        Type::Set(_) => "frozenset()",
        Type::Counts | Type::Map(..) => "field(default_factory=dict)",
        _ => panic!("a new field needs a default, and {ty:?} has none: make it an `Option`"),
    }
}
