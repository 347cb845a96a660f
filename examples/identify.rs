//! Says what a pattern is: `cargo run --example identify -- [FILE]`.

use hashlife::Pattern;

/// A row of ten cells turns into the pentadecathlon.
const ROW_OF_TEN: &str = "10o!";

fn main() -> hashlife::Result<()> {
    let pattern = match std::env::args_os().nth(1) {
        Some(path) => Pattern::load(path)?,
        None => ROW_OF_TEN.parse()?,
    };
    let identity = pattern.identify()?;
    println!("{}", identity.kind);
    if let (Some(period), Some(displacement), Some(onset)) =
        (identity.period, identity.displacement, identity.onset)
    {
        println!("period {period}, moving {displacement:?}, from generation {onset}");
    } else {
        println!("no repeat in {} generations", identity.searched);
    }
    if let Some(apgcode) = identity.apgcode {
        println!("apgcode {apgcode}");
    }
    Ok(())
}
