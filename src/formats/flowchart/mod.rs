//! Reads a Mermaid flowchart as the sketch of a pointcrawl.

mod grammar;

use std::collections::BTreeMap;

use winnow::combinator::repeat;
use winnow::{Parser, Result as Parsed};

use self::grammar::{Arrow, ChartNode, first_statement, name, nodes, opening, plain_text, stroke};
use crate::dungeon::Way;
use crate::error::{Error, Result};
use crate::play::pointcrawl::{MOST_ROOMS, ReadyMade, SketchedRoom, SketchedWay};
use crate::view;
use crate::words::{grouped, loosely};

const HINT: &str = "write a line like: a[Gate] --- b[Hall]";
const MOST_LABEL: usize = 2_000;
const MOST_LINKS: usize = 3 * MOST_ROOMS as usize;
/// Statements that say nothing of rooms or ways.
const IGNORED: [&str; 7] =
    ["end", "direction", "style", "linkStyle", "click", "accTitle:", "accDescr:"];

#[derive(Default)]
struct Chart<'a> {
    nodes: Vec<ChartNode<'a>>,
    numbers: BTreeMap<&'a str, usize>,
    links: Vec<(usize, usize, Arrow<'a>)>,
    hidden_classes: Vec<&'a str>,
    /// A link to a subgraph is one to its first room.
    subgraphs: BTreeMap<&'a str, &'a str>,
    opened: Vec<&'a str>,
}

/// The title in its front matter.
pub fn title(text: &str) -> Option<&str> {
    let mut before = text.lines().take(opening(text)?.0);
    before
        .find_map(|line| line.trim().strip_prefix("title:"))
        .map(|title| title.trim().trim_matches('"'))
        .filter(|title| !title.is_empty())
}

pub fn is_flowchart(text: &str) -> bool {
    !text.trim_start().starts_with('{') && opening(text).is_some()
}

/// The first flowchart in some text, which may be a Markdown page.
pub fn read(text: &str) -> Result<ReadyMade> {
    let (start, rest) = opening(text)
        .ok_or_else(|| Error::new("there is no flowchart here", "begin it with: graph LR"))?;
    let lines = text.lines().skip(start + 1).take_while(|line| {
        !["```", "~~~"].iter().any(|fence| line.trim_start().starts_with(fence))
    });
    let body = [rest].into_iter().chain(lines).collect::<Vec<_>>().join("\n");
    let mut chart = Chart::default();
    let mut input = body.as_str();
    loop {
        input = input.trim_start_matches(|letter: char| letter.is_whitespace() || letter == ';');
        if input.is_empty() {
            return chart.sketch();
        }
        let before = input;
        chart.statement(&mut input).map_err(|error| {
            error.at(format!(
                "line {}",
                start + 1 + body[..body.len() - before.len()].matches('\n').count()
            ))
        })?;
    }
}

impl<'a> Chart<'a> {
    fn statement(&mut self, input: &mut &'a str) -> Result<()> {
        let line = input.lines().next().unwrap_or_default();
        let whole = line;
        let line = first_statement(line);
        let words: Vec<&str> =
            line.split([' ', '\t', ';']).filter(|word| !word.is_empty()).take(3).collect();
        match words[..] {
            ["classDef", names, ..] => {
                let style = line.replace(' ', "");
                if style.contains("display:none")
                    || style.contains("fill:none") && style.contains("stroke:none")
                {
                    self.hidden_classes.extend(names.split(','));
                }
            }
            ["subgraph", ..] => {
                self.opened.extend(name(&mut line["subgraph".len()..].trim_start()).ok())
            }
            ["class", _, _] => {
                let list = line.trim().trim_start_matches("class").trim_end_matches(';').trim();
                let (ids, class) = list.rsplit_once([' ', '\t']).unwrap_or_default();
                for id in ids.split(',').map(str::trim).filter(|id| !id.is_empty()) {
                    self.node(ChartNode { id, label: None, class: Some(class) })?;
                }
            }
            [first, ..] if IGNORED.contains(&first) || first.starts_with("%%") => {}
            _ => return self.chain(input, whole),
        }
        *input = &input[line.len()..];
        Ok(())
    }

