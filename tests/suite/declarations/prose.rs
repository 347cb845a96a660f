//! Doc comments as the comments of other languages.

pub const WIDTH: usize = 100;

/// Those before the first example, each as one line, with the text of each link in its place.
pub fn paragraphs(doc: &str) -> Vec<String> {
    let prose = doc.split("```").next().unwrap().trim();
    let plain = without_links(prose)
        .replace("<sup>", "^")
        .replace("</sup>", "")
        .replace("::", ".");
    let one_line = |paragraph: &str| Vec::from_iter(paragraph.split_whitespace()).join(" ");
    plain.split("\n\n").map(one_line).collect()
}

fn without_links(mut rest: &str) -> String {
    let mut plain = String::new();
    while let Some((before, link)) = rest.split_once('[') {
        let (text, after) = link.split_once(']').unwrap();
        plain.extend([before, text]);
        rest = match after.strip_prefix('(') {
            Some(target) => target.split_once(')').unwrap().1,
            None => after,
        };
    }
    plain + rest
}

/// Whole lines, of which the first starts with `first` and each other with `later`.
pub fn wrapped(paragraph: &str, first: &str, later: &str) -> String {
    let mut words = paragraph.split(' ');
    let (mut lines, mut line) = (String::new(), first.to_owned() + words.next().unwrap());
    for word in words {
        if line.chars().count() + 1 + word.chars().count() > WIDTH {
            lines += &format!("{line}\n");
            line = format!("{later}{word}");
        } else {
            line += &format!(" {word}");
        }
    }
    lines + &line + "\n"
}
