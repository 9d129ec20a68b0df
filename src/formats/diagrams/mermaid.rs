//! A Mermaid flowchart. Mermaid does its own layout, and is told only the direction and the layers.

use std::fmt::Write;

use super::Tone;
use crate::view::{Diagram, Flow, Form};
use crate::words::grouped;

/// Past either of these, Mermaid 10 and 11 draw nothing.
const MOST_LINKS: usize = 500;
const MOST_LETTERS: usize = 50_000;

pub fn write(diagram: &Diagram) -> String {
    let mut text = format!("graph {}\n", if diagram.flow == Flow::Down { "TD" } else { "LR" });
    for (at, node) in diagram.nodes.iter().enumerate() {
        let mut words = node.words();
        let band = diagram
            .bands
            .iter()
            .find(|band| (band.top..band.bottom).contains(&node.area.centre().y));
        words.extend(band.filter(|_| node.form == Form::Place).map(|band| band.title.clone()));
        let label = if words.is_empty() {
            " ".into()
        } else {
            words.iter().map(|line| escaped(line)).collect::<Vec<_>>().join("<br/>")
        };
        let (open, close) = match node.form {
            Form::Place => ("[", "]"),
            Form::Open => ("([", "])"),
            Form::Junction => ("((", "))"),
        };
        let class = match Tone::of(node) {
            Tone::Plain => "",
            Tone::Party => ":::party",
            Tone::Open => ":::unexplored",
            Tone::CutOff => ":::cutoff",
        };
        let _ = writeln!(text, "  r{at}{open}\"{label}\"{close}{class}");
    }
    for link in diagram.links.iter().filter(|link| !link.is_gone) {
        let line = match (link.secret, link.one_way) {
            (false, false) => "---",
            (false, true) => "-->",
            (true, false) => "-.-",
            (true, true) => "-.->",
        };
        let words = link.words(&diagram.nodes[link.to]);
        let label =
            if words.is_empty() { String::new() } else { format!("|\"{}\"|", escaped(&words)) };
        let _ = writeln!(text, "  r{} {line}{label} r{}", link.from, link.to);
    }
    let classes = [
        ("default", Tone::Plain, ""),
        ("party", Tone::Party, ",stroke-width:4px"),
        ("unexplored", Tone::Open, ",stroke-dasharray:5 4"),
        ("cutoff", Tone::CutOff, ",stroke-dasharray:5 4"),
    ];
    for (class, tone, more) in classes {
        let _ = writeln!(
            text,
            "  classDef {class} fill:{},stroke:{},color:#1b1a19{more};",
            tone.colours().0,
            tone.colours().1
        );
    }
    text
}

/// Why Mermaid may not draw a chart that is sound.
pub fn doubt(diagram: &Diagram, text: &str) -> Option<String> {
    let links = diagram.links.iter().filter(|link| !link.is_gone).count();
    let most = format!("{MOST_LINKS} lines and {} letters", grouped(MOST_LETTERS as u64));
    (links > MOST_LINKS || text.chars().count() > MOST_LETTERS).then(|| {
        format!("Mermaid before version 13 draws {most} at most, and this has more; try drawio")
    })
}

/// All of ASCII but letters, digits, spaces and commas is written by its code, which no version
/// takes for markup.
fn escaped(text: &str) -> String {
    let letter = |letter: char| match letter {
        _ if !letter.is_ascii() || letter.is_ascii_alphanumeric() || " ,".contains(letter) => {
            letter.to_string()
        }
        _ => format!("#{};", u32::from(letter)),
    };
    // "direction LR" would take its whole line with it.
    text.chars().map(letter).collect::<String>().replace("direction ", "direction#32;")
}
