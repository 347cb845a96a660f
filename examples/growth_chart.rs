//! Charts the growth of a glider gun over thirty orders of magnitude.
//!
//! `cargo run --release --example growth_chart [OUT.svg | OUT.png]`

use hashlife::{Chart, Pattern, Result, Sample, Series};

/// Bill Gosper, 1970.
const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$\
    2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

fn main() -> Result<()> {
    let gun: Pattern = GUN.parse()?;
    let series = Series::exponential(10_u128.pow(30), 10)?;
    let samples = gun.growth(series).collect::<Result<Vec<_>>>()?;

    println!("{}", Sample::CSV_HEADER);
    for sample in &samples {
        println!("{}", sample.csv_row());
    }

    let default = std::env::temp_dir().join("growth.svg");
    let path = std::env::args_os().nth(1).map_or(default, Into::into);
    let chart = Chart::new(&samples).logarithmic(true);
    chart.title("Gosper glider gun").save(&path)?;
    eprintln!("The chart is in {}", path.display());
    Ok(())
}
