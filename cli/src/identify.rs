//! `hashlife identify`.

use hashlife::analysis::{Grower, Identity, Stats};
use hashlife::{Budget, Inquiry};
use serde_json::json;

use crate::args::Style;
use crate::failure::Outcome;
use crate::input::Input;
use crate::numbers::grouped;
use crate::watch::watch;
use crate::{console, each, numbers};

const EXAMPLES: &str = "\
Examples:
  hashlife identify 'bo$2bo$3o!'
  hashlife identify gosper-gun
  hashlife identify pulsar --stats
  hashlife identify caterpillar.mc --period 270
  hashlife identify loop.rle --budget 1e9 --json
  hashlife identify results.txt --each";

/// Find a pattern's period, displacement and apgcode, or how it grows
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    patience: Patience,

    /// Only test whether the pattern comes back after N generations, by a single leap
    #[arg(long, value_name = "N", conflicts_with = "budget")]
    #[arg(value_parser = period, allow_hyphen_values = true)]
    period: Option<u64>,

    /// Add the populations, heat, rotor, stator, volatility and the rules that it works in
    #[arg(long)]
    stats: bool,

    /// Print a line of JSON for each of the file's patterns
    #[arg(long)]
    each: bool,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    style: Style,
}

/// `--budget`, which `census` and `soups` have too.
#[derive(clap::Args)]
pub struct Patience {
    /// Give up after N generations [default: 2^20, or fewer if they are costly]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = numbers::small::<u64>, allow_hyphen_values = true)]
    budget: Option<u64>,
}

impl Patience {
    pub fn budget(&self) -> Budget {
        self.budget.map(Budget::generations).unwrap_or_default()
    }
}

fn period(text: &str) -> Result<u64, String> {
    match numbers::small(text)? {
        0 => Err("the least is 1".into()),
        period => Ok(period),
    }
}

pub fn main(args: Args) -> Outcome {
    let inquiry = Inquiry::new()
        .budget(args.patience.budget())
        .stats(args.stats);
    let inquiry = args.period.into_iter().fold(inquiry, Inquiry::period);
    let to_json = |identity: Identity| match identity.stats {
        None if args.stats => console::joined(json!(identity), json!({"stats": null})),
        _ => json!(identity),
    };
    if args.each {
        return each::print(
            &args.input,
            |batch, report| inquiry.identify_each(batch, report),
            to_json,
        );
    }
    let pattern = args.input.load_one()?;
    let identity = watch("identifying", |control| {
        inquiry.identify(&pattern.with_control(control))
    })?;
    if args.style.json {
        return console::print_json(to_json(identity));
    }
    let mut fields = cycle_fields(&identity, args.period.is_some());
    fields.extend(identity.growth.iter().flat_map(growth_fields));
    fields.extend(identity.stats.iter().flat_map(stats_fields));
    let known = fields
        .into_iter()
        .filter_map(|(label, value)| Some((label, value?)));
    console::print_fields(&Vec::from_iter(known))
}

type Fields = Vec<(&'static str, Option<String>)>;

fn displacement(shift: Option<(i64, i64)>) -> Option<String> {
    let shift = shift.filter(|&shift| shift != (0, 0));
    shift.map(|shift| format!("{shift:?}"))
}

fn cycle_fields(identity: &Identity, is_one_leap: bool) -> Fields {
    let no_repeat = || match (grouped(identity.searched), is_one_leap) {
        (count, true) => format!("one leap of {count} generations, which gives other cells"),
        (count, false) => format!("{count} generations, and gave up without finding a repeat"),
    };
    vec![
        ("kind", Some(identity.kind.to_string())),
        ("period", identity.period.map(grouped)),
        ("displacement", displacement(identity.displacement)),
        ("searched", identity.period.is_none().then(no_repeat)),
        ("onset", identity.onset.as_ref().map(grouped)),
        ("apgcode", identity.apgcode.clone()),
    ]
}

fn growth_fields(growth: &Grower) -> Fields {
    let Some(period) = growth.period else {
        let estimate = format!("{:.2} (an estimate)", growth.exponent);
        return vec![
            ("growth", Some(growth.kind.to_string())),
            ("exponent", Some(estimate)),
        ];
    };
    let emits = growth.emits.iter().map(|(apgcode, count)| {
        let name = hashlife::common_name(apgcode).map(|name| format!(" ({name})"));
        format!("{} {apgcode}{}", grouped(count), name.unwrap_or_default())
    });
    vec![
        (
            "growth",
            Some(format!("{} of period {}", growth.kind, grouped(period))),
        ),
        ("moves by", displacement(growth.displacement)),
        ("emits", Some(Vec::from_iter(emits).join(", "))),
    ]
}

fn stats_fields(stats: &Stats) -> Fields {
    let span = |ends: [Option<String>; 2]| match ends {
        [Some(least), Some(most)] if least != most => Some(format!("{least} to {most}")),
        [least, _] => least,
    };
    let rules =
        |ends: [&Option<_>; 2]| span(ends.map(|rule| rule.as_ref().map(hashlife::Rule::to_string)));
    let own = rules([&stats.min_rule, &stats.max_rule]);
    let isotropic = rules([&stats.min_isotropic_rule, &stats.max_isotropic_rule]);
    vec![
        (
            "population",
            span([&stats.min_population, &stats.max_population].map(|count| Some(grouped(count)))),
        ),
        ("heat", Some(format!("{:.2}", stats.heat))),
        ("rotor", stats.rotor.as_ref().map(grouped)),
        ("stator", stats.stator.as_ref().map(grouped)),
        (
            "volatility",
            stats.volatility.map(|share| format!("{share:.2}")),
        ),
        ("rules", own.clone()),
        (
            "isotropic",
            isotropic.filter(|span| Some(span) != own.as_ref()),
        ),
    ]
}
