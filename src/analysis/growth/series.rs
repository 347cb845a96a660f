//! Population and bounding box over a series of generations.

use std::fmt::Display;
use std::io::{BufWriter, Write};
use std::iter::FusedIterator;
use std::path::Path;

use num_bigint::{BigInt, BigUint};
use num_traits::{One, ToPrimitive};

use crate::control::Control;
use crate::error::{Error, Result};
use crate::integer::Integer;
use crate::pattern::{Pattern, generation_count};
use crate::record::record;
use crate::simulation::Simulation;
use crate::sys::write_atomically;
use crate::tree::Rect;

/// Rising numbers of generations, for [`Pattern::growth`]. It always ends with its last number.
///
/// ```
/// use hashlife::Series;
///
/// assert!(Series::linear(25, 10)?.eq([0_u32, 10, 20, 25].map(Into::into)));
/// assert!(Series::exponential(500, 10)?.eq([1_u32, 10, 100, 500].map(Into::into)));
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Series {
    next: Option<BigUint>,
    last: BigUint,
    factor: BigUint,
    step: BigUint,
}

impl Series {
    /// 0, `step`, twice `step` and so on up to `last`.
    ///
    /// ```
    /// assert_eq!(hashlife::Series::linear(1000, 10)?.count(), 101);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if `step` is below 1, or `last` is negative or not below 2<sup>16384</sup>.
    pub fn linear(last: impl Integer, step: impl Integer) -> Result<Self> {
        Ok(Self {
            next: Some(BigUint::ZERO),
            last: count_of(last)?,
            factor: BigUint::one(),
            step: at_least(1, step.into_big(), "step")?,
        })
    }

    /// 1, `factor`, its square and so on up to `last`.
    ///
    /// ```
    /// assert_eq!(hashlife::Series::exponential(1_u128 << 100, 2)?.count(), 101);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if `factor` is below 2, or `last` is negative or not below 2<sup>16384</sup>.
    pub fn exponential(last: impl Integer, factor: impl Integer) -> Result<Self> {
        Ok(Self {
            next: Some(BigUint::one()),
            last: count_of(last)?,
            factor: at_least(2, factor.into_big(), "factor")?,
            step: BigUint::ZERO,
        })
    }
}

fn count_of(generations: impl Integer) -> Result<BigUint> {
    generation_count(generations.into_big())
}

fn at_least(least: u8, value: BigInt, name: &str) -> Result<BigUint> {
    let value = value.to_biguint().filter(|value| *value >= least.into());
    value.ok_or_else(|| Error::invalid(format!("the {name} of a series must be at least {least}")))
}

impl Iterator for Series {
    type Item = BigUint;

    fn next(&mut self) -> Option<BigUint> {
        let count = self.next.take()?;
        if count >= self.last {
            return Some(self.last.clone());
        }
        self.next = Some(&count * &self.factor + &self.step);
        Some(count)
    }
}

impl FusedIterator for Series {}

record! {
    /// The size of a pattern at one generation.
    ///
    /// ```
    /// let sample = hashlife::Sample::of(&"3o!".parse()?);
    /// assert_eq!(sample.population, 3_u32.into());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub struct Sample {
        /// The generation that the pattern is at.
        pub generation: BigUint,
        /// The number of live cells.
        pub population: BigUint,
        /// The box around them, or `None` if no cell is alive.
        pub bounding_box: Option<Rect>,
    }
}

trait Number: ToPrimitive + Display {}

impl<T: ToPrimitive + Display> Number for T {}

impl Sample {
    /// The names of the columns of [`csv_row`](Self::csv_row).
    ///
    /// ```
    /// assert!(hashlife::Sample::CSV_HEADER.starts_with("generation,population,"));
    /// ```
    pub const CSV_HEADER: &str = "generation,population,x,y,width,height";

