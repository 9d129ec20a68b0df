//! Reads the number of exits in a row, such as "3", "Two exits" or "Dead end".

pub const MOST_EXITS: usize = 26;
const NUMBERS: [&str; 9] = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"];

pub fn exits_in(row: &str) -> Option<usize> {
    let row = row.to_lowercase();
    let words: Vec<&str> = row
        .split(|letter: char| !letter.is_alphanumeric() && letter != '\'')
        .filter(|word| !word.is_empty())
        .collect();
    // Each "and" may bring more.
    let clauses = words.split(|word| ["and", "plus"].contains(word));
    let number = clauses.filter_map(count_in).reduce(usize::saturating_add);
    number.filter(|number| *number <= MOST_EXITS)
}

fn count_in(clause: &[&str]) -> Option<usize> {
    let is_a_length =
        |at: usize| clause.get(at + 1).is_some_and(|next| ["foot", "feet", "ft"].contains(next));
    let count = (0..clause.len()).filter(|at| !is_a_length(*at)).find_map(|at| match clause[at] {
        "none" | "zero" | "dead" => Some(0),
        word => word.parse().ok().or(NUMBERS.iter().position(|number| *number == word)),
    });
    let has_an_article = clause.first().is_some_and(|word| ["a", "an"].contains(word));
    count.or(has_an_article.then_some(1))
}
