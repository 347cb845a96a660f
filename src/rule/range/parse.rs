//! The notations of long-range rules: Golly's two, Kellie Evans's, and Catagolue's two.
//!
//! All text here is in lower case and has no blanks.

use super::shape::{Shape, hex_digits};
use super::sums::{merged, within};
use super::{Range, Sums};
use crate::rule::state_count;

/// A rule as it is written.
struct Fields<'a> {
    radius: &'a str,
    states: &'a str,
    /// Only Larger than Life says, and it has one span each for birth and survival.
    counts_centre: Option<bool>,
    birth: Sums,
    survival: Sums,
    shape: &'a str,
}

/// Whether this is Evans's form: the range, and the limits of birth and of survival.
pub(in crate::rule) fn is_five_numbers(text: &str) -> bool {
    text.split(',').count() == 5 && text.split(',').all(|field| field.parse::<u32>().is_ok())
}

pub(in crate::rule) fn parse(text: &str) -> Result<Range, String> {
    if is_five_numbers(text) {
        return five_numbers(&Vec::from_iter(text.split(',')), "0")?.finish();
    }
    if !text.contains(',') {
        return parse_packed(text, "2");
    }
    let (head, shape) = text.split_once(",n").unwrap_or((text, "m"));
    let (mut radius, mut states, mut centre) = (None, None, None);
    let (mut birth, mut survival, mut list) = (None, None, None::<&mut Sums>);
    for field in head.split(',') {
        let (letter, value) =
            field.split_at(field.starts_with(|c: char| c.is_ascii_lowercase()).into());
        match letter {
            "r" if radius.is_none() => (radius, list) = (Some(value), None),
            "c" if states.is_none() => (states, list) = (Some(value), None),
            "m" if centre.is_none() => (centre, list) = (Some(value), None),
            "s" | "b" => {
                let sums = if letter == "b" {
                    &mut birth
                } else {
                    &mut survival
                };
                if sums.is_some() {
                    return Err(format!("it gives {} twice", letter.to_uppercase()));
                }
                list = Some(sums.insert(Vec::new()));
            }
            "" if list.is_some() => {}
            _ => {
                return Err(format!(
                    "its field {:?} is out of place",
                    format!("{field:.20}")
                ));
            }
        }
        if let Some(sums) = list.as_mut().filter(|_| !value.is_empty()) {
            let ends = value.split_once("..").or(value.split_once('-'));
            let (low, high) = ends.unwrap_or((value, value));
            sums.push(span(low, high)?);
        }
    }
    let (Some(radius), Some(birth), Some(survival)) = (radius, birth, survival) else {
        return Err("it needs R, S and B, as in R5,C0,M1,S34..58,B34..45,NM".into());
    };
    let counts_centre = match centre {
        Some(_) if birth.len() != 1 || survival.len() != 1 => {
            return Err("with M, it has one span each for S and B, as in S34..58".into());
        }
        Some(centre @ ("0" | "1")) => Some(centre == "1"),
        None if !head.contains("..") => None,
        _ => return Err("it needs M1 if a cell counts itself, and M0 if not".into()),
    };
    let states = states.unwrap_or("0");
    Fields {
        radius,
        states,
        counts_centre,
        birth,
        survival,
        shape,
    }
    .finish()
}

/// Reads Catagolue's `r5b34t45s34t58`, or its `r2b…s…` with a bit for each count.
pub(in crate::rule) fn parse_packed(text: &str, states: &str) -> Result<Range, String> {
    let parts = (text.strip_prefix('r').and_then(|rest| rest.split_once('b')))
        .and_then(|(radius, rest)| Some((radius, rest.split_once('s')?)));
    let Some((radius, (birth, survival))) = parts else {
        return Err(
            "it is neither like r5b34t45s34t58 nor like R5,C0,M1,S34..58,B34..45,NM".into(),
        );
    };
    if let Some((birth, survival)) = birth.split_once('t').zip(survival.split_once('t')) {
        let numbers = [radius, birth.0, birth.1, survival.0, survival.1];
        return five_numbers(&numbers, states)?.finish();
    }
    let length = number(radius).map(|radius| radius.saturating_mul(radius + 1))?;
    let counts = |text: &str| {
        let digits = hex_digits(text)?;
        if digits.len() as i64 != length {
            return Err(format!("B and S need {length} hexadecimal digits each"));
        }
        let bits = digits
            .into_iter()
            .rev()
            .flat_map(|digit| [0, 1, 2, 3].map(|bit| digit >> bit & 1));
        let set = (1..).zip(bits).filter(|&(_, bit)| bit == 1);
        Ok(Sums::from_iter(set.map(|(count, _)| count..=count)))
    };
    let without_zero = survival.strip_suffix('z');
    let mut survival = counts(without_zero.unwrap_or(survival))?;
    survival.extend(without_zero.map(|_| 0..=0));
    Fields {
        radius,
        states,
        counts_centre: None,
        birth: counts(birth)?,
        survival,
        shape: "m",
    }
    .finish()
}

