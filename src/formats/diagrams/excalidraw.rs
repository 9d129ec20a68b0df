//! Excalidraw's JSON. It neither wraps nor centres a label when it loads one, so that is done here.

use serde_json::{Value, json};

use super::{Tone, captions, dashes, fitted, frame, pixels};
use crate::geometry::{Bounds, Point};
use crate::view::{Diagram, Form};

/// Every key is written, since tldraw's reader of this format fills none in.
fn element(id: String, kind: &str, (corner, size): (Point, Point), own: Value) -> Value {
    let mut element = json!({
        "id": id,
        "type": kind,
        "x": corner.x,
        "y": corner.y,
        "width": size.x,
        "height": size.y,
        "angle": 0,
        "strokeColor": "#1b1a19",
        "backgroundColor": "transparent",
        "fillStyle": "solid",
        "strokeWidth": 2,
        "strokeStyle": "solid",
        "roughness": 0,
        "opacity": 100,
        "groupIds": [],
        "frameId": null,
        "roundness": null,
        "seed": 1,
        "version": 1,
        "versionNonce": 1,
        "isDeleted": false,
        "updated": 1,
        "link": null,
        "locked": false,
        "boundElements": [],
    });
    own.as_object().into_iter().flatten().for_each(|(key, value)| element[key] = value.clone());
    element
}

fn text(
    id: String,
    container: Option<&str>,
    lines: &[String],
    (corner, room): (Point, Point),
    most: i32,
) -> Value {
    let (type_size, rows) = fitted(lines, room, most);
    let longest =
        rows.iter().map(|row| textwrap::core::display_width(row)).max().unwrap_or(1) as i32;
    let size = Point::new(
        (longest * type_size * 55 / 100).max(type_size),
        rows.len() as i32 * type_size * 5 / 4,
    );
    let own = json!({
        "text": rows.join("\n"),
        "originalText": lines.join("\n"),
        "fontSize": type_size,
        "fontFamily": 6,
        "textAlign": "center",
        "verticalAlign": "middle",
        "lineHeight": 1.25,
        "autoResize": true,
        "containerId": container,
    });
    element(id, "text", (corner + (room - size).scaled(0.5), size), own)
}

pub fn write(diagram: &Diagram) -> String {
    let mut elements = Vec::new();
    for (at, (area, words)) in captions(diagram).into_iter().enumerate() {
        elements.push(text(
            format!("c{at}"),
            None,
            &words.lines().map(String::from).collect::<Vec<_>>(),
            frame(area),
            20,
        ));
    }
    let mut bound = vec![Vec::new(); diagram.nodes.len()];
    for (at, link) in diagram.links.iter().enumerate() {
        [link.from, link.to]
            .into_iter()
            .for_each(|end| bound[end].push(json!({ "id": format!("e{at}"), "type": "arrow" })));
    }
    for ((at, node), mut bound) in diagram.nodes.iter().enumerate().zip(bound) {
        let id = format!("r{at}");
        let words = node.words();
        let tone = Tone::of(node);
        let label = (!words.is_empty())
            .then(|| text(format!("t{at}"), Some(&id), &words, frame(node.area), 16));
        bound.extend(label.iter().map(|label| json!({ "id": label["id"], "type": "text" })));
        let own = json!({
            "backgroundColor": tone.colours().0,
            "strokeColor": tone.colours().1,
            "boundElements": bound,
            "strokeWidth": if tone == Tone::Party { 4 } else { 2 },
            "strokeStyle": if tone == Tone::Open || node.is_cut_off { "dashed" } else { "solid" },
        });
        elements.push(element(
            id,
            if node.form == Form::Junction { "ellipse" } else { "rectangle" },
            frame(node.area),
            own,
        ));
        elements.extend(label);
    }
    for (at, link) in diagram.links.iter().enumerate() {
        let id = format!("e{at}");
        let words = link.words(&diagram.nodes[link.to]);
        let mut course: Vec<Point> = link.course.iter().copied().map(pixels).collect();
        // A labelled line that is exactly level or upright is left out of Excalidraw's own SVG.
        let size = Bounds::of(course.iter().copied()).size();
        let last = course.len() - 1;
        course[last] = course[last] + Point::new(i32::from(size.x == 0), i32::from(size.y == 0));
        let middle = course[last / 2].towards(course[last.div_ceil(2)], 0.5);
        let room = Point::new(170, 60);
        let label = (!words.is_empty()).then(|| {
            text(format!("l{at}"), Some(&id), &[words], (middle - room.scaled(0.5), room), 14)
        });
        let binding =
            |node: usize| json!({ "elementId": format!("r{node}"), "focus": 0, "gap": 1 });
        let own = json!({
            "points": course.iter().map(|point| *point - course[0]).map(|step| [step.x, step.y])
                .collect::<Vec<_>>(),
            "startArrowhead": null,
            "endArrowhead": link.one_way.then_some("arrow"),
            "elbowed": false,
            "startBinding": binding(link.from), "endBinding": binding(link.to),
            "strokeStyle": dashes(link),
            "boundElements": label.iter().map(|label| json!({ "id": label["id"], "type": "text" }))
                .collect::<Vec<_>>(),
        });
        elements.push(element(
            id,
            "arrow",
            (course[0], Bounds::of(course.iter().copied()).size()),
            own,
        ));
        elements.extend(label);
    }
    crate::formats::pretty(&json!({
        "type": "excalidraw", "version": 2, "source": "Undercroft", "elements": elements,
        "appState": { "viewBackgroundColor": "#ffffff" }, "files": {},
    }))
}
