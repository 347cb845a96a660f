//! Records as interfaces, with the types that `web/rust/records.rs` gives their values.

use hashlife::analysis::{Census, Grower, Identity, Match, Matches, Part, Stats};
use hashlife::format::NamedPattern;
use hashlife::pattern::Notes;
use hashlife::record::{Description, Record, Type};

use super::prose::{WIDTH, paragraphs, wrapped};
use super::quoted;

pub fn interfaces() -> String {
    let records = [
        Identity::description(),
        Grower::description(),
        Stats::description(),
        Census::description(),
        Part::description(),
        Matches::description(),
        Match::description(),
        Notes::description(),
        NamedPattern::description(),
    ];
    records.map(interface).concat() + "\n"
}

fn interface(record: Description) -> String {
    let mut text = format!("\n{}", comment(&record, record.doc, ""));
    text += &format!("export interface {} {{\n", record.name);
    for field in record.fields {
        let mark = if let Type::LeftOut(_) = field.ty {
            "?"
        } else {
            ""
        };
        text += &comment(&record, field.doc, "  ");
        text += &format!(
            "  {}{mark}: {};\n",
            camel_case(field.name),
            annotation(&field.ty)
        );
    }
    text + "}\n"
}

fn comment(record: &Description, doc: &str, indent: &str) -> String {
    let mut doc = doc.replace("`None`", "`null`");
    for field in record.fields {
        let name = format!("`{}`", field.name);
        doc = doc.replace(&name, &camel_case(&name));
    }
    let paragraphs = paragraphs(&doc);
    let short = format!("{indent}/** {} */", paragraphs[0]);
    if paragraphs.len() == 1 && short.chars().count() <= WIDTH {
        return short + "\n";
    }
    let start = format!("{indent} * ");
    let lines = Vec::from_iter(paragraphs.iter().map(|text| wrapped(text, &start, &start)));
    format!(
        "{indent}/**\n{}{indent} */\n",
        lines.join(&format!("{indent} *\n"))
    )
}

fn annotation(ty: &Type) -> String {
    match ty {
        Type::Bool => "boolean".into(),
        Type::Integer => "bigint".into(),
        Type::Float => "number".into(),
        Type::Text => "string".into(),
        Type::Choice(words) => quoted(words, " | "),
        Type::Displacement => "Displacement".into(),
        Type::Rect => "Rect".into(),
        Type::Counts => "Record<string, number>".into(),
        Type::Optional(ty) => format!("{} | null", annotation(ty)),
        Type::LeftOut(ty) => annotation(ty),
        Type::Pair(one, other) => format!("[{}, {}]", annotation(one), annotation(other)),
        Type::List(item) | Type::Set(item) => match annotation(item) {
            union if union.contains('|') => format!("({union})[]"),
            item => format!("{item}[]"),
        },
        Type::Map(_, value) => format!("Record<string, {}>", annotation(value)),
        Type::Record(name) => (*name).into(),
    }
}

fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let first = words.next().unwrap().to_owned();
    words.fold(first, |camel, word| {
        camel + &word[..1].to_uppercase() + &word[1..]
    })
}
