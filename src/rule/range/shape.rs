//! The neighbourhoods that follow `N`.

pub(super) struct Shape {
    /// The canonical spelling, without the `N`.
    pub spelling: String,
    pub reach: u32,
    /// Row by row.
    pub weights: Vec<i16>,
    pub values: Option<Box<[u8; 256]>>,
    pub is_triangular: bool,
}

impl Shape {
    /// Reads text in lower case.
    pub fn parse(
        text: &str,
        radius: u32,
        states: u16,
        counts_centre: bool,
    ) -> Result<Self, String> {
        let (mut letters, r) = (text.chars(), radius as i32);
        let (letter, data) = (letters.next().unwrap_or(' '), letters.as_str());
        let most = match letter {
            'l' => 250,
            'g' => 50,
            _ => 500,
        };
        if !(1..=most).contains(&r) {
            return Err(format!("its range must be from 1 to {most}"));
        }
        let (digits, tiling) = data.split_at(data.trim_end_matches(['h', 'l']).len());
        let reach = if letter == 'l' { 2 * r } else { r };
        let mut shape = Self {
            spelling: format!(
                "{}{digits}{}",
                letter.to_ascii_uppercase(),
                tiling.to_uppercase()
            ),
            reach: reach as u32,
            weights: Vec::new(),
            values: None,
            is_triangular: letter == 'l' || tiling == "l",
        };
        let cells = (2 * reach as usize + 1).pow(2);
        match letter {
            '@' if tiling.len() <= 1 => shape.weights = mask(digits, cells)?,
            'w' if tiling.len() <= 1 => {
                let (weights, values) = digits.split_once(',').unzip();
                shape.weights = signed(weights.unwrap_or(digits), cells)?;
                shape.values = values.map(|text| multipliers(text, states)).transpose()?;
                return Ok(shape);
            }
            _ => {
                let places = (-reach..=reach).flat_map(|j| (-reach..=reach).map(move |i| (i, j)));
                let weights = places
                    .map(|place| weight(letter, r, place))
                    .collect::<Option<_>>();
                shape.weights = weights.filter(|_| data.is_empty()).ok_or(
                    "its neighbourhood is not N and one of M N C 2 + X * # B D H A 3 L G @ W",
                )?;
            }
        }
        let centre = &mut shape.weights[cells / 2];
        *centre = i16::from(counts_centre) + if letter == 'g' { *centre } else { 0 };
        Ok(shape)
    }

    /// The highest sum that there can be.
    pub fn most(&self) -> i64 {
        let highest = self
            .values
            .as_ref()
            .and_then(|values| values.iter().copied().max());
        let positive = self.weights.iter().map(|&weight| i64::from(weight.max(0)));
        positive.sum::<i64>() * i64::from(highest.unwrap_or(1))
    }
}

/// The weight of the cell `i` to the right and `j` down, if `letter` names a neighbourhood.
fn weight(letter: char, r: i32, (i, j): (i32, i32)) -> Option<i16> {
    let (is_on_axis, is_on_diagonal) = (i == 0 || j == 0, i.abs() == j.abs());
    let is_neighbour = match letter {
        'm' => true,
        'n' => i.abs() + j.abs() <= r,
        'c' => i * i + j * j <= r * r + r,
        '2' => i * i + j * j <= r * r,
        '+' => is_on_axis,
        'x' => is_on_diagonal,
        '*' => is_on_axis || is_on_diagonal,
        '#' => i.abs() == 1 || j.abs() == 1,
        'b' => (i + j) % 2 != 0,
        'd' => (i + j) % 2 == 0,
        'h' => (i - j).abs() <= r,
        'a' => is_on_axis || i == j,
        '3' => (is_on_axis && i + j < 0) || (i == j && i > 0),
        'l' => j.abs() <= r && i.abs() <= 2 * r - j.abs() + i32::from(j < 0),
        'g' => return Some(((r + 1 - i.abs()) * (r + 1 - j.abs())) as i16),
        _ => return None,
    };
    Some(is_neighbour.into())
}

pub(super) fn hex_digits(text: &str) -> Result<Vec<u8>, String> {
    let digit = |c: char| {
        c.to_digit(16)
            .ok_or_else(|| format!("{c:?} is not a hexadecimal digit"))
    };
    text.chars().map(|c| Ok(digit(c)? as u8)).collect()
}

/// A bit for each cell but the middle one, highest first.
fn mask(text: &str, cells: usize) -> Result<Vec<i16>, String> {
    let digits = hex_digits(text)?;
    if digits.len() != cells / 4 {
        return Err(format!("its mask needs {} hexadecimal digits", cells / 4));
    }
    let bits = digits
        .iter()
        .flat_map(|digit| [3, 2, 1, 0].map(|bit| i16::from(digit >> bit & 1)));
    let mut weights = Vec::from_iter(bits);
    weights.insert(cells / 2, 0);
    Ok(weights)
}

/// One digit for each cell or two, whose highest bit is a minus sign.
fn signed(text: &str, cells: usize) -> Result<Vec<i16>, String> {
    let digits = hex_digits(text)?;
    if digits.len() != cells && digits.len() != 2 * cells {
        let twice = 2 * cells;
        return Err(format!(
            "its weights need {cells} or {twice} hexadecimal digits"
        ));
    }
    let weight = |digits: &[u8]| {
        let bits = digits
            .iter()
            .fold(0, |bits, &digit| bits << 4 | i16::from(digit));
        let sign = 1 << (4 * digits.len() - 1);
        if bits < sign { bits } else { sign - bits }
    };
    Ok(digits.chunks(digits.len() / cells).map(weight).collect())
}

fn multipliers(text: &str, states: u16) -> Result<Box<[u8; 256]>, String> {
    let (digits, mut values) = (hex_digits(text)?, Box::new([0; 256]));
    if digits.len() != usize::from(states) {
        return Err(format!("its {states} states need a hexadecimal digit each"));
    }
    values[..digits.len()].copy_from_slice(&digits);
    Ok(values)
}
