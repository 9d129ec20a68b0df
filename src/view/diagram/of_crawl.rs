//! The diagram of a crawl: layers from the top for a depth-crawl, and left to right for a
//! pointcrawl.

use std::collections::BTreeSet;

use super::tree::{self, Twig};
use super::{Badge, Band, Connector, Diagram, Flow, Form, Node, routes};
use crate::dungeon::{Location, Place, Procedure, SURFACE, Topic, Way};
use crate::event::Lead;
use crate::geometry::{Bounds, Point};
use crate::play::depthcrawl::region;
use crate::view::CrawlKey;
use crate::view::narration::lead_in_words;

const BOX: Point = Point::new(540, 230);

/// Which rank a box is in. A layer that the party does not know comes after all that it does.
type Rank = (bool, u32);

impl CrawlKey<'_> {
    pub fn diagram(&self) -> Diagram {
        let model = self.index.model;
        let flow = if model.procedure == Procedure::Depthcrawl { Flow::Down } else { Flow::Right };
        let home = self.index.reach(true, |_| true);
        let mut node_of = vec![None; model.places.len()];
        let (mut nodes, mut twigs, mut ranks): (Vec<Node>, Vec<Twig>, Vec<Rank>) =
            Default::default();
        let mut plant = |node: Node, from: Option<usize>, letter: &str, layer: Option<u32>| {
            let below = |from: usize| (ranks[from].0, ranks[from].1 + 1);
            let rank = match (layer, from) {
                (Some(layer), _) => (false, layer),
                (None, Some(from))
                    if node.form == Form::Open || flow == Flow::Right || ranks[from].0 =>
                {
                    below(from)
                }
                (None, _) => (flow == Flow::Down, 0),
            };
            let parent = from.filter(|from| ranks[*from] < rank && nodes[*from].zone == node.zone);
            let breadth = size(node.form, flow).x + if node.form == Form::Place { 130 } else { 24 };
            twigs.push(Twig {
                rank: 0,
                parent,
                letter: letter.into(),
                breadth,
                is_aside: node.zone.is_some(),
            });
            ranks.push(rank);
            nodes.push(node);
            nodes.len() - 1
        };
        for (at, place) in model.places.iter().enumerate().filter(|(_, place)| !place.is_surface())
        {
            let branch = place.hangs.as_ref().or(place.played.came.as_ref());
            let from = branch.and_then(|branch| node_of[self.index.number(&branch.from)]);
            let node = Node { place: Some(at), is_cut_off: !home[at], ..self.node(place) };
            node_of[at] = Some(plant(
                node,
                from,
                branch.map_or("", |branch| &branch.letter),
                place.location.layer,
            ));
        }
        let erased = model
            .places
            .iter()
            .flat_map(|place| &place.findings)
            .flat_map(|finding| &finding.erased);
        let mut links = Vec::new();
        for (way, is_gone) in
            model.ways.iter().map(|way| (way, false)).chain(erased.map(|way| (way, true)))
        {
            let Some(from) = node_of[self.index.number(&way.from)] else { continue };
            let to = match &way.to {
                Some(to) => node_of[self.index.number(to)].filter(|to| *to != from),
                None if is_gone => None,
                None => Some(plant(self.open_exit(way), Some(from), &way.exit.letter, None)),
            };
            let letters = [way.exit.letter.clone(), way.exit.far_letter.clone()];
            let one_way = way.one_way;
            let secret = way.secret;
            let locked = way.locked;
            links.extend(to.map(|to| Connector {
                from,
                to,
                letters,
                one_way,
                secret,
                locked,
                is_gone,
                ..Connector::default()
            }));
        }
        let order: Vec<Rank> = ranks.iter().copied().collect::<BTreeSet<_>>().into_iter().collect();
        twigs
            .iter_mut()
            .zip(&ranks)
            .for_each(|(twig, rank)| twig.rank = order.partition_point(|other| other < rank));
        let bands = self.lay_out(flow, &order, &mut nodes, &twigs, &mut links);
        Diagram { title: model.name.clone(), subtitle: self.subtitle(), flow, nodes, links, bands }
    }

    fn lay_out(
        &self,
        flow: Flow,
        ranks: &[Rank],
        nodes: &mut [Node],
        twigs: &[Twig],
        links: &mut [Connector],
    ) -> Vec<Band> {
        let length = size(Form::Place, flow).y;
        let gutter = if flow == Flow::Down { 210 } else { 290 };
        let extent = |rank: usize| {
            (rank as i32 * (length + gutter), rank as i32 * (length + gutter) + length)
        };
        for ((node, twig), middle) in nodes.iter_mut().zip(twigs).zip(tree::spread(twigs)) {
            let size = size(node.form, flow);
            let start = extent(twig.rank).0;
            node.area = Bounds {
                min: Point::new(middle - size.x / 2, start),
                max: Point::new(middle + size.x / 2, start + size.y),
            };
        }
        for link in links.iter_mut() {
            let hangs = |from: usize, to: usize, letter: &String| {
                twigs[to].parent == Some(from) && twigs[to].letter == *letter
            };
            link.is_main = hangs(link.from, link.to, &link.letters[0])
                || hangs(link.to, link.from, &link.letters[1]);
        }
        routes::lead(nodes, twigs, links, extent);
        if flow == Flow::Right {
            let turn = |point: &mut Point| *point = point.flipped();
            nodes
                .iter_mut()
                .flat_map(|node| [&mut node.area.min, &mut node.area.max])
                .for_each(turn);
            links.iter_mut().flat_map(|link| &mut link.course).for_each(turn);
            return Vec::new();
        }
        let mut last_region = "";
        let band = |(at, (is_lost, layer)): (usize, &Rank)| {
            let probe = Place {
                location: Location { layer: Some(*layer), ..Default::default() }.into(),
                ..Place::default()
            };
            let region = self.rules.and_then(|rules| region(rules, self.index.model, &probe));
            let aside = region.map(|region| {
                match std::mem::replace(&mut last_region, region.name) == region.name {
                    true => format!("Floor {}", region.floor),
                    false => format!("Floor {}\n{}", region.floor, region.name),
                }
            });
            let title = if *is_lost { "Depth unknown".into() } else { format!("Layer {layer}") };
            Band {
                title,
                aside: aside.unwrap_or_default(),
                top: extent(at).0 - gutter / 2,
                bottom: extent(at).1 + gutter / 2,
            }
        };
        let settled: BTreeSet<usize> = twigs
            .iter()
            .zip(nodes)
            .filter(|(_, node)| node.form == Form::Place)
            .map(|(twig, _)| twig.rank)
            .collect();
        ranks.iter().enumerate().filter(|(at, _)| settled.contains(at)).map(band).collect()
    }

    fn node(&self, place: &Place) -> Node {
        let model = self.index.model;
        let location = &place.location;
        let mut bands: Vec<String> = place.at_large().map(|band| self.counted(&band)).collect();
        bands.extend(location.residents.iter().cloned());
        let badges = [
            (!bands.is_empty() && place.stock.boss.is_none(), Badge::Creature),
            (place.stock.boss.is_some(), Badge::Boss),
            (!location.pending.is_empty(), Badge::Pending),
            (place.found(Topic::Hazard).next().is_some(), Badge::Hazard),
            (place.stock.treasure.is_some() && !place.played.looted, Badge::Treasure),
            (model.keys_in(place).next().is_some(), Badge::Key),
        ];
        if bands.is_empty() && !place.stock.creatures.is_empty() {
            bands.push("dealt with".into());
        }
        bands.extend(place.found(Topic::Hazard).map(|hazard| hazard.name.clone()));
        let written = place
            .found(Topic::Contents)
            .filter(|contents| bands.is_empty() && !contents.name.eq_ignore_ascii_case("empty"));
        let lines = [location.details.join(", "), bands.join(", ")]
            .into_iter()
            .chain(written.map(|contents| contents.name.clone()));
        Node {
            key: place.key.clone().unwrap_or_default(),
            name: place.name.clone().unwrap_or_default(),
            lines: lines.filter(|line| !line.is_empty()).collect(),
            badges: badges.into_iter().filter(|(is, _)| *is).map(|(_, badge)| badge).collect(),
            has_party: place.id == model.party.place,
            has_way_out: self.index.ways_of(place).iter().any(|way| way.touches(SURFACE)),
            is_unseen: place.played.entered.is_none(),
            zone: location.zone.clone(),
            ..Node::default()
        }
    }

    fn open_exit(&self, way: &Way) -> Node {
        let to = way.to_depth.map(|_| match Lead::of(self.index.model, way, &way.from) {
            // The box is small.
            Lead::NewLocation { layer } => format!("to layer {layer}"),
            lead => lead_in_words(&lead),
        });
        let lines = [way.description.clone(), to.unwrap_or_default()];
        Node {
            form: Form::Open,
            key: way.exit.letter.clone(),
            lines: lines.into_iter().filter(|line| !line.is_empty()).collect(),
            zone: self.index.place(&way.from).location.zone.clone(),
            ..Node::default()
        }
    }
}

/// Across the flow, and along it.
fn size(form: Form, flow: Flow) -> Point {
    match (form, flow) {
        (Form::Place, Flow::Down) => BOX,
        (Form::Place, _) => BOX.flipped(),
        (_, Flow::Down) => Point::new(340, BOX.y),
        _ => Point::new(100, BOX.x),
    }
}
