//! The forms in which the referee changes factions, links and things.

use maud::{Markup, html};

use super::controls::{button, posted};
use super::scene::Scene;
use crate::action::{FactionField, PlanAction, ThingField};
use crate::campaign::{text_in_a_faction, text_in_a_thing};
use crate::dungeon::{Faction, Link, LinkKind, Place, PlaceId, Thing};
use crate::words::capitalised;

struct TextBox {
    /// The word of its field.
    name: &'static str,
    label: &'static str,
    text: String,
    is_one_line: bool,
}

/// Each box that has been changed is posted as `action`, with that box's field and text.
fn form(
    draft: &str,
    title: &str,
    place: &Place,
    action: PlanAction,
    boxes: &[TextBox],
    removal: Option<PlanAction>,
) -> Markup {
    html! {
        form.fields data-draft=(draft) data-title=(title) data-id=(place.id)
            data-fields=(posted(action)) {
            @for own in boxes {
                label.field.wide {
                    (own.label)
                    @if own.is_one_line {
                        input name=(own.name) value=(own.text) autocomplete="off";
                    } @else {
                        textarea name=(own.name) rows="2" { (own.text) }
                    }
                }
            }
            div.row.wide {
                button.small.chief { "Save" }
                button.small type="reset" { "Cancel" }
                @if let Some(removal) = removal { (button("Remove", removal)) }
            }
        }
    }
}

pub fn of_a_place(scene: &Scene, place: &Place) -> Markup {
    let model = scene.model;
    let links = model.links.iter().filter(|link| {
        link.from == place.id || link.to == place.id && link.kind == LinkKind::Rumour
    });
    let holder = place.stock.held_by.as_ref().and_then(|id| model.faction(id));
    html! {
        details.plan #plan-of-a-place {
            summary { "Things, links and faction" }
            @for (number, thing) in place.things.iter().enumerate() {
                details {
                    summary { (heading_of(thing)) } (thing_form(scene, place, number, Some(thing)))
                }
            }
            details {
                summary { "Add a thing" } (thing_form(scene, place, place.things.len(), None))
            }
            @for link in links { (link_form(scene, place, link)) }
            details { summary { "Add a link" } (new_link(scene, place)) }
            @if let Some(faction) = holder {
                details {
                    summary { (capitalised(&faction.name)) } (faction_form(scene, place, faction))
                }
            }
            details { summary { "Who holds it" } (holding(scene, place)) }
        }
        (solving(scene, place))
    }
}

/// In the room that has the cause of what is going on.
fn solving(scene: &Scene, place: &Place) -> Markup {
    let plots = scene.model.levels.iter().filter_map(|level| Some((level, level.plot()?)));
    html! {
        @for (level, plot) in plots.filter(|(_, plot)| plot.heart == place.id) {
            @let action = PlanAction::Solve { level: level.id.clone(), text: String::new() };
            details.plan #solving {
                summary { "If they solve what is going on" }
                form.command data-draft=(scene.draft_key("solved", &level.id))
                    data-action=(posted(action)) {
                    input name="text" value=(plot.ending) aria-label="How it ended"
                        placeholder="How it ended" autocomplete="off";
                    button.small { "Save" }
                }
            }
        }
    }
}

fn heading_of(thing: &Thing) -> String {
    match (thing.name.as_str(), thing.seen.as_str()) {
        ("", "") => "A secret".into(),
        ("", _) => "A trace".into(),
        (name, _) => format!("The {name}"),
    }
}

fn thing_form(scene: &Scene, place: &Place, number: usize, thing: Option<&Thing>) -> Markup {
    let label = |field| match field {
        ThingField::Name => "Name",
        ThingField::Seen => "At a glance",
        ThingField::Closer => "On a closer look",
        ThingField::Do => "If they",
        ThingField::OrDo => "Or if they",
        ThingField::Result | ThingField::OrResult => "Then",
        ThingField::Secret => "Secret",
    };
    let boxes = ThingField::ALL.map(|field| TextBox {
        name: field.word(),
        label: label(field),
        text: thing.map(|thing| text_in_a_thing(thing, field)).unwrap_or_default(),
        is_one_line: matches!(field, ThingField::Name | ThingField::Do | ThingField::OrDo),
    });
    let id = || place.id.clone();
    let action = PlanAction::SetThing {
        place: id(),
        thing: number,
        field: ThingField::Name,
        text: String::new(),
    };
    let removal = thing.map(|_| PlanAction::RemoveThing { place: id(), thing: number });
    // A draft follows its thing by name, since another's removal changes its position.
    let which = match thing {
        None => "new thing".into(),
        Some(thing) => {
            let namesakes =
                place.things[..number].iter().filter(|it| it.name == thing.name).count();
            format!("thing {namesakes} {}", thing.name)
        }
    };
    let title = format!("A thing in {}", place.handle());
    form(&scene.draft_key(&which, &place.id), &title, place, action, &boxes, removal)
}

