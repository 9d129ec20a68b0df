//! draw.io's XML.

use maud::{Markup, PreEscaped, html};

use super::{Tone, captions, fitted, frame, pixels};
use crate::geometry::{Bounds, Point};
use crate::render::escaped;
use crate::view::{Connector, Diagram, Flow, Form};

pub fn write(diagram: &Diagram) -> String {
    let name = PreEscaped(escaped(&diagram.subtitle));
    let markup = html! {
        mxfile { diagram id="p1" name=(name) { mxGraphModel { root {
            mxCell id="0" {} mxCell id="1" parent="0" {} "\n"
            @for (at, (area, words)) in captions(diagram).iter().enumerate() {
                (
                    vertex(
                        &format!("t{at}"), *area,
                        words.lines(),
                        "text;align=left;verticalAlign=middle;fontSize=18;fontStyle=1;"
                    )
                )
            }
            @for (at, node) in diagram.nodes.iter().enumerate() {
                @let (words, tone) = (node.words(), Tone::of(node));
                @let (fill, edge) = tone.colours();
                @let shape = if node.form == Form::Junction {
                    "ellipse;perimeter=ellipsePerimeter;"
                } else { "rounded=1;arcSize=8;" };
                @let style = format!(
                    "{shape}fillColor={fill};strokeColor={edge};fontColor=#1b1a19;\
                     strokeWidth={};dashed={};fontSize={};",
                    if tone == Tone::Party { 4 } else { 2 },
                    u8::from(tone == Tone::Open || node.is_cut_off),
                    fitted(&words, frame(node.area).1, 16).0
                );
                (vertex(&format!("r{at}"), node.area, words.iter().map(String::as_str), &style))
            }
            @for (at, link) in diagram.links.iter().enumerate() { (edge(diagram, at, link)) }
        } } } }
    };
    markup.into_string() + "\n"
}

/// A label is HTML inside XML, and so is escaped twice: here, and as the attribute is written.
fn label<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    lines.map(escaped).collect::<Vec<_>>().join("<br>")
}

fn vertex<'a>(id: &str, area: Bounds, lines: impl Iterator<Item = &'a str>, style: &str) -> Markup {
    let (corner, size) = frame(area);
    html! {
        mxCell id=(id) value=(label(lines)) style={ (style) "whiteSpace=wrap;html=1;" }
        vertex="1" parent="1" {
            mxGeometry x=(corner.x) y=(corner.y) width=(size.x) height=(size.y) as="geometry" {}
        }
        "\n"
    }
}

fn edge(diagram: &Diagram, at: usize, link: &Connector) -> Markup {
    let port = |name: &str, node: usize, point: Point| {
        let area = diagram.nodes[node].area;
        let share = |offset: i32, length: i32| f64::from(offset) / f64::from(length.max(1));
        let offset = point - area.min;
        let size = area.size();
        format!("{name}X={:.2};{name}Y={:.2};", share(offset.x, size.x), share(offset.y, size.y))
    };
    let last = link.course.len() - 1;
    let ports =
        port("exit", link.from, link.course[0]) + &port("entry", link.to, link.course[last]);
    let style = format!(
        "html=1;rounded=1;strokeWidth=2;fontSize=14;endArrow={};dashed={};strokeColor={};{}",
        if link.one_way { "classic" } else { "none" },
        u8::from(link.secret || link.is_gone),
        if link.is_gone { "#b9b5ad" } else { "#1b1a19" },
        if diagram.flow == Flow::Free { "" } else { &ports },
    );
    let words = link.words(&diagram.nodes[link.to]);
    html! {
        mxCell id={ "e" (at) }
        value=(label([words.as_str()].into_iter())) style=(style) edge="1" parent="1"
            source={ "r" (link.from) } target={ "r" (link.to) } {
            mxGeometry relative="1" as="geometry" {
                @if last > 1 {
                    Array as="points" {
                        @for bend in link.course[1..last].iter().copied().map(pixels) {
                            mxPoint x=(bend.x) y=(bend.y) {}
                        }
                    }
                }
            }
        }
        "\n"
    }
}
