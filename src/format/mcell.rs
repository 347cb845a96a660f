//! The files of Mirek's Cellebration.

use num_bigint::BigInt;
use num_integer::Integer;

use super::read::facts::{Facts, Placement, rule_text};
use super::read::lines::Lines;
use super::read::pen::Pen;
use super::read::recognise::second_pattern;
use super::read::states::States;
use super::read::text::{directive, integer, pair, quote, trim, unexpected};
use super::rle::{Count, state};
use super::section;
use super::write::output::Output;
use super::write::runs::{MCELL, Runs};
use crate::rule::Topology;
use crate::store::Store;
use crate::tree::{Int, Tree};
use crate::{Error, Pattern, Result, Rule};

/// The rule of the game `Rules table` that is LifeHistory. If it goes on, it is an older form, in
/// which the states have other numbers.
const LIFE_HISTORY: &str = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";

#[derive(Default)]
struct Header {
    game: String,
    rule: String,
    /// The rule as Golly names it, which takes the place of the game and the rule.
    golly_rule: Option<String>,
    rule_line: u64,
    board: Option<(Int, Int)>,
    wraps: bool,
    position: Option<(Int, Int)>,
}

/// What the letters of the cells stand for.
enum Letters {
    /// In the game of Life a higher state is only the age of a live cell.
    Ages,
    States(States),
    OldHistory(States),
}

impl Letters {
    fn get(&self, state: u64) -> Result<u8> {
        match (self, state) {
            (Self::Ages, _) => Ok(1),
            (Self::OldHistory(states), 3 | 5) => states.get(8 - state),
            (Self::OldHistory(states), 8) => states.get(4),
            (Self::States(states) | Self::OldHistory(states), _) => states.get(state),
        }
    }
}

pub(super) fn read(
    lines: &mut Lines<'_>,
    store: &mut Store,
    facts: &mut Facts<'_>,
) -> Result<Tree> {
    let mut pen = Pen::new(store);
    let mut header = Header::default();
    let mut letters = None;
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
                let letters = match &letters {
                    Some(letters) => letters,
                    None => letters.insert(header.settle(&mut pen, facts)?),
                };
                cells(value, letters, &mut pen)?;
            }
            b"MCELL" if letters.is_some() => return Err(second_pattern()),
            b"GAME" | b"RULE" | b"GOLLY" | b"BOARD" | b"WRAP" if letters.is_some() => {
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
            b"POSITION" => header.position = Some(pair(value)?),
            b"GENERATION" => facts.set_generation(value)?,
            b"D" | b"C" | b"N" | b"O" => facts.hash_comment(text),
            // The rest are settings of the display.
            _ => {}
        }
    }
    if letters.is_none() {
        header.settle(&mut pen, facts)?;
    }
    let tree = pen.finish(store)?;
    if let Some(position) = header.position {
        facts.placement = Placement::Shifted(position);
    } else if let (Some((width, height)), Some(rect)) = (header.board, tree.bounding_box(store)) {
        let centre = |side: Int, start, span| Int::from(centred(side.to_big(), span) - start);
        facts.placement = Placement::Shifted((
            centre(width, rect.x(), rect.width()),
            centre(height, rect.y(), rect.height()),
        ));
    }
    Ok(tree)
}

/// Where live cells that have this `span` start on a side of the board.
fn centred(side: BigInt, span: &BigInt) -> BigInt {
    (&side + 1_u8 - span).div_floor(&2.into()) - side / 2_u8
}

impl Header {
    fn is_game(&self, name: &str) -> bool {
        self.golly_rule.is_none() && self.game.eq_ignore_ascii_case(name)
    }