    fn chain(&mut self, input: &mut &'a str, line: &str) -> Result<()> {
        let read: Parsed<(_, Vec<_>)> = (nodes, repeat(0.., (stroke, nodes))).parse_next(input);
        let ends_here =
            input.is_empty() || input.starts_with([';', '\n', '\r']) || input.starts_with("%%");
        let Some((first, rest)) = read.ok().filter(|_| ends_here) else {
            let shown: String = line.trim().chars().take(80).collect();
            return Err(Error::new(format!("\"{shown}\" is not a room or a link"), HINT));
        };
        let mut before =
            first.into_iter().map(|node| self.node(node)).collect::<Result<Vec<usize>>>()?;
        for (stroke, next) in rest {
            let next =
                next.into_iter().map(|node| self.node(node)).collect::<Result<Vec<usize>>>()?;
            if self.links.len() + before.len() * next.len() > MOST_LINKS {
                return Err(Error::new(
                    format!("a flowchart may have {} links at most", grouped(MOST_LINKS as u64)),
                    "split it",
                ));
            }
            let pairs =
                before.iter().flat_map(|from| next.iter().map(|to| (*from, *to, stroke.clone())));
            self.links.extend(
                pairs.filter(|(from, to, stroke)| from != to && !stroke.line.contains('~')),
            );
            before = next;
        }
        Ok(())
    }

    fn node(&mut self, node: ChartNode<'a>) -> Result<usize> {
        if node.label.unwrap_or(node.id).len() > MOST_LABEL
            || self.nodes.len() > MOST_ROOMS as usize
        {
            let cause = format!(
                "a flowchart may have {} rooms, with {} letters in each",
                grouped(MOST_ROOMS),
                grouped(MOST_LABEL as u64)
            );
            return Err(Error::new(cause, "split it, or shorten it"));
        }
        self.subgraphs.extend(self.opened.drain(..).map(|subgraph| (subgraph, node.id)));
        let at = *self.numbers.entry(node.id).or_insert(self.nodes.len());
        match self.nodes.get_mut(at) {
            Some(old) => {
                (old.label, old.class) = (node.label.or(old.label), node.class.or(old.class))
            }
            None => self.nodes.push(node),
        }
        Ok(at)
    }

