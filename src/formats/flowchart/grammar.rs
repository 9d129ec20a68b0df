//! Mermaid's grammar, for as much of a flowchart as tells of rooms and ways.

use winnow::ascii::{space0, space1};
use winnow::combinator::{alt, delimited, not, opt, preceded, repeat, separated, terminated};
use winnow::token::{none_of, one_of, take_till, take_until, take_while};
use winnow::{Parser, Result as Parsed};

#[derive(Clone, Default)]
pub struct ChartNode<'a> {
    pub id: &'a str,
    pub label: Option<&'a str>,
    pub class: Option<&'a str>,
}

#[derive(Clone, Default)]
pub struct Arrow<'a> {
    pub line: String,
    pub label: &'a str,
}

/// The line that opens a flowchart, counted from 0; and what follows its direction on that line.
pub fn opening(text: &str) -> Option<(usize, &str)> {
    text.lines().enumerate().find_map(|(number, line)| {
        let direction = preceded(space1, alt(("TB", "TD", "BT", "LR", "RL")));
        let mut rest = line.trim();
        let opened: Parsed<_> = (alt(("graph", "flowchart")), opt(direction)).parse_next(&mut rest);
        opened
            .ok()
            .filter(|(_, direction)| {
                rest.is_empty()
                    || rest.starts_with(';')
                    || direction.is_some() && rest.starts_with(' ')
            })
            .map(|_| (number, rest))
    })
}

/// A semicolon ends a statement;
/// but not in a comment, a title or a label, nor between the properties of a style.
pub fn first_statement(line: &str) -> &str {
    let ends_it = |at: &usize| {
        let count = |mark: char| line[..*at].matches(mark).count();
        let next = line[at + 1..]
            .trim_start()
            .trim_start_matches(|letter: char| letter.is_alphabetic() || letter == '-');
        count('"').is_multiple_of(2)
            && count('[') <= count(']')
            && (!next.starts_with(':') || next.starts_with(":::"))
    };
    let is_prose = ["%%", "accTitle:", "accDescr:"].iter().any(|start| line.starts_with(start));
    let mut ends = line.match_indices(';').map(|(at, _)| at).take(if is_prose { 0 } else { 100 });
    &line[..ends.find(ends_it).unwrap_or(line.len())]
}

const ENTITIES: [(&str, char); 10] = [
    ("quot", '"'),
    ("amp", '&'),
    ("lt", '<'),
    ("gt", '>'),
    ("apos", '\''),
    ("nbsp", ' '),
    ("ndash", '–'),
    ("mdash", '—'),
    ("rsquo", '’'),
    ("hellip", '…'),
];
/// Those that only style their words. Anything else in angle brackets is the referee's own.
const TAGS: [&str; 16] = [
    "b", "i", "u", "s", "em", "strong", "small", "big", "sub", "sup", "span", "font", "div", "p",
    "center", "code",
];

/// Takes out HTML's tags, and writes its `&amp;` and `&#40;` as Mermaid does.
fn without_tags(label: &str) -> String {
    let mut parts = label.split('<');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let name = part
            .trim_start_matches('/')
            .split([' ', '>'])
            .next()
            .unwrap_or_default()
            .to_lowercase();
        match part.split_once('>').filter(|_| TAGS.contains(&name.as_str())) {
            Some((_, rest)) => text += rest,
            None => text += &format!("<{part}"),
        }
    }
    ENTITIES.iter().fold(text.replace("&#", "#"), |text, (name, _)| {
        text.replace(&format!("&{name};"), &format!("#{name};"))
    })
}

/// A label with its quotes and tags off, its line breaks as such, and each `#40;` as its letter.
pub fn plain_text(label: &str) -> String {
    let label = label.trim().trim_matches('"');
    let marked = label
        .strip_prefix('`')
        .and_then(|rest| rest.strip_suffix('`'))
        .map(|inner| inner.replace("**", ""));
    let breaks = ["<br/>", "<br />", "<br>", "<BR>", "\\n"];
    let label =
        breaks.iter().fold(marked.unwrap_or(label.into()), |label, mark| label.replace(mark, "\n"));
    let label = without_tags(&label);
    let mut parts = label.split('#');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, part| {
        let coded = part.split_once(';').and_then(|(code, rest)| {
            let named = ENTITIES.into_iter().find(|(name, _)| *name == code);
            Some((
                named.map(|(_, letter)| letter).or_else(|| char::from_u32(code.parse().ok()?))?,
                rest,
            ))
        });
        let (letter, rest) = coded.unwrap_or(('#', part));
        format!("{text}{letter}{rest}")
    })
}

pub fn nodes<'a>(input: &mut &'a str) -> Parsed<Vec<ChartNode<'a>>> {
    separated(1.., delimited(space0, node, space0), '&').parse_next(input)
}

pub fn name<'a>(input: &mut &'a str) -> Parsed<&'a str> {
    let word = || take_while(1.., |letter: char| letter.is_alphanumeric() || letter == '_');
    (word(), repeat::<_, _, (), _, _>(0.., (one_of(['-', '.']), word()))).take().parse_next(input)
}

fn quoted<'a>(input: &mut &'a str) -> Parsed<&'a str> {
    ('"', take_till(0.., '"'), '"').take().parse_next(input)
}

fn node<'a>(input: &mut &'a str) -> Parsed<ChartNode<'a>> {
    let bare = take_till(0.., [']', ')', '}', '\n'])
        .map(|label: &str| label.trim_end_matches(['/', '\\']));
    let opening =
        (space0, one_of(['[', '(', '{', '>']), take_while(0..3, ['[', '(', '{', '/', '\\']));
    let shaped = delimited(
        opening,
        alt((delimited(space0, quoted, space0), bare)),
        take_while(1..4, [']', ')', '}', '/', '\\']),
    );
    let listed = delimited("@{", take_till(0.., '}'), '}').map(|list: &str| {
        let label = list.split_once("label:").map(|(_, rest)| rest.trim_start());
        label.map(|mut rest| {
            quoted(&mut rest).unwrap_or_else(|_| rest.split(',').next().unwrap_or_default())
        })
    });
    let (id, label, class) =
        (name, opt(alt((shaped.map(Some), listed))), opt(preceded(":::", name)))
            .parse_next(input)?;
    Ok(ChartNode { id, label: label.flatten(), class })
}

/// `---`, `-.->`, `-->|words|` or `-- words -->`.
pub fn stroke<'a>(input: &mut &'a str) -> Parsed<Arrow<'a>> {
    let head =
        || alt(('>'.void(), terminated(one_of(['x', 'o']), not(none_of([' ', '|']))).void()));
    let line = || (opt('<'), take_while(2.., ['-', '=', '.', '~']), opt(head())).take();
    let words = alt((delimited(space0, quoted, space0), take_until(1..200, ("--", "==", ".-"))));
    let inline =
        (opt('<'), alt(("--", "==", "-.")), not(one_of(['-', '=', '.', '>', 'x', 'o']))).take();
    let inline = (inline, words.verify(|words: &str| !words.contains('\n')), line());
    let piped = (
        line(),
        opt(delimited(
            (space0, '|'),
            alt((terminated(quoted, space0), take_till(0.., ['|', '\n']))),
            '|',
        )),
    );
    alt((
        inline.map(|(start, label, end)| Arrow { line: format!("{start}{end}"), label }),
        piped.map(|(line, label): (&str, _)| Arrow {
            line: line.into(),
            label: label.unwrap_or_default(),
        }),
    ))
    .parse_next(input)
}
