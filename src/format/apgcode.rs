//! Reading apgcodes, Catagolue's names for objects, such as `xq4_153` for the glider.

use std::collections::BTreeMap;

use super::read::facts::{Facts, Placement};
use super::read::line_kind::holds_a_pattern;
use super::read::lines::Lines;
use super::read::pen::Pen;
use super::read::recognise::second_pattern;
use super::read::text::{integer, quote, split_while, unexpected};
use crate::leaf::Layout;
use crate::tree::Int;
use crate::{Error, Result, Rule};

/// The most cells in an apgcode that has several layers.
const MAX_LAYERED_CELLS: usize = 1 << 17;

/// A bit for each layer of an apgcode that has a cell of this state, under a rule of so many `states`.
///
/// The first layer has the live cells and the second the dying ones. The others count, in binary,
/// the states that a dying cell has yet to pass through.
pub(crate) fn layers_of(state: u8, states: u16) -> u16 {
    match state {
        0 | 1 => state.into(),
        _ => 2 + 4 * (states - 1 - u16::from(state)),
    }
}

/// Splits `xq4_153` into `xq` in lower case, `4` and `153`.
fn split(text: &[u8]) -> Option<([u8; 2], &[u8], &[u8])> {
    let (kind, rest) = text.split_first_chunk::<2>()?;
    let (number, rest) = split_while(rest, |byte| byte.is_ascii_digit());
    let kind = kind.map(|byte| byte.to_ascii_lowercase());
    let is_known = match &kind {
        b"xs" | b"xp" | b"xq" | b"yl" => !number.is_empty(),
        kind => kind == b"ov" || kind == b"zz",
    };
    is_known.then_some((kind, number, rest.strip_prefix(b"_")?))
}

pub(super) fn is_apgcode(text: &[u8]) -> bool {
    split(text).is_some() && !text.contains(&b' ')
}

pub(super) fn read(lines: &mut Lines<'_>, pen: &mut Pen, facts: &mut Facts<'_>) -> Result<()> {
    facts.placement = Placement::Loose;
    let mut found = false;
    while let Some(line) = lines.next()? {
        let text = line.text();
        if text.starts_with(b"#") {
            facts.hash_comment(text);
        } else if !text.is_empty() && !facts.take_title(line) {
            if found && holds_a_pattern(text) {
                return Err(second_pattern());
            }
            // Catagolue's addresses put the rule after a slash.
            let (code, rule) = split_while(text, |byte| byte != b'/');
            let Some((kind, number, cells)) = split(code).filter(|_| !found) else {
                return Err(Error::invalid(format!(
                    "expected nothing after the apgcode, found {}",
                    quote(text)
                )));
            };
            if kind[0] != b'x' {
                return Err(Error::invalid(format!(
                    "the apgcode {} is only a name and holds no cells",
                    quote(code)
                )));
            }
            facts.set_rule(rule.get(1..).unwrap_or_default(), line.number);
            let population = match cells.contains(&b'_') {
                true => draw_layers(cells, &facts.rule()?.0, pen)?,
                false => draw(cells, |x, y| pen.dot((Int::Small(x), Int::Small(y)), 1))?,
            };
            if kind == *b"xs" && integer(number)? != Int::Small(population) {
                return Err(Error::invalid(format!(
                    "the apgcode {} has {population} cells, not the number it begins with",
                    quote(code)
                )));
            }
            found = true;
        }
    }
    Ok(())
}

/// Draws the cells of several layers, and returns their number.
fn draw_layers(text: &[u8], rule: &Rule, pen: &mut Pen) -> Result<i64> {
    if !rule.decays() {
        return Err(Error::invalid(format!(
            "the apgcode has several layers, so more than two states, and {rule:.120} has no dying \
             cells; put its rule after it, as in xq1_03_3/g3b2s"
        )));
    }
    let (states, mut cells) = (rule.states(), BTreeMap::new());
    for (layer, text) in text.split(|&byte| byte == b'_').enumerate() {
        draw(text, |x, y| {
            // No state is in the last of these layers.
            *cells.entry((y, x)).or_insert(0_u16) |= 1 << layer.min(15);
            match cells.len() {
                ..=MAX_LAYERED_CELLS => Ok(()),
                _ => Err(Error::limit(format!(
                    "an apgcode with several layers has at most {MAX_LAYERED_CELLS} cells"
                ))),
            }
        })?;
    }
    pen.use_layout(Layout::for_states(states));
    for (&(y, x), &layers) in &cells {
        let mut live = (1..states).map(|state| state as u8);
        let state = live.find(|&state| layers_of(state, states) == layers);
        let state = state.ok_or_else(|| {
            Error::invalid(format!(
                "the apgcode's layers give ({x}, {y}) no state of {rule:.120}"
            ))
        })?;
        pen.dot((Int::Small(x), Int::Small(y)), state)?;
    }
    Ok(cells.len() as i64)
}

/// Draws strips five cells high, a column for each character. Returns the number of cells.
fn draw(mut text: &[u8], mut dot: impl FnMut(i64, i64) -> Result<()>) -> Result<i64> {
    let digit = |byte: u8| char::from(byte).to_digit(36).map(i64::from);
    if text.is_empty() {
        return Err(Error::invalid("the apgcode has no cells after its `_`"));
    }
    let (mut x, mut top, mut population) = (0, 0, 0);
    while let [byte, rest @ ..] = text {
        let mut rest = rest;
        match (byte.to_ascii_lowercase(), digit(*byte)) {
            (b'w', _) => x += 2,
            (b'x', _) => x += 3,
            (b'y', _) => {
                let gap = rest.first().and_then(|&byte| digit(byte));
                x += 4 + gap
                    .ok_or_else(|| Error::invalid("a `y` in the apgcode has no digit after it"))?;
                rest = &rest[1..];
            }
            (b'z', _) => (x, top) = (0, top + 5),
            (_, Some(column)) => {
                for y in (0..5).filter(|y| (column >> y) & 1 == 1) {
                    dot(x, top + y)?;
                    population += 1;
                }
                x += 1;
            }
            _ => return Err(unexpected(text, "an apgcode")),
        }
        text = rest;
    }
    Ok(population)
}