fn link_form(scene: &Scene, place: &Place, link: &Link) -> Markup {
    let action = PlanAction::SetLink { link: link.id.clone(), text: String::new() };
    let words =
        TextBox { name: "text", label: "Its words", text: link.text.clone(), is_one_line: false };
    let removal = Some(PlanAction::RemoveLink { link: link.id.clone() });
    let name = match link.kind {
        LinkKind::Rumour => "A rumour of it".into(),
        kind => {
            format!(
                "Link to {}: {}",
                scene.model.title_of(scene.model.place(&link.to)),
                kind.word()
            )
        }
    };
    let draft = scene.draft_key(&format!("link {}", link.id), &place.id);
    let title = format!("A link of {}", place.handle());
    html! {
        details { summary { (name) } (form(&draft, &title, place, action, &[words], removal)) }
    }
}

fn new_link(scene: &Scene, place: &Place) -> Markup {
    let index = scene.key.index();
    let is_near = |other: &&Place| index.position_of(other).abs_diff(index.position_of(place)) <= 1;
    let others = scene.model.places.iter().filter(|it| it.key.is_some() && it.id != place.id);
    let mut others: Vec<&Place> = others.filter(is_near).collect();
    others.sort_by_key(|it| (it.level != place.level, index.position_of(it), it.rank()));
    let action = PlanAction::AddLink {
        sort: LinkKind::Clue,
        from: place.id.clone(),
        to: PlaceId::default(),
        text: String::new(),
    };
    html! {
        form.fields data-draft=(scene.draft_key("new link", &place.id)) data-id=(place.id)
            data-title={ "A link of " (place.handle()) } data-action=(posted(action)) {
            label.field {
                "Kind"
                select name="sort" {
                    @for kind in LinkKind::ALL.into_iter().filter(|it| *it != LinkKind::Rumour) {
                        option value=(kind.word()) selected[kind == LinkKind::Clue] {
                            (kind.word())
                        }
                    }
                }
            }
            label.field {
                "To"
                select name="to" {
                    @for other in others { option value=(other.id) { (other.in_the_key()) } }
                }
            }
            label.field.wide { "What is found here" textarea name="text" rows="2" required {} }
            div.row.wide { button.small.chief { "Add" } button.small type="reset" { "Cancel" } }
        }
    }
}

fn faction_form(scene: &Scene, place: &Place, faction: &Faction) -> Markup {
    let label = |field| match field {
        FactionField::Name => "Name",
        FactionField::About => "Who they are",
        FactionField::Leader => "Leader",
        FactionField::Manner => "What the leader is like",
        FactionField::Want => "Want",
        FactionField::Stake => "Stake in what is going on",
        FactionField::Fear => "Fear",
        FactionField::Offer => "Offer",
        FactionField::Greeting => "On meeting",
        FactionField::Alarm => "When roused",
    };
    let boxes = FactionField::ALL.map(|field| TextBox {
        name: field.word(),
        label: label(field),
        text: text_in_a_faction(faction, field),
        is_one_line: matches!(field, FactionField::Name | FactionField::Leader),
    });
    let id = || faction.id.clone();
    let action =
        PlanAction::SetFaction { faction: id(), field: FactionField::Name, text: String::new() };
    let removal = Some(PlanAction::RemoveFaction { faction: id() });
    let draft = scene.draft_key(&format!("faction {}", faction.id), crate::dungeon::SURFACE);
    form(&draft, &capitalised(&faction.name), place, action, &boxes, removal)
}

fn holding(scene: &Scene, place: &Place) -> Markup {
    let index = scene.key.index();
    let is_near = |faction: &&Faction| {
        let seat = index.place(&faction.leader.place);
        Some(&faction.id) != place.stock.held_by.as_ref()
            && (seat.level == place.level || seat.is_surface())
    };
    let hold = |faction: Option<&Faction>| PlanAction::Hold {
        faction: faction.map(|faction| faction.id.clone()),
        place: place.id.clone(),
    };
    let add = PlanAction::AddFaction { name: String::new(), place: place.id.clone() };
    html! {
        div.row {
            @for faction in scene.model.factions.iter().filter(is_near) {
                (button(&format!("Give it to {}", faction.name), hold(Some(faction))))
            }
            @if place.stock.held_by.is_some() { (button("Nobody", hold(None))) }
        }
        @if !place.stock.creatures.is_empty() {
            form.command data-draft=(scene.draft_key("new faction", &place.id))
                data-action=(posted(add)) {
                input name="name" aria-label="A new faction's name" placeholder="A name" required;
                button.small { "Make them a faction" }
            }
        }
    }
}
