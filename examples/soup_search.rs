//! Looks for rare objects in random soups: `cargo run --release --example soup_search -- [PREFIX]`.

use hashlife::{Control, SoupSearch, common_name};

const SOUPS: u64 = 5000;

fn main() -> hashlife::Result<()> {
    let prefix = std::env::args().nth(1).unwrap_or_else(|| "k_".into());
    let control =
        Control::new().on_progress(|progress| eprint!("\r{:3.0}%", 100.0 * progress.fraction()));
    let search = SoupSearch::new(prefix);
    let found = search.clone().with_control(&control).run(0..SOUPS)?;
    eprintln!();

    for (apgcode, count) in found.objects.iter().filter(|&(_, &count)| count <= 2) {
        let seed = search.seed(found.samples[apgcode]);
        let name = common_name(apgcode).unwrap_or(apgcode);
        println!("{count} of {name}, first in soup:C1/{seed}");
    }
    for (name, numbers) in &found.growing {
        println!("{} soups grow as {name}", numbers.len());
    }
    for (number, generation) in &found.longest_lived {
        println!("soup:C1/{} settles at {generation}", search.seed(*number));
    }
    Ok(())
}
