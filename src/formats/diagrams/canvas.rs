//! JSON Canvas, which Obsidian opens.

use serde_json::{Value, json};

use super::{Tone, captions, frame};
use crate::formats::markdown::escaped;
use crate::geometry::{Bounds, Point};
use crate::view::Diagram;

/// Obsidian's type is larger than a diagram's, and cannot be set.
const ENLARGED: f64 = 1.35;

pub fn write(diagram: &Diagram) -> String {
    let card = |id: String, area: Bounds, lines: Vec<&str>| {
        let (corner, size) =
            frame(Bounds { min: area.min.scaled(ENLARGED), max: area.max.scaled(ENLARGED) });
        let mut lines: Vec<String> = lines.into_iter().map(escaped).collect();
        lines.iter_mut().take(1).for_each(|head| *head = format!("**{}**", head.trim()));
        json!({
            "id": id,
            "type": "text",
            "text": lines.join("\n"),
            "x": corner.x,
            "y": corner.y,
            "width": size.x,
            "height": size.y
        })
    };
    let mut nodes: Vec<Value> = captions(diagram)
        .iter()
        .enumerate()
        .map(|(at, (area, words))| card(format!("t{at}"), *area, words.lines().collect()))
        .collect();
    for (at, node) in diagram.nodes.iter().enumerate() {
        let mut card =
            card(format!("r{at}"), node.area, node.words().iter().map(String::as_str).collect());
        match Tone::of(node) {
            Tone::Party => card["color"] = "1".into(),
            Tone::Open => card["color"] = "3".into(),
            Tone::CutOff => card["color"] = "6".into(),
            Tone::Plain => {}
        }
        nodes.push(card);
    }
    let edges = diagram.links.iter().enumerate().map(|(at, link)| {
        let mut edge = json!({
            "id": format!("e{at}"),
            "fromNode": format!("r{}", link.from),
            "fromSide": side(diagram.nodes[link.from].area, link.course[0]),
            "toNode": format!("r{}", link.to),
            "toSide": side(diagram.nodes[link.to].area, link.course[link.course.len() - 1]),
            "toEnd": if link.one_way { "arrow" } else { "none" },
        });
        let words = link.words(&diagram.nodes[link.to]);
        if !words.is_empty() {
            edge["label"] = words.into();
        }
        if link.is_gone {
            edge["color"] = "1".into();
        }
        edge
    });
    crate::formats::pretty(&json!({ "nodes": nodes, "edges": edges.collect::<Vec<_>>() }))
}

fn side(area: Bounds, at: Point) -> &'static str {
    let gaps = [
        (at.y - area.min.y, "top"),
        (area.max.y - at.y, "bottom"),
        (at.x - area.min.x, "left"),
        (area.max.x - at.x, "right"),
    ];
    gaps.into_iter().min_by_key(|(gap, _)| gap.abs()).map_or("top", |(_, side)| side)
}
