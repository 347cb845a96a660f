//! B/S notation: the neighbour counts for birth and survival, with or without letters.

use crate::rule::TruthTable;
use crate::rule::two_state::neighbourhood::{C, Neighbourhood};
use crate::rule::two_state::{Base, Notation};

/// Reads a rule in lower case and without blanks, or says what is wrong with it.
pub(crate) fn parse(text: &str) -> Result<Base, String> {
    let (text, neighbourhood) = if let Some(rest) = text.strip_suffix('h') {
        (rest, Neighbourhood::Hexagonal)
    } else if let Some(rest) = text.strip_suffix('v') {
        (rest, Neighbourhood::VonNeumann)
    } else {
        (text, Neighbourhood::Moore)
    };
    let (birth, survival) = halves(text)?;
    let birth = Condition::parse(birth, neighbourhood)?;
    let survival = Condition::parse(survival, neighbourhood)?;
    let mask = neighbourhood.mask();
    let table = TruthTable::from_fn(|cells| {
        let condition = if cells & C == 0 { &birth } else { &survival };
        condition.0[cells & mask]
    });
    Ok(Base::new(table, Notation::Counts(neighbourhood)))
}

/// Splits a rule into its conditions for birth and for survival.
fn halves(text: &str) -> Result<(&str, &str), String> {
    let (first, second) = match text.split_once(['/', '_']) {
        Some(halves) => halves,
        None => {
            let rest = text
                .strip_prefix(['b', 's'])
                .ok_or("it needs a slash, or to start with B or S, as in B3/S23")?;
            text.split_at(rest.find(['b', 's']).map_or(text.len(), |at| at + 1))
        }
    };
    // Without B or S, survival comes first.
    let (birth, survival) = if first.starts_with('b') || second.starts_with('s') {
        (first, second)
    } else {
        (second, first)
    };
    Ok((
        birth.strip_prefix('b').unwrap_or(birth),
        survival.strip_prefix('s').unwrap_or(survival),
    ))
}

/// Whether each arrangement of neighbours meets one half of a rule.
struct Condition([bool; 512]);

/// How the letters after a count are meant.
#[derive(Clone, Copy, PartialEq)]
enum Choice {
    All,
    Only,
    Except,
}

impl Condition {
    fn parse(text: &str, neighbourhood: Neighbourhood) -> Result<Self, String> {
        let neighbours = neighbourhood.mask().count_ones() as usize;
        let mut choices = [None; 9];
        let mut lettered = [false; 512];
        let mut chars = text.chars().peekable();
        while let Some(digit) = chars.next() {
            let count = digit.to_digit(10).ok_or_else(|| misplaced(digit))? as usize;
            if count > neighbours {
                return Err(format!(
                    "it counts {count} of a cell's {neighbours} neighbours"
                ));
            }
            let except = chars.next_if_eq(&'-').is_some();
            let mut choice = Choice::All;
            while let Some(letter) = chars.next_if(|&c| "aceijkmnopqrtwyz".contains(c)) {
                let (_, example) = (neighbourhood.letters(count).into_iter())
                    .find(|&(known, _)| known == letter)
                    .ok_or_else(|| unknown_letter(letter, count, neighbourhood))?;
                for cells in neighbourhood.arrangements(example) {
                    lettered[cells] = true;
                }
                choice = if except { Choice::Except } else { Choice::Only };
            }
            if *choices[count].get_or_insert(choice) != choice {
                return Err(format!(
                    "it gives the count {count} in two conflicting ways"
                ));
            }
        }
        Ok(Self(std::array::from_fn(|cells| {
            match choices[(cells & !C).count_ones() as usize] {
                None => false,
                Some(Choice::All) => true,
                Some(Choice::Only) => lettered[cells],
                Some(Choice::Except) => !lettered[cells],
            }
        })))
    }
}

fn unknown_letter(letter: char, count: usize, neighbourhood: Neighbourhood) -> String {
    match (neighbourhood, "omp".contains(letter)) {
        (Neighbourhood::Moore, false) => {
            format!("the count {count} has no Hensel letter {letter:?}")
        }
        (_, false) => "hexagonal and von Neumann rules take no Hensel letters".into(),
        (Neighbourhood::Hexagonal, true) => {
            format!("the count {count} has no hexagonal letter {letter:?}")
        }
        (_, true) => format!("the letter {letter:?} is for hexagonal rules, which end in H"),
    }
}

fn misplaced(character: char) -> String {
    match character {
        'b' | 's' => "B and S may each appear once, before their counts".into(),
        'h' | 'v' => "H or V may appear once, at the end".into(),
        _ => format!("{character:?} stands where a neighbour count should"),
    }
}

/// The canonical conditions for birth and survival, of a table that [`parse`] gave.
pub(crate) fn spell(table: &TruthTable, neighbourhood: Neighbourhood) -> [String; 2] {
    [0, C].map(|centre| spell_condition(|cells| table.get(cells | centre), neighbourhood))
}

fn spell_condition(holds: impl Fn(usize) -> bool, neighbourhood: Neighbourhood) -> String {
    let mut text = String::new();
    let neighbours = neighbourhood.cells().iter().filter(|&&cell| cell != C);
    let growing = neighbours.scan(0, |cells, cell| {
        *cells |= cell;
        Some(*cells)
    });
    for (count, example) in [0].into_iter().chain(growing).enumerate() {
        let (mut only, mut except) = (String::new(), String::new());
        for (letter, cells) in neighbourhood.letters(count) {
            if holds(cells) { &mut only } else { &mut except }.push(letter);
        }
        // Golly counts the minus sign. lifelib reads a hexagonal count only with a single letter.
        let sign = usize::from(neighbourhood == Neighbourhood::Moore);
        if only.is_empty() || except.is_empty() {
            if holds(example) {
                text += &count.to_string();
            }
        } else if only.len() <= except.len() + sign {
            text += &format!("{count}{only}");
        } else {
            text += &format!("{count}-{except}");
        }
    }
    text
}
