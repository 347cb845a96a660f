//! The files of Mirek's Cellebration, for two-state rules.

use num_bigint::BigInt;
use num_integer::Integer;

use super::facts::{Facts, Placement, States, rule_text};
use super::lines::Lines;
use super::pen::Pen;
use super::rle::{Count, state};
use super::text::{directive, integer, quote, trim, unexpected};
use crate::store::Store;
use crate::tree::{Int, Tree};
use crate::{Error, Result};

#[derive(Default)]
struct Header {
    game: String,
    rule: String,
    /// The rule as Golly names it, which takes the place of the game and the rule.
    golly_rule: Option<String>,
    rule_line: u64,
    board: Option<(Int, Int)>,
    wraps: bool,
}

pub(super) fn read(
    lines: &mut Lines<'_>,
    store: &mut Store,
    facts: &mut Facts<'_>,
) -> Result<Tree> {
    let mut pen = Pen::new(store);
    let mut header = Header::default();
    let mut states = None;
    while let Some(line) = lines.next()? {
        let text = line.text();
        let Some((tag, rest)) = directive(text) else {
            if text.is_empty() || facts.take_title(line) {
                continue;
            }
            return Err(Error::invalid(format!(
                "an MCell line begins with `#`, unlike {}",
                quote(text)
            )));
        };
        let value = trim(rest);
        let word = || rule_text(value);
        match &tag[..] {
            b"L" => {
                let states = match states {
                    Some(states) => states,
                    None => *states.insert(header.settle(facts)?),
                };
                cells(value, states, header.is_life(), &mut pen)?;
            }
            b"GAME" | b"RULE" | b"GOLLY" | b"BOARD" | b"WRAP" if states.is_some() => {
                return Err(Error::invalid(
                    "the rule or the board is given after the cells",
                ));
            }
            b"GAME" => header.game = word(),
            // A long rule goes on over several lines.
            b"RULE" if header.rule.len() < 1000 => {
                header.rule += &word();
                header.rule_line = line.number;
            }
            b"GOLLY" => (header.golly_rule, header.rule_line) = (Some(word()), line.number),
            b"BOARD" => header.board = Some(board(value)?),
            b"WRAP" => header.wraps = value != b"0",
            b"D" | b"C" | b"N" | b"O" => facts.hash_comment(text),
            // The rest are settings of the display.
            _ => {}
        }
    }
    if states.is_none() {
        header.settle(facts)?;
    }
    let tree = pen.finish(store)?;
    if let (Some((width, height)), Some(rect)) = (header.board, tree.bounding_box(store)) {
        let centre = |side: Int, start: &BigInt, span: &BigInt| {
            let side = side.to_big();
            Int::from((&side + 1_u8 - span).div_floor(&2.into()) - side / 2_u8 - start)
        };
        facts.placement = Placement::Shifted((
            centre(width, rect.x(), rect.width()),
            centre(height, rect.y(), rect.height()),
        ));
    }
    Ok(tree)
}

impl Header {
    fn is_life(&self) -> bool {
        self.golly_rule.is_none()
            && (self.game.is_empty() || self.game.eq_ignore_ascii_case("Life"))
    }

    /// Hands over the rule, with the board as its grid.
    fn settle(&self, facts: &mut Facts<'_>) -> Result<States> {
        let mut rule = match &self.golly_rule {
            Some(rule) => rule.clone(),
            None if self.is_life() && self.rule.is_empty() => "B3/S23".into(),
            None if self.is_life() || facts.forced_rule.is_some() => self.rule.clone(),
            None => {
                let (rule, game) = (quote(self.rule.as_bytes()), quote(self.game.as_bytes()));
                let message = format!(
                    "cannot use the rule {rule}: of MCell's games only Life is supported, not \
                     {game}"
                );
                return Err(Error::invalid(message).at_line(self.rule_line.max(1)));
            }
        };
        if let Some((width, height)) = self.board.as_ref().filter(|_| !rule.contains(':')) {
            rule += &format!(
                ":{}{},{}",
                if self.wraps { 'T' } else { 'P' },
                width.to_big(),
                height.to_big()
            );
        }
        facts.set_rule(rule.as_bytes(), self.rule_line.max(1));
        Ok(facts.rule()?.1)
    }
}

fn board(text: &[u8]) -> Result<(Int, Int)> {
    match text.iter().position(|byte| b"xX".contains(byte)) {
        Some(at) => Ok((integer(trim(&text[..at]))?, integer(trim(&text[at + 1..]))?)),
        None => Err(Error::invalid(format!(
            "expected a board size such as 100x80, found {}",
            quote(text)
        ))),
    }
}

/// Draws one `#L` line. In the game of Life a higher state is only the age of a live cell.
fn cells(mut text: &[u8], states: States, states_are_ages: bool, pen: &mut Pen) -> Result<()> {
    let mut count = Count::default();
    let is_alive = |state| {
        if states_are_ages {
            Ok(true)
        } else {
            states.is_alive(state)
        }
    };
    while let [byte, rest @ ..] = text {
        let mut rest = rest;
        match (*byte, rest) {
            (b'0'..=b'9', _) => count.push(*byte)?,
            (b'.', _) => pen.skip(&count.take()?),
            (b'$', _) => pen.down(&count.take()?),
            (b'A'..=b'X', _) => pen.run(is_alive(state(*byte))?, &count.take()?)?,
            (b'a'..=b'j', [letter @ b'A'..=b'X', tail @ ..]) => {
                rest = tail;
                pen.run(
                    is_alive(24 * u64::from(byte - b'a' + 1) + state(*letter))?,
                    &count.take()?,
                )?;
            }
            (b' ' | b'\t', _) => {}
            _ => return Err(unexpected(text, "MCell cells")),
        }
        text = rest;
    }
    count.expect_none()
}
