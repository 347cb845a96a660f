//! Looks for rare objects in random soups: `cargo run --release --example soup_search -- [PREFIX]`.

use hashlife::{Control, Pattern, SoupSearch};

const SOUPS: u64 = 2000;

fn main() -> hashlife::Result<()> {
    let prefix = std::env::args().nth(1).unwrap_or_else(|| "k_".into());
    let mut control =
        Control::new().on_progress(|progress| eprint!("\r{:3.0}%", 100.0 * progress.fraction()));
    let search = SoupSearch::new(prefix);
    let found = search.run_with(0..SOUPS, &mut control)?;
    eprintln!();

    for (apgcode, count) in found.objects.iter().filter(|&(_, &count)| count <= 2) {
        let seed = search.seed(found.samples[apgcode]);
        if let Some(generation) = Pattern::soup(&seed)?.census()?.settled_at {
            println!("{count} of {apgcode}, first in {seed}, which settles at {generation}");
        }
    }
    for (number, fate) in found.unsettled {
        println!("{} is {fate}", search.seed(number));
    }
    Ok(())
}