    /// Hands over the rule, with the board as its grid.
    fn settle(&mut self, pen: &mut Pen, facts: &mut Facts<'_>) -> Result<Letters> {
        let is_life = self.is_game("Life") || self.is_game("");
        let is_long_range = self.is_game("Larger than Life");
        let is_forced = facts.reading.forced_rule.is_some();
        let history = (self.rule.strip_prefix(LIFE_HISTORY)).filter(|_| self.golly_rule.is_none());
        let mut rule = match &self.golly_rule {
            Some(rule) => rule.clone(),
            None if history.is_some() => "LifeHistory".into(),
            None if is_life && self.rule.is_empty() => "B3/S23".into(),
            None if is_life || is_long_range || self.is_game("Generations") || is_forced => {
                self.rule.clone()
            }
            None => {
                let (rule, game) = (quote(self.rule.as_bytes()), quote(self.game.as_bytes()));
                let message = format!(
                    "cannot use the rule {rule}: of MCell's games only Life, Generations and \
                     Larger than Life are supported, not {game}"
                );
                return Err(Error::invalid(message).at_line(self.rule_line.max(1)));
            }
        };
        // That game is always played on a board, by default the smallest.
        let smallest = is_long_range.then_some((Int::ZERO, Int::ZERO));
        if let Some((width, height)) = self
            .board
            .clone()
            .or(smallest)
            .filter(|_| !rule.contains(':'))
        {
            rule += &format!(
                ":{}{},{}",
                if self.wraps { 'T' } else { 'P' },
                width.to_big(),
                height.to_big()
            );
        }
        facts.set_rule(rule.as_bytes(), self.rule_line.max(1));
        let (rule, states) = facts.rule()?;
        if let Some(grid) = rule.grid().filter(|_| is_long_range && !is_forced) {
            let [width, height] = grid
                .sides()
                .map(|side| Int::Small(side.unwrap_or(0) as i64));
            self.board = Some((width, height));
        }
        pen.use_layout(states.layout());
        Ok(match history {
            Some("") => Letters::States(states),
            Some(_) => Letters::OldHistory(states),
            None if is_life && (states.count() == 2 || is_forced && self.is_game("Life")) => {
                Letters::Ages
            }
            None => Letters::States(states),
        })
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

/// Draws one `#L` line.
fn cells(mut text: &[u8], letters: &Letters, pen: &mut Pen) -> Result<()> {
    let mut count = Count::default();
    while let [byte, rest @ ..] = text {
        let mut rest = rest;
        match (*byte, rest) {
            (b'0'..=b'9', _) => count.push(*byte)?,
            (b'.', _) => pen.skip(&count.take()?),
            (b'$', _) => pen.down(&count.take()?),
            (b'A'..=b'X', _) => pen.run(letters.get(state(*byte))?, &count.take()?)?,
            (b'a'..=b'j', [letter @ b'A'..=b'X', tail @ ..]) => {
                rest = tail;
                pen.run(
                    letters.get(24 * u64::from(byte - b'a' + 1) + state(*letter))?,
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

fn refusal(what: &str) -> Error {
    Error::invalid(format!(
        "the format .mcl cannot hold {what}, and Golly would evolve the file differently: save it \
         as RLE (.rle) or macrocell (.mc)"
    ))
}

/// The width and the height of the rule's grid, and whether it wraps. Fails if the rule makes it
/// matter where other programs put the cells.
pub(super) fn board_of(rule: &Rule) -> Result<Option<(u64, u64, bool)>> {
    if rule.transition().is_triangular() {
        return Err(refusal("the position of triangular cells"));
    }
    let board = rule
        .grid()
        .map(|grid| match (grid.sides(), grid.topology()) {
            ([Some(width), Some(height)], Topology::Plane) => Ok((width, height, false)),
            ([Some(width), Some(height)], Topology::UNSHIFTED_TORUS) => Ok((width, height, true)),
            _ => Err(refusal(&format!("a position on the grid {grid}"))),
        });
    board.transpose()
}

/// Other programs centre the cells and start at generation 0: those two lines are ours.
pub(super) fn write(
    pattern: &Pattern,
    store: &Store,
    tree: Tree,
    out: &mut Output<'_>,
) -> Result<()> {
    let (rule, bounds) = (pattern.rule(), tree.bounding_box(store));
    let board = board_of(rule)?;
    if let Some(rect) = &bounds {
        if rule.transition().alternates() && pattern.generation().is_odd() {
            return Err(refusal("an odd generation of a B0 rule"));
        }
        if let Some((width, height, false)) = board
            && (centred(width.into(), rect.width()) != *rect.x()
                || centred(height.into(), rect.height()) != *rect.y())
        {
            return Err(refusal(
                "a pattern that is off the middle of a bounded plane",
            ));
        }
    }
    out.line("#MCell 4.20")?;
    match board {
        Some((width, height, wraps)) => out.line(format_args!(
            "#GOLLY {}\n#BOARD {width}x{height}\n#WRAP {}",
            rule.with_grid(None),
            u8::from(wraps)
        ))?,
        None => out.line(format_args!("#GOLLY {rule}"))?,
    }
    if pattern.generation().bits() > 0 {
        out.line(format_args!("#GENERATION {}", pattern.generation()))?;
    }
    out.hash_notes(pattern.notes())?;
    section::write(rule, section::PREFIX, out)?;
    let Some(rect) = bounds else {
        return Ok(());
    };
    out.line(format_args!("#POSITION {},{}", rect.x(), rect.y()))?;
    Runs::new(out, &MCELL).cells(store, tree, (rect.x(), rect.y()))?;
    out.end_line()
}
