//! tldraw's file. It refuses a property too many or too few, so this keeps to the schema of 2.4,
//! which later versions migrate.

use serde_json::{Value, json};

use super::{Tone, captions, dashes, fitted, frame, pixels};
use crate::geometry::{Bounds, Point};
use crate::view::{Diagram, Form};

/// The size of its smallest type, at a scale of 1.
const SMALL: f64 = 18.0;

#[derive(Default)]
struct Records(Vec<Value>);

impl Records {
    fn shape(&mut self, id: &str, kind: &str, at: Point, props: Value) {
        self.0.push(json!({
            "id": format!("shape:{id}"),
            "typeName": "shape",
            "type": kind,
            "x": at.x,
            "y": at.y,
            "rotation": 0,
            "index": format!("a{:07}1", self.0.len()),
            "parentId": "page:p1",
            "isLocked": false,
            "opacity": 1,
            "meta": {},
            "props": props,
        }));
    }

    fn geo(
        &mut self,
        id: &str,
        area: Bounds,
        lines: &[String],
        [geo, colour, fill, dash]: [&str; 4],
    ) {
        let (corner, size) = frame(area);
        // It keeps a wide margin inside a box.
        let scale = f64::from(fitted(lines, size - Point::new(16, 20), 16).0) / SMALL;
        let props = json!({
            "geo": geo,
            "w": size.x.max(1),
            "h": size.y.max(1),
            "text": lines.join("\n"),
            "color": colour,
            "labelColor": "black",
            "fill": fill,
            "dash": dash,
            "size": "s",
            "font": "serif",
            "align": "middle",
            "verticalAlign": "middle",
            "growY": 0, "url": "", "scale": (scale * 100.0).round() / 100.0,
        });
        self.shape(id, "geo", corner, props);
    }
}

pub fn write(diagram: &Diagram) -> String {
    let mut records = Records(vec![
        json!({
            "id": "document:document",
            "typeName": "document",
            "gridSize": 10,
            "name": "",
            "meta": {}
        }),
        json!({
            "id": "page:p1", "typeName": "page", "name": diagram.subtitle, "index": "a1", "meta": {}
        }),
    ]);
    for (at, (area, words)) in captions(diagram).into_iter().enumerate() {
        records.geo(
            &format!("t{at}"),
            area,
            &words.lines().map(String::from).collect::<Vec<_>>(),
            ["rectangle", "grey", "none", "dotted"],
        );
    }
    for (at, node) in diagram.nodes.iter().enumerate() {
        let geo = if node.form == Form::Junction { "ellipse" } else { "rectangle" };
        let look = match Tone::of(node) {
            Tone::Plain => [geo, "black", "semi", "solid"],
            Tone::Party => [geo, "red", "solid", "solid"],
            Tone::Open => [geo, "grey", "none", "dashed"],
            Tone::CutOff => [geo, "grey", "solid", "dashed"],
        };
        records.geo(&format!("r{at}"), node.area, &node.words(), look);
    }
    for (at, link) in diagram.links.iter().enumerate() {
        let start = link.course[0];
        let end = link.course[link.course.len() - 1];
        // Its arrows have one bend, so a line that goes round other boxes bows out as far as its
        // course does.
        let aside =
            |bend: &Point| (end - start).cross(*bend - start) as f64 / start.distance(end).max(1.0);
        let bow = link
            .course
            .iter()
            .map(aside)
            .fold(0.0, |most: f64, next| if next.abs() > most.abs() { next } else { most });
        let step = pixels(end) - pixels(start);
        let props = json!({
            "start": { "x": 0, "y": 0 },
            "end": { "x": step.x, "y": step.y },
            "bend": pixels(Point::new(bow as i32, 0)).x,
            "text": link.words(&diagram.nodes[link.to]), "labelPosition": 0.5,
            "arrowheadStart": "none", "arrowheadEnd": if link.one_way { "arrow" } else { "none" },
            "color": if link.is_gone { "grey" } else { "black" },
            "labelColor": "black",
            "fill": "none",
            "dash": dashes(link),
            "size": "s", "font": "serif", "scale": 0.8,
        });
        records.shape(&format!("e{at}"), "arrow", pixels(start), props);
        for (terminal, node, point) in [("start", link.from, start), ("end", link.to, end)] {
            let area = diagram.nodes[node].area;
            let share = |offset: i32, length: i32| {
                f64::from((offset * 100 / length.max(1)).clamp(2, 98)) / 100.0
            };
            let anchor = json!({
                "x": share(point.x - area.min.x, area.size().x),
                "y": share(point.y - area.min.y, area.size().y)
            });
            records.0.push(json!({
                "id": format!("binding:e{at}{terminal}"), "typeName": "binding", "type": "arrow",
                "fromId": format!("shape:e{at}"), "toId": format!("shape:r{node}"), "meta": {},
                "props": {
                    "terminal": terminal,
                    "normalizedAnchor": anchor,
                    "isExact": false,
                    "isPrecise": true
                },
            }));
        }
    }
    let sequences = json!({
        "com.tldraw.store": 4,
        "com.tldraw.document": 2,
        "com.tldraw.page": 1,
        "com.tldraw.shape": 4,
        "com.tldraw.shape.geo": 9, "com.tldraw.shape.arrow": 5, "com.tldraw.binding.arrow": 0,
    });
    crate::formats::pretty(&json!({
        "tldrawFileFormatVersion": 1,
        "schema": { "schemaVersion": 2, "sequences": sequences },
        "records": records.0
    }))
}