fn five_numbers<'a>(numbers: &[&'a str], states: &'a str) -> Result<Fields<'a>, String> {
    Ok(Fields {
        radius: numbers[0],
        states,
        counts_centre: Some(true),
        birth: vec![span(numbers[1], numbers[2])?],
        survival: vec![span(numbers[3], numbers[4])?],
        shape: "m",
    })
}

fn number(text: &str) -> Result<i64, String> {
    let number = text.parse::<u32>().map(i64::from);
    number.map_err(|_| format!("{:?} stands where a number should", format!("{text:.20}")))
}

fn span(low: &str, high: &str) -> Result<std::ops::RangeInclusive<i64>, String> {
    match (number(low)?, number(high)?) {
        (low, high) if low <= high => Ok(low..=high),
        (low, high) => Err(format!("its span from {low} to {high} is backwards")),
    }
}

impl Fields<'_> {
    /// The same rule with only the sums that can occur, if Golly refuses it as it is written. None
    /// is above `most`.
    fn cut(&self, [birth, survival]: &[Sums; 2], most: i64) -> Option<Self> {
        let (counts_centre, is_weighted) = (self.counts_centre?, self.shape.starts_with('w'));
        let is_refused = match counts_centre {
            true => *survival[0].start() == 0,
            false => *birth[0].end().max(survival[0].end()) > most,
        };
        if !is_refused {
            return None;
        }
        // Weights mean the same under M0, which allows S0.
        let counts_centre = counts_centre && !is_weighted;
        let own = i64::from(counts_centre);
        let (birth, survival) = (within(birth, 0, most), within(survival, own, most));
        // Only HROT has a way to write no sums, and there a cell does not count itself.
        let is_hrot = birth.is_empty() || survival.is_empty();
        Some(Self {
            counts_centre: (!is_hrot).then_some(counts_centre),
            birth: within(&birth, 0, if is_hrot { most - own } else { most }),
            survival,
            ..*self
        })
    }

    fn finish(self) -> Result<Range, String> {
        let states = match number(self.states)? {
            ..=2 => 2,
            _ => state_count(self.states)?,
        };
        let radius = number(self.radius)? as u32;
        let shape = Shape::parse(self.shape, radius, states, self.counts_centre == Some(true))?;
        let sums = [&self.birth, &self.survival].map(|sums| merged(sums.clone()));
        let most = shape.most();
        // Either M is often written with room for the cell itself, whether or not that adds to the
        // sum. Weights have the cell's own among them.
        let is_weighted = self.shape.starts_with('w');
        let has_room = self
            .counts_centre
            .is_some_and(|counts| !counts || is_weighted);
        let allowed = most + i64::from(has_room);
        if let Some(span) = sums.iter().flatten().find(|span| *span.end() > allowed) {
            return Err(format!(
                "it counts to {}, but the most is {most}",
                span.end()
            ));
        }
        if let Some(cut) = self.cut(&sums, most) {
            return cut.finish();
        }
        let [birth, survival] = sums.each_ref().map(|sums| {
            let spans = sums.iter().map(|span| match (span.start(), span.end()) {
                (low, high) if self.counts_centre.is_some() => format!("{low}..{high}"),
                (low, high) if low < high => format!("{low}-{high}"),
                (only, _) => only.to_string(),
            });
            Vec::from_iter(spans).join(",")
        });
        let centre = (self.counts_centre).map_or(String::new(), |it| format!("M{},", u8::from(it)));
        let written_states = if states == 2 { 0 } else { states };
        let mut spelling = format!("R{radius},C{written_states},{centre}S{survival},B{birth}");
        if self.counts_centre.is_some() || shape.spelling != "M" {
            spelling += &format!(",N{}", shape.spelling);
        }
        Ok(Range::new(spelling, states, shape, sums))
    }
}