    /// Measures a pattern as it is.
    ///
    /// ```
    /// assert_eq!(hashlife::Sample::of(&"!".parse()?).bounding_box, None);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn of(pattern: &Pattern) -> Self {
        Self {
            generation: pattern.generation(),
            population: pattern.population(),
            bounding_box: pattern.bounding_box(),
        }
    }

    /// A line of CSV, without its newline. An empty pattern has blank `x` and `y`, and sides of 0.
    ///
    /// ```
    /// assert_eq!(hashlife::Sample::of(&"b3o!".parse()?).csv_row(), "0,3,1,0,3,1");
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn csv_row(&self) -> String {
        let mut row = String::with_capacity(64);
        // Printing a large number's type takes longer than a short step.
        let mut push = |number: &(dyn Number + '_)| match number.to_i64() {
            Some(small) => row.extend([itoa::Buffer::new().format(small), ","]),
            None => row.extend([&number.to_string(), ","]),
        };
        push(&self.generation);
        push(&self.population);
        match &self.bounding_box {
            Some(rect) => ([rect.x(), rect.y(), rect.width(), rect.height()].into_iter())
                .for_each(|side| push(side)),
            None => row.push_str(",,0,0,"),
        }
        row.pop();
        row
    }

    /// Saves the header and a row for each sample.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("growth.csv");
    /// use hashlife::Sample;
    ///
    /// Sample::save_csv(&[Sample::of(&"3o!".parse()?)], &path)?;
    /// assert_eq!(std::fs::read_to_string(&path)?.lines().count(), 2);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be written, and then leaves any old one as it was.
    pub fn save_csv(samples: &[Self], path: impl AsRef<Path>) -> Result<()> {
        write_atomically(path.as_ref(), |file| {
            let mut file = BufWriter::new(file);
            writeln!(file, "{}", Self::CSV_HEADER)?;
            for sample in samples {
                writeln!(file, "{}", sample.csv_row())?;
            }
            Ok(file.flush()?)
        })
    }
}

/// Samples of a pattern, each advanced from the last when it is asked for. See
/// [`Pattern::growth`]. An error is the last item.
///
/// ```
/// let mut endless = "3o!".parse::<hashlife::Pattern>()?.growth(10_u64..);
/// assert_eq!(endless.next().unwrap()?.generation, 10_u32.into());
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "nothing is advanced until a sample is asked for"]
pub struct Samples<I = Series> {
    /// `None` after an error.
    run: Option<Simulation>,
    elapsed: BigUint,
    counts: I,
    control: Control,
}

impl Pattern {
    /// The population and bounding box after each of `generations`, all counted from now.
    ///
    /// They may be a [`Series`], or any other integers that never fall.
    ///
    /// ```
    /// let r_pentomino: hashlife::Pattern = "b2o$2o$bo!".parse()?;
    /// let samples = r_pentomino.growth([0, 1, 1103]).collect::<Result<Vec<_>, _>>()?;
    /// assert_eq!(samples[2].population, 116_u32.into());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// An item is an error if its number is below the one before, or as for
    /// [`advance`](Self::advance).
    pub fn growth<I: IntoIterator<Item: Integer>>(&self, generations: I) -> Samples<I::IntoIter> {
        Samples {
            run: Some(self.simulation()),
            control: self.control().clone(),
            elapsed: BigUint::ZERO,
            counts: generations.into_iter(),
        }
    }
}

impl<I: Iterator<Item: Integer>> Samples<I> {
    /// The samples that are left, watched by `control`. Each reports its own progress from 0 to 1.
    ///
    /// ```
    /// let cancel = hashlife::Cancel::new();
    /// let control = hashlife::Control::new().cancel_on(&cancel);
    /// cancel.cancel();
    /// let mut samples = "3o!".parse::<hashlife::Pattern>()?.growth([10, 20]);
    /// assert!(samples.next().unwrap().is_ok());
    /// assert!(samples.with_control(&control).next().unwrap().is_err());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn with_control(self, control: &Control) -> Self {
        let control = control.clone();
        Self { control, ..self }
    }
}

impl<I: Iterator<Item: Integer>> Iterator for Samples<I> {
    type Item = Result<Sample>;

    fn next(&mut self) -> Option<Self::Item> {
        let (run, elapsed) = (self.run.as_mut()?, &mut self.elapsed);
        let sample = self.counts.next().map(|count| {
            let count = count_of(count)?;
            if count < *elapsed {
                return Err(Error::invalid(format!(
                    "a series cannot go back from {elapsed} generations to {count}"
                )));
            }
            run.step_reporting(&(&count - &*elapsed), &mut self.control.reporter())?;
            *elapsed = count;
            Ok(Sample {
                generation: run.generation(),
                population: run.population(),
                bounding_box: run.bounding_box(),
            })
        });
        if !matches!(sample, Some(Ok(_))) {
            self.run = None;
        }
        sample
    }
}

impl<I: Iterator<Item: Integer>> FusedIterator for Samples<I> {}