    fn sketch(mut self) -> Result<ReadyMade> {
        let room_for = |at: usize| {
            self.subgraphs.get(self.nodes[at].id).map_or(at, |first| self.numbers[first])
        };
        self.links
            .iter_mut()
            .for_each(|(from, to, _)| (*from, *to) = (room_for(*from), room_for(*to)));
        self.links.retain(|(from, to, _)| from != to);
        // A secret way takes the last letter, so that no gap in the letters gives it away.
        self.links.sort_by_key(|(.., stroke)| stroke.is_secret());
        let is_open = |node: &ChartNode| {
            let is_hidden = |class| {
                ["hidden", "unexplored"].contains(&class) || self.hidden_classes.contains(&class)
            };
            node.class.is_some_and(is_hidden)
                || node.label.is_some_and(|label| plain_text(label).trim() == "?")
        };
        let mut rooms: Vec<(usize, SketchedRoom)> = self
            .nodes
            .iter()
            .enumerate()
            .filter(|(at, node)| !is_open(node) && room_for(*at) == *at)
            .map(|(at, node)| (at, room(node)))
            .collect();
        let is_called = |room: &SketchedRoom| {
            ["entrance", "start"].contains(&room.name.to_lowercase().as_str())
        };
        let entrance = rooms
            .iter()
            .position(|(_, room)| room.number == Some(1))
            .or(rooms.iter().position(|(_, room)| is_called(room)));
        if rooms.is_empty() {
            return Err(Error::new("the flowchart has no rooms", HINT));
        }
        rooms[..=entrance.unwrap_or(0)].rotate_right(1);
        let numbers: BTreeMap<usize, usize> = rooms.iter().map(|(at, _)| *at).zip(0..).collect();
        // Arrows are how most people draw any link, so they mean one way only beside plain lines.
        let is_arrow = |stroke: &Arrow| stroke.line.ends_with('>') && !stroke.line.starts_with('<');
        let has_plain_lines = self.links.iter().any(|(.., stroke)| !is_arrow(stroke));
        let ways = self.links.iter().filter_map(|(from, to, stroke)| {
            let (from, to) = match (numbers.get(from), numbers.get(to)) {
                (Some(from), to) => (*from, to.copied()),
                (None, to) => (*to?, None),
            };
            let label = plain_text(stroke.label).replace('\n', ", ");
            let is_only_a_flag = |part: &&str| {
                let letters = part
                    .split('/')
                    .all(|letter| letter.len() == 1 && letter.starts_with(char::is_uppercase));
                letters
                    || ["", "locked", "secret", "one way", "one-way"]
                        .contains(&part.to_lowercase().as_str())
            };
            let one_way = to.is_some() && stroke.says("one way");
            let secret = stroke.is_secret();
            let locked = stroke.says("locked");
            let mut way = Way { one_way, secret, locked, ..Way::default() };
            // A label may tell of a trap, and so is for the referee alone.
            way.exit.referee = label
                .split(',')
                .map(str::trim)
                .filter(|part| !is_only_a_flag(part))
                .collect::<Vec<_>>()
                .join(", ");
            Some(SketchedWay { from, to, way, is_an_arrow: is_arrow(stroke) && has_plain_lines })
        });
        let ways = ways.collect();
        let boss = rooms.iter().rposition(|(_, room)| room.is_boss);
        let rooms = rooms
            .into_iter()
            .enumerate()
            .map(|(at, (_, room))| SketchedRoom { is_boss: boss == Some(at), ..room });
        Ok(ReadyMade { ways, rooms: rooms.collect() })
    }
}

impl Arrow<'_> {
    fn says(&self, word: &str) -> bool {
        let words = format!(" {} ", loosely(&plain_text(self.label).replace('(', "")));
        words.contains(&format!(" {word} ")) && !words.contains(&format!(" not {word} "))
    }

    fn is_secret(&self) -> bool {
        self.line.contains('.') || self.says("secret")
    }
}

/// "3: Kennels" on the first line of a label, and what is in the room on the rest.
fn room(node: &ChartNode) -> SketchedRoom {
    let text = node.label.map_or_else(|| node.id.replace('_', " "), plain_text);
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let head = lines.next().unwrap_or_default();
    let numbered = head.strip_prefix("Room ").or(head.strip_prefix("room ")).unwrap_or(head);
    let (figures, rest) = numbered
        .split_at(numbered.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(numbered.len()));
    let is_numbered = rest.is_empty() || rest.trim_start().starts_with([':', '.', ')', '-', '–']);
    // As in "10-foot pit".
    let is_in_a_word = rest.strip_prefix('-').is_some_and(|it| it.starts_with(char::is_lowercase));
    let number = figures.parse().ok().filter(|_| is_numbered && !is_in_a_word);
    let name = if number.is_some() {
        rest.trim_start_matches([':', '.', ')', '-', '–', ' '])
    } else {
        head
    };
    // An id such as "B" or "r2" is no name.
    let is_only_an_id =
        node.label.is_none() && name.chars().filter(|letter| letter.is_alphabetic()).count() < 3;
    let is_ours = |line: &&str| line.split(". ").all(|flag| view::Node::FLAGS.contains(&flag));
    let contents: Vec<&str> = lines.filter(|line| !is_ours(line)).collect();
    SketchedRoom {
        number: number.or_else(|| node.id.parse().ok()),
        name: if is_only_an_id { String::new() } else { name.into() },
        contents: contents.join(", "),
        is_boss: text
            .split(|letter: char| !letter.is_alphabetic() && !"'’".contains(letter))
            .chain(node.class)
            .any(|word| word.eq_ignore_ascii_case("boss")),
    }
}
