//! Puts HTML as Markdown: a whole page that was saved from a browser, or a table inside a note.

use quick_xml::events::Event;

/// Their contents are never shown, and may not even be markup.
const UNSEEN: [&str; 6] = ["script", "style", "head", "nav", "svg", "noscript"];

/// Where a text has an element, from its first tag to its last.
fn element(text: &str, lower: &str, name: &str, from: usize) -> Option<std::ops::Range<usize>> {
    let mut starts = lower[from..].match_indices('<').map(|(at, _)| from + at);
    let start = starts.find(|at| {
        lower[at + 1..]
            .strip_prefix(name)
            .is_some_and(|rest| rest.starts_with(['>', ' ', '\n', '\t']))
    })?;
    let close = format!("</{name}>");
    let end = lower[start..].find(&close).map_or(text.len(), |end| start + end + close.len());
    Some(start..end)
}

/// `text`, with each element of that name as `rewrite` has it. Later lines keep their numbers.
fn with_each(text: &str, name: &str, rewrite: impl Fn(&str) -> String) -> String {
    let lower = text.to_ascii_lowercase();
    let mut whole = String::new();
    let mut done = 0;
    while let Some(found) = element(text, &lower, name, done) {
        let old = &text[found.clone()];
        let new = rewrite(old);
        let lost = old.matches('\n').count().saturating_sub(new.matches('\n').count());
        whole = whole + &text[done..found.start] + &new + &"\n".repeat(lost);
        done = found.end;
    }
    whole + &text[done..]
}

pub fn with_its_tables(text: &str) -> String {
    with_each(text, "table", |table| markdown(table) + "\n")
}

pub fn page(html: &str) -> String {
    let seen =
        UNSEEN.iter().fold(html.into(), |html: String, it| with_each(&html, it, |_| String::new()));
    markdown(&seen)
}

#[derive(Default)]
struct Writer {
    text: String,
    /// How many cells the row has had, inside a table.
    row: Option<usize>,
    has_a_header: bool,
    /// Where the row starts in the text, if a cell of it spans several columns.
    spanning: Option<usize>,
    /// For each list that it is in: the last number, if it is numbered.
    lists: Vec<Option<usize>>,
}

/// Mends what a browser takes and an XML reader does not: Word's conditions, and a `<` in the text.
fn as_xml(html: &str) -> String {
    let html = html.replace("<![if", "<if").replace("<![endif]", "<endif");
    let starts_a_tag = |letter: char| letter.is_ascii_alphabetic() || "/!?".contains(letter);
    let mut pieces = html.split('<');
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |text, piece| {
        let bracket = if piece.starts_with(starts_a_tag) { "<" } else { "&lt;" };
        text + bracket + piece
    })
}

fn markdown(html: &str) -> String {
    let xml = as_xml(html);
    let mut reader = quick_xml::Reader::from_str(&xml);
    let leniency = reader.config_mut();
    leniency.check_end_names = false;
    leniency.allow_unmatched_ends = true;
    leniency.allow_dangling_amp = true;
    let mut writer = Writer::default();
    loop {
        match reader.read_event() {
            Ok(Event::Start(tag) | Event::Empty(tag)) => {
                if tag.html_attributes().flatten().any(|it| it.key.as_ref() == "colspan") {
                    writer.spanning = Some(writer.text.len());
                }
                writer.open(&tag.name().as_ref().to_ascii_lowercase());
            }
            Ok(Event::End(tag)) => writer.close(&tag.name().as_ref().to_ascii_lowercase()),
            Ok(Event::Text(words)) => writer.write(&words.replace('|', "\\|")),
            // Markdown has the same entities.
            Ok(Event::GeneralRef(name)) => writer.write(&format!("&{};", &*name)),
            Ok(Event::Eof) | Err(_) => return writer.text,
            Ok(_) => {}
        }
    }
}

impl Writer {
    fn write(&mut self, words: &str) {
        let words = words.replace(['\n', '\t'], " ");
        self.text += if self.text.ends_with([' ', '\n']) { words.trim_start() } else { &words };
    }

    fn end_row(&mut self) {
        let Some(cells) = self.row.take().filter(|cells| *cells > 0) else { return };
        // One cell across the top is its title.
        if let Some(start) = self.spanning.take().filter(|_| cells == 1 && !self.has_a_header) {
            let cell = self.text.split_off(start);
            self.text += &format!("**{}**\n", cell.trim_matches(['|', ' ']));
            return;
        }
        self.text += " |\n";
        if !std::mem::replace(&mut self.has_a_header, true) {
            self.text += &format!("|{}\n", "---|".repeat(cells));
        }
    }

    fn open(&mut self, tag: &str) {
        match (tag, self.row) {
            ("table", _) => self.has_a_header = false,
            ("tr", _) => {
                self.end_row();
                self.text +=
                    if self.text.is_empty() || self.text.ends_with('\n') { "" } else { "\n" };
                self.row = Some(0);
            }
            ("td" | "th", Some(cells)) => {
                self.text += if cells == 0 { "| " } else { " | " };
                self.row = Some(cells + 1);
            }
            ("br" | "p" | "li" | "div", Some(_)) => self.text += " ",
            (_, Some(_)) => {}
            ("b" | "strong" | "caption", _) => self.text += "**",
            ("h1" | "h2" | "h3" | "h4" | "h5" | "h6", _) => self.text += "\n\n## ",
            ("ol" | "ul", _) => self.lists.push((tag == "ol").then_some(0)),
            ("li", _) => match self.lists.last_mut() {
                Some(Some(number)) => {
                    *number += 1;
                    self.text += &format!("\n{number}. ");
                }
                _ => self.text += "\n- ",
            },
            ("p" | "div", _) if !self.lists.is_empty() => {}
            ("br" | "p" | "div", _) => self.text += "\n",
            _ => {}
        }
    }

    fn close(&mut self, tag: &str) {
        match (tag, self.row) {
            ("tr", _) => self.end_row(),
            ("table", _) => {
                self.end_row();
                self.text += "\n";
            }
            (_, Some(_)) => {}
            ("b" | "strong", _) => self.text += "**",
            ("caption", _) => self.text += "**\n",
            ("ol" | "ul", _) => {
                self.lists.pop();
                self.text += "\n\n";
            }
            ("p", _) if !self.lists.is_empty() => {}
            ("h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "p", _) => self.text += "\n\n",
            _ => {}
        }
    }
}

#[test]
fn nothing_is_lost_after_a_bare_bracket_or_a_condition_of_words() {
    let text = page("<p>HP < 5, it's said</p><p><![if x]>1.<![endif]></p><p>Fog</p>");
    assert!(text.contains("5, it's said") && text.contains("Fog"), "{text}");
}
